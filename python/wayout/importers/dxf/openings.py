"""Finds the doorways that the symbols on a layer of doors or exits stand for."""

from __future__ import annotations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..drawing import Doorway, Points, polygons

# All in metres.
THICKEST = 0.6  # a thicker shape is an area, and not a doorway
REACH = 0.35  # how deep a line cuts into the wall on each side of it
NEAR = 0.06
CRACK = 0.4  # a narrower space between walls is the inside of one, or a slip of the pen


def tree_of_sides(rings: list[Points]) -> shapely.STRtree:
    pairs = (np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings)
    return shapely.STRtree([side for ends in pairs for side in shapely.linestrings(ends)])


def _swing(shape: BaseGeometry) -> tuple[Points, Points] | None:
    """The hinge and the points of a door's arc, if the shape has one."""
    points = shapely.get_coordinates(shape)
    lengths = np.hypot(*np.diff(points, axis=0).T)
    arc = max(np.split(points, np.flatnonzero(lengths > 0.3) + 1), key=len)
    if len(arc) < 5 or np.hypot(*(arc[0] - arc[-1])) < 0.2:
        return None
    local = arc - arc[0]
    fit = np.linalg.lstsq(np.c_[2 * local, np.ones(len(arc))], (local**2).sum(1), rcond=None)[0]
    radii = np.hypot(*(local - fit[:2]).T)
    round_enough = 0.3 < radii.mean() < 1.8 and np.ptp(radii) < 0.1 * radii.mean()
    return (arc[0] + fit[:2], arc) if round_enough else None


def _closed_leaves(
    swings: list[tuple[Points, Points]], walls: shapely.STRtree
) -> list[BaseGeometry]:
    """A closed leaf ends at a wall or at the other leaf, and has open space along it."""

    def distance(tree: shapely.STRtree, point: Points) -> float:
        return float(
            min(tree.query_nearest(shapely.Point(point), return_distance=True)[1], default=0)
        )

    tips = np.array([arc[[0, -1]] for _, arc in swings]).reshape(-1, 2, 2)
    leaves = []
    for index, (hinge, arc) in enumerate(swings):
        others = np.delete(tips, index, axis=0).reshape(-1, 2)
        ends = [arc[0], arc[-1]]
        if np.hypot(*(arc[0] - arc[-1])) > 1.8 * np.hypot(*(arc[0] - hinge)):  # it swings both ways
            ends.append(arc[len(arc) // 2])
        misfits = [
            np.hypot(*(others - end).T).min(initial=distance(walls, end))
            - distance(walls, (hinge + end) / 2) / 2
            for end in ends
        ]
        leaves.append(shapely.LineString([hinge, ends[np.argmin(misfits)]]))
    return leaves


def openings(shapes: list[BaseGeometry], walls: BaseGeometry) -> list[BaseGeometry]:
    """A line for each door that is drawn as a leaf and a swing, and each other shape, whole."""
    found = [_swing(shape) for shape in shapes]
    swings = [swing for swing in found if swing]
    rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(polygons(walls))]
    leaves = _closed_leaves(swings, tree_of_sides(rings))
    swept = shapely.union_all(
        [shapely.MultiPoint([hinge, *arc]).convex_hull for hinge, arc in swings]
    )
    symbols = swept.buffer(REACH)  # with the leaves, frames and handles
    shapely.prepare(symbols)
    rest = [
        s for s, swing in zip(shapes, found, strict=True) if not swing and not symbols.covers(s)
    ]

    whole = [shape for shape in rest if shape.area or not shape.length]
    lines = np.array([shape for shape in rest if shape.length and not shape.area] + leaves, object)
    tree = shapely.STRtree(lines)
    for cluster in polygons(shapely.union_all(shapely.buffer(lines, NEAR))):
        own = shapely.get_parts(lines[tree.query(cluster, "intersects")])
        joined = shapely.union_all(own)
        inside = shapely.union_all(shapely.polygonize(shapely.get_parts(joined)))
        thin = doorway(joined).depth <= THICKEST
        whole.append(joined.convex_hull if thin else inside or shapely.multilinestrings(own))
    return whole


def doorway(shape: BaseGeometry) -> Doorway:
    """The least rectangle around a shape."""
    corners = shapely.get_coordinates(
        shapely.oriented_envelope(shape.buffer(1e-6, cap_style="square"))
    )
    short, long = sorted(np.diff(corners[:3], axis=0), key=np.linalg.norm)
    width, depth = float(np.linalg.norm(long)), float(np.linalg.norm(short))
    return Doorway(corners[:4].mean(0), np.array([-long[1], long[0]]) / width, width, depth)


def gaps_at(shape: BaseGeometry, walls: BaseGeometry) -> list[Doorway]:
    """The gaps in a wall that a shape spans, or nearly does. A corridor is no gap."""
    around = walls & shape.buffer(4 * REACH, join_style="mitre")
    parts = np.array(polygons(around & shape.buffer(REACH, join_style="mitre")), object)
    gaps, tree = [], shapely.STRtree(parts)
    pairs = tree.query(parts, "dwithin", 6)
    for line in shapely.shortest_line(*parts[pairs[:, pairs[0] < pairs[1]]]):
        if line.length < CRACK:
            continue
        way = doorway(line)
        posts = [Doorway(end, way.through, 2 * NEAR, 4 * REACH).shape() for end in way.ends]
        jambs = shapely.intersection(around, posts)
        depths = ((shapely.get_coordinates(jamb) - way.centre) @ way.through for jamb in jambs)
        jamb = min(depths, key=np.ptp)
        middle = way.centre + way.through * (jamb.min() + jamb.max()) / 2
        gap = Doorway(middle, way.through, line.length, float(np.ptp(jamb)))
        is_clear = not len(tree.query(gap.shape(wider=-NEAR), "intersects"))
        if is_clear and gap.depth <= THICKEST:
            gaps.append(gap)
    return gaps


def frames(shape: BaseGeometry, walls: BaseGeometry) -> list[BaseGeometry]:
    """What a door leaves of its gap on either side. Nobody passes there."""
    door = doorway(shape)
    gaps = gaps_at(shape, walls) if door.depth <= THICKEST else []
    return [
        gap.shape(wider=0.001) - door.shape(2 * REACH)
        for gap in gaps
        if gap.width > door.width + 0.02 and gap.is_parallel(door)
    ]


def cut(door: Doorway, walls: BaseGeometry) -> BaseGeometry | None:
    """The hole that a door needs, if it is drawn over a wall that has no gap for it."""
    if door.width < max(0.65, 1.5 * door.depth) or door.depth > THICKEST:  # such as a tag
        return None
    half = door.through * (door.depth / 4 if door.depth > NEAR / 3 else NEAR / 3)
    spots = (door.centre + door.along * door.width * share for share in (-0.3, 0, 0.3))
    if not all(walls.intersects(shapely.LineString([spot - half, spot + half])) for spot in spots):
        return None
    return door.shape(REACH if door.depth < 0.1 else NEAR / 3, -0.004)
