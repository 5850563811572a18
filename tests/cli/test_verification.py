"""docs/verification.md: each figure is true, and agrees with the published one."""

import math
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
STATED = dict(
    re.findall(
        r"^\| `(\w+)` \|.*\| ([\d,]+) s[^|]*\|$", (ROOT / "docs/verification.md").read_text(), re.M
    )
)
ALLOWED = {
    "imo1": (40, 40),
    "imo2": (9.9, 10.1),
    "imo3": (9.9, 10.1),
    "imo4": (99 / 1.33, 110),
    "imo9_four": (271 * 0.97, 271 * 1.03),
    "imo9_two": (541 * 0.97, 541 * 1.03),
    "imo10": (10, 30),
    "imo11": (100, 120),
    "rimea11": (549, 580),
    "sfpe": (1524 * 0.95, 1524 * 1.05),
    "sfpe_stairs": (1465, 1600),
    "nightclub": (105, 125),
    "narrow_gap": (64.5, 290),
}


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    subprocess.run([sys.executable, ROOT / "examples/verification.py", folder], check=True)
    return folder


@pytest.mark.parametrize("name", sorted({*ALLOWED, *STATED}))
def test_a_stated_time_is_true(wayout, cases, name):
    checks = [] if name.startswith("sfpe") else ["--verify"]  # The benchmark verifies those.
    plan = wayout("fire", cases / f"{name}.wayout", "--json", *checks).json
    last = max(person["time"] for person in plan["people"])
    assert plan["totals"]["escapes"] == plan["totals"]["people"]
    assert math.ceil(last) == int(STATED[name].replace(",", ""))
    assert ALLOWED[name][0] <= last <= ALLOWED[name][1]


def test_the_other_statements_are_true(wayout, cases):
    def plan(name):
        return wayout("fire", cases / f"{name}.wayout", "--json").json

    assert {way["name"]: way["people"] for way in plan("imo10")["ways_out"]} == {
        "main": 15,
        "secondary": 8,
    }
    jams = [one["kind"] for one in plan("imo11")["openings"] if one["longest_wait"] > 10]
    assert jams == ["gap", "stair"]
    assert [round(way["people"], -2) for way in plan("rimea11")["ways_out"]] == [500, 500]
