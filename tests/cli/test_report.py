"""What a reader must be told: the worst cases first, why they are lost, and what was assumed."""

import re

import pytest

# The fire at the left is 10 times as fast as people, so only those near the exit get out.
STREET = "#" * 101 + "\n#F" + "." * 98 + "E\n" + "#" * 101 + "\n"
RACE = ("--cell-size", 1, "--speed", 1, "--fire-speed", 10, "--no-queues")


@pytest.fixture
def street(wayout, tmp_path):
    rows = "".join(f"home {col},1,{col},2\n" for col in range(99, 1, -1))
    (tmp_path / "homes.csv").write_text("name,row,col,count\n" + rows)
    return lambda command, *flags: wayout(
        command, "-", *RACE, "--people", "homes.csv", *flags, stdin=STREET
    )


@pytest.mark.parametrize("command", ["fire", "margin"])
def test_totals_lead_and_the_lost_come_before_the_tightest(street, command):
    out = street(command).out
    assert re.match(r"18 of 196 people get out.*; 178 are too late\.\n", out)
    homes = [int(col) for col in re.findall(r"^home (\d+) at", out, re.M)]
    assert homes[:3] == [2, 3, 4]
    assert homes[-5:] == [91, 92, 93, 94, 95]
    assert re.search(r"^home 2 at 1,2.*too late by 88\.1 s.*1,100", out, re.M)
    assert re.search(r"^and \d+ more, \d+ of them lost", out, re.M)
    assert re.search(r"^too late +178\nup to 10 s +18$", out, re.M)


@pytest.mark.parametrize("field", ["deadline", "travel-time", "lead", "arrival"])
def test_every_field_has_the_totals_of_the_plan(street, field):
    margin, plan = street("margin", "--field", field, "--json").json, street("fire", "--json").json
    assert plan["totals"] == {"people": 196, "escapes": 18, "too_late": 178, "walled_in": 0}
    assert (margin["totals"], margin["by_deadline"]) == (plan["totals"], plan["by_deadline"])
    assert [person["start"][1] for person in plan["people"]] == list(range(2, 100))


def test_ways_out_have_names_and_loads_and_a_wide_exit_is_one(wayout, tmp_path):
    (tmp_path / "exits.csv").write_text("name,row,col\nGate,0,9\n")
    text = "E@@....@..\nE@........\n"
    assert wayout("fire", "--exits", "exits.csv", "--json", stdin=text).json["ways_out"] == [
        {"cell": [0, 0], "people": 3, "last": 2},
        {"cell": [0, 9], "name": "Gate", "people": 1, "last": 2},
    ]


@pytest.mark.parametrize("command", ["fire", "margin"])
def test_the_options_that_change_the_model_are_stated(street, command):
    out = street(command, "--moves", 8, "--delay", "2s", "--safety", 1, "--until-safe").out
    stated = "8 moves, delay 2 s, safety 1 s, no queues, fire speed 10 m/s, until safe"
    assert f"Assumed: speed 1 m/s, {stated}.\n" in out


def test_after_a_delay_the_deadline_is_on_the_clock_of_the_escape(wayout):
    run = ("--cell-size", 1, "--speed", 1, "--arrival", 10.349, "--arrival-unit", "s", "--delay", 8)
    assert re.search(r"escapes +9 s +0,1 +9\.34 s +1\.34 s", wayout("fire", *run, stdin="@E").out)
    assert "set off before 9.34 s, with 1.34 s to spare" in wayout("margin", *run, stdin="@E").out


@pytest.mark.parametrize(("metres", "shown"), [(5341, "1 h 30 min"), (1.001, "1.01 s"), (5, "5 s")])
def test_an_escape_time_is_never_rounded_down(wayout, metres, shown):
    out = wayout("fire", "--cell-size", metres, "--speed", 1, stdin="@E").out
    assert out.count(f" {shown}") == 2


def test_safe_land_has_no_lead(wayout):
    assert "0,1: never cut off" in wayout("margin", "--field", "lead", stdin="E@#F").out


@pytest.mark.parametrize("control", ["\u202e", "\u2066", "\u200f", "\u2028", "\u061c", "\x9b"])
def test_no_control_character_reaches_the_terminal(wayout, tmp_path, control):
    (tmp_path / "people.csv").write_text(f"name,row,col\n민{control}수 ⟦json⟧,0,0\n")
    for command in "fire", "margin":
        assert "민?수 [json⟧ at 0,0" in wayout(command, "--people", "people.csv", stdin=".E").out
