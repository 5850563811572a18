"""Queues, parts of a group, balancing, and ASET against RSET."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wayout

HALL = "#E########E#\n" + "#..........#\n" * 6 + "############\n"


@pytest.fixture
def crowd(tmp_path):
    (tmp_path / "people.csv").write_text("row,col,count,speed\n3,2,200,1.1\n")
    return {"cell_size": 1, "speed": 1.2, "people": tmp_path / "people.csv"}


def test_a_balanced_plan_and_its_parts_survive_a_pickle(crowd):
    plan = wayout.fire(wayout.parse(HALL), balance=True, verify=True, **crowd)
    assert plan.last_lower_bound <= plan.last == plan.cleared["100"] < plan.unbalanced["last"]
    assert sum(one["people"] for one in plan.directions) == 200
    assert pickle.loads(pickle.dumps(plan)).to_json() == plan.to_json()
    parts = pickle.loads(pickle.dumps(plan.people[0])).parts
    assert sorted(tuple(part["route"][-1]) for part in parts) == [(0, 1), (0, 10)]
    assert wayout.fire(wayout.parse(HALL), no_queues=True, **crowd).last < 4


def test_aset_against_rset_survives_a_pickle(crowd):
    found = wayout.margin(wayout.parse(HALL), field="aset-rset", arrival=100, **crowd)
    again = pickle.loads(pickle.dumps(found))
    assert again.least == np.nanmin(found.values) < 0 < again.failing_area
    assert again.totals == wayout.fire(wayout.parse(HALL), arrival=100, **crowd).totals


def test_an_ensemble_in_batches_counts_the_queues(crowd):
    arrivals = [np.full((8, 12), time) for time in (300.0, 100.0, 200.0)]
    with ThreadPoolExecutor(2) as pool:
        worst = wayout.ensemble(
            wayout.parse(HALL), executor=pool, arrival=arrivals, arrival_unit="s", **crowd
        )
    assert worst.totals == wayout.fire(wayout.parse(HALL), arrival=100, **crowd).totals
