"""`Planner`, and a map's place in the world."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wayout

HALL = "E....\n.###.\n....."


@pytest.mark.parametrize(
    "cells",
    [
        (0, 2),
        [0, 2],
        [(0, 2)],
        np.array([0, 2]),
        np.int16([[0, 2]]),
        [np.array([0, 2])],
        {(0, 2)},
        np.arange(15).reshape(3, 5) == 2,
        np.array([[0, 9], [2, 9]]).T[:1],
    ],
)
def test_the_forms_of_cells(cells):
    planner = wayout.Planner(wayout.parse(HALL))
    assert planner.next_steps(cells).tolist() == [[0, 1]]
    planner.edit(wall=cells)
    assert len(planner.route((0, 3), (0, 1))) == 11
    assert planner.map.walls.sum() == 4


@pytest.mark.parametrize(
    ("cells", "error"),
    [
        ((3, 0), ValueError),
        ((0, -1), ValueError),
        ((2**70, 0), ValueError),
        (np.ones((2, 2), bool), ValueError),
        ((0.5, 1), TypeError),
        (np.array([[0.0, 1]]), TypeError),
        ([(1, 2, 3, 4)], TypeError),
        (7, TypeError),
        ("0,1", TypeError),
    ],
)
def test_bad_cells_change_nothing(cells, error):
    planner = wayout.Planner(wayout.parse(HALL))
    with pytest.raises(error):
        planner.edit(wall=(0, 1), clear=cells)
    assert not planner.map.walls[0, 1]


def test_nobody_and_no_route():
    planner = wayout.Planner(wayout.parse("E.#."))
    assert planner.next_steps([]).shape == planner.route((0, 0), (0, 3)).shape == (0, 2)
    assert planner.next_steps([(0, 0), (0, 2), (0, 3)]).tolist() == [[0, 0], [0, 2], [0, 3]]


def test_it_takes_the_options_of_fire():
    speeds = np.array([[1, 0.1, 1], [1, 1, 1]])
    planner = wayout.Planner(speed=speeds, cell_size=1, moves=4)
    speeds[0, 1] = 1
    assert len(planner.route((0, 0), (0, 2))) == 5
    building = wayout.Planner(wayout.parse("E<"), floor=wayout.parse(".>"))
    assert building.route((1, 0, 0), (0, 0, 0)).tolist() == [
        [1, 0, 0],
        [1, 0, 1],
        [0, 0, 1],
        [0, 0, 0],
    ]
    for name, value in ("flow", 1.3), ("max_doors", 1), ("verify", True):
        with pytest.raises(ValueError, match=name):
            wayout.Planner(wayout.parse(HALL), **{name: value})


def test_a_fire_may_stand_still():
    level = wayout.parse("E.F@.\n#....")
    assert wayout.fire(level).people[0].status == "too_late"
    assert wayout.fire(level, fire_speed=0, verify=True).people[0].time == 5
    assert wayout.Planner(level, fire_speed=0).next_steps((0, 3), time=99).tolist() == [[1, 3]]


def test_threads_take_turns():
    walls = np.random.default_rng(1).random((100, 100)) < 0.2
    planner = wayout.Planner(wayout.Map(walls), moves=8)
    pairs = np.argwhere(~walls)[::20][:300].reshape(-1, 2, 2)
    with ThreadPoolExecutor(4) as pool:
        lengths = list(pool.map(lambda pair: len(planner.route(*pair)), pairs))
    assert lengths == [len(planner.route(*pair)) for pair in pairs]


def test_cells_and_world_coordinates(tmp_path):
    (tmp_path / "m.pgm").write_bytes(b"P5 3 2 255 " + bytes([254] * 6))
    settings = (
        "image: m.pgm\nresolution: 0.5\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.19\n"
    )
    (tmp_path / "m.yaml").write_text(f"{settings}origin: [10, 20, {np.pi / 2}]\n")
    turned = wayout.load(tmp_path / "m.yaml")
    assert (turned.cell_size, turned.origin) == (0.5, pytest.approx((10, 20)))
    assert turned.to_world((1, 2)).tolist() == pytest.approx([9.75, 21.25])
    cells = np.argwhere(~turned.walls)
    assert np.array_equal(turned.to_cell(turned.to_world(cells)), cells)
    assert (wayout.parse(HALL).cell_size, wayout.parse(HALL).origin) == (None, (0, 0))


def test_people_in_the_order_given():
    given = [(2, 4), (0, 1), (2, 0)]
    assert [
        one.start for one in wayout.fire(wayout.parse(HALL), person=given).people_as_given
    ] == given
