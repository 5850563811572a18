"""wayout-import on drawings that the tests make."""

import itertools
import json
import math
import random
from pathlib import Path

import ezdxf
import numpy as np
import pytest
import shapely
from ezdxf.math import Matrix44

from wayout.importers.__main__ import main

SHARED = Path(__file__).resolve().parents[3] / "shared/data/cad/ISO-Office.dxf"


class Sketch:
    """Each layer is named after its role."""

    def __init__(self, outline=True, units=6):
        self.document = ezdxf.new(units=units)
        self.space, self.roles = self.document.modelspace(), set()
        if outline:
            self.box("outline", 0, 0, 10, 6)

    def on(self, role):
        self.roles.add(role)
        return {"dxfattribs": {"layer": role.upper()}}

    def box(self, role, x0, y0, x1, y1):
        corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
        self.space.add_lwpolyline(corners, close=True, **self.on(role))

    def lines(self, role, *points):
        for ends in itertools.pairwise(points):
            self.space.add_line(*ends, **self.on(role))

    def run(self, *flags):
        self.document.saveas("plan.dxf")
        layers = [f"--layer={role}={role}" for role in self.roles]
        return main(["plan.dxf", "-o", "plan.wayout", *layers, *flags])

    def read(self, *flags):
        assert self.run(*flags) == 0
        self.cells = np.array([list(row) for row in Path("plan.floor0.txt").read_text().split()])
        return self

    def at(self, *points):
        """The symbols at these places, if the drawing's top left corner is at (0, 6)."""
        return "".join(self.cells[int(66 - y * 10), int(x * 10 + 6)] for x, y in points)

    def area(self, symbols):
        return np.isin(self.cells, list(symbols)).sum() / 100


def test_with_no_layer_it_lists_them(capsys):
    sketch = Sketch()
    sketch.document.blocks.new("post").add_circle((0, 0), 0.2)
    sketch.space.add_blockref("post", (1, 1), {"layer": "기둥"}).grid((2, 3), (1, 1))
    sketch.document.saveas("plan.dxf")
    assert main(["plan.dxf"]) == 0
    assert "1  OUTLINE\n        6  기둥\n" in capsys.readouterr().out


def test_units(capsys):
    sketch = Sketch(outline=False, units=0)
    sketch.box("outline", 0, 0, 10000, 6000)
    assert sketch.run() == 1
    assert "10 m with --unit mm" in capsys.readouterr().err
    assert sketch.read("--unit", "mm").area(".") == 60
    sketch.document.units = 4
    assert sketch.read().area(".") == 60
    assert sketch.read("--unit", "cm", "--cell-size", "1").area(".") == 60
    assert Sketch().run("--unit", "ft") == 1
    assert "states meters" in capsys.readouterr().err
    tiny = Sketch(units=4)
    assert tiny.run() == 1
    assert tiny.read("--unit", "m").area(".") == 60


def test_a_file_without_a_header_states_no_unit(capsys):
    tags = "0 SECTION 2 ENTITIES 0 CIRCLE 8 0 10 0 20 0 40 5 0 ENDSEC 0 EOF "
    Path("bare.dxf").write_text(tags.replace(" ", "\n"))
    assert main(["bare.dxf", "--layer", "outline=0", "-o", "bare.wayout"]) == 1
    assert "states no unit" in capsys.readouterr().err


def test_blocks_are_nested_scaled_mirrored_and_arrayed():
    sketch = Sketch()
    inner = sketch.document.blocks.new("inner", base_point=(1, 1))
    inner.add_lwpolyline([(1, 1), (2, 1), (2, 1.5), (1, 1.5)], close=True)
    inner.add_circle((1, 1), 3, dxfattribs={"layer": "notes"})
    sketch.document.blocks.new("outer").add_blockref("inner", (0, 0), {"rotation": 90})
    sketch.space.add_blockref("outer", (1, 1), {"layer": "wall", "xscale": -2}).grid((2, 3), (2, 3))
    sketch.roles.add("wall")
    sketch.read()
    assert sketch.area(".") == 54
    assert sketch.at((1.5, 1.5), (7.5, 3.5), (0.75, 1.5), (1.5, 2.5)) == "##.."


def test_curves_hatches_and_wide_lines():
    sketch = Sketch()
    sketch.space.add_lwpolyline([(1, 1, 1), (3, 1, 0)], "xyb", close=True, **sketch.on("wall"))
    sketch.space.add_circle((-8, 1), 0.5, {"layer": "WALL", "extrusion": (0, 0, -1)})
    sketch.space.add_spline([(7, 3), (8.05, 4.05), (9, 3)], **sketch.on("wall"))
    sketch.space.add_lwpolyline([(5, 1), (5, 2)], dxfattribs={"layer": "WALL", "const_width": 0.8})
    hatch = sketch.space.add_hatch(**sketch.on("wall"))
    for a, b in ((2, 5), (3, 4)):
        hatch.paths.add_polyline_path([(a - 1, a), (b - 1, a), (b - 1, b), (a - 1, b)])
    sketch.read()
    assert sketch.at((2, 0.3), (8, 1), (8.05, 4.05), (5.35, 1.5), (1.5, 3.5)) == "#####"
    assert sketch.at((2, 1.3), (8, 3.3), (2.5, 3.5), (5.45, 1.5)) == "...."


@pytest.mark.parametrize("seed", range(12))
def test_at_any_angle_walls_hold_and_doors_keep_their_width(command, seed):
    """The way from the left room leads through a door at the far end of a wall."""
    rng, sketch = random.Random(seed), Sketch(outline=False)
    half, width = (0, 0.12)[seed % 2], rng.uniform(0.8, 1.05)
    for side in {-half, half}:
        sketch.lines(
            "wall", (10 + side, 0.5), (10 + side, -side), (-side, -side), (-side, 6 + side)
        )
        sketch.lines("wall", (-side, 6 + side), (10 + side, 6 + side), (10 + side, 2))
        sketch.lines("wall", (5 + side, 0), (5 + side, 4.5))
        sketch.lines("wall", (5 + side, 4.5 + width), (5 + side, 6))
    sketch.lines("exit", (10, 0.5), (10, 2))
    if seed % 4 < 2:
        sketch.lines("door", (5, 4.5), (5 - width, 4.5))
        sketch.space.add_arc((5, 4.5), width, 90, 180, **sketch.on("door"))
    sketch.box("person", 0.5, 0.5, 3, 3)
    sketch.space.add_point((4.5, 0.5), **sketch.on("person"))
    turn = Matrix44.z_rotate(rng.uniform(0, 7) * (seed > 3)) @ Matrix44.translate(5e5, 4e6, 0)
    for entity in sketch.space:
        entity.transform(turn)
    sketch.read()
    assert json.loads(command("info plan.wayout --json"))["doors"] == (seed % 4 < 2)
    answer = json.loads(command("fire plan.wayout --density 4 --json"))
    assert answer["totals"]["escapes"] == len(answer["people"]) > 24
    assert width - 0.101 <= min(opening["width"] for opening in answer["openings"]) <= width + 0.001
    walk = json.loads(command("margin plan.wayout --field distance --json"))["greatest"]
    assert walk == pytest.approx(math.hypot(5, 4.5) + math.hypot(5, 2.5), abs=0.5)


@pytest.mark.parametrize("seed", range(12))
def test_a_wide_door_and_an_exit_are_never_widened_by_a_slant(command, seed):
    rng, sketch = random.Random(seed), Sketch(outline=False)
    widths = {"door": rng.uniform(1.1, 1.6), "exit": rng.uniform(0.8, 2)}
    sketch.lines("wall", (6, 0), (0, 0), (0, 4), (6, 4))
    for x, (role, width) in zip((3, 6), widths.items(), strict=True):
        sketch.box("wall", x, 0, x + 0.3, 1)
        sketch.box("wall", x, 1 + width, x + 0.3, 4)
        sketch.lines(role, (x, 1), (x, 1 + width))
    sketch.box("person", 0.2, 0.2, 2.8, 3.8)
    turn = Matrix44.z_rotate(rng.uniform(0, 7))
    for entity in sketch.space:
        entity.transform(turn)
    sketch.read()
    answer = json.loads(command("fire plan.wayout --density 3 --json"))
    passed = [o for o in answer["openings"] if o["people"] == len(answer["people"])]
    (way_out,) = (o["width"] for o in passed if o["kind"] == "exit")
    assert widths["exit"] - 0.15 < way_out <= widths["exit"] + 0.001
    least = min(widths["door"], way_out)
    assert least - 0.101 < min(o["width"] for o in passed) <= least + 0.001


def test_swings_become_their_doorways():
    sketch = Sketch()
    sketch.lines("wall", (0, 3), (1, 3))
    sketch.lines("wall", (3, 3), (9, 3))
    for hinge, angles in (((1, 3), (0, 90)), ((3, 3), (90, 180))):  # two leaves
        sketch.space.add_arc(hinge, 1, *angles, **sketch.on("door"))
    leaf_and_swing = [(10, 3, 0), (10, 4, math.tan(math.pi / 8)), (9, 3, 0)]  # along a wall
    sketch.space.add_lwpolyline(leaf_and_swing, "xyb", **sketch.on("exit"))
    sketch.read()
    assert sketch.at((1.5, 3.05), (2.5, 3.05), (9.5, 3.05)) == "++E"
    assert sketch.at((1.05, 3.5), (1.5, 3.5), (9.95, 3.5), (9.5, 3.5)) == "...."


def test_a_door_cuts_a_wall_and_an_exit_beside_one_does_not(capsys):
    sketch = Sketch()
    for x in (3, 6):
        sketch.box("wall", x, 0, x + 0.2, 6)
    sketch.lines("door", (6, 1), (6, 2))
    sketch.box("exit", 3.2, 1, 3.5, 2)
    sketch.read()
    assert sketch.at((6.15, 1.5), (6.15, 2.05), (3.1, 1.5)) == ".##"
    assert "No way out:\n  floor 0: 18 m² at x 0 to 3, y 0 to 6" in capsys.readouterr().out


@pytest.mark.parametrize(("low", "high"), [(2, 3), (0, 1), (2, 3.6)])
@pytest.mark.parametrize("reach", [(9, 11), (9.9, 10.3), (10, 10)], ids=["zone", "frame", "line"])
def test_an_exit_is_no_wider_than_its_gap(command, reach, low, high):
    sketch = Sketch(outline=False)
    sketch.lines("wall", (10, 0), (0, 0), (0, 6), (10, 6))
    sketch.box("wall", 10, -0.2, 10.2, low)
    sketch.box("wall", 10, high, 10.2, 6)
    sketch.box("exit", reach[0], max(low - 0.3, 0), reach[1], high + 0.6)
    sketch.read()
    answer = json.loads(command("fire plan.wayout --density 1 --json"))
    assert answer["totals"]["escapes"] == len(answer["people"]) > 50
    assert high - low - 0.101 <= min(o["width"] for o in answer["openings"]) <= high - low + 0.001


@pytest.mark.parametrize(
    "symbol",
    [
        lambda s: s.space.add_circle((5, 5), 0.28, **s.on("door")),
        lambda s: s.box("door", 5.1, 4, 5.14, 5.2),
        lambda s: s.lines("door", (3, 2.99), (3.9, 2.99)),
    ],
    ids=["tag", "sliding", "open"],
)
def test_these_symbols_cut_no_wall(command, symbol):
    sketch = Sketch()
    sketch.box("wall", 4.9, 3, 5.1, 6)
    sketch.lines("wall", (3, 0), (3, 2.1))
    sketch.lines("wall", (0, 3), (10, 3))
    sketch.lines("exit", (0, 1), (0, 2))
    sketch.lines("exit", (10, 4), (10, 5))
    symbol(sketch)
    sketch.read()
    assert json.loads(command("margin plan.wayout --json"))["walled_in"] > 1300


@pytest.mark.parametrize(
    "symbol",
    [
        lambda s: s.space.add_circle((2, 3), 0.3, **s.on("exit")),
        lambda s: s.space.add_point((2, 3), **s.on("exit")),
        lambda s: s.space.add_solid([(2, 3), (2.4, 3.2), (2, 3.4)], **s.on("exit")),
        lambda s: s.lines("exit", (2, 3), (3, 3), (2.8, 3.1)),
        lambda s: s.lines("exit", (2, 3), (9.8, 3)),
        lambda s: s.lines("exit", (0.2, 5.8), (0.2, 3), (9.8, 3)),
        lambda s: s.lines("exit", (1, 5.8), (7, 5.8)),
        lambda s: s.box("exit", 1, 3, 7, 3.2),
    ],
    ids=["tag", "point", "arrowhead", "arrow", "route", "bent route", "by a wall", "wide pen"],
)
def test_these_symbols_are_no_exit(command, capsys, symbol):
    sketch = Sketch()
    sketch.lines("exit", (10, 1), (10, 2))
    symbol(sketch)
    sketch.read()
    assert "which is no doorway" in capsys.readouterr().out
    answer = json.loads(command("margin plan.wayout --field distance --json"))
    assert answer["greatest"] == pytest.approx(math.hypot(10, 4), abs=0.3)


def with_double_walls(*gaps, rng=None):
    """The south wall has these gaps. With `rng`, its lines miss each other, as drawn ones do."""
    sketch = Sketch(outline=False)

    def lines(*points):
        for a, b in itertools.pairwise(points):
            slip = rng.uniform(-0.003, 0.003) if rng else 0
            sketch.lines("wall", a, (b[0] + slip, b[1] + slip))

    for k in (0, 0.2):
        lines((-k, -k), (-k, 6 + k), (20 + k, 6 + k), (20 + k, -k))
        ends = [-k, *itertools.chain(*gaps), 20 + k]
        for start, end in zip(ends[::2], ends[1::2], strict=True):
            lines((start, -k), (end, -k))
    for x in itertools.chain(*gaps):
        lines((x, 0), (x, -0.2))
    return sketch


@pytest.mark.parametrize("seed", range(16))
def test_a_window_loses_no_room_and_a_zone_widens_no_exit(command, capsys, seed):
    rng = random.Random(seed)
    sketch = with_double_walls((3, 4), (13, 13 + rng.uniform(1, 4.5)), rng=seed % 2 and rng)
    sketch.lines("wall", (8, 0), (8, 2))
    sketch.lines("wall", (8, 3), (8, 6))
    sketch.lines("door", (8, 2), (8, 3))
    if seed % 4 < 2:
        sketch.lines("exit", (3, -0.2), (4, -0.2))
    else:
        sketch.box("exit", 2.5, -0.4, 4.5, 0.2)
    assert sketch.read().area(".") == pytest.approx(116, abs=3)
    assert "The outer wall has gaps" in capsys.readouterr().out
    answer = json.loads(command("fire plan.wayout --density 1 --json"))
    assert 0.79 < next(o["width"] for o in answer["openings"] if o["kind"] == "exit") < 1.01


@pytest.mark.parametrize(
    "symbol",
    [
        lambda s: s.lines("exit", (3.5, 6), (3.5, -0.2)),
        lambda s: s.lines("exit", (7, 5.8), (3.5, 5.8), (3.5, 0)),
        lambda s: s.box("exit", 4.05, 0.02, 5.05, 0.06),
        lambda s: (
            s.lines("wall", (0, 4.8), (9, 4.8)),
            s.lines("exit", (2, 5), (2, 5.8), (1.9, 5.6)),
        ),
    ],
    ids=["route to it", "bent route to it", "its open leaf", "arrow in a corridor"],
)
def test_an_exit_stays_one_exit_among_its_symbols(capsys, symbol):
    sketch = with_double_walls((3, 4))
    sketch.lines("exit", (3, -0.1), (4, -0.1))
    symbol(sketch)
    assert sketch.read().area("E") < 0.8
    assert "1 exit and" in capsys.readouterr().out


def test_an_exit_that_cuts_a_slanting_wall_keeps_its_width(command):
    sketch = with_double_walls()
    sketch.lines("exit", (1, 0), (4.4, 0))
    for entity in sketch.space:
        entity.rotate_z(math.pi / 4)
    sketch.read()
    answer = json.loads(command("fire plan.wayout --density 1 --json"))
    assert 3.25 < next(o["width"] for o in answer["openings"] if o["kind"] == "exit") <= 3.4


def test_an_exit_on_the_edge_of_a_floor_and_an_area_in_it():
    sketch = Sketch(outline=False)
    sketch.box("floor", 0, 0, 10, 6)
    sketch.lines("exit", (10, 1), (10, 2))
    sketch.box("exit", 2, 2, 2.2, 2.4)
    sketch.box("exit", 5, 0.5, 5.9, 5.5)
    assert sketch.read().at((10.05, 1.5), (2.15, 2.25), (5.5, 3)) == "EEE"


def test_a_closed_wall_is_filled_unless_a_door_leads_into_it(capsys):
    sketch = Sketch()
    sketch.box("wall", 3, 1, 6, 5)
    sketch.lines("door", (4, 0), (4, 1))
    sketch.lines("exit", (6, 2), (6, 3))
    assert sketch.read().at((4.5, 3)) == "#"
    sketch.lines("door", (3, 2), (3, 3))
    assert sketch.run() == 1
    assert "near x 4.5, y 3.0 has a way into it; explode it" in capsys.readouterr().err


def test_closed_outer_walls_are_refused_until_they_are_exploded(command, capsys):
    sketch = Sketch(outline=False)
    sketch.box("wall", -0.3, -0.3, 10.3, 6.3)
    sketch.box("wall", 0, 0, 10, 6)
    sketch.lines("exit", (10, 0.5), (10, 1.5))
    assert sketch.run() == 1
    assert "has a way into it" in capsys.readouterr().err
    for polyline in sketch.space.query("LWPOLYLINE"):
        polyline.explode()
    sketch.read()
    answer = json.loads(command("margin plan.wayout --field distance --json"))
    assert answer["greatest"] == pytest.approx(math.hypot(10, 4.5), abs=0.3)


def test_no_walk_crosses_the_outdoors_from_window_to_window(command):
    sketch = Sketch(outline=False)
    sketch.lines("wall", (0, 9), (0, 10), (8, 10), (8, 9))
    sketch.lines("wall", (8, 8), (8, 2), (12, 2), (12, 8))
    sketch.lines("wall", (12, 9), (12, 10), (20, 10), (20, 0), (0, 0), (0, 8))
    sketch.lines("exit", (0, 8), (0, 9))
    sketch.read()
    answer = json.loads(command("margin plan.wayout --field distance --json"))
    assert answer["greatest"] == pytest.approx(10 + 4 + math.hypot(8, 8), abs=0.6)


@pytest.mark.parametrize("seed", range(10))
def test_wide_windows_on_a_yard_lose_no_hall_and_add_no_way(command, capsys, seed):
    """A U, with its exit at one tip, behind a doorway that nothing marks."""
    rng, sketch = random.Random(seed), Sketch(outline=False)
    ring = shapely.LinearRing(
        [(0, 0), (20, 0), (20, 14), (14, 14), (14, 5), (6, 5), (6, 14), (0, 14)]
    )
    walls = (ring | shapely.LineString([(0, 12), (6, 12)])).buffer(0.1, join_style="mitre")
    for x in (6, 14):
        walls -= shapely.box(x - 0.2, 6, x + 0.2, 6 + rng.uniform(1, 5))
    walls -= shapely.box(2, 11.5, 3, 14.5)
    for line in shapely.get_rings(shapely.get_parts(walls)):
        sketch.lines("wall", *line.coords)
    sketch.lines("exit", (2, 14), (3, 14))
    turn = Matrix44.z_rotate(rng.uniform(0, 7) * (seed > 1))
    for entity in sketch.space:
        entity.transform(turn)
    assert sketch.read().area(".") == pytest.approx(195, abs=6)
    assert "All floor has a way out" in capsys.readouterr().out
    answer = json.loads(command("margin plan.wayout --field distance --json"))
    assert -0.3 < answer["greatest"] - (math.hypot(6, 9) + 8 + math.hypot(3, 7) + 2) < 1.2


@pytest.mark.parametrize("windows", [[], [(13, 15)]])
def test_a_column_is_joined_to_no_wall(windows):
    sketch = with_double_walls((3, 4), *windows)
    sketch.lines("exit", (3, -0.1), (4, -0.1))
    before = sketch.read().area(".")
    sketch.box("wall", 1.95, 1.95, 2.35, 2.35)
    assert before - sketch.read().area(".") < 0.3


def test_walls_that_enclose_little_are_refused(capsys):
    sketch = Sketch(outline=False)
    sketch.lines("wall", (20, 0), (0, 0), (0, 6), (9, 6))
    sketch.lines("wall", (3, 0), (3, 6))
    sketch.lines("exit", (0, 1), (0, 2))
    assert sketch.run() == 1
    assert "many walls enclose no floor" in capsys.readouterr().err


def test_a_door_fills_its_gap_with_its_frame(command):
    sketch = Sketch()
    sketch.box("wall", 3, 0, 3.1, 2)
    sketch.box("wall", 3, 3, 3.1, 6)
    sketch.lines("door", (3.1, 2.1), (3.9, 2.1))
    sketch.space.add_arc((3.1, 2.1), 0.8, 0, 90, **sketch.on("door"))
    sketch.lines("exit", (10, 1), (10, 2))
    sketch.space.add_point((1, 1), **sketch.on("person"))
    assert sketch.read().at((3.05, 2.05), (3.15, 2.5), (3.05, 2.95)) == "#+#"
    assert command("doors plan.wayout").startswith("Open 1 door")


def test_an_exit_may_share_its_gap_with_a_window(command):
    sketch = with_double_walls((3, 5.5))
    sketch.lines("exit", (3, -0.1), (4, -0.1))
    sketch.read()
    answer = json.loads(command("fire plan.wayout --density 1 --json"))
    assert 0.89 < next(o["width"] for o in answer["openings"] if o["kind"] == "exit") < 1.01


def test_walls_in_another_file_are_not_left_out(capsys):
    sketch = Sketch()
    sketch.lines("wall", (0, 3), (5, 3))
    sketch.document.add_xref_def("core.dxf", "core")
    sketch.space.add_blockref("core", (0, 0))
    assert sketch.run() == 0
    sketch.document.layers.add("core|Wall")
    assert sketch.run() == 1
    assert "another file, core; bind it" in capsys.readouterr().err


def test_a_gap_in_the_outer_wall_loses_no_room_and_is_no_exit(capsys, command):
    sketch = Sketch(outline=False)
    sketch.lines("wall", (2, 0), (0, 0), (0, 6), (5, 6), (5, 3), (10, 3), (10, 0), (4, 0))
    assert sketch.read().area(".") == pytest.approx(45, rel=0.1)
    assert "gaps, near x 3.0, y" in capsys.readouterr().out
    assert json.loads(command("margin plan.wayout --json"))["never_cut_off"] == 0


def test_an_outline_of_lines_with_a_yard_and_an_exit_on_it(command):
    sketch = Sketch(outline=False)
    sketch.lines("outline", (0, 0), (10, 0), (10, 6), (0, 6), (0, 0.005))
    sketch.box("outline", 4, 2, 6, 4)
    sketch.lines("exit", (10, 1), (10, 2))
    sketch.read()
    answer = json.loads(command("margin plan.wayout --field distance --json"))
    assert answer["walled_in"] == pytest.approx(400, rel=0.25)
    assert answer["greatest"] == pytest.approx(math.hypot(10, 4), abs=0.3)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda s: s.box("wall", 0, 0, 10, 6), "role outline"),
        (lambda s: s.roles.add("door"), "nothing is drawn on a layer 'door'"),
        (
            lambda s: s.space.add_shape("hinge", **s.on("wall")),
            "explode",
        ),
        (lambda s: s.lines("wall", (0, 0), (1e6, 1e6)), "the limit is"),
        (lambda s: s.lines("wall", (0, 0), (math.nan, 1)), "damaged"),
        (lambda s: s.space.add_blockref("loop", (0, 0)), "holds itself"),
        (
            lambda s: s.space.add_blockref("post", (0, 0), **s.on("wall")).grid((9999, 9999)),
            "limit",
        ),
    ],
)
def test_refusals(capsys, spoil, words):
    sketch = Sketch()
    sketch.document.blocks.new("loop").add_blockref("loop", (0, 0))
    sketch.document.blocks.new("post").add_circle((0, 0), 1)
    spoil(sketch)
    assert sketch.run() == 1
    assert words in capsys.readouterr().err


@pytest.mark.skipif(not SHARED.exists(), reason="the shared data is absent")
def test_the_iso_office(command):
    layers = ["outline=walkablearea", "wall=jps-obstacles", "exit=jps-exits"]
    flags = [f"--layer={layer}" for layer in layers]
    assert main([str(SHARED), "-o", "iso.wayout", "--cell-size", "0.05", *flags]) == 0
    answer = json.loads(command("margin iso.wayout --field distance --json"))
    assert answer["greatest"] == pytest.approx(19.2, abs=0.1)
