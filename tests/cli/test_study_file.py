"""NAME.wayout. tests/compat/version-1 has one that every later release must open."""

import json
import shlex
import shutil

import pytest
from reading import refused

HALL = ["#######", "E.@.+.E", "#F#####"]


@pytest.fixture
def study(tmp_path):
    def write(name="s.wayout", **keys):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(json.dumps({"wayout": 1, **keys}, indent=1))
        return name

    return write


@pytest.fixture
def _examples(root, tmp_path):
    shutil.copytree(root / "examples", tmp_path, dirs_exist_ok=True)


@pytest.mark.usefixtures("_examples")
@pytest.mark.parametrize(
    "line",
    [
        "fire office.txt --wall 0,5 --person 1,1 --person 2,2:2,4 --moves 8 --fire-speed 0.5",
        "doors prison.txt --door-cost +=3 --time-limit inf",
        "doors school.txt --in-time --door-holds 5 --no-border",
        "fire school.wayout --fire 0/5,30 --fire-speed 0.25 --delay 1min --each-exit",
        "margin school.wayout --arrival 0=never --arrival 1=30 --arrival 1=60 --speed 1=0.5",
        "margin valley/valley.wayout --field speed-needed --speed-steps 0.5,1 --time-unit min",
        "margin --arrival valley/fire.tif#1 --arrival-unit min --speed 1 --crs EPSG:32613",
        "info school0.txt --floor school1.txt --stair 0/8,20 --cell-size 0.5",
    ],
)
def test_a_saved_study_gives_the_same_answer_from_anywhere(wayout, tmp_path, line):
    command, *args = shlex.split(line)
    (tmp_path / "out").mkdir()
    first = wayout(command, *args, "--json", "-o", "out/a.wayout")
    assert first.status == 0, first.err
    assert str(tmp_path) not in (tmp_path / "out" / "a.wayout").read_text()
    again = wayout(command, "out/a.wayout", "--json", "-o", "out/b.wayout")
    assert again.json | {"warnings": []} == first.json | {"warnings": []}
    assert (tmp_path / "out/a.wayout").read_text() == (tmp_path / "out/b.wayout").read_text()


def test_a_piped_map_is_saved_as_rows(wayout, tmp_path):
    args = ["--legend", "wall=X", "--legend", "floor=_", "--legend", "exit=O", "--person", "1,1"]
    first = wayout("fire", "-", *args, "--json", "-o", "s.wayout", stdin="XXXX\nX__O\nXXXX\n")
    saved = json.loads((tmp_path / "s.wayout").read_text())
    assert saved == {"wayout": 1, "map": ["####", "#..E", "####"], "person": [[1, 1]]}
    assert wayout("fire", "s.wayout", "--json").json == first.json


def test_what_rows_cannot_hold_is_not_saved_without_it(wayout, tmp_path):
    result = wayout("fire", "-", "--format", "boj3055", "-o", "s.wayout", stdin="2 2\nS.\n*D\n")
    assert (result.status, list(tmp_path.iterdir())) == (2, [])
    assert "contest rules" in result.err


def test_a_study_never_replaces_itself(wayout, study):
    refused(wayout("fire", study(map=HALL), "-o", "s.wayout"), "s.wayout")


def test_version_1(wayout, root):
    plan = wayout("fire", root / "tests/compat/version-1/flat.wayout", "--json", "--verify")
    assert plan.status == 0, plan.err
    assert [(one["start"], one.get("name")) for one in plan.json["people"]] == [
        ([0, 1, 2], "Ada"),
        ([1, 1, 1], None),
        ([1, 1, 2], None),
    ]
    assert [(one["time"], one["deadline"]) for one in plan.json["people"]] == [
        (32, 69),
        (53, 22),
        (51, 24),
    ]


def test_flags_override_keys_and_repeatable_ones_add(wayout, study):
    name = study(map=HALL, delay=5, person=[1, 1], until_safe=True, no_border=True)
    result = wayout("fire", name, "--delay", 0, "--person", "1,5", "--until-safe=false", "--border")
    flags = ["--person", "1,1", "--person", "1,5", "--border"]
    assert result.out == wayout("fire", "-", *flags, stdin="\n".join(HALL)).out != ""


@pytest.mark.usefixtures("_examples")
def test_another_forecast_or_speed_can_be_tried(wayout):
    result = wayout("fire", "valley/valley.wayout", "--arrival", "valley/fire.tif", "--speed", 1.2)
    assert "speed 1.2 m/s, 16 moves, delay 1 h, the hazard from fire.tif" in result.out


@pytest.mark.parametrize("name", ["30", "never", "0=a"])
def test_a_file_keeps_its_name_however_that_reads(wayout, study, tmp_path, name):
    (tmp_path / name).write_text("ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 1 1\n")
    hazard = ["--arrival", f"./{name}", "--arrival-unit", "tick"]
    wayout("fire", study(map=["E.@"]), *hazard, "-o", "t.wayout")
    assert wayout("fire", "t.wayout", "--json").json["totals"]["too_late"] == 1


def test_keys_of_other_commands_are_skipped_and_kept(wayout, study, tmp_path):
    name = study(map=HALL, field="lead", max_doors=0, door_costs="missing.asc")
    assert wayout("margin", name, "--json", "-o", "t.wayout").json["field"] == "lead"
    assert json.loads((tmp_path / "t.wayout").read_text())["max_doors"] == 0
    assert wayout("fire", name, "--json").json["totals"]["escapes"] == 0
    refused(wayout("doors", name), "missing.asc")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_as_windows_saves_it(wayout, tmp_path, encoding):
    (tmp_path / "도면").mkdir()
    (tmp_path / "도면" / "a.txt").write_text("\n".join(HALL))
    text = '{\r\n"map": "도면\\\\a.txt",\r\n"moves": null, "wayout": 1\r\n}\r\n'
    (tmp_path / "S.WAYOUT").write_bytes(text.encode(encoding))
    assert wayout("info", "S.WAYOUT", "--json").json["cols"] == 7


def test_a_study_is_known_by_its_content_too(wayout, study, tmp_path):
    name = study("s.json", map=HALL, delay=1)
    piped = wayout("fire", "-", "--json", stdin=(tmp_path / name).read_text())
    assert piped.json == wayout("fire", name, "--json").json


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('"moves": 8,\n}', "4:1: this is not JSON"),
        ("'moves': 8}", "3:1: this is not JSON"),
        ('"movs": 8}', "3:1: there is no key 'movs'"),
        ('"output": "a.png"}', "3:1: there is no key 'output'; a study names inputs only"),
        ('"moves": "8"}', '3:1: "moves" has \'"8"\'; give a whole number'),
        ('"indoors": 1}', "give true or false"),
        ('"speed": [1, 2]}', '3:1: "speed" has a list; give a number, a path'),
        ('"speed": {"upper": 1}}', "give the floor's number"),
        ('"wall": [1, 2, 3, 4]}', "give [row, column]"),
        ('"field": "best"}', "3:1: \"field\" is 'best'; give deadline"),
        ('"delay": 1,\n"delay": 2}', "4:1: 'delay' is given twice"),
        ('"people": "nobody.csv"}', "3:1: there is no file nobody.csv"),
        ('"people": ""}', '3:1: "people" is empty'),
        ('"floor": ["#.#", "###"]}', "put a floor's rows in a list of their own"),
        ('"floor": [[\n  "###",\n  "#?#"]]}', "5:5: "),
        ('"floor": [["##"]]}', "this floor has 1×2 cells"),
        ('"moves": 5}', "3:1: --moves is 5"),
        ('"person": [7, 7]}', "3:1: --person 7,7 is off the map"),
        ('"legend": ' + "[" * 99, "nested too deeply"),
    ],
)
def test_a_fault_gets_its_line(wayout, tmp_path, body, message):
    (tmp_path / "s.wayout").write_text('{"wayout": 1,\n"map": ["E.@"],\n' + body)
    refused(wayout("fire", "s.wayout"), "s.wayout:", message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"wayout": 2, "lifts": 3}', "has version 2, but wayout 0.1.0 reads versions up to 1"),
        ('{"wayout": "1"}', 'write "wayout": 1'),
        ('{"map": ["E.@"]}', "this is no study"),
        ("[1]", "this is no study"),
        ("", "this is not JSON"),
        ('{"wayout": 1}', "there is no map"),
        ('{"wayout": 1, "map": "s.wayout"}', "only a map can stand here"),
    ],
)
def test_what_is_no_study(wayout, tmp_path, text, message):
    (tmp_path / "s.wayout").write_text(text)
    refused(wayout("fire", "s.wayout"), "s.wayout", message)
