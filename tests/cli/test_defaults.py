"""No run calls somebody safe because a flag was left out."""

import json
import math
import random
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageDraw
from reading import refused

SECONDS = ["--arrival-unit", "s", "--speed", 1]
DRY = -9999
needs_gdal = pytest.mark.skipif(not shutil.which("gdalwarp"), reason="GDAL's tools are absent")


@pytest.fixture
def grid(tmp_path):
    def write(name, values, cell=10, corner=(0, 0)):
        values = np.array(values)
        head = f"ncols {values.shape[1]}\nnrows {len(values)}\nxllcorner {corner[0]}\n"
        head += f"yllcorner {corner[1]}\ncellsize {cell}\nNODATA_value {DRY}"
        (tmp_path / name).parent.mkdir(exist_ok=True)
        np.savetxt(tmp_path / name, values, "%g", header=head, comments="")
        return name

    return write


@pytest.fixture
def first(wayout):
    """The first person of a verified plan."""

    def solve(*args, stdin=""):
        result = wayout("fire", *args, "--json", "--verify", stdin=stdin)
        assert result.status == 0, result.err
        return result.json["people"][0]

    return solve


@pytest.mark.parametrize("flags", [[], ["--moves", 8], ["--time-unit", "tick"], ["--threads", 1]])
def test_doors_beat_the_fire_whatever_else_is_given(wayout, flags):
    def doors(*more):
        return wayout("doors", "-", "--json", "--verify", *flags, *more, stdin="E+.F..@.++E").json

    assert doors()["doors"] == [[0, 8], [0, 9]]
    assert doors("--ignore-hazard")["doors"] == [[0, 1]]
    assert "the hazard ignored" in doors("--ignore-hazard", "--arrival", 1)["assumptions"][0]


def test_real_speeds_do_not_slow_the_fire(first):
    hall = "F....#######\n" + ".....#######\n" * 3 + "....E......@\n"
    speeds = ["-", "--cell-size", 1, "--speed", 1.2, "--fire-speed", 1.2]
    assert first(*speeds, stdin=hall)["deadline"] == pytest.approx((4 * math.sqrt(2) - 7) / 1.2)
    assert first(*speeds, "--moves", 4, stdin=hall)["status"] == "escapes"


def test_frames_take_the_last_time_known_to_be_safe(field, grid):
    for time, depths in [(100, [1, 0, 0, 0]), (200, [1, 1, DRY, 0]), (500, [0, 1, 1, 0])]:
        grid(f"d/{time}.asc", [depths])
    frames = ["--frames", "d/{t}.asc", "--threshold", 0.5, *SECONDS]
    assert field(*frames, "--field", "arrival").tolist() == [[0, 100, 200, np.inf]]


def test_a_snapped_walk_takes_time_and_can_be_fatal(wayout, first, grid, tmp_path):
    road = {"type": "LineString", "coordinates": [[5, 1], [5, 29]]}
    (tmp_path / "road.json").write_text(json.dumps(road))
    walk = ["--roads", "road.json", "--roads-only", "--road-width", 1, "--snap", 99, *SECONDS]
    walk += ["--person", "1,5", "--exit", "1,0"]
    for times, deadline in [([99, 99, 99, 99, 99, 10], 10), ([99, 99, 25, 99, 99, 99], -5)]:
        hazard = ["--arrival", grid("a.asc", [times] * 3)]
        assert first(*walk, *hazard)["deadline"] == pytest.approx(deadline)
        margin = wayout("margin", *walk, *hazard, "--json").json["people"][0]
        assert margin["deadline"] == pytest.approx(deadline)
        home = wayout("margin", *walk, *hazard, "--json", "--field", "arrival").json["people"][0]
        assert home["arrival"] == times[-1]
    assert first(*walk, "--arrival", grid("a.asc", [[DRY] * 6] * 3))["time"] == 50


def test_a_snapped_walk_crosses_only_the_wall_that_it_starts_in(first):
    rooms = "#########\n#.#.....#\n#.#.....E\n#.#.....#\n#########\n"
    narrow = ["-", "--cell-size", 1, "--radius", 1, "--snap", 9]
    assert first(*narrow, "--person", "2,2", stdin=rooms)["start"] == [2, 4]
    assert first(*narrow, stdin=rooms.replace("#.#.....E", "#.#@....E"))["start"] == [2, 4]


def test_nobody_is_snapped_out_of_a_closed_room(wayout):
    rooms = "#########\n#.#.....#\n#@#.....E\n#.#.....#\n#########\n"
    refused(
        wayout("fire", "-", "--cell-size", 1, "--radius", 1, "--snap", 9, stdin=rooms), "closer"
    )


def test_the_walk_on_to_a_snapped_exit_counts(first, grid):
    ground = ["--speed", grid("s.asc", [[1, 1, 1, 0, 0]]), "--arrival-unit", "s", "--snap", 50]
    ground += ["--person", "0,0", "--exit", "0,4"]
    safe = first(*ground, "--arrival", grid("a.asc", [[DRY, DRY, DRY, DRY, 45]]))
    assert (safe["time"], safe["deadline"], safe["deadline_cell"]) == (40, 5, [0, 4])


@pytest.mark.parametrize("flags", [["--safe-ground"], []])
@pytest.mark.parametrize("cells", [[], pytest.param(["--resolution", 2], marks=needs_gdal)])
def test_safe_ground_keeps_a_cell_of_its_raster_from_the_hazard(
    wayout, grid, tmp_path, flags, cells
):
    flood = grid("sea.asc", [[DRY, 20, 20, 20, 99, 99, DRY, DRY, DRY]] * 3)
    (tmp_path / "p.csv").write_text("x,y\n15,15\n55,15\n")
    args = ["--arrival", flood, *SECONDS, "--people", "p.csv", *flags, *cells, "--json", "--verify"]
    plan = wayout("fire", *args).json
    assert [one["status"] for one in plan["people"]] == ["too_late", "escapes"]
    assert plan["people"][1]["time"] >= 15
    if flags:
        assert [(one["area"], one["people"]) for one in plan["safe_areas"]] == [(600, 1)]


def test_an_upper_floor_is_no_safe_ground(first, floors):
    hazard = ["--arrival", "0=1", "--arrival", "1=never", "--safe-ground"]
    assert first(*floors(["E...<"], ["@...>"]), *hazard)["status"] == "too_late"


def test_a_burning_edge_is_no_way_out(wayout, first, grid):
    fire = ["--arrival", grid("a.asc", [[99] * 3] * 3), *SECONDS, "--person", "1,1"]
    assert "No way out is left" in wayout("fire", *fire).out.splitlines()[0]
    assert "--exit R,C" in wayout("margin", *fire[:-2]).out.splitlines()[0]
    assert first(*fire, "--border")["status"] == "escapes"


@pytest.mark.parametrize("edit", ["--wall", "--clear", "--door", "--walls"])
def test_removing_the_last_exit_opens_nothing(first, grid, edit):
    args = ["-", edit, grid("w.asc", [[1, 0, 0, 0, 0]]) if edit == "--walls" else "0,0"]
    assert first(*args, stdin="E.@..")["status"] == "walled_in"
    assert first(*args, "--border", stdin="E.@..")["status"] == "escapes"


def test_stairs_have_a_length(wayout, first, floors):
    tower = [*floors(["E<"], *[[".<"]] * 9, ["@>"]), "--cell-size", 0.1]
    walks = wayout("margin", *tower, "--field", "distance", "--limit", 5, "--json").json
    assert (walks["greatest"], walks["over_limit"]) == (pytest.approx(100.2), 20)
    assert "stairs of 10 m a storey" in walks["assumptions"][0]
    assert first(*tower, "--speed", 1)["time"] == pytest.approx(100 / 0.77 + 0.2)
    assert first(*tower, "--speed", 1, "--stair-length", 7.7)["time"] == pytest.approx(100.2)
    assert first(*tower, "--speed", 1, "--stair-time", 3)["time"] == pytest.approx(30.2)


@needs_gdal
@pytest.mark.parametrize(
    "system", ["EPSG:6933", "EPSG:3857", "ESRI:54008", "EPSG:4087", "EPSG:3413"]
)
def test_distances_are_true_in_every_projection(first, grid, tmp_path, system):
    """3 km north and east from 60°N 15°E, where UTM zone 33 is true."""
    flat = grid("utm.asc", np.ones((100, 100)), 100, (495_000, 6_646_000))
    warp = ["gdalwarp", "-q", "-s_srs", "EPSG:32633", "-t_srs", system, flat, "speed.tif"]
    subprocess.run(warp, cwd=tmp_path, check=True)
    (tmp_path / "home.csv").write_text("lon,lat\n15,60\n")
    for place in ("15,60.026927", "15.053763,60"):
        (tmp_path / "exit.csv").write_text(f"lon,lat\n{place}\n")
        walk = first("--speed", "speed.tif", "--people", "home.csv", "--exits", "exit.csv")
        assert walk["time"] == pytest.approx(3000, rel=0.06)


def divided_room(draw, paper=255, size=48, fine=8):
    """Drawn `fine` times as large, with a black frame, and then averaged."""
    side = size * fine
    image = Image.fromarray(np.full((side, side), 255, np.uint8))
    pen = ImageDraw.Draw(image)
    draw(pen, side)
    pen.rectangle((0, 0, side - 1, side - 1), outline=0, width=2 * fine)
    pixels = np.asarray(image.resize((size, size), Image.BOX)) * (paper / 255)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


@pytest.fixture
def crosses(first, tmp_path):
    def solve(image, name="plan.png"):
        image.save(tmp_path / name, quality=85)
        return (
            first(name, "--person", "44,3", "--exit", "3,44", "--moves", 16)["status"] == "escapes"
        )

    return solve


@pytest.mark.parametrize("grey", [140, 160, 200, 220])
@pytest.mark.parametrize("width", [1, 2, 3])
def test_a_grey_line_is_a_wall(crosses, grey, width):
    def corner(pen, side):
        pen.rectangle((-99, 160, 160 + 8 * width - 1, side + 99), outline=grey, width=8 * width)

    assert not crosses(divided_room(corner))


@pytest.mark.parametrize("width", [8, 16, 40])
def test_pale_lines_hold_where_they_cross(crosses, width):
    def cross(pen, side):
        pen.line((0, 180, 300, 180), fill=200, width=width)
        pen.line((204, 90, 204, side), fill=200, width=width)

    assert not crosses(divided_room(cross))


def test_no_other_colour_is_a_way_out(first, tmp_path):
    for colour, status in [("#00b050", "escapes"), ("yellow", "walled_in"), ("cyan", "walled_in")]:
        image = Image.new("RGB", (12, 12), "white")
        ImageDraw.Draw(image).rectangle((7, 7, 10, 10), colour)
        image.save(tmp_path / "a.png")
        assert first("a.png", "--legend", "exit=#00ff00", "--person", "1,1")["status"] == status


def test_an_exit_is_not_snapped_onto_a_door(wayout):
    args = ["-", "--cell-size", 1, "--snap", 2, "--exit", "1,4", "--json"]
    assert wayout("doors", *args, stdin="#######\n#@.+###\n#######\n").json["cost"] == 1


def test_an_anti_aliased_line_is_a_wall_at_any_angle(crosses):
    for seed in range(40):
        rng = random.Random(seed)
        shift, width = rng.uniform(-170, 170), rng.choice([3, 4, 6])

        def line(pen, side, shift=shift, width=width):
            pen.line((shift, -shift, side - shift / 3, side + shift / 3), fill=0, width=width)

        assert not crosses(divided_room(line, rng.choice([255, 220]))), seed


@pytest.mark.parametrize("name", ["plan.png", "plan.jpg"])
def test_shaded_paper_stays_floor(wayout, tmp_path, name):
    rows, cols = np.mgrid[:48, :48]
    grain = np.random.default_rng(1).normal(0, 4, (48, 48))
    for paper in (170 + rows + cols * 0.7, np.where(cols > 20, 180, 255), 215 + grain):
        divided_room(lambda *_: None, paper).save(tmp_path / name, quality=85)
        assert wayout("info", name, "--json").json["counts"]["floor"] == 44 * 44


def test_the_longest_walk_comes_with_the_floor_that_has_none(wayout):
    args = ["-", "--cell-size", 1, "--field", "distance", "--limit", 9, "--each-exit"]
    lines = wayout("margin", *args, stdin="E..#..\n").out.splitlines()
    for start, area in [("The greatest", "2 m²"), ("Over the limit", "2 m²"), ("Losing", "4 m²")]:
        assert f"no way out from {area}" in next(line for line in lines if line.startswith(start))


def test_the_lead_does_not_depend_on_the_delay(field, grid):
    args = [
        "--arrival",
        grid("a.asc", [[50, 900, 900]]),
        *SECONDS,
        "--exit",
        "0,0",
        "--field",
        "lead",
    ]
    assert field(*args, "--delay", 30).tolist() == field(*args).tolist() == [[0, 860, 870]]


def test_a_long_safety_time_loses_no_step(wayout, first):
    args = ["-", "--cell-size", 0.1, "--speed", 1.3, "--safety", 2e9]
    assert first(*args, stdin="@...E")["time"] == pytest.approx(0.4 / 1.3)
    refused(wayout("fire", *args, "--arrival", 3e9, stdin="@...E"), "give at most")


def test_unburnt_land_is_mentioned_only_where_there_may_be_any(wayout, grid):
    def warns(*args):
        return "unburnt" in wayout("fire", *args, *SECONDS, "--person", "0,1", "--exit", "0,2").err

    grid("d/0.asc", [[1, 0, 0]])
    assert warns("--arrival", grid("a.asc", [[5, DRY, DRY]]))
    assert not warns("--arrival", grid("a.asc", [[5, DRY, DRY]], cell=0.5))
    assert not warns("--frames", "d/{t}.asc", "--threshold", 1)


@pytest.mark.parametrize("ways_out", [["--safe-ground"], [], ["--exit", "0,0:23,0"]])
def test_coarser_frames_or_rasters_never_rescue_anybody(field, grid, tmp_path, ways_out):
    for seed in range(6):
        rng = np.random.default_rng(seed)
        rows, cols = np.mgrid[:24, :24]
        row, col = rng.integers(4, 24, 2)
        times = np.hypot(rows - row, cols - col) * 12 + rng.uniform(0, 40, (24, 24))
        times[(times > 160) | (rng.random((24, 24)) < 0.1)] = np.inf
        args = [*SECONDS, *ways_out]
        exact = grid("exact.asc", np.where(np.isinf(times), DRY, times))
        finer = field("--arrival", exact, *args)
        for interval in (20, 40, 160):
            shutil.rmtree(tmp_path / "d", ignore_errors=True)
            for time in range(0, 161, interval):
                grid(f"d/{time}.asc", times <= time)
            coarser = field("--frames", "d/{t}.asc", "--threshold", 1, *args)
            assert (coarser <= finer + 1e-6).all(), (seed, interval)
            finer = coarser
        finer = field("--arrival", exact, *args)
        for side in (2, 4) if shutil.which("gdalwarp") else ():
            blocks = times.reshape(24 // side, side, 24 // side, side).min(axis=(1, 3))
            hazard = grid("coarse.asc", np.where(np.isinf(blocks), DRY, blocks), 10 * side)
            coarser = field("--arrival", hazard, "--resolution", 10, *args)
            assert (coarser <= finer + 1e-3).all(), (seed, side)
            finer = coarser


@needs_gdal
def test_roads_do_not_run_together_on_coarse_cells(first, grid, tmp_path):
    """A hairpin of 400 m, whose ends lie in neighbouring cells of the hazard."""
    bend = {"type": "LineString", "coordinates": [[25, 25], [200, 25], [200, 75], [25, 75]]}
    (tmp_path / "road.json").write_text(json.dumps(bend))
    (tmp_path / "home.csv").write_text("x,y\n25,25\n")
    (tmp_path / "exit.csv").write_text("x,y\n25,75\n")
    args = ["--arrival", grid("a.asc", [[900] * 5] * 2, 50), *SECONDS, "--roads", "road.json"]
    walk = first(*args, "--roads-only", "--people", "home.csv", "--exits", "exit.csv")
    assert walk["time"] == pytest.approx(400, rel=0.06)
