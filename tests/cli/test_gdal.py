"""Other formats, grids and systems; vector files; frames; and what GDAL may touch."""

import math
import os
import re
import select
import shutil
import signal
import socket
import subprocess
import sys

import numpy as np
import pytest
import rasters as r
from numpy.testing import assert_array_equal
from rasters import box

TIMES = np.arange(1, 13, dtype="f4").reshape(3, 4)
ARRIVAL = ("--arrival-unit", "s", "--speed", "1", "--field", "arrival", "--arrival")
HAZARD = ("--arrival", "plain.tif", "--arrival-unit", "s")
PLAIN = (*HAZARD, "--speed", "1")


def matrix(a, b, d, e, left=r.LEFT, top=r.TOP):
    terms = [a, b, 0, left, d, e, 0, top, *[0] * 7, 1]
    return {r.MATRIX: (r.DOUBLE, terms), r.KEYS: r.geo_tags()[r.KEYS]}


def test_bands_and_variables(wayout, field, tiff, gdal):
    gdal(f"gdalbuildvrt -q -separate two.vrt {tiff('a.tif', TIMES)} {tiff('b.tif', TIMES * 2)}")
    gdal("gdal_translate -q two.vrt two.nc")
    assert "has 2 bands (1, 2)" in wayout("margin", *ARRIVAL, "two.vrt").err
    assert (
        "2 variables (1 Band1, 2 Band2), and 'x' picks none"
        in wayout("margin", *ARRIVAL, "two.nc#x").err
    )
    assert_array_equal(field(*ARRIVAL, "two.vrt#2"), TIMES * 2)
    assert_array_equal(field(*ARRIVAL, "two.nc#Band2"), TIMES * 2)
    assert_array_equal(field(*ARRIVAL, tiff("a.tif#2", TIMES * 3)), TIMES * 3)
    assert wayout("margin", *ARRIVAL, "two.vrt#1", "-o", "b.tif").status == 2


def test_south_up_and_an_outside_mask(field, tiff, gdal, tmp_path):
    assert_array_equal(field(*ARRIVAL, tiff("up.tif", TIMES, matrix(10, 0, 0, 10))), TIMES[::-1])
    tiff("a.tif", TIMES - 1)
    gdal("gdal_translate -q -mask 1 --config GDAL_TIFF_INTERNAL_MASK NO a.tif masked.tif")
    assert (tmp_path / "masked.tif.msk").exists()
    assert list(field(*ARRIVAL, "masked.tif")[0]) == [np.inf, 1, 2, 3]


@pytest.mark.parametrize(("degrees", "shear", "cell"), [(45, 0, 9), (12, 0, 45), (0, 0.6, 23)])
def test_no_cell_is_lost_on_a_grid_that_lies_askew(field, tiff, degrees, shear, cell):
    times = np.random.default_rng(degrees).permutation(900).reshape(30, 30) + 1
    cos, sin = 10 * math.cos(math.radians(degrees)), 10 * math.sin(math.radians(degrees))
    a, b, d, e = cos, sin + 10 * shear, sin, -cos
    found = field(*ARRIVAL, tiff("in.tif", times, matrix(a, b, d, e)), "--resolution", cell)
    top = 30 * d
    rows, cols = np.mgrid[:30, :30] + 0.5
    at = (
        ((top - d * cols - e * rows) // cell).astype(int),
        ((a * cols + b * rows) // cell).astype(int),
    )
    assert (found[at] <= times).all()
    assert np.median(found[at]) > np.median(times) / (cell / 10 + 2) ** 2


def test_another_system_and_what_the_summary_says(wayout, tiff, gdal):
    speeds = np.ones((40, 40))
    speeds[:, 20] = 0
    gdal(f"gdalwarp -q -t_srs EPSG:5070 -tr 3 3 {tiff('speed.tif', speeds)} albers.tif")
    args = ("--speed", "albers.tif", "--resolution", "20", "--exit", "10,3", "--json")
    result = wayout("fire", *HAZARD, *args, "--person", "10,7", "--person", "10,18").json
    assert [person["status"] for person in result["people"]] == ["escapes", "walled_in"]
    assert "cells of 20 m in EPSG:5070" in result["grid_notes"][0]
    assert result["grid_notes"][1].startswith("plain.tif was reprojected from 40×40 cells of 10 m")
    assert result["grid_notes"][-1].endswith("they are walls.")


def test_a_town_on_a_countrys_raster_and_heights_between_cells(field, tiff, gdal):
    tiff(
        "town.tif",
        np.tile(np.arange(6) * 10, (6, 1)),
        r.geo_tags(r.LEFT - 100, r.TOP + 100, (100, 100)),
    )
    gdal("gdalbuildvrt -q -te -9500000 -5600000 10500000 14400000 country.vrt town.tif")
    args = ("--elevation", "country.vrt", "--exit", "20,30", "--field", "travel-time")
    walk = field(*PLAIN, *args)[20, 10]
    assert walk == pytest.approx(200 * math.exp(3.5 * 0.1), rel=1e-4)


def test_no_shared_area(wayout, tiff):
    beside = tiff("beside.tif", TIMES, r.geo_tags(left=r.LEFT + 400))
    assert "shares no area" in wayout("margin", *HAZARD, "--speed", beside).err


def test_classes_become_speeds_before_they_are_resampled(field, tiff, tmp_path):
    (tmp_path / "t.csv").write_text("class,speed\n1,2\n2,0.5\n3,1\n")
    args = ("--speed", tiff("cover.tif", [[1, 2], [3, 1]]), "--speed-table", "t.csv")
    assert_array_equal(field(*args, "--resolution", "20", "--field", "travel-time"), [[40]])


@pytest.mark.parametrize("code", [5179, 2227])
def test_gdal_reads_results_back(wayout, gdal, tmp_path, code):
    (tmp_path / "in.asc").write_text(r.asc_text(TIMES, 960_000, 1_950_000))
    args = (
        "--crs",
        f"EPSG:{code}",
        "--person",
        "0,0",
        "-o",
        "a.asc",
        "-o",
        "b.tif",
        "-o",
        "c.geojson",
    )
    assert wayout("margin", *ARRIVAL, "in.asc", *args).status == 0
    for name in ("a.asc", "b.tif"):
        assert f"EPSG:{code}" in gdal(f"gdalsrsinfo -o epsg {name}")
        assert float(gdal(f"gdallocationinfo -valonly -geoloc {name} 960025 1949985")) == 7
    back = gdal(f"ogr2ogr -f CSV -t_srs EPSG:{code} -lco GEOMETRY=AS_WKT /vsistdout/ c.geojson")
    x, y = map(float, re.search(r"\((\S+) ([\d.]+)", back).groups())
    assert (x, y) == pytest.approx((960_005, 1_949_995), abs=0.01)
    assert (
        "names no coordinate system"
        in wayout("margin", *ARRIVAL, "in.asc", "--crs", "EPSG:99999").err
    )


def test_layers_in_other_systems_and_their_parts(wayout, tiff, shapes, gdal, tmp_path):
    homes = [("Point", (5.5, 7.5), {"name": "Zoë", "People": 4}), ("Point", (90, 1), {"People": 3})]
    exits = [("LineString", [(20.5, 1.2), (20.5, 8.5)], {"name": "Gate"}), ("Point", (-5, 0))]
    gdal(f"ogr2ogr -t_srs EPSG:2232 town.gpkg {shapes('homes.json', *homes)}")
    gdal(f"ogr2ogr -t_srs EPSG:4326 -update town.gpkg {shapes('exits.json', *exits)}")
    assert "2 layers (1 homes, 2 exits)" in wayout("fire", *PLAIN, "--people", "town.gpkg").err
    result = wayout(
        "fire", *PLAIN, "--people", "town.gpkg#homes", "--exits", "town.gpkg#2", "--json"
    )
    (person,) = result.json["people"]
    assert (person["name"], person["count"], person["start"]) == ("Zoë", 4, [7, 5])
    assert (result.json["people_off_grid"], result.json["ways_out"][0]["name"]) == (3, "Gate")
    assert "has 1 exit off the grid" in result.err

    gdal("ogr2ogr homes.shp homes.json")
    before = (tmp_path / "homes.prj").read_bytes()
    assert wayout("margin", *PLAIN, "--people", "homes.shp", "-o", "homes.asc").status == 2
    assert (tmp_path / "homes.prj").read_bytes() == before


def test_a_table_with_its_own_columns_or_shapes(wayout, tiff, tmp_path):
    (tmp_path / "p.csv").write_text("HomeLat,HomeLon,Persons\n39.748961,-104.998774,2.5\n")
    (tmp_path / "e.csv").write_text('name,WKT\nQuay,"LINESTRING (500005 4399995,500005 4399805)"\n')
    assert "--xy-columns" in wayout("fire", *PLAIN, "--people", "p.csv").err
    result = wayout(
        "fire",
        *PLAIN,
        "--people",
        "p.csv",
        "--xy-columns",
        "HomeLon,HomeLat",
        "--exits",
        "e.csv",
        "--json",
    )
    (person,) = result.json["people"]
    assert (person["start"], person["count"], person["route"][-1]) == ([10, 10], 3, [10, 0])


def test_a_count_with_grouped_thousands(wayout, tiff, tmp_path):
    (tmp_path / "p.csv").write_text('row,col,population\n1,1,"1,200"\n')
    assert wayout("fire", *PLAIN, "--people", "p.csv", "--json").json["totals"]["people"] == 1200


def test_walls_areas_and_crowds(wayout, field, tiff, shapes):
    walls = shapes(
        "w.json",
        ("Polygon", [box(2, 2, 8, 6), box(3, 3, 5, 5)]),
        ("Polygon", [box(20.1, 0, 20.2, 3)]),
    )
    wanted = np.zeros((40, 40), bool)
    wanted[2:6, 2:8] = wanted[:3, 20] = True
    wanted[3:5, 3:5] = False
    assert_array_equal(np.isnan(field(*PLAIN, "--walls", walls)), wanted)
    safe = shapes("e.json", ("Polygon", [box(0, 0, 10.2, 4)]))
    assert (
        field(*PLAIN, "--walls", walls, "--exits", safe, "--field", "travel-time") == 0
    ).sum() == 30
    crowd = shapes("p.json", ("Polygon", [box(0, 0, 4, 4)], {"count": 100}))
    result = wayout("margin", *PLAIN, "--walls", walls, "--people", crowd, "--json").json
    assert (len(result["people"]), result["totals"]["people"]) == (13, 100)


def test_no_step_crosses_a_line_of_wall(wayout, tiff, shapes):
    rng = np.random.default_rng(1)
    for left, right in [(0, 40), (20, 20), *rng.uniform(2, 38, (3, 2))]:
        wall = shapes("w.json", ("LineString", [(0, left), (40, right)]))
        args = ("--walls", wall, "--moves", "16", "--person", "39,3", "--exit", "0,36", "--json")
        assert wayout("fire", *PLAIN, *args).json["people"][0]["status"] == "walled_in"


def test_a_thin_road_is_as_short_as_open_ground(wayout, tiff, shapes):
    rng = np.random.default_rng(2)
    for start, end in [[(0, 0), (39, 39)], [(0, 5), (39, 5)], *rng.integers(0, 40, (12, 2, 2))]:
        road = shapes(
            "r.json", ("LineString", [(col + 0.5, row + 0.5) for row, col in (start, end)])
        )
        args = (
            "--roads",
            road,
            "--roads-only",
            "--road-width",
            "1",
            "--road-speed",
            "2",
            "--moves",
            "8",
        )
        places = ("--person", "{},{}".format(*start), "--exit", "{},{}".format(*end))
        short, long = sorted(abs(np.subtract(start, end)))
        time = wayout("fire", *HAZARD, *args, *places, "--json").json["people"][0]["time"]
        assert time == pytest.approx(5 * (long + (math.sqrt(2) - 1) * short), rel=1e-5)


def test_roads_snap_and_thin_diagonals(wayout, tiff, shapes):
    road = shapes("r.json", ("LineString", [(0, 10.5), (40, 10.5)]))
    homes = shapes("p.json", ("Point", (5.5, 13.2)), ("Point", (5.5, 30)))
    args = ("fire", *PLAIN, "--roads", road, "--people", homes, "--json")
    result = wayout(*args, "--roads-only", "--snap", "50", "--exit", "12,39")
    near, far = result.json["people"]
    assert (near["start"], near["moved"]) == ([10, 5], pytest.approx(27))
    assert near["time"] == pytest.approx(27 + 340 + 20)
    assert (far["status"], "give a larger --snap" in result.err) == ("walled_in", True)
    assert wayout(*args, "--road-speed", "10", "--exit", "10,39").json["people"][0]["time"] == 59.5
    assert (
        "diagonal paths one cell wide" in wayout("margin", "--speed", tiff("s.tif", np.eye(5))).err
    )
    assert wayout("margin", "--speed", tiff("s.tif", 1 - np.eye(9))).err == ""


def test_frames(wayout, field, tiff):
    tiff("d/at_2.5.tif", [[0.7, 0.2, 0, np.nan]])
    tiff("d/at_10.tif", [[0, 0.8, 0.69, np.nan]])
    tiff("d/at_max.tif", [[9, 9, 9, 9]])
    args = (
        "--frames",
        "d/at_{t}.tif",
        "--arrival-unit",
        "min",
        "--speed",
        "1",
        "--field",
        "arrival",
    )
    assert_array_equal(field(*args, "--threshold", "0.7"), [[0, 150, np.inf, np.inf]])
    assert_array_equal(field(*args, "--threshold", "0.7", "--resolution", "20"), [[0, np.inf]])
    assert "there is no hazard" in wayout("margin", *args, "--threshold", "5").err
    assert "--frames needs --threshold" in wayout("margin", *args).err
    assert wayout("margin", *args, "--threshold", "1", "-o", "d/at_10.tif").status == 2


def test_a_name_is_only_a_local_files_name(wayout, field, tiff, gdal, tmp_path):
    gdal(f"gdal_translate -q {tiff('a.tif', TIMES)} a.img")
    (tmp_path / "a.img").rename(tmp_path / "-of $(x) 'y'.img")
    (tmp_path / "scratch").mkdir()
    assert_array_equal(field(*ARRIVAL[:-1], "--arrival=-of $(x) 'y'.img"), TIMES)
    env = {
        **os.environ,
        "TMPDIR": str(tmp_path / "scratch"),
        "no_proxy": "*",
        "GDAL_HTTP_TIMEOUT": "2",
    }

    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a"
        for name in (f"{url}.tif", f"/vsicurl/{url}.tif"):
            assert "cannot open this file" in wayout("margin", *ARRIVAL, name, env=env).err
        for source in (url, f"/vsicurl/{url}", f"/vsicurl_streaming/{url}", f'NETCDF:"{url}.nc":v'):
            (tmp_path / "far.vrt").write_text(
                '<VRTDataset rasterXSize="1" rasterYSize="1"><VRTRasterBand dataType="Byte">'
                f"<SimpleSource><SourceFilename>{source}</SourceFilename></SimpleSource>"
                "</VRTRasterBand></VRTDataset>"
            )
            assert "GDAL cannot read" in wayout("margin", *ARRIVAL, "far.vrt", env=env).err
        (tmp_path / "far.vrt").write_text(
            f'<OGRVRTDataSource><OGRVRTLayer name="a"><SrcDataSource>{url}.geojson</SrcDataSource>'
            "</OGRVRTLayer></OGRVRTDataSource>"
        )
        assert wayout("fire", *PLAIN, "--people", "far.vrt", env=env).status == 2
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert list((tmp_path / "scratch").iterdir()) == []


def test_a_named_encoding(wayout, tiff, tmp_path):
    (tmp_path / "p.csv").write_bytes("name,row,col\n똠방 김,0,0\n".encode("cp949"))
    args = ("fire", *PLAIN, "--people", "p.csv", "--json")
    assert "p.csv:2: this line is not UTF-8" in wayout(*args).err
    assert wayout(*args, "--encoding", "cp949").json["people"][0]["name"] == "똠방 김"
    assert "p.csv:2: this line is not ASCII text" in wayout(*args, "--encoding", "ASCII").err
    assert "cannot decode 'nonsense'" in wayout(*args, "--encoding", "nonsense").err
    plan = ("벽" * 30_000 + "\n" + "." * 30_000 + "\n").encode("cp949")
    result = wayout("info", "--legend", "wall=벽", "--encoding", "CP949", "--json", stdin=plan)
    assert result.json["counts"]["wall"] == 30_000


def test_seaside_from_raw_files(wayout, shared):
    town = shared / "data" / "seaside"
    result = wayout(
        *(
            "margin",
            "--frames",
            town / "depth/{t}.asc",
            "--threshold",
            "0.5",
            "--arrival-unit",
            "s",
        ),
        *(
            "--roads",
            town / "road_network.shp",
            "--roads-only",
            "--resolution",
            "5",
            "--snap",
            "300",
        ),
        *(
            "--people",
            town / "population_distribution.shp",
            "--exits",
            town / "shelter_locations.shp",
        ),
        *("--speed", "1.22", "--moves", "8", "--delay", "1500", "--json"),
    )
    assert result.json["totals"]["people"] == 4502
    assert result.json["totals"]["too_late"] == 1599
    assert "has 1 exit off the grid" in result.err


def test_roxborough_from_raw_files(wayout, shared):
    town = shared / "data" / "roxborough"
    args = (
        "margin",
        "--crs",
        "EPSG:32613",
        "--exits",
        town / "exits.csv",
        "--moves",
        "8",
        "--json",
    )
    slope = (
        "--elevation",
        town / "landscape.lcp#1",
        "--speed",
        "1.39909",
        "--field",
        "travel-time",
    )
    walk = wayout(*args, *slope, "--person", "267,309").json["people"][0]["travel_time"]
    assert walk == pytest.approx(5850.93, rel=1e-5)
    fire = ("--arrival", shared / "data/hazard/roxborough_arrival.asc", "--arrival-unit", "min")
    homes = ("--people", town / "population.csv", "--xy-columns", "OriginLon,OriginLat")
    result = wayout(*args, *slope[:4], *fire, *homes).json
    assert (len(result["people"]), result["totals"]["people"]) == (5119, 13_400)


def stand_in(tmp_path, name, script):
    """The environment in which a script runs in place of one of GDAL's programs."""
    (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / name).chmod(0o755)
    return {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a child with its parent")
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGKILL])
def test_gdal_ends_with_wayout(program, tiff, tmp_path, ending):
    os.mkfifo(tmp_path / "alive")
    env = stand_in(tmp_path, "gdalwarp", "exec sleep 100 > alive")
    command = [program, "margin", *PLAIN, "--resolution", "20"]
    with (
        subprocess.Popen(command, cwd=tmp_path, env=env) as process,
        (tmp_path / "alive").open() as alive,
    ):
        process.send_signal(ending)
        assert select.select([alive], [], [], 30)[0], "the pipe's writer lives on"
        assert process.wait() != 0


def test_a_driver_that_is_not_known_is_left_out(wayout, tiff, gdal, tmp_path):
    gdal("gdal_translate -q plain.tif a.img")
    script = f"""echo "$GDAL_SKIP" > skipped; {shutil.which("gdalinfo")} "$@"
    [ "$1" != --formats ] || echo '  New Cloud -raster- (ro): Of a later release'"""
    assert (
        wayout("margin", *ARRIVAL, "a.img", env=stand_in(tmp_path, "gdalinfo", script)).status == 0
    )
    skipped = set((tmp_path / "skipped").read_text().split(","))
    assert {"New Cloud", "HTTP", "WFS"} <= skipped
    assert not {"HFA", "GPKG"} & skipped
