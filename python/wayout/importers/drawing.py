"""Draws shapes on a grid, so that the grid has no way that the shapes lack.

A cell is open only if all of it is walkable. That narrows each door by up to two cells, so
`open_doorways` gives them their width back.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage
from shapely.geometry.base import BaseGeometry

from .plan import Cells, Grid, Mask, Refusal

Points = NDArray[np.float64]
SLACK = 1e-4  # metres by which a cell may overlap a wall, so that rounding costs no cell


@dataclass(frozen=True, eq=False)
class Doorway:
    """A rectangle through a wall."""

    centre: Points
    through: Points  # a unit vector
    width: float
    depth: float

    @property
    def along(self) -> Points:
        return np.array([self.through[1], -self.through[0]])

    @property
    def ends(self) -> Points:
        return self.centre + np.outer([-0.5, 0.5], self.along) * self.width

    def is_parallel(self, other: Doorway) -> bool:
        return bool(abs(self.along @ other.along) > 0.9)

    def strip(self, start: float, end: float, wider: float = 0) -> BaseGeometry:
        """The part of the passage from `start` to `end` metres past the centre."""
        ends = self.centre + np.outer([start, end], self.through)
        return shapely.LineString(ends).buffer(self.width / 2 + wider, cap_style="flat")

    def ray(self, start: float, end: float) -> BaseGeometry:
        """The middle line, from `start` to `end` metres past the far face."""
        metres = np.add([start, end], self.depth / 2)
        return shapely.LineString(self.centre + np.outer(metres, self.through))

    def shape(self, deeper: float = 0, wider: float = 0) -> BaseGeometry:
        return self.strip(-self.depth / 2 - deeper, self.depth / 2 + deeper, wider)


def centres(grid: Grid, cells: Cells) -> Points:
    xy: Points = (cells[:, ::-1] + 0.5) * [1, -1] * grid.cell_size + [grid.left, grid.top]
    return xy


def cells_in(grid: Grid, shape: BaseGeometry) -> Cells:
    """The cells whose centres are in the shape."""
    if shape.is_empty:
        return np.empty((0, 2), np.intp)
    left, bottom, right, top = shape.bounds
    first = np.maximum(grid.cell(left, top), 0)
    last = np.minimum(grid.cell(right, bottom), (grid.rows - 1, grid.cols - 1))
    x = grid.left + (np.arange(first[1], last[1] + 1) + 0.5) * grid.cell_size
    y = grid.top - (np.arange(first[0], last[0] + 1) + 0.5) * grid.cell_size
    shapely.prepare(shape)
    found: Cells = np.argwhere(shapely.intersects_xy(shape, x, y[:, None])) + first
    return found


def covered(grid: Grid, shape: BaseGeometry) -> Mask:
    """The cells whose centres are in one of the shape's polygons."""
    mask = np.zeros((grid.rows, grid.cols), bool)
    for polygon in polygons(shape):
        mask[tuple(cells_in(grid, polygon).T)] = True
    return mask


def touched(grid: Grid, shape: BaseGeometry) -> Mask:
    """Each cell that the shape cuts. A line's cells share sides, so no move slips between them."""
    return covered(grid, shape) | _outline(grid, shape)


def draw(grid: Grid, walkable: BaseGeometry) -> Mask:
    """The cells that lie wholly in an area."""
    return covered(grid, walkable) & ~_outline(grid, walkable.buffer(SLACK, join_style="mitre"))


def polygons(shape: BaseGeometry) -> list[shapely.Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def _outline(grid: Grid, shape: BaseGeometry) -> Mask:
    """The cells of each vertex, and those on both sides wherever an edge crosses a grid line."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    lines = [*parts[shapely.get_dimensions(parts) < 2], *shapely.get_rings(parts)]
    xy, line = shapely.get_coordinates(np.array(lines, object), return_index=True)
    points = (xy - [grid.left, grid.top])[:, ::-1] * [-1, 1] / grid.cell_size
    a, b = points[:-1][line[:-1] == line[1:]], points[1:][line[:-1] == line[1:]]
    size = (grid.rows, grid.cols)
    found = [points]
    for axis in (0, 1):
        low, high = np.floor(np.sort([a[:, axis], b[:, axis]], axis=0)).clip(-1, size[axis])
        counts = (high - low).astype(np.intp)
        edge = np.repeat(np.arange(len(a)), counts)
        at = high[edge] - (np.arange(len(edge)) - (counts.cumsum() - counts)[edge])
        step = (b - a)[edge]
        crossing = a[edge] + step * ((at - a[edge, axis]) / step[:, axis])[:, None]
        found += [crossing + np.eye(2)[axis] * side for side in (-0.5, 0.5)]
    cells = np.floor(np.concatenate(found)).astype(np.intp)
    mask = np.zeros(size, bool)
    mask[tuple(cells[((cells >= 0) & (cells < size)).all(axis=1)].T)] = True
    return mask


def open_doorways(grid: Grid, mask: Mask, walkable: BaseGeometry, doors: list[Doorway]) -> None:
    """Opens cells of each door's jambs until it is within a cell of its width, and never wider."""
    size = grid.cell_size
    kept = np.zeros_like(mask)  # around the cells that other doors took
    for door in doors:
        window = door.shape(3 * size, 3 * size)
        parts = polygons(walkable & window)
        middle = shapely.Point(door.centre)
        others = shapely.MultiPolygon([part for part in parts if not part.intersects(middle)])
        if len(others.geoms) == len(parts):
            continue
        reach = size * abs(door.through).sum() / 2 - SLACK
        cells = cells_in(grid, door.shape(reach, 2 * size))
        cells = cells[~mask[tuple(cells.T)]]
        xy = centres(grid, cells)
        offset = ((xy - door.centre) @ door.along).round(4)
        squares = shapely.box(*(xy - size / 2 - 2 * SLACK).T, *(xy + size / 2 + 2 * SLACK).T)
        fixed = shapely.intersects(others, squares) | kept[tuple(cells.T)]
        shut = np.ones(len(cells), bool)
        for nearest in sorted(set(offset[abs(offset) < door.width / 2 + size]), key=abs):
            if _gap(cells, shut, offset) * size > door.width - size + SLACK:
                break
            trial = shut & ((offset != nearest) | fixed)
            if _gap(cells, trial, offset) * size <= door.width + SLACK:
                shut = trial
        for row, col in cells[~shut]:
            mask[row, col] = True
            kept[row - 1 : row + 2, col - 1 : col + 2] = True


def _gap(cells: Cells, shut: Mask, offset: Points) -> float:
    """The clear distance, in cells, between the walls on the two sides of a door."""
    apart = abs(cells[shut & (offset < 0), None] - cells[shut & (offset >= 0)]) - 1
    return float(np.linalg.norm(apart.clip(0), axis=2).min(initial=math.inf))


def overhang(grid: Grid, cells: Cells, door: Doorway) -> Mask:
    """Which of an exit's cells make it wider than its door.

    The engine measures a slanting exit from centre to centre, and adds a cell.
    """
    offset = (centres(grid, cells) - door.centre) @ door.along
    over = np.zeros(len(cells), bool)
    for outermost in np.argsort(-abs(offset), kind="stable")[:-1]:
        if np.ptp(offset[~over]) + grid.cell_size <= door.width + SLACK:
            break
        over[outermost] = True
    return over


def check_joins(grid: Grid, mask: Mask, walkable: BaseGeometry) -> None:
    """Refuses a grid that joins two areas which lie apart."""
    labels, _ = ndimage.label(mask)
    taken = np.zeros(labels.max() + 1, bool)
    for area in polygons(walkable):
        cells = cells_in(grid, area)
        own = labels[tuple(cells.T)]
        if taken[own].any():
            raise Refusal(
                f"cells of {grid.cell_size:g} m would join two rooms through a wall; "
                "give a smaller --cell-size"
            )
        taken[own[own > 0]] = True
