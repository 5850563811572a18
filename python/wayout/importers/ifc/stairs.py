"""Follows stairs and ramps from tread to tread.

Models group flights and landings in many ways, and give no reliable walking line, so only the
shapes count. A ramp is sliced into treads.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np
import shapely
from ifcopenshell.util.element import get_aggregate
from shapely.geometry.base import BaseGeometry

from ..drawing import Doorway, Points, polygons
from .file import Element, Model, name_of
from .solids import HAIR, clip, grow, shadow, union, upness, without_slivers

STEP = 0.35  # the greatest rise that needs no stair
RISER = 0.4  # the highest; coarse models have few steps
SLICE = 0.1  # the rise of a ramp's tread
JOINT = 0.06  # the widest gap between two treads
LAYER = 0.15  # what a crowd leaves free along a wall, by the SFPE Handbook
HANDRAIL = 0.08  # how much nearer it comes to a handrail


@dataclass(eq=False)
class Tread:
    z: float
    shape: shapely.Polygon
    element: Element
    sloped: bool = False

    @property
    def is_landing(self) -> bool:
        return not self.sloped and not grow(self.shape, -0.33).is_empty


@dataclass(eq=False)
class Run:
    """The treads from one floor to the next, upwards."""

    treads: list[Tread]
    edges: list[Doorway]  # between them, facing up

    @property
    def name(self) -> str:
        entity = self.treads[len(self.treads) // 3].element.entity
        return name_of(get_aggregate(entity) or entity)

    @property
    def width(self) -> float:
        return min(edge.width for edge in self.edges)

    def height(self, end: int) -> float:
        """Roughly that of the floor at the foot (0) or the head (-1)."""
        rise = (self.treads[-1].z - self.treads[0].z) / len(self.edges)
        return self.treads[-1].z + rise / 2 if end else self.treads[0].z - rise

    def ways_off(self, end: int) -> list[Doorway]:
        """The sides of the first (0) or last (-1) tread, facing out, with the front one first."""
        ahead = self.edges[end].through * (1 if end else -1)
        outline = shapely.orient_polygons(self.treads[end].shape.convex_hull.simplify(0.03))
        sides = [
            Doorway((a + b) / 2, (b - a)[::-1] * [1, -1] / math.dist(a, b), math.dist(a, b), 0)
            for a, b in pairwise(shapely.get_coordinates(outline))
        ]
        sides = [side for side in sides if side.through @ ahead > -0.5]
        return sorted(sides, key=lambda side: -side.width * (side.through @ ahead + 0.1))

    def clear_width(self, model: Model) -> float:
        """The least between walls, columns and handrails, or 0 if one or a slab lies across it."""
        near = [e for e in model.of("wall", "slab", "solid") if e.entity.is_a() != "IfcCovering"]
        low, high = np.array([[e.low, e.high] for e in near]).reshape(-1, 2, 3).swapaxes(0, 1)
        widths = [self.width]
        for tread, (a, b) in zip(self.treads[1:], pairwise(self.edges), strict=False):
            out = min(self.width / 2, 0.5) * tread.is_landing
            middle = shapely.LineString(
                [a.centre, a.centre + a.through * out, b.centre - b.through * out, b.centre]
            )
            across = shapely.LineString(a.centre + np.outer([-0.5, 0.5], a.along * a.width))
            z, plan = tread.z + 1, np.reshape((middle | across).bounds, (2, 2))
            box = np.column_stack([plan, [z - 0.5, z + 0.3]])
            walls, rails = [], []
            for e in compress(near, ((low <= box[1]) & (high >= box[0])).all(axis=1)):
                if e.entity.is_a("IfcRailing"):
                    inside = (e.triangles.min(1) <= box[1]) & (e.triangles.max(1) >= box[0])
                    rails += clip(e.triangles[inside.all(axis=1)], *box[:, 2])
                elif e.kind != "solid" or e.entity.is_a("IfcColumn"):
                    walls.append(e.section(z))
            if shapely.intersects(middle, walls).any():
                return 0
            across -= union(walls)
            lanes = shapely.get_parts(across - union(shapely.buffer(rails, HAIR, quad_segs=1)))
            lanes = [grow(lane, HANDRAIL) & across for lane in lanes if lane.length > 0.3]
            widths.append(sum(lane.length - 2 * LAYER for lane in lanes) + 2 * LAYER)
        return min(widths)

    def walk(self, foot: list[Points], head: list[Points], rise: float) -> tuple[Points, float]:
        """The line up the middle, and its length along the slope."""
        line, level = [*foot, self.edges[0].centre], 0.0
        for tread, (a, b) in zip(self.treads[1:], pairwise(self.edges), strict=False):
            points = [b.centre]
            if tread.is_landing:
                out = min(self.width, math.dist(a.centre, b.centre)) / 2
                points = [a.centre + a.through * out, b.centre - b.through * out, b.centre]
                level += shapely.LineString([a.centre, *points]).length
            line += points
        whole = shapely.LineString(line + head)
        level += math.dist(*foot) + math.dist(*head)
        length = level + math.hypot(whole.length - level, rise)
        middle = shapely.LineString(whole.coords[1:-1]).simplify(0.01)
        return np.vstack([foot[0], middle.coords, head[1]]), length


def treads_of(elements: list[Element]) -> list[Tread]:
    """The faces that one can stand on, from the lowest up."""
    faces = [face for element in elements for face in _faces(element)]
    tree = shapely.STRtree([face.shape for face in faces])
    treads = []
    for i, face in enumerate(faces):
        # Undersides, and what lies under a nosing or a finish, have another face just above.
        above = [j for j in tree.query(face.shape) if (faces[j].z, j) > (face.z, i)]
        free = face.shape - union(faces[j].shape for j in above if faces[j].z < face.z + 0.6)
        for part in polygons(without_slivers(free, 0.09)):
            if part.area > 0.04:
                treads.append(Tread(face.z, part, face.element, face.sloped))
    return sorted(treads, key=lambda tread: tread.z)


def _faces(element: Element) -> list[Tread]:
    triangles = element.triangles
    up = upness(triangles)
    flat = triangles[abs(up) > 0.9999]
    heights = flat[:, :, 2].mean(axis=1).round(2)
    faces = [
        Tread(z, p, element) for z in set(heights) for p in polygons(shadow(flat[heights == z]))
    ]
    slopes = triangles[(up > 0.6) & (up <= 0.9999)]
    if len(slopes) and shadow(slopes).area > 0.5 * shadow(triangles).area - sum(
        face.shape.area for face in faces if element.entity.is_a().startswith("IfcRamp")
    ):
        low, high = slopes[..., 2].min(), slopes[..., 2].max()
        for a, b in pairwise(np.linspace(low, high, math.ceil((high - low) / SLICE) + 2)):
            band = union(face for face in clip(slopes, a, b) if face.area)
            faces += [Tread((a + b) / 2, part, element, True) for part in polygons(band)]
    return sorted(faces, key=lambda face: face.z)


def runs_of(treads: list[Tread]) -> list[Run]:
    """Joins each tread to the higher one with which it shares the longest edge."""
    tree = shapely.STRtree([tread.shape for tread in treads])
    taken: set[int] = set()
    runs = []
    for at in range(len(treads)):
        run = Run([treads[at]], [])
        fresh = at not in taken
        while fresh:
            near = tree.query(treads[at].shape, "dwithin", JOINT)
            edges = {
                int(i): edge
                for i in sorted(near)
                if i not in taken and i != at and -0.02 < treads[i].z - treads[at].z <= RISER
                if (edge := _edge(treads[at].shape, treads[i].shape)).width > 0.4
            }
            if not edges:
                break
            taken.add(at)
            at = max(edges, key=lambda i: edges[i].width - 3 * treads[i].z)
            taken.add(at)
            run.treads.append(treads[at])
            run.edges.append(edges[at])
        if run.edges:
            runs.append(run)
    return runs


def _edge(lower: BaseGeometry, upper: BaseGeometry) -> Doorway:
    reach = lower.distance(upper) + 0.01
    shared = grow(lower, reach) & upper
    corners = shapely.get_coordinates(shapely.oriented_envelope(shared))
    if len(corners) < 5:
        return Doorway(np.zeros(2), np.zeros(2), 0, 0)
    side = max(np.diff(corners[:3], axis=0), key=np.linalg.norm)
    width = float(np.linalg.norm(side))
    centre, through = corners[:4].mean(axis=0), side[::-1] * [1, -1] / width
    if lower.distance(shapely.Point(centre + through * 0.1)) < lower.distance(
        shapely.Point(centre - through * 0.1)
    ):
        through = -through
    return Doorway(centre, through, width, 0)
