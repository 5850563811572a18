"""The times of frames, and the units that rasters state."""

import numpy as np
import pytest
import rasters as r
from numpy.testing import assert_allclose
from reading import refused

SHOW = ("--speed", 1, "--field", "arrival", "--threshold", 0.5)
DEPTHS = [[[1, 0, 0, 0]] * 2, [[1, 1, 0, 0]] * 2, [[1, 1, 1, 0]] * 2]


@pytest.fixture
def frames(tiff):
    def write(*labels):
        for label, depth in zip(labels, DEPTHS, strict=True):
            tiff(f"d/h_{label}.tif", depth)
        return ("--frames", "d/h_{t}.tif", *SHOW)

    return write


@pytest.fixture
def stating(tiff):
    def write(unit, values):
        item = f'<Item name="UNITTYPE" sample="0" role="unittype">{unit}</Item>'
        metadata = {r.METADATA: (r.TEXT, f"<GDALMetadata>{item}</GDALMetadata>")}
        return tiff(f"{len(unit)}.tif", values, r.geo_tags() | metadata)

    return write


@pytest.mark.parametrize(
    ("labels", "flags"),
    [
        (["2020-02-28T23:45", "2020-02-29T00:00", "2020-02-29T00:15"], []),
        (["20191231_234500", "20200101_000000", "20200101_001500"], ["--arrival-unit", "h"]),
        (["201912312345", "202001010000", "202001010015"], ["--arrival-unit", "s"]),
        (["31DEC2019 23 45 00", "31DEC2019 24 00 00", "01JAN2020 00 15 00"], []),
        (["9h45", "10h00", "10h15"], []),
        (["0945", "1000", "1015"], ["--arrival-unit", "min"]),
        (["1700000000", "1700000900", "1700001800"], []),
        (["1700000000000", "1700000900000", "1700001800000"], []),
        (["0000", "0015", "0030"], ["--frame-interval", "1min"]),
        (["0000", "0900", "1800"], ["--arrival-unit", "s"]),
        ([0, 1, 2], ["--frame-interval", "15min"]),
        ([0, 1, 2], ["--frame-interval", 900, "--arrival-unit", "min"]),
    ],
)
def test_the_times_in_names(field, frames, labels, flags):
    assert_allclose(field(*frames(*labels), *flags)[0], [0, 0, 900, np.inf])


@pytest.mark.parametrize(
    ("labels", "flags", "words"),
    [
        ([1, 2, 3], ["--arrival-unit", "s"], "--frame-interval 300"),
        ([0, 30, 60], [], "needs --arrival-unit"),
        (["0945", "1000", "1015"], ["--arrival-unit", "s"], "may be times of day"),
        (["1200", "1210", "1220"], ["--arrival-unit", "min"], "may be times of day"),
        (["0000", "0100", "0200"], ["--arrival-unit", "min"], "may be times of day"),
        (["120000", "121000", "122000"], ["--arrival-unit", "s"], "may be times of day"),
        (["01022020", "02022020", "03022020"], ["--arrival-unit", "s"], "may be dates"),
        (["23-45", "00-00", "00-15"], [], "may pass midnight"),
        (["9h45", "10h00", 7], [], "move one kind away"),
        (["9h45", "10h00", "10h15"], ["--frame-interval", 5], "leave out --frame-interval"),
    ],
)
def test_times_in_doubt_are_refused(wayout, frames, labels, flags, words):
    refused(wayout("margin", *frames(*labels), *flags), words)


def test_a_time_axis(wayout, field, frames, gdal):
    frames(0, 1, 2)
    gdal("gdalbuildvrt -q -separate all.vrt d/h_0.tif d/h_1.tif d/h_2.tif")
    refused(wayout("margin", "--frames", "all.vrt", *SHOW), "these bands have no times")
    assert field("--frames", "all.vrt", *SHOW, "--frame-interval", 7)[0, 2] == 7
    items = [
        "NETCDF_DIM_EXTRA={time}",
        "NETCDF_DIM_time_DEF={3,6}",
        "time#units=hours since 1970-1-1",
    ]
    items.append("NETCDF_DIM_time_VALUES={438000,438000.25,438000.5}")
    gdal(
        [
            "gdal_translate",
            "-q",
            *(word for item in items for word in ("-mo", item)),
            "all.vrt",
            "h.nc",
        ]
    )
    assert_allclose(field("--frames", "h.nc#Band1", *SHOW)[0], [0, 0, 900, np.inf])
    assert "up to 900 s apart" in wayout("margin", "--frames", "h.nc", *SHOW).out
    refused(wayout("margin", "--frames", "h.nc", *SHOW, "--arrival-unit", "s"), "'hours since")
    refused(wayout("margin", "--frames", "plain.tif", *SHOW), "no series")


def test_a_unit_that_a_raster_states_is_used(wayout, field, stating, tiff, gdal):
    minutes = ("--arrival", stating("minutes", [[2, 3]]), *SHOW[:4])
    for flags in [], ["--arrival-unit", "min"]:
        assert_allclose(field(*minutes, *flags), [[120, 180]])
    refused(wayout("margin", *minutes, "--arrival-unit", "h"), "'minutes', but --arrival-unit")

    walk = ("--exit", "0,0", "--field", "travel-time")
    assert_allclose(field("--speed", stating("km/h", [[72, 72]]), *walk), [[0, 0.5]], rtol=1e-6)

    walk += ("--speed", 1, "--elevation")
    metres = field(*walk, tiff("m.tif", [[0, 3.048]]))
    gdal(f"gdal_translate -q -a_srs EPSG:32613+8228 {tiff('bare.tif', [[0, 10]])} navd.tif")
    for feet in stating("ft", [[0, 10]]), "navd.tif":
        for flags in [], ["--elevation-unit", "ft"]:
            assert_allclose(field(*walk, feet, *flags), metres, rtol=1e-6)
        refused(
            wayout("margin", *walk, feet, "--elevation-unit", "m"), "--elevation-unit says another"
        )


def test_a_speed_that_nobody_reaches_is_questioned(wayout, field, tiff, tmp_path):
    assert (
        "if it is km/h, give --speed 5"
        in wayout("margin", "--walls", "plain.tif", "--speed", 18).err
    )
    assert "if they are km/h" in wayout("margin", "--speed", tiff("s.tif", [[4.5, 50]])).err
    (tmp_path / "t.csv").write_text("class,speed (km/h)\n1,72\n")
    flags = ("--speed", tiff("c.tif", [[1, 1]]), "--speed-table", "t.csv", "--exit", "0,0")
    assert_allclose(field(*flags, "--field", "travel-time"), [[0, 0.5]], rtol=1e-6)
