"""Doors and fire together."""

import pickle

import wayout

CORRIDOR = "E+.F..@.++E"


def test_doors_in_time_survive_a_pickle():
    plan = wayout.doors(wayout.parse(CORRIDOR), in_time=True, verify=True)
    for each in (plan, pickle.loads(pickle.dumps(plan))):
        assert each.doors.tolist() == [[0, 8], [0, 9]]
        assert (each.cost, each.cost_without_hazard, each.optimal) == (2, 1, True)
        assert (each.people[0].time, each.people[0].deadline) == (4, 3)
        assert str(each) == str(plan)


def test_doors_beat_the_fire_unless_it_is_ignored():
    assert wayout.doors(wayout.parse(CORRIDOR)).cost == 2
    plan = wayout.doors(wayout.parse(CORRIDOR), ignore_hazard=True)
    assert (plan.cost, plan.in_time, plan.cost_without_hazard) == (1, None, None)


def test_forced_doors_that_hold():
    plan = wayout.fire(wayout.parse("E+F.+.@"), max_doors=2, door_holds=30)
    person = pickle.loads(pickle.dumps(plan)).people[0]
    assert (person.status, person.time, person.safe_until) == ("too_late", None, 34)
