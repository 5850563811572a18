"""The package and the program give the same answers, text and files."""

import gc
import inspect
import json
import math
import shutil
from pathlib import Path

import numpy as np
import pytest

import wayout

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

VALLEY = "--arrival examples/valley/fire.tif --arrival-unit min"
LAND = "--speed examples/valley/landcover.tif --speed-table examples/valley/speeds.csv"
POINTS = "--people examples/valley/households.csv --exits examples/valley/exits.csv"
LINES = [
    "fire examples/office.txt",
    "fire examples/office.txt --wall 0,5 --exit 11,3:11,4 --door 8,8 --person 1,1 --fire 5,22",
    "fire examples/office.txt --moves 8 --fire-speed 0.5 --delay 2 --safety 1 --threads 1",
    "fire examples/office.txt --cell-size 0.5 --speed 1.2 --fire-speed 0.3 --time-unit min",
    "fire examples/office.txt --cell-size 1 --radius 0.3 --border",
    f"fire {VALLEY} {LAND} {POINTS} --moves 8 --buffer 30 --until-safe",
    "doors examples/prison.txt",
    "doors examples/prison.txt --cell-size 0.8 --person 10,10 --time-limit 50 --memory-limit 1G",
    "doors examples/museum.txt",
    "margin examples/office.txt",
    "margin examples/office.txt --field travel-time",
    f"margin {VALLEY} --speed 1.2 --field lead --time-unit h --arrival-nodata 0",
    f"margin {VALLEY} --arrival examples/valley/fire_gale.tif {LAND} {POINTS} --time-unit min",
]


def call(line):
    """Makes the call that stands for a command line."""
    head, *flags = line.split(" --")
    function, *path = head.split()
    options = {}
    for flag in flags:
        name, _, text = flag.partition(" ")
        try:
            value = json.loads(text or "true")
        except ValueError:
            value = text
        name = name.replace("-", "_")
        options[name] = [options[name], value] if name in options else value
    return getattr(wayout, function)(*map(wayout.load, path), **options)


def as_json(value):
    if isinstance(value, dict):
        return {key: as_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [as_json(item) for item in value]
    if isinstance(value, (np.ndarray, tuple)):
        return np.asarray(value).tolist()
    return None if isinstance(value, float) and not math.isfinite(value) else value


@pytest.mark.parametrize("line", LINES)
def test_every_json_key_is_an_attribute(command, line):
    result, printed = call(line), command(f"{line} --json")
    assert result.to_json() == printed
    expected = json.loads(printed)
    assert len(result.warnings) == len(expected.pop("warnings"))  # Each has its own spelling.
    for person, keys in zip(result.people, expected.pop("people"), strict=True):
        assert {key: as_json(getattr(person, key)) for key in keys} == keys
    assert {key: as_json(getattr(result, key)) for key in expected} == expected


@pytest.mark.parametrize("line", [LINES[0], LINES[6], LINES[-1]])
def test_files_are_those_of_the_program(command, line):
    endings = ["png", "html", "csv", "geojson"] + ["tif", "asc", "npy"] * line.startswith("margin")
    for folder in ("theirs", "ours"):
        Path(folder).mkdir()
    command(line + "".join(f" -o theirs/plan.{ending}" for ending in endings))
    result = call(line)
    result.save(*(Path(f"ours/plan.{ending}") for ending in endings))
    theirs, ours = ({f.name: f.read_bytes() for f in Path(d).iterdir()} for d in ("theirs", "ours"))
    assert ours == theirs
    assert result._repr_png_() == theirs["plan.png"]


def test_values_are_in_the_time_unit(command):
    command(f"{LINES[-1]} -o margin.npy")
    result = call(LINES[-1])
    np.testing.assert_array_equal(result, np.load("margin.npy"))
    np.testing.assert_array_equal(result.share, np.load("margin.share.npy"))


@pytest.mark.parametrize("function", [wayout.fire, wayout.doors, wayout.margin])
def test_every_flag_is_a_documented_keyword(command, function):
    lines = command(f"{function.__name__} --help").splitlines()
    flags = {line.split()[0][2:].replace("-", "_") for line in lines if line.startswith("  --")}
    keywords = set(inspect.signature(function).parameters) - {"map"}
    assert keywords <= flags
    assert flags - keywords <= {"json", *inspect.signature(wayout.load).parameters}
    assert all(name in function.__doc__ + wayout.fire.__doc__ for name in keywords)


def test_printing(command):
    office = wayout.load("examples/office.txt")
    assert str(wayout.fire(office)) == command("fire examples/office.txt")
    assert repr(office) == "<wayout.Map of 12×25 cells, with 4 people>"
    assert "#...F...+" in str(office)
    assert office._repr_png_().startswith(b"\x89PNG")
    plan = wayout.doors(wayout.parse("#+#\n#@#\n###\n"))
    assert repr(plan).startswith("<wayout.DoorPlan: Open 1 door")
    assert repr(plan.people[0]) == "Walk(start=(1, 1), status='escapes', route=<2 cells>)"
    assert "MarginMap of deadline, 12×25 cells" in repr(wayout.margin(office))
    large = wayout.fire(wayout.Map(np.zeros((300, 300)), people=(5, 5)))
    assert 'save("FILE.png")' in str(large)


def test_people_who_do_not_escape():
    plan = wayout.fire(wayout.parse("#######\n#@#@F.E\n#####@#\n#######\n"))
    walled_in, too_late = plan.people[:2]
    assert (walled_in.status, walled_in.time, walled_in.deadline) == ("walled_in", None, -math.inf)
    assert (too_late.status, too_late.route.shape) == ("too_late", (0, 2))
    assert wayout.fire(wayout.parse("@.E")).people[0].deadline == math.inf


def test_arrays_are_read_only_and_outlive_their_result():
    route = wayout.fire(wayout.parse("@.E")).people[0].route
    values = wayout.margin(wayout.parse("F.E")).values
    gc.collect()
    wayout.margin(wayout.parse("..F"))
    assert route.tolist() == [[0, 0], [0, 1], [0, 2]]
    assert values.tolist() == [[0, 1, 2]]
    assert not route.flags.writeable
    assert not values.flags.writeable


def test_saving_never_replaces_an_input(monkeypatch):
    shutil.copy("examples/valley/fire.tif", "fire.tif")
    result = wayout.margin(arrival="fire.tif", arrival_unit="min", speed=1)
    Path("below").mkdir()
    monkeypatch.chdir("below")
    with pytest.raises(ValueError, match="input"):
        result.save("fine.png", "../fire.tif")
    assert not Path("fine.png").exists()


def test_reading_options():
    castle = wayout.parse("-S-\n|@|\n-+-\n", legend={"wall": "-|", "door": "+S", "person": "@"})
    assert castle.doors.sum() == 2
    castle = wayout.parse(b"#S#\n#@#\n#+#\n", legend=["door=+S", "person=@"], door_cost={"+": 5})
    assert wayout.doors(castle).doors.tolist() == [[0, 1]]
    two = "2\n3 1\n@.*\n2 1\n.@\n"
    assert wayout.parse(two, format="boj5427", case=2).people == [(0, 1)]
    with pytest.raises(ValueError, match=r"holds 2 maps, .* choose it with case=N, from 1 to 2"):
        wayout.parse(two, format="boj5427")
