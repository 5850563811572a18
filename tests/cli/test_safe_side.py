"""Inputs on which an answer could look safer than it is."""

import json
import os
import subprocess
from pathlib import Path

import pytest

METRES = ("--cell-size", "1", "--speed", "1")


def write_row(path, values):
    header = "ncols 6\nnrows 1\nxllcorner 500000\nyllcorner 4400000\ncellsize 10\n"
    path.write_text(f"{header}{values}\n")


@pytest.mark.parametrize("command", [["fire", "--verify"], ["doors", "--verify"], ["margin"]])
def test_a_hazard_that_leaves_no_safe_ground_opens_no_border(wayout, command):
    done = wayout(*command, "--safe-ground", "--json", stdin="F....@..\n")
    assert json.loads(done.out)["totals"]["escapes"] == 0
    text = wayout(*command, "--safe-ground", stdin="F....@..\n").out
    assert "No way out is left, as no ground is safe" in text.splitlines()[0]


@pytest.mark.parametrize("field", ["deadline", "speed-needed", "travel-time", "lead"])
def test_the_exit_whose_loss_costs_lives_comes_first(wayout, field):
    flags = ("--fire-speed", "0.5", "--field", field, "--each-exit", "--json")
    done = wayout("margin", *METRES, *flags, stdin="E..F..@@@....E\n")
    assert json.loads(done.out)["without"][0]["exit"] == [0, 13]


@pytest.mark.parametrize("resolution", ["10", "15"])
def test_a_resampled_exit_opens_no_wall(wayout, tmp_path, resolution):
    write_row(tmp_path / "walls.asc", "0 0 0 1 0 0")
    write_row(tmp_path / "exits.asc", "0 0 0 0 1 0")
    files = ("--walls", "walls.asc", "--exits", "exits.asc", "--resolution", resolution)
    done = wayout("fire", "--speed", "1", *files, "--person", "0,0", "--json")
    assert json.loads(done.out)["totals"]["walled_in"] == 1


def test_a_slow_map_is_waited_for(tmp_path):
    write_row(tmp_path / "exits.asc", "0 0 0 0 1 0")
    program = Path(os.environ.get("WAYOUT", "build/wayout")).resolve()
    command = [
        program,
        "fire",
        "--speed",
        "1",
        "--exits",
        tmp_path / "exits.asc",
        "--person",
        "0,0",
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        assert "waiting for a map" in process.stderr.readline()
        assert "walled in" in process.communicate("...#..\n")[0]


def test_people_off_the_grid_are_in_the_report(wayout, tmp_path):
    write_row(tmp_path / "speed.asc", "1 1 1 1 1 1")
    (tmp_path / "p.csv").write_text("x,y,count\n500005,4400005,2\n509000,4400005,2000\n")
    assert (
        "2,000 people are off the grid"
        in wayout("fire", "--speed", "speed.asc", "--people", "p.csv").out
    )


def test_grouped_counts_are_not_undercounted(wayout, tmp_path):
    write_row(tmp_path / "speed.asc", "1 1 1 1 1 1")
    (tmp_path / "p.csv").write_text("x;y;count\n500005,5;4400005,5;2.000\n")
    assert (
        "p.csv:2: the point in the count"
        in wayout("fire", "--speed", "speed.asc", "--people", "p.csv").err
    )
    point = {"type": "Point", "coordinates": [500005, 4400005]}
    feature = {"type": "Feature", "geometry": point, "properties": {"count": "1,200"}}
    (tmp_path / "p.geojson").write_text(json.dumps(feature))
    done = wayout("fire", "--speed", "speed.asc", "--people", "p.geojson", "--json")
    assert json.loads(done.out)["totals"]["people"] == 1200
