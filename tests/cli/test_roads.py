"""OpenStreetMap's tags, bridges, and where a grid cannot show roads as they are."""

import numpy as np
import pytest
from rasters import box
from reading import refused

WALK = ("--speed", 1, "--roads-only", "--exit", "5,0", "--person", "5,30", "--resolution", 10)
CALM = ("--arrival", "plain.tif", "--arrival-unit", "s")
FLOOD = ("--frames", "d/{t}.tif", "--threshold", 0.5, "--arrival-unit", "s")


@pytest.fixture
def fire(wayout, tiff, shapes):
    def run(middle, *flags, cuts=(10.5, 20.5), more=()):
        stops = [0.5, *cuts, 39.5]
        tags = [{"highway": "residential"}, *[middle] * (len(cuts) - 1), {"highway": "added"}]
        lines = [
            ("LineString", [(stops[i], 5.5), (stops[i + 1], 5.5)], own)
            for i, own in enumerate(tags)
        ]
        return wayout(
            "fire", "--roads", shapes("r.geojson", *lines, *more), *WALK, *flags, "--json"
        )

    return run


def person(result):
    return result.json["people"][0]


@pytest.mark.parametrize(
    ("tags", "status"),
    [
        ({"highway": "footway"}, "escapes"),
        ({"highway": "trunk_link"}, "escapes"),
        ({"highway": ["steps", "path"]}, "escapes"),
        ({"highway": "cycleway", "foot": "designated"}, "escapes"),
        ({"highway": "service", "access": "private", "foot": "yes"}, "escapes"),
        ({"waterway": "river"}, "walled_in"),
        ({"highway": "motorway_link"}, "walled_in"),
        ({"highway": "construction", "foot": "yes"}, "walled_in"),
        ({"highway": "primary", "foot": "no"}, "walled_in"),
        ({"highway": "trunk", "other_tags": '"lanes"=>"4","motorroad"=>"yes"'}, "walled_in"),
    ],
)
def test_only_a_highway_that_people_may_walk(fire, tags, status):
    assert person(fire(tags, *CALM))["status"] == status


def test_other_columns_are_not_openstreetmap_s(wayout, tiff, shapes):
    def run(tags):
        roads = shapes("r.geojson", ("LineString", [(0.5, 5.5), (39.5, 5.5)], tags))
        return wayout("fire", "--roads", roads, *WALK, *CALM, "--json")

    for tags in {"HIGHWAY": "no"}, {"osm_id": 1, "fclass": "track_grade2"}:
        assert person(run(tags))["status"] == "escapes"
    refused(run({"osm_id": 1, "fclass": "river"}), "nothing here is a highway")


def test_a_bridge_passes_over_walls(fire, shapes):
    river = ("--walls", shapes("w.geojson", ("Polygon", [box(14, 0, 16, 40)])), *CALM)
    bridge = fire({"highway": "primary", "bridge": "viaduct"}, *river)
    assert (person(bridge)["time"], "cuts a road" in bridge.err) == (300, False)
    ford = fire({"highway": "primary", "bridge": "no"}, *river)
    assert person(ford)["status"] == "walled_in"
    assert (
        "--walls cuts a road that is not tagged as a bridge, at 5,14 (x 500145, y 4399945)"
        in ford.err
    )


def test_a_bridge_is_lost_with_the_first_of_its_ends(fire, tiff):
    for time, (first, end) in {0: (14, 16), 100: (12, 18), 500: (12, 18), 900: (10, 18)}.items():
        depth = np.zeros((40, 40))
        depth[:, first:end] = 1
        tiff(f"d/{time}.tif", depth)
    tags = {"highway": "primary", "bridge": "yes"}
    for cuts in (10.5, 20.5), (10.5, 15, 20.5):
        assert person(fire(tags, *FLOOD, cuts=cuts))["deadline"] == 500 - 200
    ford = fire({"highway": "primary"}, *FLOOD)
    assert (person(ford)["status"], "at 5,12" in ford.err) == ("too_late", True)

    # What comes later in a raster of arrivals may be fire.
    times = np.full((40, 40), np.nan)
    times[:, 14], times[:, 16] = 0, 400
    burning = fire(tags, "--arrival", tiff("a.tif", times), "--arrival-unit", "s")
    assert person(burning)["deadline"] == 400 - 140


def test_nobody_climbs_onto_a_bridge(wayout, tiff, shapes, tmp_path):
    depth = np.zeros((40, 40))
    for time in 0, 30, 60:
        depth[:, 5:35] = time // 60
        tiff(f"d/{time}.tif", depth)

    def status(cell, *flags, bridge="yes"):
        (tmp_path / "p.csv").write_text(f"row,col\n{cell}\n")
        roads = shapes("r.geojson", ("LineString", [(2.5, 5.5), (37.5, 5.5)], {"bridge": bridge}))
        done = wayout(
            "fire",
            *FLOOD,
            "--speed",
            1,
            "--exit",
            "5,0",
            "--roads",
            roads,
            "--people",
            "p.csv",
            *flags,
            "--json",
        )
        return done.err if done.status else person(done)["status"]

    assert status("5,39") == "escapes"
    for word in "N/A", "Unknown", "low_water_crossing":
        assert status("5,39", bridge=word) == "too_late"
    assert status("7,20") == status("7,20", "--roads-only", "--snap", 200) == "too_late"
    assert "may be on a bridge or in the hazard under it" in status("5,20")
    counts = np.zeros((40, 40))
    counts[5, 20] = 3
    flags = ("--exit", "5,0", "--roads", "r.geojson", "--people", tiff("pop.tif", counts), "--json")
    assert wayout("fire", *FLOOD, "--speed", 1, *flags).json["totals"]["too_late"] == 3


def test_lines_that_cross_at_different_levels_are_named(fire):
    def across(tags):
        return [("LineString", [(15.2, 0.5), (15.2, 9.5)], {"highway": "path", **tags})]

    for tags in {"bridge": "yes"}, {"tunnel": "yes"}, {"layer": "2"}:
        done = fire({"highway": "primary"}, *CALM, more=across(tags))
        assert "roads cross at different levels at 5,15 (x 500155, y 4399945), and" in done.err
    assert "different levels" not in fire({"highway": "primary"}, *CALM, more=across({})).err
    assert "different levels" not in fire({"highway": "primary", "bridge": "yes"}, *CALM).err
