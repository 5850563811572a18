"""The options of an evacuation study, from arrays."""

import math
import pickle

import numpy as np
import pytest

import wayout

ROW = wayout.Map(walls=np.zeros((1, 4), bool))


def test_heights_are_an_array_and_survive_a_pickle():
    heights = np.array([[3.0, 2, 1, 0]])
    options = {"exit": (0, 0), "cell_size": 10, "speed": 1, "elevation": heights}
    margin = pickle.loads(pickle.dumps(wayout.margin(ROW, field="travel_time", **options)))
    assert margin.greatest == pytest.approx(30 * math.exp(0.35))
    assert margin.greatest_cell == (0, 3)


def test_speed_steps_are_a_list():
    options = {"exit": (0, 0), "cell_size": 10, "arrival": 12, "speed_steps": [2, 1.0]}
    margin = wayout.margin(ROW, field="speed_needed", **options)
    assert margin.values.tolist() == [[1, 1, 2, math.inf]]


def test_basins_survive_a_pickle():
    margin = pickle.loads(pickle.dumps(wayout.margin(ROW, exit=[(0, 0), (0, 3)], field="basin")))
    assert [(basin["cell"], basin["cells"]) for basin in margin.basins] == [
        ((0, 0), 2),
        ((0, 3), 2),
    ]


def test_false_closes_the_border():
    yard = wayout.parse("..@..")
    assert wayout.fire(yard, border=None).people[0].status == "escapes"
    for both in ({}, {"no_border": True}):
        assert wayout.fire(yard, border=False, **both).people[0].status == "walled_in"
        assert wayout.fire(yard, **both, border=False).people[0].status == "walled_in"
