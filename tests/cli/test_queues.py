"""Queues, people who differ, balancing, doors for a crowd, and ASET against RSET."""

import csv
import json

import numpy as np
import pytest
from reading import refused

CROWD = ["--cell-size", 1, "--speed", 1.2]
GAP = "..#.E\n....E\n..#.E\n..#.E\n..#.E\n..#.E\n"
# A hall with one exit near its people, and one far from them.
HALL = "#E########E#\n" + "#..........#\n" * 6 + "############\n"


@pytest.fixture
def table(tmp_path):
    def write(flag, *lines):
        (tmp_path / f"{flag}.csv").write_text("\n".join(lines) + "\n")
        return [f"--{flag}", f"{flag}.csv"]

    return write


def group(table, row, col, count):
    return table("people", "row,col,count", f"{row},{col},{count}")


@pytest.mark.parametrize(
    ("flags", "people", "queues"),
    [
        (CROWD, "@@", True),
        (CROWD, "@.", False),
        ([*CROWD, "--no-queues"], "@@", False),
        (["--cell-size", 2, "--speed", 1.2], "@@", False),
        (["--cell-size", 2, "--speed", 1.2, "--flow", 1.3], "@@", True),
        (["--cell-size", 1], "@@", False),
    ],
)
def test_a_crowd_on_a_plan_queues_by_default(wayout, flags, people, queues):
    for command in "fire", "margin":
        plan = wayout(command, *flags, "--json", stdin=people + "E\n").json
        assert ("openings" in plan) == ("flow 1.3" in plan["assumptions"][0]) == queues


def test_lateness_is_the_true_shortfall(wayout):
    flags = ["--cell-size", 0.5, "--speed", 1.2, "--json", "--verify", "--arrival"]
    last = wayout("fire", *flags, 5, stdin="@" * 10 + "E\n").json["people"][0]
    assert last["deadline"] == pytest.approx(5 - 0.5 / 1.2 - 9 / 0.26)
    later = wayout("fire", *flags, 5.01 - last["deadline"], stdin="@" * 10 + "E\n").json
    assert later["totals"]["escapes"] == 10


def test_a_gap_is_a_door_whether_marked_or_not(wayout, table):
    flags = [*group(table, 0, 0, 500), "--cell-size", 0.75, "--speed", 1.2, "--json", "--verify"]
    plain = wayout("fire", *flags, stdin=GAP).json
    marked = wayout("fire", *flags, "--door", "1,2", stdin=GAP).json
    assert plain["last"] == marked["last"] == pytest.approx(499 / 0.585, abs=4)
    assert [plain["openings"][1]["kind"], marked["openings"][1]["kind"]] == ["gap", "door"]
    assert plain["bottleneck"] == [1, 2]


def test_the_border_has_a_queue(wayout, table):
    plan = wayout("fire", *CROWD, *group(table, 1, 1, 92), "--json", stdin="###\n#..\n###\n").json
    assert plan["last"] == pytest.approx(100, abs=2)
    assert [one["kind"] for one in plan["openings"]] == ["border"]


def test_smoke_reaches_the_back_of_a_queue(wayout, table, tmp_path):
    np.save(tmp_path / "smoke.npy", np.array([[15.0] * 10 + [200] * 2]))
    flags = ["-", *CROWD, *group(table, 0, 0, 100), "--arrival", "smoke.npy", "--arrival-unit", "s"]
    plan = wayout(
        "fire", *flags, "--json", "--verify", "-o", "all.csv", stdin="." * 11 + "E\n"
    ).json
    assert plan["totals"] == {"people": 100, "escapes": 10, "too_late": 90, "walled_in": 0}
    (whole,) = plan["people"]
    assert (whole["status"], whole["deadline"]) == ("too_late", whole["parts"][1]["deadline"])
    rows = csv.DictReader((tmp_path / "all.csv").read_text().splitlines())
    assert [(row["count"], row["status"]) for row in rows] == [
        ("10", "escapes"),
        ("90", "too_late"),
    ]
    for field in "deadline", "aset-rset", "distance":
        margin = wayout("margin", *flags, "--field", field, "--json", stdin="." * 11 + "E\n").json
        assert (margin["totals"], margin["people"][0]["status"]) == (plan["totals"], "too_late")


@pytest.mark.parametrize(("stair", "width"), [("1,1:1,3", 1.2), ("1,1:7,3", 1.2), ("1,1:2,2", 0.8)])
def test_a_stair_passes_less_than_a_door(wayout, floors, table, stair, width):
    ground = ["#########", *["#.......E"] * 8, "#########"]
    upper = [row.replace("E", "#") for row in ground]
    people = table("people", "floor,row,col,count", "1,3,6,200")
    flags = ["--stair", f"0/{stair}", "--cell-size", 0.4, "--speed", 1.2, "--json", "--verify"]
    plan = wayout("fire", *floors(ground, upper), *people, *flags).json
    (flight,) = (one for one in plan["openings"] if one["kind"] == "stair")
    assert flight["capacity"] == pytest.approx(0.77 * 1.3 * (width - 0.3))
    assert plan["floors_cleared"] == pytest.approx([plan["last"], flight["last"]])


def test_the_tables_say_that_they_count_the_lost(wayout, floors, table):
    maps = floors(["#######", "E....<#", "#######"], ["#######", "#....>#", "#######"])
    people = table("people", "floor,row,col,count", "1,1,1,40")
    args = ["fire", *maps, *people, "--cell-size", 1, "--speed", 1]
    note = "count those who are too late"
    assert note not in wayout(*args).out
    burning = wayout(*args, "--fire", "1/1,1", "--fire-speed", 0.2)
    openings, cleared = burning.out.split("Clear after")
    assert note in openings
    assert note in cleared


def test_a_pinhole_is_closed_and_no_error(wayout):
    flags = ["--cell-size", 0.25, "--speed", 1.2, "--flow", 1.3, "--json", "--verify"]
    plan = wayout("fire", *flags, stdin="#####\n##E.#\n#.E@#\n##E.#\n#####\n").json
    assert plan["openings"][0]["width"] == 0.75
    round_about = "#######\n#@@#..E\n#.....E\n#..#..E\n#..#..#\n#.....#\n#.....#\n#######\n"
    assert [5, 3] in wayout("fire", *flags, stdin=round_about).json["people"][0]["route"]
    shut = wayout("fire", *flags, "--wall", "5,3:6,3", stdin=round_about)
    assert shut.json["totals"]["walled_in"] == 2
    assert "closed to a crowd, as at 2,3" in shut.err


def test_a_notch_in_a_wall_shuts_nobody_in(wayout):
    flags = ["--cell-size", 0.25, "--speed", 1.2, "--json", "--verify"]
    plan = wayout("fire", *flags, stdin="##@###\n#....E\n#.@..E\n#....E\n######\n").json
    assert plan["totals"]["escapes"] == 2


def test_the_wall_behind_a_slanting_exit_does_not_narrow_it(wayout, table):
    rows = ["#" * 30]
    rows += ["#" + "." * (4 + row) + "E" * 9 + "#" * (16 - row) for row in range(14)]
    rows += ["#" * 30]
    rows[1] = "#" * 4 + "E" * 10 + "#" * 16
    flags = [*group(table, 8, 1, 30), "--cell-size", 0.1, "--speed", 1.2, "--json", "--verify"]
    plan = wayout("fire", *flags, stdin="\n".join(rows)).json
    # From the jamb it is 1 m to the back of the exit, and 1.3 m across the room.
    assert min(opening["width"] for opening in plan["openings"]) == pytest.approx(1.3)


def test_a_radius_narrows_no_opening(wayout, table):
    rows = ["#" * 30, *["#" + "." * 28 + "E"] * 20, "#" * 30]
    flags = ["--wall", "1,15:5,15", "--wall", "16,15:20,15", *group(table, 10, 5, 50)]
    flags += ["--cell-size", 0.1, "--speed", 1.2, "--json", "--verify"]
    thin, wide = (
        wayout("fire", *flags, *radius, "--each-exit", stdin="\n".join(rows)).json
        for radius in ([], ["--radius", 0.25])
    )
    assert (
        wide["last"]
        == pytest.approx(thin["last"], abs=0.1)
        == pytest.approx(49 / 0.91 + 2, abs=0.2)
    )


def test_people_differ_in_delay_speed_and_exit(wayout, table):
    people = [
        "name,row,col,Delay,speed,exit",
        "a,1,1,,,",
        "b,3,1,30,,",
        "c,6,1,,0.5,",
        "d,1,2,,,far",
    ]
    flags = [*table("people", *people), *table("exits", "name,row,col", "far,0,10"), "--moves", 4]
    for queues in [], ["--no-queues"]:
        plan = wayout(
            "fire", *CROWD, *flags, *queues, "--delay", 2, "--json", "--verify", stdin=HALL
        )
        times = {one["name"]: one["time"] - 2 for one in plan.json["people"]}
        assert times == pytest.approx({"a": 1 / 1.2, "b": 32.5, "c": 12, "d": 9 / 1.2})


@pytest.mark.parametrize(
    ("column", "value", "words"),
    [
        ("delay", "soon", "has a delay that is no time"),
        ("delay", -1, "has a delay that is no time"),
        ("speed", 0, "has a speed that nobody walks at"),
        ("exit", "roof", "no exit has that name"),
    ],
)
def test_a_bad_column_is_refused_with_its_line(wayout, table, column, value, words):
    people = table("people", f"row,col,{column}", "1,1,", f"2,2,{value}")
    refused(wayout("fire", *CROWD, *people, stdin=HALL), "people.csv:3", words)


@pytest.mark.parametrize("flags", [CROWD, [*CROWD, "--no-queues"], []])
def test_a_full_exit_turns_people_away(wayout, table, flags):
    exits = table("exits", "name,row,col,capacity", "near,0,1,3", "far,0,10,4")
    flags = [*flags, *exits, *group(table, 2, 2, 10), "--json"]
    plan = wayout("fire", *flags, "--verify", stdin=HALL).json
    assert (plan["totals"]["escapes"], plan["totals"]["no_room"]) == (7, 3)
    assert {way["name"]: way["people"] for way in plan["ways_out"]} == {"near": 3, "far": 4}
    assert plan["people"][0]["status"] == "no_room"
    assert wayout("margin", *flags, stdin=HALL).json["totals"] == plan["totals"]
    assert (
        wayout("doors", *flags, "--in-time", "--verify", stdin=HALL).json["totals"]
        == plan["totals"]
    )


def test_balancing_leaves_a_shelter_to_those_who_reach_no_other(wayout, table):
    exits = table("exits", "name,row,col,capacity", "tower,0,4,1", "hill,0,12,")
    flags = [*exits, "--arrival", 7.5, "--json", "--verify"]
    own, balanced = (
        wayout("fire", *flags, *more, stdin="@.....@......\n").json for more in ([], ["--balance"])
    )
    assert (own["totals"]["no_room"], balanced["totals"]["escapes"], balanced["optimal"]) == (
        1,
        2,
        True,
    )


def test_balancing_splits_a_group_and_says_how(wayout, table, tmp_path):
    flags = [*CROWD, *group(table, 3, 2, 200), "--balance"]
    plan = wayout("fire", *flags, "--json", "--verify", "-o", "routes.geojson", stdin=HALL).json
    assert plan["last_lower_bound"] <= plan["last"] <= 1.02 * plan["last_lower_bound"]
    assert plan["last"] < 0.53 * plan["unbalanced"]["last"]
    told = {tuple(one["way_out"]): one["people"] for one in plan["directions"]}
    assert told == {tuple(way["cell"]): way["people"] for way in plan["ways_out"]}
    features = json.loads((tmp_path / "routes.geojson").read_text())["features"]
    assert sorted(one["properties"]["count"] for one in features) == sorted(told.values())
    assert "follows it" in wayout("fire", *flags, stdin=HALL).out
    hasty = wayout("fire", *flags, "--time-limit", 0, "--json", "--verify", stdin=HALL).json
    assert (hasty["last"], hasty["optimal"]) == (plan["unbalanced"]["last"], False)


@pytest.mark.parametrize(("seconds", "doors"), [(80, 2), (200, 1)])
def test_doors_for_a_crowd(wayout, table, seconds, doors):
    room = "EEEEEEEEE\n.........\n#+##+##+#\n" + "#.......#\n" * 5 + "#########\n"
    flags = [*CROWD, *group(table, 5, 4, 100), "--arrival", seconds, "--json", "--verify"]
    plan = wayout("doors", *flags, stdin=room).json
    assert (plan["cost"], plan["optimal"], plan["totals"]["escapes"]) == (doors, True, 100)
    assert wayout("doors", *flags, "--no-queues", stdin=room).json["cost"] == 1


def test_aset_against_rset(wayout, table, tmp_path):
    flags = [*CROWD, *group(table, 3, 2, 50), "--arrival", 40, "--json"]
    last = wayout("fire", *flags[:-3], "--json", stdin=HALL).json["last"]
    wayout("margin", *flags, "--field", "rset", "-o", "rset.npy", stdin=HALL)
    rset = np.load(tmp_path / "rset.npy")
    assert (rset[0, 1], np.isnan(rset[6, 10])) == (pytest.approx(last), True)
    files = ["-o", "spare.npy", "-o", "spare.png", "-o", "spare.html", "-o", "spare.tif"]
    found = wayout("margin", *flags, "--field", "aset-rset", *files, stdin=HALL).json
    np.testing.assert_allclose(np.load(tmp_path / "spare.npy"), 40 - rset)
    assert (found["least"], found["least_cell"]) == (pytest.approx(40 - last), [0, 1])
    assert found["failing_area"] == np.count_nonzero(rset >= 40) > 2
    refused(wayout("margin", *CROWD, "--field", "rset", stdin=HALL), "there are none")


def test_an_ensemble_counts_the_queues(wayout, table):
    flags = [*CROWD, *group(table, 3, 2, 50), "--json", "--arrival", 30]
    worst = wayout("fire", *flags, stdin=HALL).json["totals"]
    both = wayout("margin", *flags, "--arrival", 300, stdin=HALL).json
    assert (both["totals"], both["people"][0]["share"]) == (worst, 0.5)


def test_density_fills_all_floor_that_has_a_way_out(wayout):
    plan = wayout("fire", *CROWD, "--density", 2, "--json", stdin="E...#..\n#...#..\n").json
    assert plan["totals"] == {"people": 12, "escapes": 12, "too_late": 0, "walled_in": 0}


def test_a_crowd_does_not_stop_at_the_first_safe_cell(wayout):
    flags = [*CROWD, "--until-safe", "--json"]
    done = wayout("fire", *flags, stdin="@@..E\n")
    assert (done.json["ways_out"][0]["cell"], "--no-queues" in done.err) == ([0, 4], True)
    assert wayout("fire", *flags, "--no-queues", stdin="@@..E\n").json["last"] == 0


@pytest.mark.parametrize(
    "flight", [["1,1:12,4", "9,1:12,12"], ["1,1:12,4", "9,1:12,9", "1,6:12,9"], ["1,1:12,4"]]
)
def test_a_flight_that_turns_is_no_wider(wayout, floors, table, flight):
    ground = ["#" * 17, *["#" + "." * 15 + "E"] * 14, "#" * 17]
    upper = [row.replace("E", "#") for row in ground]
    flags = [word for cells in flight for word in ("--stair", f"0/{cells}")]
    flags += [*table("people", "floor,row,col,count", "1,14,14,50"), "--cell-size", 0.175]
    plan = wayout("fire", *floors(ground, upper), *flags, "--speed", 1, "--json", "--verify").json
    widths = [one["width"] for one in plan["openings"] if one["kind"] == "stair"]
    assert widths == [pytest.approx(0.7)]


def test_doors_save_as_many_as_balancing_when_some_are_lost(wayout, table):
    room = "EEEEEEEEE\n.........\n#+#####+#\n" + "#.......#\n" * 5 + "#########\n"
    flags = [*CROWD, *group(table, 5, 2, 100), "--arrival", 40, "--json", "--verify"]
    balanced = wayout("fire", *flags, "--balance", stdin=room.replace("+", ".")).json
    plan = wayout("doors", *flags, stdin=room).json
    assert (plan["cost"], plan["totals"]) == (2, balanced["totals"])
    assert 50 < plan["totals"]["escapes"] <= plan["escapes_upper_bound"] < 100


def test_aset_against_rset_fails_wherever_somebody_is_lost(wayout, table):
    def worst(*flags, plan=HALL):
        flags = [*CROWD, *group(table, 3, 2, 10), "--arrival", 40, "--field", "aset-rset", *flags]
        found = wayout("margin", *flags, "--json", stdin=plan).json
        assert (found["failing"] > 0) == (found["totals"]["escapes"] < found["totals"]["people"])
        return found["least"], found["least_cell"], wayout("margin", *flags, stdin=plan).out

    assert worst("--safety", 35)[0] == pytest.approx(worst()[0] - 35)
    assert "is 3,2, which is never left" in worst("--wall", "1,1:1,10")[2]
    full = table("exits", "row,col,capacity", "0,1,2", "0,10,3")
    assert worst(*full)[:2] in [(None, [1, 1]), (None, [1, 10])]


@pytest.mark.parametrize("more", [[], ["--balance"]])
def test_safe_ground_fills_up(wayout, table, tmp_path, more):
    arrival = np.full((8, 12), 500.0)
    arrival[2:5, 3:7] = np.inf
    np.save(tmp_path / "pocket.npy", arrival)
    flags = [*CROWD, *group(table, 3, 2, 30), "--arrival", "pocket.npy", "--arrival-unit", "s"]
    flags += ["-", "--safe-ground", "--json", "--verify", *more]
    plan = wayout("fire", *flags, stdin=HALL).json
    assert (plan["safe_areas"][0]["people"], plan["totals"]["escapes"]) == (7, 30)
    shut = wayout("fire", *flags, stdin=HALL.replace("E", "#")).json
    assert (shut["totals"]["escapes"], shut["totals"]["no_room"]) == (7, 23)


def test_density_leaves_out_floor_without_room_for_the_radius(wayout):
    plan = "####E#\n#....#\n#....#\n#....#\n######\n#E.###\n######\n"
    flags = [*CROWD, "--density", 0.5, "--radius", 0.6, "--json"]
    assert wayout("fire", *flags, stdin=plan).json["totals"]["people"] == 6
    refused(wayout("fire", *flags, "--person", "5,2", stdin=plan), "mark a wider one")
