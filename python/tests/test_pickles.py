"""Pickles open in this release and in every later one.

pickles/format-N.pickle was written by the release that brought in format N, and never changes.
For a new format, run this file from the project's root, with the new file's path as its argument.
"""

import copy
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest

import wayout

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def samples():
    """Between them, they fill every field of the format."""
    room = wayout.parse("##+##\n#@..E\n#.F.#\n#####\n", door_cost={"+": 4})
    hall = wayout.Map(np.pad(np.zeros((5, 9)), 1, constant_values=1), people={"Åsa": (3, 3)})
    runs = [
        np.arange(20, dtype=kind).reshape(4, 5) + more for kind, more in [("f4", 1), ("f8", -5)]
    ]
    placed = wayout.Map(room.walls, transform=(2, 0, 5e5, 0, -2, 4e6), crs=32613)
    wayout.margin(placed, arrival=9, arrival_unit="min", speed=1).save("sample.tif")
    scenario = {"speed": runs[0], "moves": 8, "buffer": 1, "delay": 0.25, "safety": 0.5}
    found = {
        "map": room,
        "contest": wayout.parse("2 2\nS.\n*D\n", format="boj3055"),
        "fire": wayout.fire(room, fire_speed=0.25, border=True, until_safe=True),
        "doors": wayout.doors(room, wall=(1, 4), cell_size=0.5, border=True, ignore_hazard=True),
        "radius": wayout.fire(hall, exit="1,10:5,10", cell_size=1, radius=0.9),
        "ensemble": wayout.margin(room, arrival=runs, arrival_unit="tick"),
        "snapped": wayout.margin(
            hall, person=(0, 3), exit=(6, 9), snap=2, cell_size=1, arrival=1.5, field="saves"
        ),
        "placed": wayout.margin(
            room, arrival="sample.tif", arrival_unit="s", time_unit="min", field="lead", **scenario
        ),
        "in time": wayout.doors(wayout.parse("E+.F..@.++E"), in_time=True, door_holds=2),
        "building": wayout.fire(
            wayout.parse("#####\n#<.+E\n#####\n"),
            floor=wayout.parse("#####\n#>@@#\n#####\n"),
            **{"cell_size": 1, "speed": 1, "stair_time": 5, "flow": 0.5, "each_exit": True},
        ),
        "study": wayout.parse('{"wayout": 1, "map": ["E.<"], "floor": [["@.>"]], "delay": 2}'),
        "by floor": wayout.margin(
            wayout.parse("E.<"), floor=wayout.parse("@.>"), arrival={0: "never", 1: 2}, field="lead"
        ),
        "slope": wayout.margin(
            wayout.parse("E.@"),
            **{"elevation": [[0, 1, 2]], "slope_model": "langmuir", "moves": 16, "field": "basin"},
            **{"cell_size": 10, "speed": 1},
        ),
    }
    Path("sample.tif").unlink()
    Path("sample.status.tif").unlink()
    return found | {
        f"{name} person": found[name].people[0] for name in ("fire", "doors", "ensemble")
    }


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_round_trip(protocol):
    for sample in samples().values():
        stored = pickle.dumps(sample, protocol)
        assert b"wayout._" not in stored
        assert b"numpy" not in stored
        for twin in (pickle.loads(stored), copy.deepcopy(sample)):
            assert (type(twin), repr(twin), str(twin)) == (type(sample), repr(sample), str(sample))
            assert twin.__getstate__() == sample.__getstate__()


def test_a_result_saves_the_same_files_afterwards():
    result = samples()["placed"]
    for ending in ("tif", "html", "geojson"):
        result.save(f"before.{ending}")
        pickle.loads(pickle.dumps(result)).save(f"after.{ending}")
        assert Path(f"after.{ending}").read_bytes() == Path(f"before.{ending}").read_bytes()


def test_format_1():
    old = pickle.loads((Path(__file__).parent / "pickles" / "format-1.pickle").read_bytes())
    room = old["map"]
    assert (room.people, room.walls.sum(), np.argwhere(room.fires).tolist()) == (
        [(1, 1)],
        12,
        [[2, 2]],
    )
    assert (
        wayout.doors(room, wall=(1, 4), border=True, ignore_hazard=True).cost
        == old["doors"].cost
        == 4
    )
    assert wayout.fire(old["contest"]).people[0].time == 2
    for escape in (old["fire"].people[0], old["fire person"]):
        assert (escape.status, escape.time, escape.deadline) == ("escapes", 3, 3)
    for walk in (old["doors"].people[0], old["doors person"]):
        assert (walk.route.tolist(), walk.narrowest_gap) == ([[1, 1], [1, 2], [0, 2]], 0.5)
    assert (old["radius"].people[0].name, old["radius"].people[0].time) == ("Åsa", 7)
    ensemble = old["ensemble"]
    assert (ensemble.runs, ensemble.values[1, 1], old["ensemble person"].share) == (2, 1, 1)
    assert "below zero" in ensemble.warnings[0]
    assert (old["placed"].field, old["placed"].time_unit) == ("lead", "min")
    old["placed"].save("placed.asc")
    assert "13N" in Path("placed.prj").read_text()


def test_format_2():
    old = pickle.loads((Path(__file__).parent / "pickles" / "format-2.pickle").read_bytes())
    assert (old["in time"].cost, old["in time"].cost_without_hazard) == (2, 1)
    building = old["building"]
    assert [(p.start, p.time) for p in building.people] == [
        ((1, 1, 2), 9),
        ((1, 1, 3), pytest.approx(9 + 1 / 0.35)),
    ]
    assert building.without[0]["totals"]["walled_in"] == 2
    assert old["slope"].people[0].basin == 1
    assert "slope model langmuir" in str(old["slope"])
    assert (old["placed"].field, old["radius"].people[0].name) == ("lead", "Åsa")


def test_format_3():
    old = pickle.loads((Path(__file__).parent / "pickles" / "format-3.pickle").read_bytes())
    assert wayout.fire(old["study"]).people[0].time == 7
    assert (old["snapped"].people[0].moved, old["snapped"].greatest) == (1, 1)
    assert old["by floor"].totals["too_late"] == 1
    assert "the hazard from 2 ticks on floor 1" in str(old["by floor"])
    assert old["building"].people[1].time == pytest.approx(9 + 1 / 0.35)


def test_damage_and_later_formats_are_refused():
    state = wayout.fire(wayout.parse("@.E")).__getstate__()
    blank = wayout.FirePlan.__new__(wayout.FirePlan)
    for i in range(4, len(state)):
        for damaged in (state[: i - 4], state[:i] + bytes([state[i] ^ 1]) + state[i + 1 :]):
            with pytest.raises(ValueError, match="damaged"):
                blank.__setstate__(damaged)
    with pytest.raises(ValueError, match=r"format 99.*upgrade wayout"):
        blank.__setstate__(bytes([99]) + state[1:])


if __name__ == "__main__":
    with open(sys.argv[1], "xb") as file:
        pickle.dump(samples(), file, protocol=4)
