"""Options that would do nothing say so, and leave the answer alone."""

import pytest

PRISON = "#####\n#@+.E\n#####\n"


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("fire", ["--stair-time", 5]),
        ("fire", ["--safety", 5]),
        ("margin", ["--speed-steps", 1]),
        ("doors", ["--time-unit", "tick"]),
        ("fire", ["--stair-length", 5]),
        ("doors", ["--ignore-hazard"]),
    ],
)
def test_an_idle_option_is_named(wayout, command, flags):
    plain = wayout(command, "-", "--cell-size", 1, "--json", stdin=PRISON)
    result = wayout(command, "-", "--cell-size", 1, "--json", *flags, stdin=PRISON)
    assert (result.json["people"], plain.err) == (plain.json["people"], "")
    assert f"{flags[0]} has no effect" in result.err


def test_the_unit_of_the_results_picks_no_solver(wayout, root):
    school = root / "examples" / "school.txt"
    plain = wayout("doors", school, "--json").json
    assert wayout("doors", school, "--time-unit", "tick", "--json").json == plain
    flags = ["--ignore-hazard", "--time-unit", "tick", "--json"]
    assert (plain["cost"], wayout("doors", school, *flags).json["cost"]) == (4, 3)
