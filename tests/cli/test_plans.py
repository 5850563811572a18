"""What `fire` and `doors` print."""

import contextlib
import json
import os
import pty
import random
import re
import shlex
import signal
import subprocess

import pytest

CORRIDOR = "#########\n#F..@...E\n#########\n"
THREE_FATES = "#########\n#@F.@...E\n#########\n#@#######\n#########\n"
CELL = "#+#\n#@#\n###\n"
TWO_CASES = "2\n3 3\n#.#\n#J#\n###\n3 3\n#F#\n#J#\n###\n"


def hard_doors(side=120, people=150):
    """Too many people among too many doors for a quick proof."""
    chance = random.Random(1)
    cells = [chance.choice("++++#") for _ in range(side * side)]
    for index in chance.sample(range(side * side), people):
        cells[index] = "@"
    cells[side * side // 2 + side // 2] = "E"
    return "".join("".join(cells[i : i + side]) + "\n" for i in range(0, side * side, side))


def read_terminal(terminal, until=None):
    seen = b""
    with contextlib.suppress(OSError):  # Linux reports the other end's closing as an error.
        while not (until and re.search(until, seen)) and (more := os.read(terminal, 4096)):
            seen += more
    return seen.decode().replace("\r\n", "\n")


def test_fire_json(wayout):
    assert wayout("fire", "--json", stdin=THREE_FATES).json == {
        "rows": 5,
        "cols": 9,
        "totals": {"people": 3, "escapes": 1, "too_late": 1, "walled_in": 1},
        "ways_out": [{"cell": [1, 8], "people": 1, "last": 4}],
        "by_deadline": [{"above": 0, "up_to": 5, "people": 1}],
        "last": 4,
        "cleared": {"50": 4, "95": 4, "100": 4},
        "warnings": [],
        "assumptions": ["Assumed: one step a tick, 4 moves, no delay, fire as fast as people."],
        "people": [
            {
                "start": [1, 1],
                "index": 0,
                "status": "too_late",
                "deadline": -1,
                "deadline_cell": [1, 2],
            },
            {
                "start": [1, 4],
                "index": 1,
                "status": "escapes",
                "time": 4,
                "deadline": 2,
                "deadline_cell": [1, 4],
                "route": [[1, col] for col in range(4, 9)],
            },
            {"start": [3, 1], "index": 2, "status": "walled_in", "deadline": None},
        ],
    }


def test_doors_json(wayout):
    assert wayout("doors", "--json", stdin=CELL).out == (
        '{"rows":3,"cols":3,"cost":1,"optimal":true,"lower_bound":1,"doors":[[0,1]],'
        '"totals":{"people":1,"escapes":1,"too_late":0,"walled_in":0},'
        '"ways_out":[{"cell":[0,1],"people":1,"last":1}],"warnings":[],"assumptions":'
        '["Assumed: one step a tick, 4 moves, no hazard, the map\'s edge as the way out."],'
        '"people":[{"start":[1,1],"index":0,"status":"escapes","route":[[1,1],[0,1]]}]}\n'
    )


def test_fire_text(wayout):
    assert wayout("fire", stdin=THREE_FATES).out == (
        "1 of 3 people gets out in 4 ticks; 1 is too late and 1 is walled in.\n"
        "\n"
        "#########\n#XF.@>>>E\n#########\n#X#######\n#########\n"
        "X does not get out   @ person   <^v> route   E exit   F fire   # wall\n"
        "\n"
        "Person   Result               Time      Way out   Set off before   Deadline set by\n"
        "1,1      too late by 1 tick                                        1,2\n"
        "3,1      walled in\n"
        "1,4      escapes              4 ticks   1,8       2 ticks          1,4\n"
        "\n"
        "Assumed: one step a tick, 4 moves, no delay, fire as fast as people.\n"
    )


def test_doors_text(wayout):
    lines = wayout("doors", stdin="#####\n#@.+.\n#+###\n#+###\n").out.splitlines()
    assert lines[0] == "Open 1 door (the fewest possible) and the person at 1,1 gets out."
    assert lines[1] == "Open:  1,3"
    assert lines[3:7] == ["#####", "#@>O>", "#+###", "#+###"]


@pytest.mark.parametrize(
    ("args", "text", "sentence"),
    [
        (["fire"], "@", "The person at 0,0 gets out in 1 tick."),
        (["fire"], "#@@.E", "Both people get out, the last in 3 ticks."),
        (["fire"], "@FE", "The person at 0,0 is too late: every way out is cut off."),
        (["fire"], "@@FE#@", "Nobody gets out: 2 are too late and 1 is walled in."),
        (["doors"], "@#E", "The person at 0,0 is walled in: there is no way out."),
        (["doors"], "@@@E", "All 3 people get out with no door opened."),
        (
            ["doors", "--door-cost", "+=7"],
            "@#@++E",
            "Open 2 doors at a cost of 14 (the least possible) and 1 of 2 people gets out; "
            "1 is walled in.",
        ),
    ],
)
def test_headlines(wayout, args, text, sentence):
    assert wayout(*args, stdin=text).out.splitlines()[0] == sentence


def test_a_large_map_and_a_crowd_are_summarised(wayout):
    out = wayout("fire", stdin="@" * 200 + "E\n").out
    assert "@" not in out
    assert "-o FILE.png" in out
    assert "and 150 more; --json lists everybody\n" in out


def test_real_units_and_the_narrowest_gap(wayout):
    text = "#######\n#..#..#\n#@....E\n#.....E\n#..#..E\n#######\n"
    flags = ["--cell-size", "30", "--speed", "1"]
    plan = wayout("fire", *flags, "--time-unit", "min", "--json", stdin=text).json
    assert plan["time_unit"] == "min"
    assert plan["people"][0]["time"] == pytest.approx(2.5)
    assert plan["people"][0]["narrowest_gap"] == 60
    assert re.search(r"2 min 30 s .* 60 m\n", wayout("fire", *flags, stdin=text).out)
    doors = wayout("doors", "--cell-size", "30", "--json", stdin=text).json
    assert doors["people"][0]["narrowest_gap"] == 60


def test_names_are_kept_but_cannot_steer_a_terminal(wayout, tmp_path):
    (tmp_path / "people.csv").write_text("name,row,col\nZoë\x1b[2J,1,6\n")
    run = ["fire", "--people", "people.csv"]
    assert wayout(*run, "--json", stdin=CORRIDOR).json["people"][1]["name"] == "Zoë\x1b[2J"
    assert "Zoë?[2J at 1,6" in wayout(*run, stdin=CORRIDOR).out


def test_a_file_of_several_cases(wayout):
    lines = wayout("fire", "--json", stdin=TWO_CASES).out.splitlines()
    assert [json.loads(line)["people"][0]["status"] for line in lines] == ["escapes", "too_late"]
    assert wayout("fire", "--json", "--case", 2, stdin=TWO_CASES).out == lines[1] + "\n"
    assert "\n\nCase 2 of 2\n" in wayout("fire", stdin=TWO_CASES).out
    assert "--case N" in wayout("fire", "-o", "a.png", stdin=TWO_CASES).err


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_colour_is_for_terminals(program, wayout, no_colour, coloured):
    terminal, other_end = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_colour}
    subprocess.run([program, "fire"], input=CORRIDOR.encode(), stdout=other_end, env=environment)
    os.close(other_end)
    shown = read_terminal(terminal)
    os.close(terminal)
    assert ("\x1b[" in shown) == coloured
    assert re.sub(r"\x1b\[[0-9;]*m", "", shown) == wayout("fire", stdin=CORRIDOR).out


@pytest.mark.parametrize("limit", [["--time-limit", "0"], ["--time-limit", "0.2"]])
def test_a_limit_gives_a_plan_and_its_gap(wayout, limit):
    out = wayout("doors", *limit, stdin=hard_doors()).out
    assert "(the best found so far)" in out
    gap = re.search(r"Not proven.* from ([\d,]+) to ([\d,]+) doors, a gap of ([\d,]+)\.", out)
    low, high, width = (int(number.replace(",", "")) for number in gap.groups())
    assert 0 < width == high - low


def test_progress_shows_both_bounds_and_ctrl_c_prints_the_best_plan(program, tmp_path):
    (tmp_path / "map.txt").write_text(hard_doors())
    terminal, other_end = pty.openpty()
    with subprocess.Popen(
        [program, "doors", "map.txt", "--json", "-o", "plan.png"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=other_end,
        env={**os.environ, "TERM": "xterm"},
    ) as run:
        os.close(other_end)
        progress = read_terminal(terminal, until=rb"bound [\d,]+;")
        run.send_signal(signal.SIGINT)
        plan = json.loads(run.communicate()[0])
    os.close(terminal)
    assert re.search(r"Best plan [\d,]+, lower bound [\d,]+", progress)
    assert run.returncode == 0
    assert not plan["optimal"]
    assert plan["lower_bound"] < plan["cost"] == len(plan["doors"])
    assert (tmp_path / "plan.png").exists()


@pytest.mark.parametrize("size", ["500", "500M", "1.5gb", "2 GiB", "1e30T"])
def test_memory_limits_as_people_write_them(wayout, size):
    assert wayout("doors", "--json", "--memory-limit", size, stdin=CELL).json["optimal"]


@pytest.mark.parametrize(
    "args",
    [
        "doors --time-limit -1",
        "doors --time-limit nan",
        "doors --memory-limit lots",
        "doors --memory-limit 0",
        "doors --memory-limit 3X",
        "doors --threads -1",
        "fire --threads -1",
        "fire --case 2",
        "fire --time-unit min",
    ],
)
def test_a_bad_flag_is_named(wayout, args):
    result = wayout(*args.split(), stdin=CELL)
    assert (result.status, result.out) == (2, "")
    assert args.split()[1] in result.err


@pytest.mark.parametrize("command", ["fire", "doors"])
def test_the_examples_in_help_work(wayout, root, tmp_path, command):
    (tmp_path / "examples").symlink_to(root / "examples")
    examples = re.findall(r"^  wayout (\w+ examples/.*)", wayout(command, "--help").out, re.M)
    assert examples
    for example in examples:
        result = wayout(*shlex.split(example), "--threads", 2)
        assert (result.status, result.err) == (0, "")


@pytest.mark.parametrize(
    ("arrival", "shown"),
    [(8399, "2 h 19 min"), (179.9, "2 min 59 s"), (12.349, "12.34 s"), (0.12399, "0.123 s")],
)
def test_a_deadline_is_never_rounded_up(wayout, arrival, shown):
    flags = ["--cell-size", 1, "--speed", 1, "--arrival", arrival, "--arrival-unit", "s"]
    assert f"  {shown}  " in wayout("fire", *flags, stdin="@\n").out
