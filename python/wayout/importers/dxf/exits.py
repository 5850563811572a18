"""Tells the exits on their layer from its tags, arrows and drawn routes."""

from __future__ import annotations

import shapely
from shapely.geometry.base import BaseGeometry

from ..drawing import Doorway
from .openings import NEAR, REACH, THICKEST, doorway, gaps_at


def _spans(way: Doorway, edges: BaseGeometry, within: float) -> bool:
    """Whether it runs along a wall, or from wall to wall. It may overshoot."""
    tips = shapely.linestrings([[end, (3 * end + way.centre) / 4] for end in way.ends])
    return way.width >= 0.5 and bool(edges.dwithin(tips, within).all())


def _is_zone(shape: BaseGeometry, way: Doorway, edges: BaseGeometry) -> bool:
    """A large area or a rectangle. A long one in the open is a route, drawn with a wide pen."""
    is_area = way.depth >= 0.15 and shape.area > min(1, 0.95 * way.width * way.depth)
    return is_area and (way.width <= 4 * way.depth or way.depth >= 0.5 or _spans(way, edges, REACH))


def ways_out_of(
    shape: BaseGeometry, walls: BaseGeometry, edges: BaseGeometry
) -> list[BaseGeometry]:
    """The shape if it is an exit, or the gaps that it spans if they are narrower."""
    if isinstance(shape, shapely.MultiLineString):  # perhaps an exit, and routes that end at it
        lines = [line for line in shape.geoms if gaps_at(line, walls)]
        return [part for line in lines for part in ways_out_of(line, walls, shapely.Polygon())]
    way = doorway(shape)
    is_zone = _is_zone(shape, way, edges)
    if not is_zone and way.depth > THICKEST:
        return []
    is_in_place = is_zone or _spans(way, edges, NEAR)
    gaps = [
        gap
        for gap in gaps_at(shape, walls)
        if shape.dwithin(shapely.points(gap.ends), REACH + gap.depth / 2).all()
        and (is_zone or gap.is_parallel(way))
        and (is_in_place or way.width <= gap.width + 1.5)
    ]
    widest = way.width + (0.01 if is_zone else -0.01)
    if narrower := [gap for gap in gaps if gap.width < widest or not is_in_place]:
        shrunk = [way.ends if way.width < gap.width - 0.01 else gap.ends for gap in narrower]
        return list(shapely.linestrings(shrunk))
    if is_zone or gaps:
        return [shape]
    # In a wider gap, it shares that with a window. Beside one, it is a sliding leaf that is open.
    near = [gap.shape(NEAR, NEAR) for gap in gaps_at(way.shape(wider=3), walls)]
    if way.width >= 0.5 and shapely.covers(near, shape).any():
        return [shape]
    return [shape] if is_in_place and not shapely.dwithin(shape, near, NEAR).any() else []
