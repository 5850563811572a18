"""Slope, safe ground, the fields of a study, and merged routes, as the command line gives them."""

import json
import math
import shutil
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
import rasters as r
from numpy.testing import assert_array_equal

DRY = -9999
FLOOD = ("--arrival", "flood.asc", "--arrival-unit", "s")


@pytest.fixture
def write(tmp_path):
    def write_raster(name, values, **place):
        (tmp_path / name).write_text(r.asc_text(values, **place))
        return name

    return write_raster


@pytest.fixture
def climb(wayout, write):
    def run(heights, *args):
        slope = ("--elevation", write("dem.asc", [heights]), "--speed", 1)
        return wayout("fire", *slope, "--person", "0,0", "--exit", "0,2", "--json", *args)

    return run


def test_slope_counts_in_either_unit_and_model(climb):
    def time(*args):
        return climb([0, 1, 2], "--verify", *args).json["people"][0]["time"]

    assert time() == pytest.approx(20 * math.exp(0.35))
    assert time("--elevation-unit", "ft") == pytest.approx(20 * math.exp(0.35 * 0.3048))
    assert time("--slope-model", "langmuir") == pytest.approx(20 + 2 * 6 / 0.72)


def test_odd_elevations_get_the_right_answer_or_a_message(climb):
    assert climb([700, 700, 700]).json["people"][0]["time"] == 20
    assert climb([0, DRY, 0]).json["people"][0]["status"] == "walled_in"
    assert "every elevation is nodata" in climb([DRY] * 3).err
    assert "--elevation-unit ft" in climb([9000, 9001, 9002]).err
    assert climb([9000, 9001, 9002], "--elevation-unit", "ft").err == ""
    assert "heights of -32768" in climb([0, -32768, 0]).err
    assert "that is no height" in climb([0, -3.4e38, 0]).err


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("--slope-model langmuir", "--slope-model is given, but no heights"),
        ("--border --no-border", "leave out one of the two"),
        ("--field distance", "--field distance is in metres"),
        ("--field speed-needed --cell-size 1 --speed-steps 1,fast", "numbers with commas"),
        ("--field speed-needed --cell-size 1 --speed-steps 1,0", "one of --speed-steps is 0"),
    ],
)
def test_contradictions_are_refused(wayout, args, message):
    result = wayout("margin", "-", *args.split(), stdin="@..\n")
    assert result.status == 2
    assert message in result.err


def test_a_dry_hill_is_a_way_out_only_as_safe_ground(wayout, write):
    write("flood.asc", [[5] * 6, *[[5, DRY, DRY, DRY, 60, 5]] * 3, [5] * 6])

    def run(*args):
        return wayout("fire", *FLOOD, "--speed", 1, "--person", "2,2:2,3", "--json", *args)

    assert [p["status"] for p in run("--border").json["people"]] == ["too_late"] * 2
    on_hill, beside = run("--safe-ground", "--verify").json["people"]
    assert (on_hill["time"], beside["time"], beside["route"]) == (0, 10, [[2, 3], [2, 2]])


def test_an_empty_file_of_exits_gets_a_warning(wayout, tmp_path):
    (tmp_path / "none.csv").write_text("name,row,col\n")
    result = wayout("fire", "-", "--exits", "none.csv", stdin="@..\n")
    assert result.status == 0
    assert "holds no exit" in result.err
    assert "No way out is left" in result.out


def test_speed_needed_takes_no_speed_and_keeps_its_unit(wayout, write, tmp_path):
    write("flood.asc", [[DRY, 10, 10, 10, 10, 10, 10]])
    args = ("margin", *FLOOD, "--exit", "0,0", "--field", "speed-needed", "--person", "0,3")
    answer = wayout(*args, "--time-unit", "min", "-o", "speed.npy", "--json").json
    assert_array_equal(
        np.load(tmp_path / "speed.npy"), [[0.61, 0.61, 1.22, 2.44, 3.05, 4.48, np.inf]]
    )
    assert (answer["greatest"], answer["greatest_cell"]) == (4.48, [0, 5])
    assert wayout(*args, "--speed-steps", "3,1", "--json").json["people"][0]["speed_needed"] == 3
    assert ["2.44", "m/s", "1", "1"] in [line.split() for line in wayout(*args).out.splitlines()]


def test_saves_names_the_best_site(wayout, write, tmp_path):
    write("flood.asc", [[0, 25, 25, 25, 25, 25, 25]])
    (tmp_path / "homes.csv").write_text("row,col,count\n0,1,3\n0,5,4\n")
    args = ("margin", *FLOOD, "--speed", 1, "--exit", "0,0", "--people", "homes.csv")
    summary = wayout(*args, "--field", "saves", "-o", "saves.npy").out
    assert_array_equal(np.load(tmp_path / "saves.npy"), [[0, 3, 3, 7, 4, 4, 4]])
    assert "The best site for a shelter is 0,3 (x 500035, y 4399995): it saves 7 people," in summary


def test_basins_are_listed_with_their_names(wayout, tmp_path):
    (tmp_path / "exits.csv").write_text("name,row,col\nEast,0,5\nWest,0,0\n")
    args = ("margin", "-", "--exits", "exits.csv", "--field", "basin", "--json")
    assert wayout(*args, stdin="....@.\n").json["basins"] == [
        {"basin": 1, "cell": [0, 0], "name": "West", "cells": 3, "people": 0},
        {"basin": 2, "cell": [0, 5], "name": "East", "cells": 3, "people": 1},
    ]


def test_merged_lines_carry_the_people_of_every_route(wayout, tmp_path):
    random = np.random.default_rng(1)
    cells = random.choice(list(".#@"), (20, 20), p=[0.7, 0.15, 0.15])
    cells[5, 5] = cells[15, 12] = "E"
    picture = "".join("".join(row) + "\n" for row in cells)
    args = ("fire", "-", "--moves", 16, "--merge-routes", "-o", "lines.geojson", "--json")
    people = wayout(*args, stdin=picture).json["people"]
    walked = Counter(
        (*start, *end) for person in people for start, end in pairwise(person.get("route", []))
    )
    drawn, points = {}, 0
    for feature in json.loads((tmp_path / "lines.geojson").read_text())["features"]:
        if feature["geometry"]["type"] == "Point":
            points += 1
            continue
        corners = [np.array([int(20 - y), int(x)]) for x, y in feature["geometry"]["coordinates"]]
        for start, end in pairwise(corners):
            steps = math.gcd(*(end - start))
            for a, b in pairwise(start + (end - start) // steps * i for i in range(steps + 1)):
                step = (*a, *b)
                assert step not in drawn
                drawn[step] = feature["properties"]["people"]
    assert drawn == walked
    assert points == sum(person["status"] != "escapes" for person in people)


@pytest.mark.parametrize(
    "on_the_wall", [(), ("--person", "2,3"), ("--door", "2,3"), ("--exit", "2,3")]
)
def test_a_cell_of_zero_speed_narrows_a_gap_whatever_is_on_it(wayout, write, on_the_wall):
    speeds = np.ones((5, 5), int)
    speeds[2] = [0, 0, 1, 0, 0]
    args = ("--speed", write("speed.asc", speeds, cell=1), "--exit", "4,2", "--person", "0,2")
    people = wayout("fire", *args, "--radius", 0.6, *on_the_wall, "--json").json["people"]
    assert {person["status"] for person in people} == {"walled_in"}


@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        (f"--speed {1 / 0.72} --slope-model langmuir --moves 8", [6644.26, 6496.40, 1585.90]),
        (f"--speed {1 / 0.72} --slope-model langmuir --moves 16", [6418.00, 6218.89, 1466.94]),
        ("--speed 1.399095 --moves 8", [6266.48, 5850.93, 1646.38]),
    ],
)
def test_roxborough_matches_r_walk_and_a_plain_search(wayout, shared, options, seconds):
    if not shutil.which("gdal_translate"):
        pytest.skip("GDAL's tools are absent")
    landscape = shared / "data/roxborough/landscape.lcp"
    places = "--exit 343,95 --exit 197,64 --exit 168,35"
    places += " --person 212,304 --person 267,309 --person 300,50"
    args = f"margin --field travel-time --json {places} {options}"
    people = wayout(*args.split(), "--elevation", f"{landscape}#1").json["people"]
    times = [person["travel_time"] for person in people]
    assert times == pytest.approx(seconds, abs=0.01)


def test_seaside_s_best_shelter_saves_as_many_in_a_second_run(wayout, shared):
    if not shutil.which("ogr2ogr"):
        pytest.skip("GDAL's tools are absent")
    data = shared / "data/seaside"
    args = ["--frames", data / "depth/{t}.asc", "--roads", data / "road_network.shp"]
    args += ["--people", data / "population_distribution.shp"]
    args += ["--exits", data / "shelter_locations.shp", "--json", "--roads-only", "--snap", 300]
    args += ["--threshold", 0.5, "--arrival-unit", "s", "--resolution", 5, "--delay", 1500]
    args += ["--speed", 1.22, "--moves", 8]
    before = wayout("margin", *args, "--field", "saves").json
    assert before["totals"]["too_late"] == 1599
    after = wayout("margin", *args, "--exit", "{},{}".format(*before["greatest_cell"])).json
    assert after["totals"]["escapes"] - before["totals"]["escapes"] == before["greatest"] > 0
