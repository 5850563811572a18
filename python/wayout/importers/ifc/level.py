"""Where people can walk at one height of a model, and which of its doors lead outdoors."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

import shapely
from shapely.geometry.base import BaseGeometry

from ..drawing import Doorway, polygons
from .doors import LEAST_HEIGHT, LEAST_WIDTH, Door
from .file import Element, Model, flag, name_of
from .solids import cut, grow, hull, shadow, union, upness, without_gaps, without_slivers
from .stairs import STEP, Tread

PORCH = 5.0  # the farthest that an exit may lie from the open air
VOID = re.compile(r"\b(open to below|void|luftraum|vide)\b", re.IGNORECASE)


@dataclass(eq=False)
class Level:
    z: float
    name: str = ""
    spaces: list[Element] = field(default_factory=list)
    doors: list[Door] = field(default_factory=list)  # the exits too
    landings: list[BaseGeometry] = field(default_factory=list)
    lacks_walls: bool = False


class Layout:
    """The areas of a level, given those of the levels under it."""

    def __init__(
        self, model: Model, level: Level, doors: list[Door], steps: list[Tread], lower: list[Layout]
    ) -> None:
        z = level.z
        self.model, self.level = model, level
        shapes = {e: cut(e.triangles, e.low[2] + 0.01, z + 1) for e in level.spaces}
        self.rooms = [(name_of(space.entity), shape) for space, shape in shapes.items()]
        self.spaces = without_gaps(union(shapes.values()), 0.04)
        self.indoor = union(shape for space, shape in shapes.items() if not _is_external(space))

        self.masses: list[Element] = []
        self.fixed = self._obstacles(model.of("wall", "solid", "window", "opening"))
        # A door cuts through all but columns. A bare opening may be filled by a curtain wall.
        frames = [d.frame for d in doors if d.has_leaf and d.sill < z + 1.4 and d.top > z + STEP]
        self.doorways = union(door.way.shape(0.002) for door in level.doors if door.has_leaf)
        self.doorways -= self._obstacles(
            [e for e in model.of("solid") if e.entity.is_a("IfcColumn")]
        )
        self.fixed = union([self.fixed, *frames]) - self.doorways
        self.walls = self.fixed | self._obstacles(model.of("slab", "roof", "stair"))

        # Finishes may be missing, so a slab up to 0.5 m down carries the floor.
        deepest = max([z - 0.5, *(layout.level.z + 0.05 for layout in lower)])
        tops = _faces(model.of("slab"), deepest, z + STEP)
        slabs = without_gaps(union([*tops, *level.landings]), 0.1)
        carried = union([slabs, *_faces(model.of("roof"), deepest, z + STEP)])
        self.extent: BaseGeometry = self.spaces | slabs

        leaves = self.walls | self.doorways
        closed = union([leaves, *(d.way.shape(0.002) for d in level.doors if not d.has_leaf)])
        roofs = union(hull(e.triangles) for e in model.of("slab", "roof") if e.high[2] > z + 2)
        self.roofed = slabs & roofs
        # Three kinds of outside, each within the one before.
        self.past_doors = _outside(leaves, self.extent, 0.6)
        self.past_walls = _outside(closed, self.extent, 0.6)
        self.open_air = _outside(union([closed, self.indoor, self.roofed]), self.extent, 2.5)

        # What no slab carries is air, if it is a hole in one or has a floor under it. A model
        # without slabs shows its voids by the rooms and stairs that rise through them.
        below = [layout.extent for layout in lower if layout.level.z < z - 1.5]
        holes = [shapely.Polygon(ring) for top in tops for ring in top.interiors]
        holes = [hole for hole in holes if not hole.intersects(self.doorways)]  # as paving has
        air = union(below + holes) - carried
        standing = [carried.intersects(door.way.shape(0.5)) for door in level.doors]
        if carried.area <= 0.1 * self.spaces.area or sum(standing) < 0.7 * len(standing):
            tall = [e for e in model.of("space") if e.low[2] < z - 2 and e.high[2] > z + 1.5]
            well = union(tread.shape for tread in steps if z - 6 < tread.z < z + 0.02)
            voids = [shape for name, shape in self.rooms if VOID.search(name)]
            air &= union([*(shadow(e.triangles) for e in tall), without_gaps(well, 0.5), *voids])
            if level.doors and not level.spaces:
                self.extent |= closed.envelope - self.past_walls
        # At the bottom, a room or a yard may have walls alone. Higher up, it may be a light well.
        if not lower:
            bare = polygons(closed.envelope - union([self.past_walls, closed, self.extent]))
            self.extent |= union(p for p in bare if shapely.dwithin(p, self.doorways, 0.01))
        floor = self.extent - air
        if level.lacks_walls:
            floor = union(grow(shape, -0.01) for shape in shapes.values()) - air
        sills = [(floor & d.way.shape(0.5) | d.way.shape()).convex_hull for d in level.doors]
        overhead = union(tread.shape for tread in steps if z + 0.05 < tread.z < z + 2)
        self.floor = union([floor, *sills]) - overhead
        self.under_stairs = union(tread.shape for tread in steps if z < tread.z < z + 5)

    def _obstacles(self, elements: list[Element]) -> BaseGeometry:
        """All that stands between knee and head."""
        z, shapes = self.level.z, []
        ways = union(door.way.shape() for door in self.level.doors)
        fronts = union(door.way.shape(0.3) for door in self.level.doors)
        for element in elements:
            low, high = z + STEP + 0.01, z + LEAST_HEIGHT - 0.01
            if element.kind == "roof" and element.high[2] > high:
                low, high = z, z + 1  # people use a room nearly to the eaves
            if element.low[2] >= high or element.high[2] <= low:
                continue
            if element.kind in ("window", "opening"):
                shapes.append(self.model.pane(element))
                continue
            shape = cut(element.triangles, low, high)
            if element.entity.is_a("IfcCovering"):  # cladding often lacks its wall's openings
                shape -= fronts
            # Terrain and massing models come as proxies too, and hold whole rooms.
            is_mass = element.entity.is_a("IfcBuildingElementProxy") and shape.area > 4
            if is_mass and shape.intersects(ways) and grow(shape, -1).intersects(ways):
                self.masses.append(element)
            else:
                shapes.append(shape)
        return union(polygon for shape in shapes for polygon in polygons(shape))

    def way_out(self, door: Door) -> Doorway | None:
        """The doorway, facing out, if just one side of it is outdoors."""
        ways = [door.way, replace(door.way, through=-door.way.through)]
        out = [way for way in ways if self.is_outdoors(way)]
        if not out and flag(door.entity, "IsExternal"):
            out = [way for way in ways if self.is_unwalled(way)]
        return out[0] if len(out) == 1 else None

    def is_unwalled(self, way: Doorway) -> bool:
        step = way.ray(0.01, 0.6)
        return bool(self.past_doors.intersects(step) and not self.fixed.intersects(step))

    def is_outdoors(self, way: Doorway) -> bool:
        """Whether a way leads to free ground, and not to a room, a shaft or a closed yard."""
        step = way.ray(0.3, 0.6)
        if not self.is_unwalled(way) or self.indoor.intersects(step):
            return False
        if self.past_walls.intersects(step) and not self.extent.intersects(step):
            return True
        ahead = shapely.get_coordinates(way.ray(0.05, PORCH) & self.open_air)
        if not len(ahead):
            return False
        reach = float(((ahead - way.centre) @ way.through).min()) - way.depth / 2
        return not (self.walls | self.indoor).intersects(way.ray(0.3, max(reach, 0.6)))

    def walkable(self) -> BaseGeometry:
        """The floor less its walls. An exit runs on past its wall, to hold whole cells."""
        doors = self.level.doors
        passages = union(door.passage.shape(0.002) for door in doors)
        jambs = union(door.passage.shape(wider=0.02) for door in doors) - passages
        walls = self.walls - self.doorways
        return without_slivers((self.floor | passages) - jambs - walls, LEAST_WIDTH)


def _is_external(space: Element) -> bool:
    entity = space.entity
    kind = getattr(entity, "InteriorOrExteriorSpace", None) or getattr(entity, "PredefinedType", "")
    return kind == "EXTERNAL" or flag(entity, "IsExternal")


def _faces(elements: list[Element], low: float, high: float) -> list[shapely.Polygon]:
    """The plan of the level faces between two heights."""
    shapes = []
    for element in elements:
        heights = element.triangles[..., 2]
        near = element.triangles[(heights.min(axis=1) > low) & (heights.max(axis=1) <= high)]
        if len(near):
            shapes += polygons(shadow(near[abs(upness(near)) > 0.99]))
    return shapes


def _outside(barriers: BaseGeometry, extent: BaseGeometry, gap: float) -> BaseGeometry:
    """What can be reached from far away through gaps of at least this width."""
    everything = shapely.GeometryCollection([barriers, extent, shapely.Point(0, 0)]).envelope
    filled = union(shapely.Polygon(part.exterior) for part in polygons(barriers))
    parts = polygons(grow(everything, 4 * PORCH) - grow(filled, gap / 2))
    return grow(min(parts, key=lambda part: part.bounds[0]), gap / 2) - barriers
