"""GIS files that were once misread or refused. The folders are in tests/data/gis."""

import json
import os
import shutil
import subprocess

import numpy as np
import pytest
import rasters as r
from numpy.testing import assert_array_equal

NEVER = np.inf
A = ("--arrival-unit", "min", "--speed", "1")
MINUTES = ("--field", "arrival", "--time-unit", "min")
WALK = ("--person", "0,0", "--field", "travel-time", "--json")


@pytest.fixture
def enter(root, tmp_path):
    return lambda name: shutil.copytree(
        root / "tests/data/gis" / name, tmp_path, dirs_exist_ok=True
    )


@pytest.mark.parametrize(
    ("folder", "name", "minutes"),
    [
        ("sidecar_nodata", "fire.tif", [NEVER, 10, 20, NEVER]),
        ("sidecar_scale", "fire.asc", [10, 20, 30]),
        ("float_nodata", "fire.asc", [NEVER, 10, 20]),
        ("alpha_band", "fire.tif", [NEVER, NEVER, 1, 2, 3, 4]),
        ("null_nodata", "fire.asc", [NEVER, 10, 20]),
    ],
)
def test_nodata_and_scale(enter, field, folder, name, minutes):
    enter(folder)
    assert_array_equal(field("--arrival", name, *A, *MINUTES), [minutes])


def test_a_world_file_places_a_raster(enter, field):
    enter("world_file")
    args = ("--arrival", "fire.tif", "--arrival-unit", "min", "--speed", "speed.tif")
    assert_array_equal(field(*args, *MINUTES), [[3, 4]])


@pytest.mark.parametrize("sidecar", [True, False])
def test_nodata_matches_as_a_float(enter, wayout, tmp_path, sidecar):
    enter("float_nodata")
    if not sidecar:
        (tmp_path / "speed.asc.aux.xml").unlink()
    result = wayout("margin", "--speed", "speed.asc", "--exit", "0,2", *WALK).json
    assert (result["walls"], result["people"][0]["travel_time"]) == (1, None)


@pytest.mark.parametrize("resolution", [None, 7, 30, 44])
def test_a_finer_wall_stays(enter, field, resolution):
    enter("finer_wall")
    args = ("--arrival", "fire.tif", "--arrival-unit", "min", "--speed", "speed.tif")
    walls = np.isnan(field(*args, *(("--resolution", resolution) if resolution else ())))
    assert walls.all(axis=0).any()
    assert not walls.all()


def test_a_finer_fire_stays(enter, field):
    enter("finer_arrival")
    args = ("--arrival", "a.tif", "--arrival", "b.tif", "--arrival-nodata=-1", *A)
    deadlines = field(*args, "--resolution", "30", "--exit", "0,0:2,2")
    assert_array_equal(deadlines, np.full((3, 3), 300))


@pytest.mark.parametrize("arcinfo", [False, True])
def test_points_change_datum(enter, wayout, tmp_path, arcinfo):
    enter("old_datum")
    if arcinfo:
        (tmp_path / "fire.prj").write_text("Projection UTM\nZone 13\nDatum NAD27\nUnits METERS\n")
    result = wayout("fire", "--arrival", "fire.asc", *A, "--people", "homes.geojson", "--json")
    assert result.json["people"][0]["start"] == [10, 5]


@pytest.mark.parametrize(
    "name", ["bar.csv", "cp1252.csv", "gc.geojson", "ll.txt", "title.csv", "u16.csv"]
)
def test_points_in_degrees(enter, wayout, name):
    enter("points_in_degrees")
    flags = ["--encoding", "cp1252"] * (name == "cp1252.csv")
    result = wayout("fire", "--arrival", "fire.tif", *A, "--people", name, *flags, "--json")
    assert result.json["people"][0]["start"] == [3, 3]


def test_cells_that_may_be_degrees(enter, wayout):
    enter("degrees")
    assert "may be in degrees" in wayout("margin", "--arrival", "fire.asc", *A).err
    assert (
        "in EPSG:32610" in wayout("margin", "--arrival", "fire.asc", *A, "--crs", "EPSG:4326").out
    )


@pytest.mark.parametrize("name", ["fire.asc", "esri102100.tif"])
def test_mercator_by_any_name(enter, wayout, name):
    enter("mercator")
    assert "m on the ground here" in wayout("margin", "--arrival", name, *A).out


def test_a_resolution_takes_mercator_to_true_distances(enter, field):
    enter("mercator")  # 120 units at 60° north are 60 m.
    assert field("--arrival", "esri102100.tif", *A, "--resolution", "5").shape[1] in (12, 13)


def test_a_plateau_may_stand_for_never(enter, wayout):
    enter("plateau")
    args = (
        "margin",
        "--arrival",
        "fire.npy",
        "--arrival-unit",
        "s",
        "--speed",
        "1",
        "--cell-size",
        "10",
    )
    assert "give --arrival-nodata 3600" in wayout(*args).err
    assert "stands for never" not in wayout(*args, "--arrival-nodata", "3600").err


def test_twelve_bits(enter, field):
    enter("twelve_bits")
    assert_array_equal(field("--speed", "speed.tif", "--field", "travel-time"), [[30, 15, 10]])


def test_a_sparse_mask_is_a_map(enter, wayout, tmp_path):
    enter("sparse")
    (tmp_path / "people.csv").write_text("row,col\n0,0\n")
    result = wayout("fire", "--exits", "mask.tif", "--people", "people.csv", "--json").json
    assert (result["rows"], result["cols"], len(result["ways_out"])) == (5000, 5000, 1)


def test_exits_alone_give_the_grid_unless_a_map_is_piped_in(enter, field, wayout):
    enter("exits_only")
    args = ("--speed", "1", "--exits", "safe.asc")
    assert_array_equal(field(*args, "--field", "travel-time"), [[20, 10, 0]])
    assert wayout("margin", *args, "--json", stdin=".#.\n").json["walls"] == 1


def test_a_new_result_loses_the_old_ones_sidecars(enter, wayout, tmp_path):
    def greatest():
        info = subprocess.check_output(["gdalinfo", "-json", "-stats", "m.tif"], cwd=tmp_path)
        return json.loads(info)["bands"][0]["maximum"]

    enter("stale_sidecar")
    args = ("margin", "--arrival", "fire.tif", *A, "--border", "-o", "m.tif")
    assert wayout(*args).status == 0
    seconds = greatest()
    subprocess.run(["gdaladdo", "-q", "-ro", "m.tif", "2"], cwd=tmp_path, check=True)
    assert wayout(*args, "--time-unit", "min").status == 0
    assert not (tmp_path / "m.tif.ovr").exists()
    assert greatest() == pytest.approx(seconds / 60)


def test_a_ros_yaw_that_is_no_number(enter, wayout):
    enter("ros_nan_yaw")
    result = wayout("info", "m.yaml", "--json")
    assert result.json["origin"] == pytest.approx([-1.5, -3, 0])
    assert "was taken as 0" in result.err


def test_a_ros_value_at_a_threshold_counts(enter, wayout):
    enter("ros_threshold")
    assert "..#" in wayout("info", "m.yaml").out


def test_without_gdal(enter, wayout, tmp_path):
    def run(*args):
        return wayout("margin", *args, *A, env={**os.environ, "PATH": "/nowhere"})

    enter("sidecar_scale")
    ignored = run("--arrival", "fire.asc")
    assert (ignored.status, "fire.asc.aux.xml may change" in ignored.err) == (0, True)
    enter("alpha_band")
    (tmp_path / "p.csv").write_text("lon,lat\n-105,39.7\n")
    (tmp_path / "plain.tif").write_bytes(r.tiff_bytes(np.ones((2, 2), "f4")))
    for args in ((), ("--resolution", "5"), ("--people", "p.csv"), ("--walls", "fire.tif")):
        refused = run("--arrival", "plain.tif" if args else "fire.tif", *args)
        assert refused.status == 2
        assert refused.err.endswith("install it with: sudo apt-get install gdal-bin\n")


@pytest.mark.parametrize("header", ["", "nodata_value -9999\n"])
def test_a_plateau_is_a_time_where_the_file_has_a_value_for_never(wayout, tmp_path, header):
    size = "ncols 5\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n"
    (tmp_path / "smoke.asc").write_text(f"{size}{header}10 20 60 60 60\n")
    run = wayout("margin", "--arrival", "smoke.asc", "--exit", "0,4")
    assert ("--arrival-nodata 60" in run.err) == (not header)
