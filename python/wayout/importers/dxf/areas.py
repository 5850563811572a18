"""Makes areas of a drawing's lines, and finds what is indoors though the outer wall has gaps."""

from __future__ import annotations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient

from ..drawing import Points, polygons
from .openings import CRACK, THICKEST, tree_of_sides

# All in metres.
WINDOW = 3  # the widest gap that is closed whatever its sides are
WIDEST_GAP = 15  # between two ends of wall that face each other


def closed(shape: BaseGeometry, gap: float) -> BaseGeometry:
    """With every space narrower than `gap` filled."""
    grown = shapely.union_all(shapely.buffer(polygons(shape), gap / 2, join_style="mitre"))
    return shape | grown.buffer(-gap / 2 - 1e-5, join_style="mitre")


def solid(shapes: list[BaseGeometry]) -> BaseGeometry:
    """One area, in which each line is 2 mm wide."""
    parts = shapely.get_parts(shapely.get_parts(np.array(shapes, object)))
    # Unjoined, two lines leave a notch at their corner, which a wide buffer turns into a bevel.
    joined = shapely.line_merge(shapely.multilinestrings(parts[shapely.get_dimensions(parts) == 1]))
    lines = shapely.buffer(shapely.get_parts(joined), 0.001, cap_style="flat", join_style="mitre")
    return shapely.union_all([*parts[shapely.get_dimensions(parts) == 2], *lines])


def filled(shape: BaseGeometry) -> BaseGeometry:
    return shapely.union_all([shapely.Polygon(part.exterior) for part in polygons(shape)])


def enclosed(shapes: list[BaseGeometry]) -> list[BaseGeometry]:
    """The closed shapes, and what the lines close between them."""
    lines = closed(solid([shape for shape in shapes if not shape.area]), 0.02)
    loops = polygons(
        filled(lines).buffer(-0.002, join_style="mitre").buffer(0.001, join_style="mitre")
    )
    return [part for shape in shapes for part in polygons(shape)] + loops


def _wall_ends(ring: Points) -> list[Points]:
    """The tip and the direction of each place where an anticlockwise ring turns about."""
    sides = np.diff(ring, axis=0)
    lengths = np.linalg.norm(sides, axis=1)
    ways, jamb, ends = sides / lengths[:, None], np.zeros(len(sides)), []
    for skipped in (1, 2, 3):  # the sides of its jamb
        across = np.roll(ring[1:], -skipped, axis=0) - ring[1:]
        jamb += np.roll(lengths, -skipped)
        is_end = (
            ((ways * np.roll(ways, -skipped - 1, axis=0)).sum(axis=1) < -0.95)
            & (ways[:, 0] * across[:, 1] > ways[:, 1] * across[:, 0])
            & (jamb <= THICKEST + 0.3)
        )
        ends += list(np.stack([ring[1:] + across / 2, ways], axis=1)[is_end])
    return ends


def _bridges(barriers: BaseGeometry) -> list[BaseGeometry]:
    """A line on from each end of a wall, to a wall close by or to an end that faces it."""
    grown = filled(barriers).buffer(0.05, join_style="mitre").simplify(0.02)
    rings = [shapely.get_coordinates(orient(part).exterior) for part in polygons(grown)]
    ends = np.reshape([end for ring in rings for end in _wall_ends(ring)], (-1, 2, 2))
    tree, bridges = tree_of_sides(rings), []
    for tip, way in ends:
        ray = shapely.LineString(tip + np.outer([0.15, WIDEST_GAP], way))
        hits = shapely.intersection(ray, tree.geometries[tree.query(ray, "intersects")])
        length = ((shapely.get_coordinates(hits) - tip) @ way).min(initial=2 * WIDEST_GAP)
        is_met = np.linalg.norm(ends[:, 0] - tip - length * way, axis=1) < THICKEST / 2
        if length <= WINDOW or (ends[is_met, 1] @ way < -0.95).any():
            bridges.append(shapely.LineString(tip + np.outer([-0.1, length + 0.1], way)))
    return bridges


def indoors(barriers: BaseGeometry) -> tuple[BaseGeometry, list[BaseGeometry]]:
    """All that the barriers enclose or nearly do, less the gaps in its edge; and those gaps."""
    bridges = shapely.buffer(_bridges(barriers), 0.08, cap_style="flat")
    inside = filled(shapely.union_all([barriers, *bridges]))
    edges = shapely.intersection(shapely.buffer(bridges, 0.001), inside.boundary)
    outer = bridges[shapely.length(edges) > CRACK]
    shut = polygons(shapely.union_all(outer))
    rooms = inside.buffer(-THICKEST)
    gaps: list[BaseGeometry] = [gap for gap in shut if gap.dwithin(rooms, THICKEST)]
    # What is left is a gap at a corner, or in a curved wall.
    rounded = filled(inside.buffer(WINDOW / 2)).buffer(-WINDOW / 2)
    for envelope in (filled(closed(inside, WINDOW)), rounded, inside.convex_hull):
        # Whatever juts out of a wall leaves a sliver along it, which would count as a mouth.
        pockets = envelope - inside
        for pocket in polygons(pockets & pockets.buffer(-0.1).buffer(0.3, join_style="mitre")):
            mouth = pocket.exterior & envelope.boundary.buffer(1e-4)
            if mouth.length < pocket.exterior.length / 5 and not pocket.buffer(-THICKEST).is_empty:
                parts = shapely.get_parts(shapely.line_merge(mouth))
                gaps += list(shapely.buffer(parts[shapely.length(parts) > CRACK], 0.01))
                inside |= pocket
    return inside - shapely.union_all(shut + gaps), gaps  # or a recess would join two wings
