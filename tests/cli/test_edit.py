"""Edits, door costs and --radius."""

import numpy as np
import pytest
from reading import ROOM_TEXT, drawn, legend, refused

# Two ways down: a slit of one cell, and a doorway of five.
SLIT = "".join(
    row + "\n"
    for row in [
        "...@............",
        "................",
        "................",
        "###.#####.....##",
        "................",
        "................",
        "EEEEEEEEEEEEEEEE",
    ]
)


@pytest.mark.parametrize(
    ("args", "rows"),
    [
        (["--wall", "1,2:2,3"], ["##E##", "#@###", "#F###", "#####"]),
        (["--door", "3,3:3,1", "--exit", "1, 4"], ["##E##", "#@.+E", "#F..#", "#+++#"]),
        (["--person", "2,2:3,4", "--fire", "1,2"], ["##E##", "#@F+#", "#F@@#", "#####"]),
        (["--person", "0,0", "--door", "0,0"], ["@#E##", "#@.+#", "#F..#", "#####"]),
    ],
)
def test_edits(wayout, args, rows):
    assert drawn(wayout("info", *args, stdin=ROOM_TEXT)) == rows


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--person", "3,3"], "--person 3,3 is on a wall; the nearest floor cell is 2,3"),
        (["--fire", "3,0:3,4"], "is all wall; the nearest floor cell is 2,1"),
        (["--fire", "99,99"], "run from 0,0 to 3,4; the nearest floor cell is 2,3"),
        (["--person=-1,2"], "the nearest floor cell is 1,2"),
        (["--exit", "4,1"], "the row comes first"),
        (["--wall", "0,0:0,5"], "reaches off the map"),
        (["--wall", "1,1"], "covers the person at 1,1"),
        (["--door", "1.5,2"], "give ROW,COL"),
        (["--door", "1,2:"], "give ROW,COL"),
        (["--cell-size", "0"], "above 0"),
        (["--radius", "0.3"], "add --cell-size"),
        (["--radius=-1"], "0 or more"),
        (["--radius", "2", "--cell-size", "1"], "no floor cell has that much room"),
        (["--unknown", "maybe"], "choose wall or floor"),
    ],
)
def test_bad_edits(wayout, args, message):
    refused(wayout("info", *args, stdin=ROOM_TEXT), message)


def test_edits_that_change_more_than_they_say_get_a_warning(wayout):
    assert "puts out 1 burning cell" in wayout("info", "--wall", "2,1", stdin=ROOM_TEXT).err


def test_blocking_an_exit_changes_the_route(wayout):
    def last_cell(*args):
        return wayout("fire", "--json", *args, stdin="E.@..E").json["people"][0]["route"][-1]

    assert last_cell() == [0, 0]
    assert last_cell("--wall", "0,0") == [0, 5]
    assert last_cell("--border") == [0, 2]


def test_a_door_rectangle_is_one_door_until_it_is_cut(wayout):
    def doors(*args):
        return wayout("info", "--json", "--door", "0,1:0,5", *args, stdin="@.....E").json["doors"]

    assert doors() == 1
    assert doors("--exit", "0,3") == 2
    assert doors("--door", "0,3") == 3


def test_door_costs_by_symbol(wayout):
    def plan(*costs):
        entries = legend("door=+S", "exit=E", "person=@")
        flags = [word for cost in costs for word in ("--door-cost", cost)]
        found = wayout("doors", *entries, *flags, "--json", stdin="ES@++E").json
        return found["cost"], found["doors"]

    assert plan() == (1, [[0, 1]])
    assert plan("S=5") == (2, [[0, 3], [0, 4]])
    assert plan("+S=4294967295") == (4294967295, [[0, 1]])
    jail = "1\n3 4\n*#**\n*$$*\n****\n"
    assert wayout("doors", "--door-cost", "#=3", "--json", stdin=jail).json["cost"] == 3


def test_door_costs_from_a_raster(wayout, tmp_path):
    def run(*costs):
        np.save(tmp_path / "costs.npy", np.array([costs], dtype=float))
        return wayout("doors", "--door-costs", "costs.npy", "--json", stdin="E+@++E")

    assert run(-1, 9, 0.5, 3, 4, 0).json["cost"] == 7
    result = run(0, 9, 0, np.nan, 4, 0)
    assert result.json["cost"] == 5
    assert "no data for 1 door" in result.err
    refused(run(0, 2.5, 0, 1, 1, 0), "costs.npy: the door at 0,1 costs 2.5")
    refused(run(1, 1), "costs.npy")


def test_a_radius_closes_narrow_gaps(wayout):
    def escape(radius):
        args = ("--cell-size", 0.1, "--radius", radius, "--json")
        return wayout("fire", *args, stdin=SLIT).json["people"][0]

    assert [3, 3] in escape(0.05)["route"]
    assert escape(0.05)["narrowest_gap"] == pytest.approx(0.1)
    assert [3, 11] in escape(0.25)["route"]
    assert escape(0.25)["narrowest_gap"] == pytest.approx(0.5)
    assert escape(0.06)["time"] > escape(0.05)["time"]


def test_fire_still_passes_the_gaps_that_people_cannot(wayout):
    def status(*fire):
        args = ("--cell-size", 0.1, "--radius", 0.1, "--json", *fire)
        return wayout("fire", *args, stdin=SLIT).json["people"][0]["status"]

    assert status() == "escapes"
    assert status("--fire", "3,3") == "too_late"


def test_losing_every_exit_to_the_radius_does_not_open_the_border(wayout):
    text = "#E#..\n.....\n.....\n..@..\n"
    result = wayout("doors", "--cell-size", 1, "--radius", 0.6, "--json", stdin=text)
    assert result.json["people"][0]["status"] == "walled_in"
    assert "no exit has room" in result.err


def test_a_person_needs_room_at_the_start(wayout):
    result = wayout("info", "--cell-size", 1, "--radius", 1, stdin="#@...\n")
    refused(result, "the person at 0,1", "with room for them is 0,2")
