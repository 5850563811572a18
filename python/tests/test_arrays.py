"""Any dtype and layout means the same."""

import re
import tracemalloc

import numpy as np
import pytest

import wayout

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

DTYPES = ["u1", "i1", "i2", "u4", "i8", "f2", "f4", "f8", "longdouble", ">i4", ">f8"]


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "c": np.ascontiguousarray,
    "fortran": np.asfortranarray,
    "strided": lambda a: a.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "window": lambda a: np.pad(a, 3, constant_values=1)[3:-3, 3:-3],
    "upside_down": lambda a: a[::-1].copy()[::-1],
    "mirrored": lambda a: a[:, ::-1].copy()[:, ::-1],
    "read_only": read_only,
    "unaligned": unaligned,
    "masked": np.ma.masked_array,
    "band": lambda a: np.ma.masked_array(a[None], mask=False),
    "lists": np.ndarray.tolist,
}


def variants(array, dtypes):
    return [layout(array.astype(dtype)) for dtype in dtypes for layout in LAYOUTS.values()]


@pytest.mark.parametrize("shape", [(1, 1), (9, 1), (1, 7), (8, 8), (3, 9), (17, 63), (32, 65)])
def test_masks(shape):
    rng = np.random.default_rng(1)
    kind = rng.integers(0, 5, shape)
    strength = rng.choice([1, 2, 64, 127], shape)
    names = ["walls", "doors", "exits", "fires"]
    masks = [variants((kind == i) * strength, ["?", *DTYPES]) for i in range(4)]
    for arrays in zip(*masks, strict=True):
        grid = wayout.Map(**dict(zip(names, arrays, strict=True)))
        for i, name in enumerate(names):
            assert np.array_equal(getattr(grid, name), kind == i)


def test_every_byte_but_zero_marks():
    values = np.arange(256, dtype="u1").reshape(16, 16)
    assert np.array_equal(wayout.Map(values).walls, values != 0)
    assert wayout.Map(np.broadcast_to(values[0], (3, 16))).walls.sum() == 45


@pytest.mark.parametrize("dtype", ["u2", "u4", "u8"])
def test_every_bit_marks(dtype):
    bits = np.ones(1, dtype) << np.arange(8 * np.dtype(dtype).itemsize, dtype=dtype)
    assert wayout.Map(np.diag(bits)).walls.tolist() == np.eye(len(bits)).tolist()


def test_rasters():
    rng = np.random.default_rng(2)
    arrival, speed = rng.integers(0, 100, (11, 13)), rng.integers(0, 4, (11, 13))
    results = [
        wayout.margin(arrival=a, speed=s, arrival_unit="s", cell_size=2, border=True).values
        for a, s in zip(variants(arrival, DTYPES), variants(speed, DTYPES), strict=True)
    ]
    assert np.isfinite(results[0]).sum() > 50
    for result in results:
        np.testing.assert_array_equal(result, results[0])


def test_arrays_make_the_map_that_text_does():
    office = wayout.load("examples/office.txt")
    people = np.zeros((office.rows, office.cols), bool)
    people[tuple(np.transpose(office.people))] = True
    masks = {"doors": office.doors, "exits": office.exits, "fires": office.fires, "people": people}
    pairs = {name: np.argwhere(mask)[::-1] for name, mask in masks.items()}
    tuples = {name: set(map(tuple, cells.tolist())) for name, cells in pairs.items()}
    for marks in (masks, pairs, tuples):
        for solve in (wayout.fire, wayout.doors):
            # Each person's index follows the order in which they were given.
            plans = (solve(wayout.Map(office.walls, **marks)), solve(office))
            assert len({re.sub(r'"index":\d+,', "", plan.to_json()) for plan in plans}) == 1


def test_masked_cells_and_nan_are_nodata():
    for nodata in (np.array([[0, np.nan, 0]]), np.ma.masked_equal([[0, -9999, 0]], -9999)):
        grid = wayout.Map(nodata, doors=nodata, fires=nodata)
        assert grid.walls.tolist() == [[False, True, False]]
        assert not grid.doors.any()
    arrival = np.ma.masked_equal(np.array([[5, -9999, 7]], "i2"), -9999)
    speed = np.ma.masked_equal(np.array([[1, 1, 9]], "f4"), 9)
    result = wayout.margin(arrival=arrival, arrival_unit="s", speed=speed, cell_size=1, border=True)
    np.testing.assert_array_equal(result.values, [[5, np.inf, np.nan]])
    assert speed.data[0, 2] == 9


def test_marks_that_overlap():
    grid = wayout.Map([[1, 1, 1, 0]], doors=[(0, 0), (0, 1)], exits=(0, 1), fires=[[0, 0, 1, 1]])
    assert grid.walls.tolist() == [[0, 0, 1, 0]]
    assert grid.doors.tolist() == [[1, 0, 0, 0]]
    assert grid.fires.tolist() == [[0, 0, 0, 1]]


def test_two_columns_are_a_mask_or_pairs():
    walls = np.zeros((2, 2))
    assert wayout.Map(walls, people=[(0, 1), (0, 0)]).people == [(0, 0), (0, 1)]
    assert wayout.Map(walls, people=np.array([[0, 1], [0, 0]])).people == [(0, 1)]
    assert wayout.Map(walls, people=[[False, True], [False, False]]).people == [(0, 1)]


def test_names_costs_and_tables():
    grid = wayout.Map(np.zeros((1, 3)), people={"Bo": (0, 2), "Åsa": (0, 0)})
    assert [person.name for person in wayout.fire(grid).people] == ["Åsa", "Bo"]
    costs = np.array([[0, 7, 0], [0, 0, 0], [0, 3, 0]])
    np.save("costs.npy", costs)
    for given in (costs, "costs.npy"):
        assert wayout.doors(wayout.parse("#+#\n#@#\n#+#\n"), door_costs=given).cost == 3
    options = {"speed": [[1, 1, 2]], "speed_table": {1: 0.5, 2: 1}, "exits": [[0, 0, 1]]}
    assert wayout.fire(person=(0, 0), cell_size=1, **options).people[0].time == pytest.approx(3.5)


def test_a_transform_places_the_files():
    grid = wayout.Map(np.zeros((2, 3)), transform=(30, 0, 5e5, 0, -30, 4e6, 0, 0, 1), crs=32613)
    result = wayout.margin(grid, arrival=np.full((2, 3), 90), arrival_unit="s", speed=1)
    result.save("margin.asc")
    with open("margin.asc") as asc, open("margin.prj") as prj:
        header = {key.lower(): float(value) for key, value in (next(asc).split() for _ in range(5))}
        assert "13N" in prj.read()
    assert (header["xllcorner"], header["yllcorner"], header["cellsize"]) == (5e5, 4e6 - 60, 30)


def test_arrays_that_fit_are_not_copied():
    walls = read_only(np.zeros((600, 700), bool))[:, :600]
    arrival = read_only(np.full((600, 600), 5, "f4"))

    def peak(walls, arrival):
        tracemalloc.start()
        wayout.margin(wayout.Map(walls), arrival=arrival, arrival_unit="tick")
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(walls, arrival) < walls.size / 2
    assert peak(np.zeros(walls.shape, int).T[::-1], arrival) < walls.size / 2
    assert peak(walls, arrival.T) >= arrival.nbytes
