"""GIS objects as inputs, and ensembles whose runs lie on different grids."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import wayout

DATA = Path(__file__).resolve().parents[2] / "tests" / "data" / "gis"
WALK = {"arrival_unit": "min", "speed": 1}


def test_an_ensemble_equals_margin_across_units_and_grids():
    units, grids = DATA / "ensemble_units", DATA / "finer_arrival"
    for runs, more in [
        ([units / "a.tif", units / "b.asc"], {"exit": (0, 3)}),
        ([units / "b.asc", units / "a.tif"], {"exit": (0, 3)}),
        ([grids / "a.tif", grids / "b.tif"], {"exit": (0, 0), "arrival_nodata": -1}),
        ([grids / "b.tif", grids / "a.tif"], {"exit": (0, 0), "resolution": 20}),
    ]:
        whole = wayout.margin(arrival=runs, **WALK, **more)
        with ThreadPoolExecutor(1) as pool:
            merged = wayout.ensemble(arrival=runs, executor=pool, **WALK, **more)
        assert_array_equal(merged.values, whole.values)
        assert merged.to_json() == whole.to_json()


def test_rasterio_datasets():
    rasterio = pytest.importorskip("rasterio")
    for name in ("sidecar_scale/fire.asc", "alpha_band/fire.tif", "ensemble_units/a.tif"):
        options = {"exit": (0, 2), "resolution": 15, **WALK}
        wanted = wayout.margin(arrival=DATA / name, **options).values
        with rasterio.open(DATA / name) as dataset, ThreadPoolExecutor(1) as pool:
            assert_array_equal(wayout.margin(arrival=dataset, **options).values, wanted)
            runs = [dataset, rasterio.band(dataset, 1)]
            merged = wayout.ensemble(arrival=runs, executor=pool, **options)
            assert_array_equal(merged.values, wanted)


def test_objects_with_a_geo_interface():
    home = {"type": "Point", "coordinates": np.array([-104.998774, 39.748961])}
    feature = {"type": "Feature", "geometry": home, "properties": {"name": "A", "area": np.nan}}
    people = SimpleNamespace(__geo_interface__={"features": [feature]}, crs="EPSG:4326")
    line = {"type": "LineString", "coordinates": [(500_015, 4_399_999), (500_015, 4_399_701)]}
    exits = [SimpleNamespace(__geo_interface__=line)]
    plan = wayout.fire(
        arrival=DATA / "points_in_degrees/fire.tif", people=people, exits=exits, **WALK
    )
    (person,) = pickle.loads(pickle.dumps(plan)).people
    assert (person.name, person.start, person.time) == ("A", (3, 3), 90)


def test_a_named_encoding(tmp_path):
    content = "벽벽\n..\n".encode("cp949")
    (tmp_path / "plan.txt").write_bytes(content)
    options = {"encoding": "CP949", "legend": {"wall": "벽"}}
    for read in (wayout.parse(content, **options), wayout.load(tmp_path / "plan.txt", **options)):
        assert read.walls.tolist() == [[True, True], [False, False]]


def test_several_files_and_an_array_of_people(tmp_path):
    (tmp_path / "p.csv").write_text("row,col,heads\n0,1,3\n")
    people = [tmp_path / "p.csv", np.array([[0, 0, 1.5, 0.5]])]
    plan = wayout.fire(wayout.parse("E..."), people=people, count_column="heads")
    assert [(one.start, one.count, one.index) for one in plan.people] == [
        ((0, 1), 3, 0),
        ((0, 2), 2, 3),
    ]
    walls = [np.array([[0, 1, 0, 0, 0]]), np.array([[0, 0, 0, 1, 0]])]
    assert wayout.fire(wayout.parse("E.@.E"), walls=walls).people[0].status == "walled_in"


def test_a_dataset_keeps_its_unit(tmp_path):
    rasterio = pytest.importorskip("rasterio")
    profile = {"driver": "GTiff", "width": 2, "height": 1, "count": 1, "dtype": "float32"}
    with rasterio.open(
        tmp_path / "s.tif", "w", transform=rasterio.Affine(10, 0, 0, 0, -10, 50), **profile
    ) as file:
        file.write(np.full((1, 1, 2), 6, "float32"))
        file.units = ["m/min"]
    with rasterio.open(tmp_path / "s.tif") as speed:
        plan = wayout.fire(speed=speed, person=(0, 1), exit=(0, 0))
    assert (plan.people[0].time, plan.people_off_grid) == (pytest.approx(100), None)
