"""Plan views of triangle meshes, and the few operations on areas that the IFC importer repeats."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..drawing import Points

HAIR = 0.001  # half the thickness that a bare surface gets


def union(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    shapes = list(shapes)
    try:
        whole = shapely.union_all(shapes)
    except shapely.errors.GEOSException:  # slivers defeat floating point; fixed point is slower
        whole = shapely.union_all(shapely.make_valid(shapes), grid_size=1e-5)
    return shapely.Polygon() if whole.is_empty else whole


def grow(shape: BaseGeometry, metres: float) -> BaseGeometry:
    return shape.buffer(metres, join_style="mitre", cap_style="square", mitre_limit=2)


def without_gaps(shape: BaseGeometry, width: float) -> BaseGeometry:
    return grow(grow(shape, width / 2), -width / 2)


def without_slivers(shape: BaseGeometry, width: float) -> BaseGeometry:
    return grow(grow(shape, -width / 2), width / 2) & shape


def upness(triangles: Points) -> Points:
    """The z of each triangle's unit normal."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    z: Points = normals[:, 2] / (np.linalg.norm(normals, axis=1) + 1e-12)
    return z


def shadow(triangles: Points) -> BaseGeometry:
    flat = shapely.polygons(triangles[:, :, :2].round(5))
    return union(flat[shapely.area(flat) > 1e-8])


def hull(points: Points) -> BaseGeometry:
    return shapely.convex_hull(shapely.linestrings(points.reshape(-1, 3)[:, :2]))


def _crossings(triangles: Points, z: float) -> Points:
    """Where each edge passes a height, or NaN."""
    a, b = triangles, np.roll(triangles, 1, axis=1)
    passes = (a[..., 2] < z) != (b[..., 2] < z)
    share = (z - a[..., 2]) / np.where(passes, b[..., 2] - a[..., 2], np.nan)
    points: Points = a + (b - a) * share[..., None]
    return points


def section(triangles: Points, z: float) -> Points:
    """The plan of a mesh's surface at a height, as n × 2 × 2 ends of lines."""
    ends = _crossings(triangles, z)[..., :2]
    lines: Points = ends[~np.isnan(ends[..., 0])].reshape(-1, 2, 2)
    return lines


def clip(triangles: Points, low: float, high: float) -> list[BaseGeometry]:
    """The plan of what each triangle has between two heights: a polygon, or a line if upright."""
    z = triangles[..., 2:]
    inside = np.where((z >= low) & (z <= high), triangles, np.nan)
    points = np.hstack([inside, _crossings(triangles, low), _crossings(triangles, high)])[..., :2]
    valid = ~np.isnan(points[..., 0])
    owner = np.unique(np.nonzero(valid)[0], return_inverse=True)[1]
    if not len(owner):
        return []
    return list(shapely.convex_hull(shapely.multipoints(points[valid].round(5), indices=owner)))


def cut(triangles: Points, low: float, high: float) -> BaseGeometry:
    """The plan of all that a solid fills between two heights."""
    heights = triangles[..., 2]
    triangles = triangles[(heights.max(axis=1) >= low) & (heights.min(axis=1) <= high)]
    upright = abs(upness(triangles)) < 1e-3
    areas = [face for face in clip(triangles[~upright], low, high) if face.area > 1e-8]
    # A mesh is hollow, so fill its section. One that is open, or thin as paper, stays a line.
    for z in (low, high):
        if len(ends := section(triangles, z).round(4)):
            lines = shapely.union_all(shapely.linestrings(ends), grid_size=1e-4)
            areas.append(shapely.build_area(lines))
    filled = union(shapely.buffer(areas, 0))
    sides = np.array(clip(triangles[upright], low, high), object)
    shapely.prepare(around := grow(filled, HAIR))
    loose = sides[~shapely.covers(around, sides)]
    return union([filled, *shapely.buffer(loose, HAIR, quad_segs=1)])
