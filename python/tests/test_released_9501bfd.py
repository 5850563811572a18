"""A program written against release 9501bfd, with that release's answers."""

import inspect
import pickle

import numpy as np
import pytest

import wayout

SHARED = (
    "encoding floor clear indoors no_border density frames threshold door_holds roads road_width "
    "road_speed roads_only stair_time elevation elevation_unit slope_model safe_ground walls snap "
    "xy_columns resolution whole_map threads"
)
KEYWORDS = {
    wayout.fire: f"{SHARED} flow edge max_doors merge_routes each_exit verify",
    wayout.doors: f"{SHARED} in_time arrival speed moves people exits merge_routes verify",
    wayout.margin: f"{SHARED} speed_steps limit each_exit",
    wayout.load: "encoding floor",
    wayout.Map: "up down",
}

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("function", KEYWORDS)
def test_keywords(function):
    assert set(KEYWORDS[function].split()) <= set(inspect.signature(function).parameters)


def test_doors_in_time():
    plan = wayout.doors(wayout.parse("E+.F..@.++E"), in_time=True, verify=True)
    assert (plan.cost, plan.cost_without_hazard, plan.in_time, plan.verified) == (2, 1, True, True)
    assert plan.ways_out == [{"cell": (0, 10), "people": 1, "last": 4}]
    assert plan.totals == {"people": 1, "escapes": 1, "too_late": 0, "walled_in": 0}


def test_a_building():
    school = wayout.load("examples/school0.txt", floor="examples/school1.txt")
    options = {"cell_size": 0.5, "indoors": True, "density": 2, "moves": 8, "stair_time": 12}
    plan = wayout.fire(school, speed=1.2, flow=1.3, each_exit=True, **options)
    plan = pickle.loads(pickle.dumps(plan))
    assert (plan.floors, len(plan.people), plan.bottleneck) == (2, 83, (0, 8, 1))
    # It was 50.78 before stairs passed less than doors, and queues took room.
    assert max(person.time for person in plan.people) == pytest.approx(58.07, abs=0.01)
    assert plan.without[0]["last"] == pytest.approx(104.63, abs=0.01)


def test_fields_and_features():
    home = {"type": "Feature", "properties": {"people": 3}}
    home["geometry"] = {"type": "Point", "coordinates": [500015, 3999995]}
    land = wayout.Map(np.zeros((1, 4)), exits=(0, 3), transform=(10, 0, 5e5, 0, -10, 4e6))
    options = {"arrival": [[99, 99, 8, 99]], "arrival_unit": "s", "people": [home], "moves": 4}
    needed = wayout.margin(land, field="speed-needed", speed_steps=[1, 2], **options)
    assert (needed.values.tolist(), needed.people[0].count) == ([[np.inf, 2, 1, 1]], 3)
    saves = wayout.margin(land, field="saves", speed=1, limit=0, **options)
    assert (saves.greatest, saves.over_limit, saves.totals["too_late"]) == (3, 2, 3)
