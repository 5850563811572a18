"""Finds the doorways of a model: its doors, and the openings that nothing fills."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from ifcopenshell.util.element import get_type
from shapely.geometry.base import BaseGeometry

from ..drawing import Doorway, Points
from .file import Element, Model, name_of
from .solids import hull, section, union
from .widths import WIDEST_FRAME, WIDEST_LEAF, as_drawn, as_stated, operates

LEAST_WIDTH = 0.4  # of any gap that people pass
LEAST_HEIGHT = 1.5
REVOLVING = re.compile("revolv|karussell|회전", re.IGNORECASE)
SHUTTER = re.compile(
    "(?<![a-z])roll|coiling|shutter|overhead|se[ck]tion+[ae]l|garage|schwingtor|셔터", re.IGNORECASE
)


@dataclass(eq=False)
class Door:
    name: str
    entity: Any
    way: Doorway
    sill: float
    top: float
    frame: BaseGeometry  # all of the hole in the wall, with any side panel
    has_leaf: bool = True
    opens_in_part: bool = False
    beyond: float = 0  # how far an exit's cells reach past its wall; `way` then faces out

    @property
    def passage(self) -> Doorway:
        way, more = self.way, self.beyond
        return replace(way, centre=way.centre + way.through * more / 2, depth=way.depth + more)

    @property
    def passable(self) -> bool:
        return self.way.width > LEAST_WIDTH and self.top - self.sill >= LEAST_HEIGHT

    def is_named(self, pattern: re.Pattern[str]) -> bool:
        """Programs export a wide door with no `OperationType`, or as a single swing, by default."""
        names = [getattr(e, "Name", None) or "" for e in (self.entity, get_type(self.entity))]
        is_wide = self.has_leaf and self.frame.length > 2 * WIDEST_LEAF + 2 * self.way.depth
        is_typed = operates(self.entity, "DOUBLE_DOOR")
        return is_wide and not is_typed and any(map(pattern.search, names))

    @property
    def is_shutter(self) -> bool:
        return operates(self.entity, "ROLLINGUP") or self.is_named(SHUTTER)

    @property
    def revolves(self) -> bool:
        return operates(self.entity, "REVOLVING") or self.is_named(REVOLVING)


def doors_of(model: Model) -> list[Door]:
    doors = []
    for entity in model.file.by_type("IfcDoor"):
        holes = [e for fill in entity.FillsVoids for e in model.parts(fill.RelatingOpeningElement)]
        if leaves := model.parts(entity) or holes:
            stated = (entity.OverallWidth or np.inf) * model.metres
            doors.append(_door(model, entity, leaves, holes, stated))
    # Each layer of a wall may have an opening of its own for one door or window.
    fillings = [(d.frame, d.sill, d.top) for d in doors]
    fillings += [(hull(e.triangles), e.low[2], e.high[2]) for e in model.of("window")]
    for hole in model.of("opening"):
        if hole.entity.HasFillings or hole.high[2] - hole.low[2] < LEAST_HEIGHT:
            continue
        door = _door(model, hole.entity, [], [hole], np.inf)
        middle, passage = (door.sill + door.top) / 2, door.way.shape(0.3, -0.1)
        if not any(low < middle < top and passage.intersects(plan) for plan, low, top in fillings):
            door.has_leaf = False
            doors.append(door)
            fillings.append((door.frame, door.sill, door.top))
    return doors


def _door(
    model: Model, entity: Any, leaves: list[Element], holes: list[Element], stated: float
) -> Door:
    bodies = [np.concatenate([e.triangles for e in group]) for group in (holes, leaves) if group]
    sill = max(body[..., 2].min() for body in bodies)
    top = min(body[..., 2].max() for body in bodies)
    outline = hull(bodies[0])
    hosts = [host for hole in holes for host in model.hosts(hole)]
    wall = union(host.section(round(sill + 0.7, 1)) for host in hosts)
    if hosts and not shapely.dwithin(
        wall, outline, 0.03
    ):  # the opening takes all the length of its wall
        wall = union([])
        outline = outline & hull(np.concatenate([host.triangles for host in hosts])) or outline
        bodies[0] = np.pad(shapely.get_coordinates(outline), [(0, 0), (0, 1)])
    along = _direction(outline, wall, (holes or leaves)[0].axis)
    frame = np.array([along, [-along[1], along[0]]])
    spans = [body.reshape(-1, 3)[:, :2] @ frame.T for body in bodies]
    low = np.max([span.min(axis=0) for span in spans], axis=0)
    high = np.min([span.max(axis=0) for span in spans], axis=0)
    if (high <= low).any():  # the leaf hangs beside its opening
        low, high = spans[0].min(axis=0), spans[0].max(axis=0)
    # The jambs give the depth: an opening may reach far past its wall, and a leaf may stand open.
    jambs = shapely.get_coordinates(wall & outline.buffer(0.03, join_style="mitre")) @ frame.T
    if len(jambs) and np.ptp(jambs[:, 1]) > 0.01:
        low[1], high[1] = jambs[:, 1].min(), jambs[:, 1].max()
    if not holes:  # it may stand in a wall that was never cut
        middle = (low + high) / 2 @ frame
        probe = shapely.LineString([middle - frame[1] * 0.5, middle + frame[1] * 0.5])
        point = [*middle, sill + 1]
        for host in model.of("wall"):
            if (host.low <= point).all() and (host.high >= point).all():
                inside = host.section(point[2]) & probe
                if inside.intersects(probe.centroid.buffer(0.001)) and inside.length < 0.9:
                    ends = shapely.get_coordinates(inside) @ frame[1]
                    low[1], high[1] = min(low[1], ends.min()), max(high[1], ends.max())
    width, depth = np.maximum(high - low, 0.02)
    centre = (low + high) / 2 @ frame
    width = min(width, stated if stated > LEAST_WIDTH else width)
    way = Doorway(centre, frame[1], width, depth)
    hole = outline & way.shape(wider=100)
    if leaves and len(plan := section(bodies[-1], sill + 0.6)):  # under the handle
        way = as_drawn(way, plan)
    way = replace(way, width=as_stated(entity, width, way.width, model.metres))
    in_part = way.width < width - 2 * WIDEST_FRAME - 0.01
    return Door(name_of(entity), entity, way, sill, top, hole, opens_in_part=in_part)


def _direction(outline: BaseGeometry, wall: BaseGeometry, axis: Points) -> Points:
    """That of the wall at a door. Not all models make it the door's x axis."""
    corners = shapely.get_coordinates(shapely.oriented_envelope(outline))
    sides = sorted(np.diff(corners[:3], axis=0), key=np.linalg.norm, reverse=True)
    if not wall.is_empty and len(sides) == 2:
        # The wall goes on past the opening's two ends.
        hits = []
        for a, b in (sides, sides[::-1]):
            ends = corners[:4].mean(axis=0) + np.outer([-1, 1], a / 2 + a / math.hypot(*a) * 0.01)
            edges = shapely.linestrings(np.stack([ends - b * 0.49, ends + b * 0.49], axis=1))
            hits.append(shapely.intersects(wall, edges).sum())
        side = sides[int(hits[1] > hits[0])]
    elif len(sides) == 1 or (sides and math.hypot(*sides[0]) > 2 * math.hypot(*sides[1])):
        side = sides[0]
    else:  # the leaf is drawn open
        side = axis if axis.any() else np.ones(2)
    # A handle tilts the rectangle around a leaf.
    direction: Points = side / np.linalg.norm(side)
    return next((a for a in (axis, axis[::-1] * [1, -1]) if abs(a @ direction) > 0.99), direction)
