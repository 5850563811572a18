"""Rasters and vector files that belong to a floor, and the rasters that are written for each."""

import json
import random

import numpy as np
import pytest
import rasters as r
from reading import refused

GROUND = ["#######", "E....<#", "#######"]
UPPER = ["#######", "#@...>#", "#######"]
TICKS = ["--arrival-unit", "tick"]


@pytest.fixture
def asc(tmp_path):
    """Writes a grid of 1 m cells. A single row is the middle one of three."""

    def write(name, values, left=0):
        values = np.array([values] * 3 if np.ndim(values) == 1 else values)
        head = f"ncols {values.shape[1]}\nnrows {len(values)}\nxllcorner {left}\nyllcorner 0\n"
        (tmp_path / name).parent.mkdir(exist_ok=True)
        np.savetxt(tmp_path / name, values, "%g", header=head + "cellsize 1", comments="")
        return name

    return write


@pytest.fixture
def person(wayout, floors):
    def solve(*args):
        result = wayout("fire", *floors(GROUND, UPPER), *args, "--json", "--verify")
        assert result.status == 0, result.err
        return result.json["people"][0]

    return solve


def test_each_floor_has_its_own_hazard(person, asc):
    smoke = asc("smoke.asc", [99, 99, 99, 8, 99, 99, 99])
    upstairs = person("--arrival", "0=never", "--arrival", f"1={smoke}", *TICKS)
    assert (upstairs["deadline"], upstairs["deadline_cell"]) == (6, [1, 1, 3])
    downstairs = person("--arrival", f"0={smoke}", "--arrival", "1=never", *TICKS)
    assert (downstairs["deadline"], downstairs["deadline_cell"]) == (1, [0, 1, 3])
    assert person("--arrival", "0=never", "--arrival", "1=4")["status"] == "too_late"


def test_frames_on_one_floor(person, asc):
    asc("smoke/0.asc", [0] * 7)
    asc("smoke/30.asc", [0, 0, 0, 1, 0, 0, 0])
    for other in ("--frames", "--arrival"):
        hazard = ["--frames", "1=smoke/{t}.asc", other, "0=never", "--threshold", 1, *TICKS]
        assert person(*hazard)["deadline_cell"] == [1, 1, 3]


def test_speeds_and_heights_by_floor(person, asc):
    slow = asc("slow.asc", [0.5] * 7)
    stairs = ["--stair-time", 10]
    for ground in ("0=1", "1"):
        assert person("--speed", ground, "--speed", f"1={slow}", *stairs)["time"] == 8 + 10 + 5
    level = ["--speed", 1, "--cell-size", 1, "--elevation", "0=0", *stairs]
    assert person(*level, "--elevation", "1=3")["time"] == 4 + 10 + 5
    assert person(*level, "--elevation", f"1={asc('ramp.asc', range(7))}")["time"] > 30


def test_exits_walls_and_people_by_floor(wayout, floors, person, asc, tmp_path):
    mask = asc("mask.asc", [[0] * 7, [0, 0, 0, 1, 0, 0, 0], [0] * 7])
    (tmp_path / "point.csv").write_text("name,x,y\nAda,3.5,1.5\n")
    on_grid = ["--speed", f"0={asc('one.asc', [1] * 7)}", "--speed", "1=1"]
    for marks in (mask, "point.csv"):
        assert person(*on_grid, "--exits", f"1={marks}")["route"][-1] == [1, 1, 3]
        assert person(*on_grid, "--exits", f"0={marks}")["route"][-1] == [0, 1, 3]
        assert person(*on_grid, "--walls", f"1={marks}")["status"] == "walled_in"
    both = ["--people", "0=point.csv", "--people", "1=point.csv", "--json"]
    people = wayout("fire", *floors(GROUND, UPPER), *on_grid, *both).json["people"]
    assert [one["start"] for one in people] == [[0, 1, 3], [1, 1, 1], [1, 1, 3]]


def test_a_feature_may_name_its_own_floor(wayout, floors, asc, tmp_path):
    point = {"type": "Point", "coordinates": [3.5, 1.5]}
    feature = {"type": "Feature", "properties": {"floor": 1}, "geometry": point}
    (tmp_path / "p.json").write_text(json.dumps(feature))
    args = ["fire", *floors(GROUND, UPPER), "--speed", f"0={asc('one.asc', [1] * 7)}", "--speed=1"]
    assert wayout(*args, "--people", "p.json", "--json").json["people"][1]["start"] == [1, 1, 3]
    refused(wayout(*args, "--people", "0=p.json"), "is not on floor 0")


def test_snapping_stays_on_its_floor(wayout, floors):
    moved = ["--cell-size", 1, "--snap", 2, "--person", "1/0,3", "--person", "0/2,2", "--json"]
    people = wayout("fire", *floors(GROUND, UPPER), *moved).json["people"]
    assert [one["start"] for one in people] == [[0, 1, 2], [1, 1, 1], [1, 1, 3]]


def test_roads_and_door_costs_by_floor(wayout, floors, person, asc, tmp_path):
    line = {"type": "LineString", "coordinates": [[1.5, 1.5], [5.5, 1.5]]}
    (tmp_path / "road.json").write_text(json.dumps(line))
    walk = ["--speed", f"0={asc('one.asc', [1] * 7)}", "--speed", "1=1", "--stair-time", 10]
    road = ["--roads", "1=road.json", "--road-speed", 4, "--road-width", 1]
    assert person(*walk, *road)["time"] == 1 + 10 + 5
    doors = floors(["E+..<"], ["@+..>"])
    costs = asc("costs.asc", [[7] * 5])
    assert wayout("doors", *doors, "--door-costs", f"1={costs}", "--json").json["cost"] == 8


def test_floors_without_stairs_are_maps_of_their_own(wayout, floors, field, asc):
    for seed in range(8):
        rng = random.Random(seed)
        plans = [["".join(rng.choices("#.E", [2, 12, 1], k=9)) for _ in range(6)] for _ in range(3)]
        shared = ["--arrival-unit", "s", "--moves", rng.choice([4, 8, 16]), "--buffer", 1.5]
        inputs = [
            {
                name: asc(f"{name}{floor}.asc", np.reshape(rng.choices(values, k=54), (6, 9)))
                for name, values in [
                    ("arrival", range(60)),
                    ("speed", [0, 0.5, 1, 1, 2]),
                    ("elevation", [0, 0.1]),
                ]
            }
            for floor in range(3)
        ]
        flags = [f"--{k}={n}={v}" for n, own in enumerate(inputs) for k, v in own.items()]
        building = field(*floors(*plans), *flags, *shared, "--no-border")
        for floor, own in enumerate(inputs):
            flags = [f"--{name}={path}" for name, path in own.items()]
            alone = field(f"{floor}.txt", *flags, *shared, "--no-border")
            np.testing.assert_allclose(building[floor], alone, atol=1e-6)


def test_an_ensemble_by_floor(wayout, floors, field):
    runs = ["--arrival", "1=3", "--arrival", "1=50", "--arrival", "0=never"]
    assert field(*floors(GROUND, UPPER), *runs)[1, 1, 1] == -1
    result = wayout("margin", *floors(GROUND, UPPER), *runs, "--json").json
    assert (result["runs"], result["people"][0]["share"]) == (2, 0.5)


def test_each_floor_gets_a_raster(wayout, floors, field, asc, tmp_path):
    hazard = ["--arrival", f"0={asc('a.asc', [40] * 7, 500)}", "--arrival", "1=20", *TICKS]
    values = field(*floors(GROUND, UPPER), *hazard, "-o", "m.asc", "-o", "m.tif", "-o", "m.geojson")
    for floor in (0, 1):
        written, header = r.read_asc(tmp_path / f"m.floor{floor}.asc")
        np.testing.assert_array_equal(np.where(written == -9999, np.nan, written), values[floor])
        assert float(header["xllcorner"]) == 500
        assert (tmp_path / f"m.floor{floor}.status.tif").exists()
    (feature,) = json.loads((tmp_path / "m.geojson").read_text())["features"]
    assert feature["geometry"]["coordinates"] == [501.5, 1.5, 1]


def test_a_floors_raster_never_replaces_an_input(wayout, floors, asc, tmp_path):
    before = (tmp_path / asc("m.floor1.asc", [40] * 7)).read_text()
    hazard = ["--arrival", "0=never", "--arrival", "1=m.floor1.asc", *TICKS]
    result = wayout("margin", *floors(GROUND, UPPER), *hazard, "-o", "m.asc")
    assert (result.status, (tmp_path / "m.floor1.asc").read_text()) == (2, before)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--arrival", "a.asc"], "which floor it is for; give it as in --arrival 0=a.asc"),
        (["--walls", "a.asc"], "which floor it is for"),
        (["--arrival", "0=a.asc"], "add --arrival 1=FILE, or --arrival 1=never"),
        (["--arrival", "1=a.asc", "--arrival", "9"], "both for a floor and without one"),
        (["--arrival", "2=never"], "is for floor 2, but this map has 2 floors"),
        (["--arrival", "0="], "is empty for floor 0"),
        (["--arrival", "0=never", "--arrival", "1=nan"], "is not a number"),
        (["--arrival", "0=a.asc", "--arrival", "1=moved.asc"], "moved.asc: this raster does not"),
        (["--speed", "1=a.asc"], "--speed gives floor 0 nothing"),
        (["--speed", "1=1", "--speed", "1=2"], "more than once for floor 1"),
        (["--speed", "0=1", "--speed", "1=0"], "--speed is 0"),
        (["--speed", "0=1", "--speed", "1=bad.asc"], "bad.asc: the speed at 0,2 is -1"),
    ],
)
def test_mistakes(wayout, floors, asc, args, message):
    asc("a.asc", [1] * 7)
    asc("moved.asc", [1] * 7, left=3)
    asc("bad.asc", [1, 1, -1, 1, 1, 1, 1])
    refused(wayout("fire", *floors(GROUND, UPPER), *args), message)
