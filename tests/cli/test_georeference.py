"""Results land on their inputs, in the same coordinate system, and their units are true."""

import json

import numpy as np
import pytest
import rasters as r

ONES = np.ones((4, 6), "f4")
WALK = ("margin", "--arrival-unit", "s", "--speed", "1", "--arrival")
US_FOOT = 1200 / 3937
FEET_WKT = (
    'PROJCS["Made up",GEOGCS["GCS",DATUM["D",SPHEROID["S",6378137,298.257]],'
    'UNIT["Degree",0.0174532925199433]],PROJECTION["Albers"],UNIT["Foot",0.3048]]'
)


@pytest.fixture
def tiff(tmp_path):
    def write(name, tags=None, values=ONES * 1000):
        (tmp_path / name).write_bytes(r.tiff_bytes(values, tags))
        return name

    return write


@pytest.fixture
def asc(tmp_path):
    def write(prj=None, **grid):
        (tmp_path / "in.asc").write_text(r.asc_text(ONES * 1000, **grid))
        if prj:
            (tmp_path / "in.prj").write_text(prj)
        return "in.asc"

    return write


def step_off(wayout, name, *args, at="0,2"):
    """The length in metres of the walk off the map."""
    result = wayout(
        *WALK, name, "--field", "travel-time", "--person", at, "--json", "--border", *args
    )
    return result.json["people"][0]["travel_time"]


def test_geotiff_keys_survive_even_without_a_code(wayout, tiff, tmp_path):
    keys = [1, 1, 0, 4, 1024, 0, 1, 1, 1026, r.KEY_TEXT, 4, 0, 3072, 0, 1, 32767]
    keys += [3078, r.KEY_DOUBLES, 1, 0]
    tags = r.geo_tags(left=500000.41, cell=(10, 20))
    tags |= {r.KEYS: (r.SHORT, keys), r.KEY_DOUBLES: (r.DOUBLE, [29.5])}
    tags |= {r.KEY_TEXT: (r.TEXT, "Own|")}
    assert wayout(*WALK, tiff("in.tif", tags), "-o", "out.tif").status == 0
    _, wanted = r.read_tiff(tmp_path / "in.tif")
    for name in ("out.tif", "out.status.tif"):
        _, found = r.read_tiff(tmp_path / name)
        assert {tag: found[tag] for tag in tags} == {tag: wanted[tag] for tag in tags}


def test_centres_and_matrices_state_the_same_grid(wayout, tiff, tmp_path):
    point = r.geo_tags(r.LEFT + 5, r.TOP - 5) | {r.KEYS: r.geo_keys((1024, 1), (1025, 2))}
    matrix = {r.MATRIX: (r.DOUBLE, [10, 0, 0, r.LEFT, 0, -10, 0, r.TOP, *[0] * 7, 1])}
    centred = r.asc_text(ONES, r.LEFT + 5, r.TOP + 5).replace("corner", "center")
    (tmp_path / "centre.asc").write_text(centred)
    others = ("--arrival", tiff("matrix.tif", matrix), "--arrival", "centre.asc")
    assert wayout(*WALK, tiff("point.tif", point), *others, "-o", "out.tif").status == 0
    _, tags = r.read_tiff(tmp_path / "out.tif")
    assert tags[r.TIE_POINT] == (0, 0, 0, r.LEFT, r.TOP, 0)
    assert tags[r.KEYS][8:] == (1025, 0, 1, 1)


def test_a_rotated_grid_keeps_its_rotation(wayout, tiff, tmp_path):
    matrix = [6, 8, 0, 100, 8, -6, 0, 200, *[0] * 7, 1]
    (tmp_path / "p.csv").write_text("name,x,y\nA,135,195\n")  # 1.7 across and 3.1 down
    args = (*WALK, tiff("in.tif", {r.MATRIX: (r.DOUBLE, matrix)}), "--people", "p.csv")
    assert wayout(*args, "-o", "out.tif", "--json").json["people"][0]["start"] == [3, 1]
    assert r.read_tiff(tmp_path / "out.tif")[1][r.MATRIX] == pytest.approx(matrix)
    assert "write a .tif" in wayout(*args, "-o", "out.asc").err


def test_prj_text_survives_a_trip_through_geotiff(wayout, asc, tmp_path):
    assert wayout(*WALK, asc(FEET_WKT), "-o", "first.tif").status == 0
    args = ("-o", "out.asc", "-o", "out.geojson", "--person", "0,0")
    assert wayout(*WALK, "first.tif", *args, "--no-border").err == ""
    assert (tmp_path / "out.prj").read_text().strip() == FEET_WKT
    assert json.loads((tmp_path / "out.geojson").read_text())["crs"]["properties"] == {
        "name": FEET_WKT
    }


def test_a_stated_code_reaches_every_format(wayout, asc, tmp_path):
    outputs = ("-o", "a.asc", "-o", "a.tif", "-o", "a.geojson", "--person", "0,0")
    assert "take its coordinates for degrees" in wayout(*WALK, asc(), *outputs).err
    assert wayout(*WALK, asc(), *outputs, "--crs", "EPSG:32733", "--no-border").err == ""
    assert r.read_tiff(tmp_path / "a.tif")[1][r.KEYS][12:16] == (3072, 0, 1, 32733)
    assert '"coordinates":[15.00007' in (tmp_path / "a.geojson").read_text()
    assert "crs" not in json.loads((tmp_path / "a.geojson").read_text())
    alone = wayout(*WALK, asc(), *outputs, "--crs", "EPSG:32733", env={"PATH": str(tmp_path)})
    assert "a.geojson is in EPSG:32733, since it takes GDAL" in alone.err
    assert "urn:ogc:def:crs:EPSG::32733" in (tmp_path / "a.geojson").read_text()
    assert '"Central_Meridian",15.0' in (tmp_path / "a.prj").read_text()
    assert "is in EPSG:32733, but --crs says" in wayout(*WALK, "a.asc", "--crs", "EPSG:32613").err


def test_feet_by_every_route(wayout, tiff, asc):
    assert step_off(wayout, asc(), "--crs", "EPSG:2232") == pytest.approx(10 * US_FOOT)
    assert step_off(wayout, asc(FEET_WKT)) == pytest.approx(3.048)
    assert step_off(wayout, asc("Projection STATEPLANE\nUnits FEET\n")) == pytest.approx(
        10 * US_FOOT
    )
    assert step_off(wayout, tiff("a.tif", r.geo_tags(epsg=2222))) == pytest.approx(3.048)
    unit = r.geo_tags() | {r.KEYS: r.geo_keys((1024, 1), (3072, 32767), (3076, 9003))}
    assert step_off(wayout, tiff("a.tif", unit)) == pytest.approx(10 * US_FOOT)


def test_the_unit_of_an_ensemble_does_not_depend_on_its_order(wayout, tiff, asc):
    feet = tiff("feet.tif", r.geo_tags(epsg=2222))
    assert "of 3.05 m" in wayout(*WALK, asc(), "--arrival", feet).out
    assert "of 3.05 m" in wayout(*WALK, feet, "--arrival", asc()).out


def test_cells_that_are_not_square(wayout, tiff, tmp_path):
    name = tiff("in.tif", r.geo_tags(cell=(10, 40)))
    assert step_off(wayout, name, "-o", "out.asc", at="1,2") == pytest.approx(30)
    _, header = r.read_asc(tmp_path / "out.asc")
    assert (header["dx"], header["dy"], header["yllcorner"]) == (10, 40, r.TOP - 160)


def test_cell_size_changes_the_scale_and_not_the_place(wayout, asc, tmp_path):
    assert step_off(wayout, asc(), "--cell-size", "3", "-o", "out.asc") == pytest.approx(3)
    assert r.read_asc(tmp_path / "out.asc")[1] == r.read_asc(tmp_path / "in.asc")[1]


def test_a_text_map_takes_the_rasters_place(wayout, tiff, tmp_path):
    assert step_off(wayout, tiff("in.tif")) == pytest.approx(10)
    result = wayout(*WALK, "in.tif", "-", "-o", "out.tif", "--json", stdin="#.....\n" * 4)
    assert result.json["walls"] == 4
    assert r.read_tiff(tmp_path / "out.tif")[1][r.TIE_POINT][3:5] == (r.LEFT, r.TOP)
    assert "the map has 3 and 6" in wayout(*WALK, "in.tif", "-", stdin="#.....\n" * 3).err


def test_origins_that_differ_by_rounding_line_up(wayout, tiff):
    near = tiff("b.tif", r.geo_tags(r.LEFT + 0.07, r.TOP - 0.07))
    assert wayout(*WALK, tiff("a.tif"), "--arrival", near, "--json").json["runs"] == 2


def test_degrees_come_onto_the_local_utm_zone(wayout, tiff, asc):
    tags = r.geo_tags(151, -33, (0.1, 0.1)) | {r.KEYS: r.geo_keys((1024, 2), (2048, 4326))}
    assert "in EPSG:32756" in wayout(*WALK, tiff("in.tif", tags)).out
    bare = asc(left=-105.2, top=39.5, cell=0.0003)
    assert "give --crs EPSG:4326" in wayout(*WALK, bare).err
    assert "of 25.8 m in EPSG:32613" in wayout(*WALK, bare, "--crs", "EPSG:4326").out
    assert wayout(*WALK, bare, "--cell-size", "0.0003").status == 0


def test_no_side_file_replaces_an_input(wayout, asc, tiff, tmp_path):
    assert wayout(*WALK, tiff("a.status.tif"), "-o", "a.tif").status == 2
    assert wayout(*WALK, tiff("in.tif"), "-o", "b.tif", "-o", "b.status.tif").status == 2
    (tmp_path / "c.prj").write_text(FEET_WKT)
    assert wayout(*WALK, asc(), "--crs", "c.prj", "-o", "c.asc").status == 2
    assert {path.name for path in tmp_path.iterdir()} == {
        "a.status.tif",
        "in.tif",
        "in.asc",
        "c.prj",
    }


def test_a_prj_file_left_by_another_run_gets_a_warning(wayout, asc):
    assert wayout(*WALK, asc(), "--crs", "EPSG:32613", "-o", "out.asc", "--no-border").err == ""
    assert "out.prj was there before" in wayout(*WALK, asc(), "-o", "out.asc").err
