"""Study files, and rasters by floor."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import wayout

GROUND = "#######\nE....<#\n#######"
UPPER = "#######\n#@...>#\n#######"


def test_a_loaded_study_brings_its_options(command, monkeypatch):
    school = wayout.load("examples/school.wayout")
    expected = command("fire examples/school.wayout --delay 5 --json")
    monkeypatch.chdir("/")
    assert (school.floors, len(school.people)) == (2, 83)
    for study in (school, pickle.loads(pickle.dumps(school))):
        assert wayout.fire(study, delay=5).to_json() == expected


def test_a_study_without_a_map():
    valley = wayout.load("examples/valley/valley.wayout")
    assert valley.exits.sum() == 2
    assert wayout.margin(valley).totals == wayout.fire(valley).totals


def test_false_switches_a_key_off():
    study = wayout.parse('{"wayout": 1, "map": ["..@.."], "no_border": true}')
    assert wayout.fire(study).people[0].status == "walled_in"
    assert wayout.fire(study, no_border=None).people[0].status == "walled_in"
    assert wayout.fire(study, no_border=False).people[0].status == "escapes"


def test_a_result_is_saved_with_the_file_of_its_map():
    plan = wayout.doors(wayout.load("examples/prison.txt", door_cost={"+": 3}), person=(10, 10))
    plan.save("a.wayout")
    assert json.loads(Path("a.wayout").read_text())["map"].endswith("examples/prison.txt")
    assert wayout.doors(wayout.load("a.wayout")).to_json() == plan.to_json()


def test_a_map_of_arrays_is_saved_as_rows():
    marks = {"doors": [(0, 1), (0, 2)], "fires": [(0, 2)], "people": [(0, 1), (0, 3), (0, 3)]}
    ground = wayout.Map(np.zeros((2, 6)), **marks, up=(1, 5), exits=(1, 0), cell_size=2)
    middle = wayout.Map(np.zeros((2, 6)), up=(1, 5), down=[(1, 5), (1, 2)], people=(1, 2))
    top = wayout.Map(np.zeros((2, 6)), people=(0, 0))
    point = {"type": "Point", "coordinates": [1, 1]}
    plan = wayout.fire(ground, floor=[middle, top], speed=1, fire_speed=0.01)
    plan.save("a.wayout")
    assert wayout.fire(wayout.load("a.wayout")).to_json() == plan.to_json()
    placed = wayout.Map(np.zeros((2, 6)), transform=(1, 0, 0, 0, -1, 2))
    with pytest.raises(ValueError, match="coordinates of a map that no file holds"):
        wayout.fire(placed, people=point).save("b.wayout")


def test_what_a_study_cannot_do_is_refused():
    hall = wayout.parse("E.@")
    with pytest.raises(ValueError, match="the array of arrival="):
        wayout.fire(hall, arrival=[[5, 5, 5]], arrival_unit="tick").save("a.wayout")
    with pytest.raises(ValueError, match="no longer knows"):
        pickle.loads(pickle.dumps(wayout.fire(hall))).save("a.wayout")
    study = wayout.parse('{"wayout": 1, "map": ["E.@"], "arrival": 1}')
    with pytest.raises(ValueError, match="cannot be stacked"):
        wayout.fire(study, floor=hall)
    assert not Path("a.wayout").exists()


def test_a_dict_gives_each_floor_its_raster():
    smoke = np.full((3, 7), np.nan)
    smoke[1, 3] = 8
    building = {"map": wayout.parse(GROUND), "floor": wayout.parse(UPPER), "arrival_unit": "tick"}
    plan = wayout.fire(**building, arrival={0: "never", 1: smoke})
    assert (plan.people[0].deadline, plan.people[0].deadline_cell) == (6, (1, 1, 3))
    assert str(pickle.loads(pickle.dumps(plan))) == str(plan)
    runs = wayout.margin(**building, arrival={0: "never", 1: [smoke, smoke - 7]})
    assert (runs.runs, runs.values[1, 1, 1]) == (2, -1)
    with pytest.raises(ValueError, match=r'arrival=\{0: "never"\}'):
        wayout.fire(**building, arrival={1: smoke})
    with pytest.raises(TypeError, match="a floor of arrival"):
        wayout.fire(**building, arrival={"upper": smoke})


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_raster_that_falls_short_walls_only_its_own_floor():
    placed = {"transform": (1, 0, 0, 0, -1, 3), "crs": 32613}
    ground = wayout.Map(np.zeros((3, 8)), exits=(0, 0), up=(0, 1), **placed)
    wayout.margin(wayout.Map(np.zeros((3, 7)), **placed), arrival=9, field="arrival").save("a.tif")
    hazard = {"arrival": {0: "never", 1: "a.tif"}, "arrival_unit": "tick"}
    values = wayout.margin(ground, floor=wayout.Map(np.zeros((3, 8))), **hazard).values
    assert np.argwhere(np.isnan(values)).tolist() == [[1, 0, 7], [1, 1, 7], [1, 2, 7]]
