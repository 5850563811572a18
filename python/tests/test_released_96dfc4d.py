"""A program written against the first release, with that release's answers. Never edit it."""

import inspect
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wayout

EDITS = "person fire exit door wall border cell_size radius"
SCENARIO = (
    f"{EDITS} arrival arrival_unit arrival_nodata fire_speed buffer moves speed speed_table delay "
    "safety until_safe people exits crs time_unit"
)
READING = "format legend door_cost unknown case"
KEYWORDS = {
    wayout.fire: f"map {SCENARIO} threads",
    wayout.margin: f"map {SCENARIO} field",
    wayout.ensemble: f"map executor batch {SCENARIO}",
    wayout.doors: f"map {EDITS} door_costs time_limit memory_limit threads",
    wayout.load: f"path {READING}",
    wayout.parse: f"text {READING}",
    wayout.Map: "walls doors exits fires people cell_size transform crs",
}
MINUTES = np.array([[1, 2, 4, -9999.0]])
HAZARD = {
    "arrival_unit": "min",
    "arrival_nodata": -9999,
    "speed": 1,
    "cell_size": 90,
    "exit": (0, 3),
}

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("function", KEYWORDS)
def test_keywords(function):
    assert set(KEYWORDS[function].split()) <= set(inspect.signature(function).parameters)


def test_fire():
    level = wayout.parse(text="#####\n#@..E\n#.#.#\n#F#.#\n", format="text", unknown="wall", case=1)
    assert (level.rows, level.cols, level.people) == (4, 5, [(1, 1)])
    assert [int(m.sum()) for m in (level.walls, level.doors, level.exits, level.fires)] == [
        12,
        0,
        1,
        1,
    ]
    plan = wayout.fire(map=level, moves=4, delay=0, border=False, radius=0, threads=1, person=[])
    (person,) = pickle.loads(pickle.dumps(plan)).people
    assert isinstance(plan, wayout.FirePlan)
    assert isinstance(person, wayout.Escape)
    assert (plan.time_unit, plan.warnings, person.name, person.narrowest_gap) == (
        "tick",
        [],
        None,
        None,
    )
    assert (person.start, person.status, person.time, person.deadline) == ((1, 1), "escapes", 3, 2)
    assert person.route.tolist() == [[1, 1], [1, 2], [1, 3], [1, 4]]
    assert list(person.deadline_cell) == json.loads(plan.to_json())["people"][0]["deadline_cell"]


def test_doors(tmp_path):
    tiles = np.array([[1, 1, 2, 1], [1, 0, 0, 1], [1, 1, 1, 1]])
    level = wayout.Map(tiles == 1, doors=tiles == 2, people={"Ada": (1, 1)}, cell_size=0.5)
    plan = wayout.doors(level, door_costs=tiles * 2, time_limit=10, memory_limit="500M")
    assert (plan.cost, plan.optimal, plan.lower_bound, plan.doors.tolist()) == (
        4,
        True,
        4,
        [[0, 2]],
    )
    assert (plan.people[0].name, plan.people[0].narrowest_gap) == ("Ada", 0.5)
    plan.save(tmp_path / "a.png", tmp_path / "a.html", tmp_path / "a.csv", tmp_path / "a.geojson")
    assert len(list(tmp_path.glob("a.*"))) == 4


def test_margin_and_ensemble():
    result = wayout.margin(arrival=MINUTES, person=(0, 0), time_unit="s", **HAZARD)
    assert np.asarray(result).tolist() == [[30, 120, 240, np.inf]]
    assert (result.field, result.runs, result.share, result.walls) == ("deadline", 1, None, 0)
    assert (result.never_cut_off, result.cut_off, result.too_late, result.walled_in) == (1, 3, 0, 0)
    assert (result.first_cut_off, result.last_cut_off, result.last_arrival) == (30, 240, 240)
    assert (result.people[0].deadline, result.people[0].lead) == (30, None)
    with ThreadPoolExecutor(2) as pool:
        runs = [MINUTES, np.array([[1, 1, 4, -9999.0]])]
        worst = wayout.ensemble(arrival=runs, executor=pool, batch=1, **HAZARD)
    assert (worst.values[0, 0], worst.share[0, 0], worst.runs) == (-30, 0.5, 2)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (ValueError, lambda: wayout.fire(wayout.parse("@."), speed=-1)),
        (ValueError, lambda: wayout.doors(wayout.parse("..."))),
        (TypeError, lambda: wayout.fire(wayout.parse("@."), sped=1)),
        (OSError, lambda: wayout.load("no such file")),
        (wayout.LimitError, lambda: wayout.parse("2000000000 2000000000\n#", format="boj4179")),
    ],
)
def test_errors(error, call):
    with pytest.raises(error):
        call()
