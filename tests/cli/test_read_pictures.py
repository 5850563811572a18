"""PNG and PGM plans, and ROS maps."""

import io
import struct
import zlib

import pytest
from PIL import Image, ImageDraw
from reading import drawn, legend, refused

COLOURS = {"#": "#000000", ".": "#ffffff", "+": "#ff0000", "E": "#00ff00", "@": "#0000ff"}
LEGEND = legend("door=#ff0000", "exit=#0f0", "person=#0000FF")
PLAN = ["###E#####", "#@..+...#", "#...#..@#", "#.#.#...#", "#########"]
BARE = ["#..#.####", ".#..#...#", "##.#....."]


def paint(rows):
    image = Image.new("RGB", (len(rows[0]), len(rows)))
    image.putdata([tuple(bytes.fromhex(COLOURS[c][1:])) for row in rows for c in row])
    return image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def png(width, height, data, depth=8, colour_type=0, interlace=0):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, interlace)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(data), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


def interlaced_16_bit(rows):
    passes = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2)]
    data = b""
    for top, left, down, across in [*passes, (1, 0, 2, 1)]:
        for row in rows[top::down]:
            samples = bytes.fromhex("".join(COLOURS[c][1:] for c in row[left::across]))
            data += b"\0" + bytes(byte for byte in samples for _ in range(2))
    return png(len(rows[0]), len(rows), data, depth=16, colour_type=2, interlace=1)


def test_colour_pictures(wayout):
    plan = paint(PLAN)
    files = [saved(plan.convert(mode)) for mode in ("RGB", "RGBA", "P")]
    for file in [*files, interlaced_16_bit(PLAN), saved(plan, "PPM")]:
        result = wayout("info", *LEGEND, stdin=file)
        assert (drawn(result), result.err) == (PLAN, "")


def test_grey_pictures(wayout):
    bare = paint(BARE)
    cells = "".join(BARE)
    deep = b"".join(b"\x10\xff" if c == "#" else b"\xf0\x00" for c in cells)
    for file in [
        *(saved(bare.convert(mode)) for mode in ("1", "L", "LA")),
        *(saved(bare.convert(mode), "PPM") for mode in ("1", "L")),
        png(9, 3, b"".join(b"\0" + deep[at : at + 18] for at in (0, 18, 36)), depth=16),
        b"P5\n# by a robot\n9 # wide\n3\n65535\n" + deep,
        b"P5\r\n9 3\r\n255\r\n" + bare.convert("L").tobytes(),
        "P2 9 3 15\n" + " ".join("3" if c == "#" else "12" for c in cells),
        "P1 9 3\n" + cells.replace("#", "1").replace(".", "0"),
    ]:
        assert drawn(wayout("info", stdin=file)) == BARE


def test_transparent_counts_as_white(wayout):
    image = Image.new("RGBA", (4, 1))
    image.putdata([(0, 0, 0, alpha) for alpha in (0, 100, 200, 255)])
    assert drawn(wayout("info", stdin=saved(image))) == ["..##"]
    keyed = saved(paint(["#."]).convert("L"), transparency=0)
    assert drawn(wayout("info", stdin=keyed)) == [".."]


def test_black_and_white_may_be_listed_otherwise(wayout):
    result = wayout("info", *legend("wall=#fff", "floor=#000"), stdin=saved(paint(["#.."])))
    assert drawn(result) == [".##"]


def test_a_patch_is_one_door_or_one_person(wayout):
    rows = ["##########", "#@@@..++.E", "#@@@..++.E", "#@@@..++.E", "##########"]
    file = saved(paint(rows))
    plan = wayout("doors", *LEGEND, "--json", stdin=file).json
    assert (plan["cost"], plan["doors"]) == (1, [[1, 6]])
    assert [person["start"] for person in plan["people"]] == [[2, 2]]
    assert (
        wayout("doors", *LEGEND, "--door-cost", "#ff0000=7", "--json", stdin=file).json["cost"] == 7
    )


def test_patches_of_two_colours_or_touching_at_a_corner_are_apart(wayout):
    file = saved(paint(["++E.", "..++"]))
    assert wayout("info", *legend("door=#f00,#0f0"), "--json", stdin=file).json["doors"] == 3
    assert (
        wayout("info", *legend("door=#f00", "exit=#0f0"), "--json", stdin=file).json["doors"] == 2
    )


def test_a_ring_shaped_person_stands_on_the_ring(wayout):
    file = saved(paint(["@@@", "@#@", "@@@"]))
    assert drawn(wayout("info", *legend("person=#00f"), stdin=file)) == [".@.", ".#.", "..."]


def test_anti_aliasing_needs_no_legend_entry(wayout):
    large = Image.new("RGB", (480, 320), "white")
    pen = ImageDraw.Draw(large)
    pen.ellipse((20, 20, 460, 300), outline="black", width=14)
    pen.line((243, 30, 243, 290), "black", 14)
    pen.line((243, 130, 243, 190), "red", 14)
    pen.ellipse((100, 140, 140, 180), "blue")
    result = wayout("info", *LEGEND[:2], *LEGEND[4:], "--json", stdin=saved(large.reduce(4)))
    assert (result.json["doors"], result.json["counts"]["person"], result.err) == (1, 1, "")


@pytest.mark.parametrize(
    ("box", "colour", "role"),
    [((2, 2, 6, 6), "#c8c8c8", "floor"), ((2, 2, 3, 8), "#ff0000", "wall")],
)
def test_an_unlisted_colour_gets_a_warning(wayout, box, colour, role):
    image = Image.new("RGB", (10, 10), "white")
    image.paste(colour, box)
    assert f"--legend '{role}={colour}'" in wayout("info", stdin=saved(image)).err
    assert wayout("info", *legend(f"exit={colour}"), stdin=saved(image)).err == ""


def test_a_listed_colour_that_is_absent_gets_a_warning(wayout):
    file = b"P2 3 1 255 0 120 255"
    assert "no pixel is nearest to" in wayout("info", *legend("exit=#0f0"), stdin=file).err


def test_every_truncation_is_refused(wayout):
    for whole in (saved(paint(BARE)), saved(paint(BARE).convert("L"), "PPM")):
        for length in [*range(5, len(whole), 7), len(whole) - 1]:
            refused(wayout("info", stdin=whole[:length]), "is damaged")


@pytest.mark.parametrize(
    ("file", "args", "message", "status"),
    [
        (png(2, 1, b"\0\0\0").replace(b"IDATx", b"IDATy"), [], "this PNG is damaged", 2),
        (png(30_000, 30_000, b"\0"), [], "too short for 30000×30000", 2),
        (png(100_000, 100_000, b"\0"), [], "past the limit", 3),
        (b"P5 30000 30000 255\n\0", [], "truncated after 0 of the 30,000 rows", 2),
        (b"P5 99999999999999999999 2 255\n", [], "past the limit", 3),
        (b"P5 0 2 255\n", [], "no cells", 2),
        (b"P2 1 1 9 10", [], "outside its header's range", 2),
        (b"P2 1 1 9 0", legend("wall=W"), "this map is a picture", 2),
        (b"P2 1 1 9 0", ["--door-cost", "#f00=2"], "--legend 'door=#ff0000'", 2),
        (b"###", ["--format", "image"], "not a PNG or PGM", 2),
    ],
    ids=range(10),
)
def test_bad_pictures(wayout, file, args, message, status):
    refused(wayout("info", *args, stdin=file), message, status=status)


@pytest.fixture
def ros(wayout, tmp_path):
    """Runs `wayout info` on a ROS map in another folder; a key set to None is left out."""
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "my scan.pgm").write_bytes(b"P5 5 1 255\n" + bytes([0, 80, 150, 205, 254]))

    def run(*args, **changes):
        keys = {
            "image": "my scan.pgm",
            "resolution": 0.05,
            "origin": [1, -2, 0],
            "negate": 0,
            "occupied_thresh": 0.65,
            "free_thresh": 0.196,
        } | changes
        lines = [f"{key}: {value}\n" for key, value in keys.items() if value is not None]
        (tmp_path / "maps" / "scan.yaml").write_text("".join(lines))
        return wayout("info", "maps/scan.yaml", *args)

    return run


@pytest.mark.parametrize(
    ("changes", "cautious", "bold"),
    [
        ({}, "####.", "##..."),
        ({"negate": 1}, ".####", "...##"),
        ({"negate": "true"}, ".####", "...##"),
        ({"mode": "scale"}, "####.", "##..."),
        ({"mode": "raw"}, ".####", ".#..."),
        ({"occupied_thresh": 0.9}, "####.", "#...."),
    ],
)
def test_ros_thresholds_and_modes(ros, changes, cautious, bold):
    assert drawn(ros(**changes)) == [cautious]
    assert drawn(ros("--unknown", "floor", **changes)) == [bold]


def test_ros_averages_channels_and_takes_transparent_as_unknown(ros, tmp_path):
    image = Image.new("RGBA", (3, 1))
    image.putdata([(255, 0, 0, 255), (255, 255, 150, 255), (255, 255, 255, 0)])
    image.save(tmp_path / "scan.png")
    assert drawn(ros(image=tmp_path / "scan.png")) == ["#.#"]
    assert drawn(ros("--unknown", "floor", image="../scan.png")) == ["#.."]


def test_ros_keeps_its_place(ros):
    info = ros("--json", origin=[1, -2, 0.5]).json
    assert info["cell_size"] == 0.05
    assert info["origin"] == pytest.approx([1, -2, 0.5])


def test_ros_yaml_as_people_save_it(ros, wayout, tmp_path):
    expected = drawn(ros())
    file = tmp_path / "maps" / "scan.yaml"
    text = file.read_text().replace(": ", ":\u00a0").replace("\n", "\r")
    file.write_bytes(text.encode("utf-16"))
    assert drawn(wayout("info", file)) == expected


def test_ros_warnings(ros):
    assert ros().err == ""
    result = ros(free_thresh=0.25)
    assert (drawn(result), result.err) == (["####."], "")
    assert "Unknown space is wall" in result.out
    assert "origin is missing" in ros(origin=None).err


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"mode": "fuzzy"}, "scan.yaml:7:7: there is no mode 'fuzzy'"),
        ({"mode": "raw", "negate": 1}, "mode raw"),
        ({"image": "gone.pgm"}, "scan.yaml:1:8: cannot find the image 'maps/gone.pgm'"),
        ({"image": "."}, "cannot find the image"),
        ({"image": "scan.yaml"}, "not a PNG or PGM"),
        ({"image": None}, "has no image"),
        ({"resolution": None}, "has no resolution"),
        ({"resolution": "0,05"}, "scan.yaml:2:13: resolution is not a number"),
        ({"resolution": 0}, "above 0"),
        ({"origin": [1, 2]}, "[x, y, yaw]"),
        ({"origin": "[1, 2"}, "not valid YAML"),
        ({"origin": "[" * 5000}, "not valid YAML"),
        ({"negate": 2}, "neither on nor off"),
        ({"free_thresh": 0.7}, "above occupied_thresh"),
        ({"occupied_thresh": 65}, "from 0 to 1"),
    ],
    ids=range(15),
)
def test_bad_ros_maps(ros, changes, message):
    refused(ros(**changes), message)


def test_an_output_never_replaces_a_ros_maps_image(ros, tmp_path):
    file = saved(paint(BARE))
    (tmp_path / "scan.png").write_bytes(file)
    refused(ros("-o", "scan.png", image="../scan.png"), "scan.png")
    assert (tmp_path / "scan.png").read_bytes() == file


def test_info_draws_what_it_understood(wayout, tmp_path):
    assert wayout("info", *LEGEND, "-o", "seen.png", stdin=saved(paint(PLAN))).status == 0
    assert Image.open(tmp_path / "seen.png").width > len(PLAN[0])


def test_a_radius_keeps_routes_out_of_the_gaps_in_a_laser_scan(wayout, shared):
    scan = shared / "data" / "ros" / "building_31.yaml"

    def metres(*args):
        walk = wayout("fire", scan, "--person", "300,520", "--json", *args)
        route = walk.json["people"][0]["route"]
        return 0.05 * len(route)

    assert metres() == pytest.approx(10, abs=1)
    assert metres("--radius", 0.25) == pytest.approx(32, abs=1)
