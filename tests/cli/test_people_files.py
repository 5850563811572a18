"""People as their owners keep them, and results that join back."""

import csv
import json
import random
import zipfile

import numpy as np
import pytest
import rasters as r
from rasters import box
from reading import refused

PLAIN = ("--arrival", "plain.tif", "--arrival-unit", "s", "--speed", "1", "--exit", "0,0")


@pytest.fixture
def fire(wayout, tiff):
    return lambda *flags: wayout("fire", *PLAIN, "--json", *flags)


@pytest.fixture
def table(tmp_path):
    def write(*lines, name="p.csv"):
        (tmp_path / name).write_text("\n".join(lines) + "\n")
        return ["--people", name]

    return write


def counted(result):
    return result.json["totals"]["people"], result.json.get("people_off_grid", 0)


@pytest.mark.parametrize("heading", ["pop", "POP20", "Residents", "occupants", "Total population"])
def test_usual_names_of_a_count(fire, table, shapes, heading):
    area = shapes("a.geojson", ("Polygon", [box(2, 2, 9, 9)], {heading: 12, "HOUSING20": 5}))
    for people in table(f"row,col,{heading}", "1,1,12"), ["--people", area]:
        plan = fire(*people).json
        assert plan["totals"]["people"] == 12
        assert any(f"The column '{heading}'" in sentence for sentence in plan["assumptions"])


def test_a_count_in_doubt_is_refused(fire, table, shapes):
    two = table("row,col,POP10,POP20,town", "1,1,3,4,Elm")
    refused(fire(*two), "both 'POP10' and 'POP20'", "columns: 'POP10', 'POP20'\n")
    assert counted(fire(*two, "--count-column", "pop20")) == (4, 0)
    refused(fire(*two, "--count-column", "인구"), "has the column '인구'")
    area = ["--people", shapes("a.geojson", ("Polygon", [box(2, 2, 9, 9)], {"B01003": 7}))]
    refused(fire(*area), "--count-column NAME", "'B01003'")
    assert counted(fire(*area, "--count-column", "B01003")) == (7, 0)
    for count in "abc", "-1":
        refused(
            fire(*table("row,col,pop", "1,1,2", f"1,2,{count}")),
            f"p.csv:3: this point has '{count}'",
        )
    refused(fire(*table("row,col,Population (thousands)", "1,1,2")), "is not in people")
    assert "one of the numeric columns: 'TOT_P'." in str(
        fire(*table("row,col,TOT_P", "1,1,5")).json
    )
    flags = ["--count-column", "TOT_P", "--count-column", "B01003"]
    assert counted(fire(*table("row,col,TOT_P", "1,1,5"), *area, *flags)) == (12, 0)
    names = fire(*table("row,col,people", "1,1,Ada and Bo")).json
    assert "Each row of p.csv is one person." in names["assumptions"]


def test_fractions_are_rounded_up_once(fire, table):
    tenths = [f"1,{col},0.1" for col in range(25)]
    both = [*table("row,col,pop", *tenths), *table("row,col,pop", *tenths, name="q.csv")]
    assert [counted(fire(*people)) for people in (both[:2], both)] == [(3, 0), (5, 0)]


def test_fractions_stay_in_their_neighbourhood(fire, table, tiff, shapes):
    def in_the_east(*people):
        plan = fire(*people).json["people"]
        return sum(one.get("count", 1) for one in plan if one["start"][1] >= 20)

    assert in_the_east(*table("row,col,pop", *["1,1,0.5", "1,39,0.5"] * 20)) == 10
    assert in_the_east(*table("row,col,pop", "1,1,0.1", "1,39,0.9")) == 1
    assert in_the_east("--people", tiff("pop.tif", np.full((40, 40), 0.025))) == pytest.approx(
        20, abs=1
    )
    strips = [("Polygon", [box(0, row, 25, row + 1)], {"pop": 1}) for row in range(40)]
    assert in_the_east("--people", shapes("a.geojson", *strips)) == pytest.approx(8, abs=1)


def test_a_shape_brings_only_its_share_onto_the_grid(fire, shapes):
    def run(kind, at):
        return counted(fire("--people", shapes("a.geojson", (kind, at, {"count": 1000}))))

    assert run("Polygon", [box(38, 0, 58, 10)]) == (100, 900)
    assert run("Polygon", [box(30, 0, 50, 10), box(40, 0, 45, 10)]) == (667, 333)
    assert run("Polygon", [[(40, 20), (30, 10), (40, 0), (70, 10), (40, 20)]]) == (250, 750)
    assert run("Polygon", [box(-20, -20, 60, 60)]) == (250, 750)
    assert run("MultiPolygon", [[box(0, 0, 3, 3)], [box(50, 0, 51, 1)]]) == (900, 100)
    assert run("LineString", [(35, 1.5), (55, 1.5)]) == (250, 750)


@pytest.mark.parametrize("cell", [3, 10, 70])
def test_a_raster_of_people_keeps_its_sum(fire, tiff, cell):
    side = 560 // cell
    counts = np.random.default_rng(cell).uniform(0, 2000 / side**2, (side, side)).astype("f4")
    on_grid = np.clip(400 / cell - np.arange(side), 0, 1)
    people, off = counted(fire("--people", tiff("pop.tif", counts, r.geo_tags(cell=(cell, cell)))))
    assert people + off == np.ceil(counts.sum(dtype="f8"))
    assert people == pytest.approx(on_grid @ counts @ on_grid, abs=1 if cell > 3 else 10)


def test_a_raster_of_people_in_another_system_or_in_none(fire, tiff, gdal, tmp_path):
    tiff("pop.tif", np.full((4, 4), 2.5))
    gdal(
        "gdal_translate -q -a_srs EPSG:4326 -a_ullr -104.999 39.749 -104.997 39.747 pop.tif ll.tif"
    )
    assert counted(fire("--people", "ll.tif")) == (40, 0)
    np.save(tmp_path / "pop.npy", np.eye(40) * 2)
    assert counted(fire("--people", "pop.npy")) == (80, 0)
    refused(fire("--people", tiff("bad.tif", [[1, -99]])), "its cell 0,1 holds -99 people")


def test_workbooks_archives_and_layers(fire, table, shapes, gdal, tmp_path):
    table("Homes,,,", "name,x,y,residents", "김,500015,4399985,4", "Bo,500025,4399985,6")
    (tmp_path / "notes.csv").write_text("what,when\nsurvey,May\n")
    for book in "b.xlsx", "b.ods":
        gdal(f"ogr2ogr {book} notes.csv")
        gdal(f"ogr2ogr -update {book} p.csv -oo HEADERS=NO")
        people = fire("--people", book).json["people"]
        assert [(one["name"], one["count"]) for one in people] == [("김", 4), ("Bo", 6)]

    for name, count in ("east", 3), ("west", 5):
        shapes(f"{name}.json", ("Point", (count, 1.5), {"pop": count}))
        gdal(f"ogr2ogr {name}.shp {name}.json")
        gdal(f"ogr2ogr -append town.gpkg {name}.json")
    for archive, pattern in ("one.zip", "east.[sdp]*"), ("two.zip", "??st.[sdp]*"):
        with zipfile.ZipFile(tmp_path / archive, "w") as zipped:
            for path in tmp_path.glob(pattern):
                zipped.write(path, f"data/homes/{path.name}")
                zipped.writestr(f"__MACOSX/data/homes/._{path.name}", "\0")
    assert counted(fire("--people", "one.zip")) == (3, 0)
    for archive, mode in ("one.zip", "a"), ("table.zip", "w"):
        with zipfile.ZipFile(tmp_path / archive, mode) as zipped:
            zipped.writestr("more.csv", "row,col,count\n1,1,7\n")
    assert [counted(fire("--people", name))[0] for name in ("one.zip#*", "table.zip")] == [10, 7]
    refused(fire("--people", "two.zip"), "2 layers")
    for name in "two.zip#*", "town.gpkg#*":
        assert counted(fire("--people", name)) == (8, 0)
    assert counted(fire("--people", "two.zip#west", "--people", "east.shp")) == (8, 0)


def test_results_join_back(fire, table, tmp_path):
    chance = random.Random(1)
    places = [f"{500_005 + 10 * chance.randrange(60)},4399905" for _ in range(30)]
    places[3:5] = ",", "n/a,n/a"
    counts = [chance.randrange(1, 9) for _ in places]
    rows = [
        f"{i % 2},{place},{count}"
        for i, (place, count) in enumerate(zip(places, counts, strict=True))
    ]
    done = fire(*table("id,x,y,count", *rows), "--person", "5,5", "-o", "o.csv", "-o", "o.geojson")
    assert f"{counts[3] + counts[4]} people with no place" in done.err
    assert sum(counted(done)) == sum(counts) + 1
    written = list(csv.DictReader((tmp_path / "o.csv").read_text().splitlines()))
    features = json.loads((tmp_path / "o.geojson").read_text())["features"]
    assert sum(int(row["count"]) for row in written) == counted(done)[0]
    for row, feature in zip(written, features, strict=True):
        index = int(row["index"])
        assert (feature["properties"]["index"], row["name"], row["moved"]) == (index, "", "0")
        if index > 0:
            assert f"{row['x']},{row['y']},{row['count']}" == rows[index - 1][2:]


@pytest.mark.parametrize(
    ("heading", "value", "time"),
    [
        ("delay (min)", 2, 130),
        ("delay_s", 5, 15),
        ("Delay in minutes", 1, 70),
        ("walking speed (km/h)", 1.8, 20),
        ("Speed [km/h]", 7.2, 5),
        ("speed_limit", 50, 10),
    ],
)
def test_a_column_may_state_its_unit(fire, table, shapes, heading, value, time):
    point = shapes("a.geojson", ("Point", (1.5, 0.5), {heading: value}))
    for people in table(f"row,col,{heading}", f"0,1,{value}"), ["--people", point]:
        assert fire(*people).json["people"][0]["time"] == pytest.approx(time)


def test_a_speed_or_a_unit_in_doubt_is_refused(fire, table):
    refused(fire(*table("row,col,speed", "0,1,72")), "p.csv:2", "speed (km/h)")
    refused(fire(*table("row,col,delay (moons)", "0,1,1")), "'delay (moons)' is not known")
    assert fire(*table("row,col,speed (m/s)", "0,1,20")).json["people"][0]["time"] == 0.5


def test_text_has_one_encoding(fire, tmp_path, shapes, gdal):
    (tmp_path / "p.csv").write_bytes("name,row,col\nBo,1,1\n".encode("utf-16-le"))
    refused(fire("--people", "p.csv"), "p.csv:1", "--encoding utf-16le")
    assert fire("--people", "p.csv", "--encoding", "utf-16le").json["people"][0]["name"] == "Bo"
    gdal(f"ogr2ogr -lco ENCODING=CP949 k.shp {shapes('k.json', ('Point', (1, 1), {'name': '김'}))}")
    (tmp_path / "k.cpg").unlink()
    refused(fire("--people", "k.shp"), "--encoding cp949")
    both = fire("--people", "k.shp", "--people", "k.json", "--encoding", "cp949").json["people"]
    assert [person["name"] for person in both] == ["김", "김"]
