"""Doors and fire together: --in-time, --max-doors and --door-holds."""

import pytest

CORRIDOR = "E+.F..@.++E\n"


def test_in_time_opens_the_far_doors(wayout):
    result = wayout("doors", "-", "--in-time", "--verify", "--json", stdin=CORRIDOR)
    plan = result.json
    assert result.err == ""
    assert (plan["doors"], plan["optimal"]) == ([[0, 8], [0, 9]], True)
    assert plan["cost_without_hazard"] == 1
    assert (plan["people"][0]["time"], plan["people"][0]["deadline"]) == (4, 3)
    text = wayout("doors", "-", "--in-time", stdin=CORRIDOR).out
    assert text.startswith("Open 2 doors (the fewest possible; 1 without the fire)")


@pytest.mark.parametrize(
    "flags", ["--moves 8", "--delay 1", "--fire-speed 0.5", "--door-holds 2", "--until-safe"]
)
def test_hazard_and_walking_options_imply_it(wayout, flags):
    plan = wayout("doors", "-", *flags.split(), "--verify", "--json", stdin=CORRIDOR).json
    assert (plan["in_time"], plan["cost"]) == (True, 2)


def test_a_file_of_people_does_not(wayout, tmp_path):
    (tmp_path / "people.csv").write_text("name,row,col\nAda,0,5\n")
    plan = wayout("doors", "-", "--people", "people.csv", "--json", stdin="E+....++E").json
    assert "in_time" not in plan
    assert plan["cost"] == 1


def test_those_who_cannot_escape_need_no_door(wayout):
    plan = wayout("doors", "-", "--in-time", "--verify", "--json", stdin="E+F.@#@+E#@\n").json
    assert plan["doors"] == [[0, 7]]
    assert [p["status"] for p in plan["people"]] == ["too_late", "escapes", "walled_in"]
    assert [p.get("safe_until", "absent") for p in plan["people"]] == [2, "absent", None]


def test_wide_people_meet_the_fire_that_doors_hold(wayout):
    rows = ["#" * 15, *["#....+....+...E"] * 5, "#" * 15]
    flags = "--person 3,7 --fire 3,1 --cell-size 1 --radius 0.9 --door-holds 10 --verify --json"
    for command in (["doors"], ["fire", "--max-doors", "1"]):
        plan = wayout(*command, "-", *flags.split(), stdin="\n".join(rows)).json
        assert plan["people"][0]["deadline"] == 16


def test_max_doors(wayout):
    def person(doors):
        flags = ("--max-doors", doors, "--verify", "--json")
        return wayout("fire", "-", *flags, stdin=CORRIDOR).json["people"][0]

    assert [person(doors)["status"] for doors in range(3)] == ["walled_in", "too_late", "escapes"]
    assert "through at most 0 doors" in wayout("fire", "-", "--max-doors", 0, stdin=CORRIDOR).out
    assert "give 0 or more" in wayout("fire", "-", "--max-doors", -1, stdin=CORRIDOR).err


@pytest.mark.parametrize("command", ["fire", "margin", "doors"])
def test_somebody_trapped_is_told_how_long_their_cell_holds(wayout, command):
    flags = (command, "-", "--door-holds", 30)
    assert "own cell safe until 34 ticks" in wayout(*flags, stdin="EF.+.@\n").out
    assert wayout(*flags, "--json", stdin="EF.+.@\n").json["people"][0]["safe_until"] == 34


def test_doors_cannot_hold_a_raster(wayout):
    result = wayout("fire", "-", "--door-holds", 3, "--arrival", 9, stdin=CORRIDOR)
    assert result.status == 2
    assert "--door-holds is for the map's own fires" in result.err


def test_the_example_and_its_pictures(wayout, root, tmp_path):
    school = root / "examples" / "school.txt"
    plan = wayout("doors", school, "--in-time", "--json", "-o", "a.png", "-o", "a.html").json
    assert (plan["cost"], plan["cost_without_hazard"]) == (4, 3)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "3 without the fire" in (tmp_path / "a.html").read_text()
