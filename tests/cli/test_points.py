"""People, exits and speed tables in; tables and routes out."""

import csv
import json

import numpy as np
import pytest
import rasters as r

GRID = ("--arrival", "fire.tif", "--arrival-unit", "s")
PEOPLE = [("Zoë", [0, 1]), ("Bo, Jr.", [2, 3])]
TABLE = 'name,x,y\nZoë,500015.5,4399995\n"Bo, Jr.",500035,4399975\n'
SEMICOLONS = "Name;X;Y\r\nZoë;500015,5;4399995\r\nBo, Jr.;500.035,0;4 399 975\r\n"


def collection(*points, crs=None, kind="Point"):
    features = [
        {"type": "Feature", "properties": {"NAME": n}, "geometry": {"type": kind, "coordinates": c}}
        for n, c in points
    ]
    named = {"crs": {"type": "name", "properties": {"name": crs}}} if crs else {}
    return json.dumps({"type": "FeatureCollection", **named, "features": features})


@pytest.fixture
def run(wayout, tmp_path):
    arrival = np.full((5, 5), 1000, "f4")
    arrival[4, 4] = 0
    (tmp_path / "fire.tif").write_bytes(r.tiff_bytes(arrival))

    def run(content, *args, flag="--people", command="margin", speed="1"):
        (tmp_path / "in").write_bytes(content.encode() if isinstance(content, str) else content)
        return wayout(command, *GRID, "--speed", speed, flag, "in", "--json", *args)

    return run


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        TABLE.encode("utf-8-sig"),
        TABLE.replace("\n", "\r"),
        SEMICOLONS,
        "sep=;\r\n" + SEMICOLONS,
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        "Homes,,\n\n" + TABLE.replace("\n", ",,\n,,\n") + "# the end\n",
        'Northing (m),id, Easting (m) ,NAME\n4399975,1,"500,035.0","Bo, Jr."\n4399995,2,500015,Zoë',
        'name,row,col\nZoë,0,1\n"Bo, Jr.",2.0,3\n',
        collection(("Zoë", [500015, 4399995, 7]), ("Bo, Jr.", [500035, 4399975])),
        collection(("Zoë", [500015, 4399995]), ("Bo, Jr.", [500035, 4399975]), crs="EPSG:32613"),
    ],
    ids=range(11),
)
def test_people_as_they_are_really_saved(run, content):
    assert [(p["name"], p["start"]) for p in run(content).json["people"]] == PEOPLE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("A,1,2\n", "in:1: this is neither GeoJSON nor a CSV with a header"),
        ("name,x,y\n", "has no points"),
        ("name,x,x,y\nA,1,2,3\n", "two columns are named 'x'"),
        ("name,x,y\nA,500015\n", "in:2: this point has no place"),
        ("name,x,y\nA,500015,5,4399995\n", "in:2: this row has 4 cells"),
        ('name,x,y\nA,"500,015",4399995\n', "may be a decimal one or group thousands"),
        ('name,x,y\n"A,500015,4399995\n', "in:2: a quote opens here"),
        ("name,x,y\nA,4399995,500015\n", "swap x and y"),
        ("name,row,col\n\nA,5,0\n", "in:3: this point at 5,0 is off the map"),
        ("name,row,col\nA,0.5,0\n", "give a whole number"),
        ("row,col,x,y\n1,1,500015,4399995\n", "is at 0,1 by its x and y, but at 1,1"),
        ("name,lat,lon\nA,39,-105\n", "in:2: this point at x 500000, y 4316776.583 is off the map"),
        ("name,lon,lat\nA,39.7498,-104.9998\n", "has its latitude where its longitude belongs"),
        (collection(("A", []), kind="Circle"), "feature 1 is a 'Circle'; use points"),
        (collection(("A", ["1", 2])), "feature 1 lacks its coordinates"),
        ('{\n "features": [,]}', "in:2:15: this is not valid JSON"),
        (TABLE.encode("cp1252"), "as in --encoding cp1252 or --encoding cp949"),
    ],
    ids=range(17),
)
def test_bad_points_are_named_with_their_mend(run, content, message):
    result = run(content)
    assert result.status == 2
    assert message in result.err


def test_a_name_cannot_steer_the_terminal(wayout, tmp_path):
    (tmp_path / "edge.asc").write_text(r.asc_text([[5, -9999]]))
    args = ("--arrival", "edge.asc", "--arrival-unit", "tick", "--people", "-")
    result = wayout("margin", *args, stdin="name,row,col\nA\x1b[2J,0,1\n")
    assert "A?[2J at 0,1" in result.out
    assert "A?[2J at 0,1 borders the hazard" in result.err


def test_a_person_on_a_wall_is_refused_by_line(run):
    assert "in:2: this point is on the wall at 0,1" in run(TABLE, "--wall", "0,1").err


@pytest.mark.parametrize(
    "content",
    [
        "x,y\n500025,4399985\n",
        collection(("A", [[500025, 4399985]]), kind="MultiPoint"),
        r.asc_text([[0] * 5, [0, -9999, 3, 0, 0], *[[0] * 5] * 3]),
    ],
    ids=["csv", "geojson", "mask"],
)
def test_exits_replace_the_border(run, content):
    result = run(content, "--person", "1,0", flag="--exits", command="fire")
    assert result.json["people"][0]["route"] == [[1, 0], [1, 1], [1, 2]]


def test_a_mask_without_exits_is_refused(run):
    assert "holds no exit" in run(r.asc_text([[0] * 5] * 5), flag="--exits").err


@pytest.fixture
def with_table(run, tmp_path):
    cover = [[7] * 5, [11, 11, 11, -9999, 9], *[[7] * 5] * 3]
    (tmp_path / "cover.asc").write_text(r.asc_text(cover))
    args = ("--person", "1,2", "--person", "1,3", "--field", "travel-time", "--border")
    return lambda table: run(table, *args, flag="--speed-table", speed="cover.asc")


@pytest.mark.parametrize(
    "table",
    [
        "class,speed\n7,0\n9,1\n11,0.5\n",
        "7,0\n9,1\n11,0.5\n",
        "Walking\nName;Speed (m/s);Value\nlake;0;7\nroad;1;9\nwood;0,5;11\nwood;0,5;11\n",
    ],
)
def test_land_cover_takes_its_speeds_from_a_table(with_table, table):
    result = with_table(table).json
    assert result["walls"] == 21
    assert [person["travel_time"] for person in result["people"]] == [60, None]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("class,speed\n9,1\n", "cover.asc has classes 7, 11 with no speed here"),
        ("class,speed\n9,1\n9,2\n", "in:3: class 9 has the speed 1 already"),
        ("class,speed\n9,-1\n", "in:2: the speed -1 is negative"),
        ("class,speed (leagues)\n9,1\n", "is not known"),
        ("class,speed\n9,60\n", "in:2: nobody walks at 60 m/s, so these speeds may be in km/h"),
        ("pace,kind\n1,9\n", "no row names the columns class and speed"),
    ],
)
def test_a_bad_speed_table(with_table, table, message):
    assert message in with_table(table).err


def test_the_table_and_the_routes_of_a_fire_plan(run, tmp_path):
    result = run(
        "name,row,col\nAda,1,2\nBo,4,4\n",
        "-o",
        "p.csv",
        "-o",
        "p.geojson",
        "--border",
        command="fire",
    )
    assert result.status == 0
    assert (tmp_path / "p.csv").read_text().splitlines() == [
        "name,row,col,x,y,status,time,deadline,time_unit,deadline_row,deadline_col,end_row,end_col,"
        "count,index,moved",
        "Ada,1,2,500025,4399985,escapes,20,990,s,0,2,0,2,1,0,0",
        "Bo,4,4,500045,4399955,too_late,,0,s,4,4,,,1,1,0",
    ]
    ada, bo = json.loads((tmp_path / "p.geojson").read_text())["features"]
    line = [[-104.99970818, 39.74977237], [-104.99970818, 39.74986247]]
    assert ada["geometry"] == {"type": "LineString", "coordinates": line}
    assert (ada["properties"]["name"], ada["properties"]["deadline"]) == ("Ada", 990)
    assert (bo["geometry"]["type"], bo["properties"]["time"]) == ("Point", None)


def test_names_stay_text_in_a_spreadsheet_and_read_back(run, tmp_path):
    guarded = ["=1+1", "+A1", "-2", "@SUM(A1)", "007", "1-2", "3e4", '=HYPERLINK("x","y")']
    plain = ["12", "12 Elm St", 'Al "Ace", Sr.', "two\nlines", "김민수"]
    points = collection(*((name, [500015, 4399995]) for name in guarded + plain))
    assert run(points, "-o", "p.csv").status == 0
    table = (tmp_path / "p.csv").read_bytes()
    assert table.startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(table.decode("utf-8-sig").splitlines(keepends=True))
    assert [row["name"] for row in rows] == ["'" + name for name in guarded] + plain
    assert [person["name"] for person in run(table).json["people"]] == guarded + plain


def test_a_huge_name_or_number_is_refused(run):
    assert "feature 1 has a name of over 4096 bytes" in run(collection(("a" * 5000, [0, 0]))).err
    assert "give a number" in run("row,col\n1," + "0" * 600 + "\n").err
