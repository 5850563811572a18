"""Imports an architect's model, in IFC 2x3 or 4.

Floors are found from the heights of rooms and doors, since storeys also stand for foundations and
roofs, and one may hold several heights. Each floor is laid out as polygons, and drawn last.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from statistics import mode

import numpy as np
import shapely
from scipy import ndimage
from shapely.geometry.base import BaseGeometry

from .. import drawing
from ..drawing import SLACK, Doorway, Points, cells_in, polygons
from ..plan import (
    DOOR,
    EXIT,
    FLOOR,
    WALL,
    Cells,
    Floor,
    Grid,
    Mask,
    Place,
    Plan,
    Progress,
    Refusal,
    Stair,
)
from .doors import LEAST_HEIGHT, LEAST_WIDTH, Door, doors_of
from .file import Model, height_of, load, name_of
from .ground import GROUND, Ground, slab_at, terrain_at
from .level import Layout, Level
from .solids import grow, hull, union
from .stairs import STEP, Run, Tread, runs_of, treads_of

REACH = 0.5  # how far a stair may end from its floor
STEEPEST = 0.866  # the sine of a stair's pitch: 60°


def read(path: Path, cell_size: float, progress: Progress, ground: float | None = None) -> Plan:
    """Raises `Refusal` if the file is damaged, too large, or no building."""
    with np.errstate(divide="ignore", invalid="ignore"):  # GEOS sets these flags in passing
        try:
            return _Import(load(path, progress), cell_size, progress, ground).plan
        except (AttributeError, TypeError, RuntimeError, shapely.errors.GEOSException) as error:
            # The parser does not check what an attribute holds, so that fails where it is used.
            raise Refusal(f"a part of it cannot be read ({error}); export it again") from error


class _Import:
    def __init__(
        self, model: Model, cell_size: float, progress: Progress, ground: float | None
    ) -> None:
        self.model = model
        self.cell_size = cell_size
        self.ground = ground
        self.left_out: dict[str, list[str]] = {}  # the names, by reason
        self.assumed: dict[str, list[str]] = {}
        self.levels: list[Level] = []
        self.doors = doors_of(model)
        self.find_levels()
        self.runs = self.find_stairs()
        self.layouts = self.lay_out(progress)
        self.find_exits()
        self.plan = self.draw(progress)

    def leave_out(self, reason: str, name: str) -> None:
        self.left_out.setdefault(reason, []).append(name)

    def assume(self, rule: str, *names: str) -> None:
        self.assumed.setdefault(rule, []).extend(names)

    def level_at(self, z: float, within: float = STEP) -> Level | None:
        near = [level for level in self.levels if abs(level.z - z) <= within]
        return min(near, key=lambda level: abs(level.z - z), default=None)

    def add_level(self, z: float) -> Level:
        if not (level := self.level_at(z)):
            self.levels.append(level := Level(float(z)))
        return level

    def find_levels(self) -> None:
        model = self.model
        for kind, entity in model.shapeless:
            if kind not in ("opening", "terrain") and not getattr(entity, "FillsVoids", None):
                self.leave_out("Elements without a shape that can be built", name_of(entity))
            elif kind == "door" and not any(door.entity == entity for door in self.doors):
                self.leave_out("Doors without a shape that can be built", name_of(entity))
        for space in sorted(model.of("space"), key=lambda e: -hull(e.triangles).area):
            if space.high[2] - space.low[2] < 1:
                self.leave_out("Spaces under 1 m high", name_of(space.entity))
            else:
                self.add_level(space.low[2]).spaces.append(space)
        for door in sorted(self.doors, key=lambda door: door.sill):
            on_storey = any(abs(storey.z - door.sill) <= STEP for storey in model.storeys)
            stands = self.level_at(door.sill) or (
                door.has_leaf
                and (on_storey or slab_at(self.model, door.sill, door.way.shape(REACH)) is not None)
            )
            if door.is_shutter:
                self.leave_out("Shutters and garage doors, which are wall", door.name)
            elif door.passable and stands:
                self.add_level(door.sill).doors.append(door)
                if door.revolves:
                    door.way = replace(door.way, width=min(door.way.width, 0.7))
                    self.assume(
                        "Revolving doors pass one person at a time, as if 0.7 m wide", door.name
                    )
                elif door.opens_in_part:
                    self.assume("Doors with a fixed or sliding part open only in part", door.name)
            elif door.has_leaf:
                self.leave_out("Doors that are too small, or on no floor, and are wall", door.name)
        # Spaces may start at the bare slab, under the floor that the doors stand on.
        for level in [level for level in self.levels if not level.doors]:
            for upper in self.levels:
                if upper.doors and 0 < upper.z - level.z < 0.6 and level in self.levels:
                    upper.spaces += level.spaces
                    self.levels.remove(level)
        for storey in model.storeys:
            if not self.level_at(storey.z, 2):
                self.add_level(storey.z)

    def find_stairs(self) -> dict[Run, tuple[Level | None, Level | None]]:
        """Each run, with the levels of its foot and its head."""
        flights = self.model.of("stair")
        loose = [
            slab
            for slab in self.model.of("slab")
            if not self.level_at(slab.high[2]) and hull(slab.triangles).area < 40
        ]
        self.steps: list[Tread] = []
        for tread in treads_of(flights + loose):
            if tread.is_landing and (level := self.level_at(tread.z, 0.16)):
                level.landings.append(grow(tread.shape, 0.01))
            else:
                self.steps.append(tread)
        runs = {}
        for run in runs_of(self.steps):
            if all(tread.element.kind == "slab" for tread in run.treads):
                continue
            for end in (0, -1):
                z, way = run.height(end), run.ways_off(end)[0]
                if not self.level_at(z, REACH):
                    if (top := slab_at(self.model, z, way.strip(0, REACH))) is not None:
                        self.add_level(top)
                    elif terrain_at(self.model, way.ray(1, 1.01), z - REACH, z + REACH):
                        self.add_level(z)
            foot, head = (self.level_at(run.height(end), REACH) for end in (0, -1))
            if foot and foot is head:
                foot.landings += [grow(tread.shape, 0.05) for tread in run.treads]
                self.steps = [tread for tread in self.steps if tread not in run.treads]
            else:
                runs[run] = foot, head
        self.steps = [tread for tread in self.steps if tread.element.kind == "stair"]
        found = {tread.element for run in runs for tread in run.treads}
        for flight in flights:
            if flight not in found and flight.high[2] - flight.low[2] > 1:
                self.leave_out("Stairs in which no treads were found", name_of(flight.entity))
        return runs

    def lay_out(self, progress: Progress) -> dict[Level, Layout]:
        model = self.model
        lost = [entity for kind, entity in model.shapeless if kind == "wall"]
        layouts: dict[Level, Layout] = {}
        self.levels.sort(key=lambda level: level.z)
        for done, level in enumerate(self.levels):
            progress("Laying out floors", done, len(self.levels))
            storey = min(model.storeys, key=lambda s: abs(s.z - level.z), default=None)
            level.name = storey.name if storey else "Floor"
            if not storey or abs(storey.z - level.z) > STEP:
                level.name += f" at {round(level.z, 2) + 0:.2f} m"
            reached = level.doors or any(level in ends for ends in self.runs.values())
            walled = any(e.low[2] < level.z + 1 < e.high[2] - 0.9 for e in model.of("wall"))
            if not reached and not walled and model.of("wall"):
                for space in level.spaces:
                    self.leave_out("Roofs and pits with no door or stair", name_of(space.entity))
                continue
            missing = [wall for wall in lost if abs(height_of(wall) * model.metres - level.z) < 2]
            if level.spaces and (missing or not model.of("wall")):
                level.lacks_walls = True
                self.assume("Walls are missing, so only doors join the spaces of", level.name)
            elif broken := [wall for wall in missing if wall.Representation]:
                raise Refusal(
                    f"the shape of {name_of(broken[0])} cannot be built, and no spaces show what "
                    "it divides; mend it, or export the model with its spaces"
                )
            layouts[level] = Layout(model, level, self.doors, self.steps, list(layouts.values()))
            for mass in layouts[level].masses:
                self.leave_out("Solids that have whole rooms inside", name_of(mass.entity))
        progress("Laying out floors", len(self.levels), len(self.levels))
        return layouts

    def find_exits(self) -> None:
        beyond = max(0.5, 2 * self.cell_size)  # room for a person's --radius
        outer = [
            (level, door, way)
            for level, layout in self.layouts.items()
            for door in level.doors
            if (way := layout.way_out(door))
        ]
        ground = Ground(self.model, [(d.entity, level.z) for level, d, _ in outer], self.ground)
        for level, door, way in outer:
            if not door.has_leaf:
                self.assume("Holes in outer walls that have no door are no exits", door.name)
            elif ground.lies_past(way, level.z, door.entity):
                door.way, door.beyond = way, beyond
            else:
                z = round(level.z, 2) + 0
                self.assume(f"Outer doors at z = {z:g} are off the ground, and no exits", door.name)
        if ground.is_unknown and not any(door.beyond for _, door, _ in outer):
            heights = {level.name: round(level.z, 2) + 0 for level, *_ in outer}
            raise Refusal(
                "it is not clear which storey is on the ground, so a balcony's door might pass for "
                "an exit. Give the ground's height: "
                + ", ".join(f"--ground {z:g} for {name}" for name, z in heights.items())
            )
        for source in ground.sources:
            self.assume(f"Where no terrain shows it, the ground is {source}; --ground changes that")
        # An outdoor stair ends in an exit of its own.
        for run, levels in list(self.runs.items()):
            entity = run.treads[0].element.entity
            outdoors = {}
            for end in (0, -1):
                way, z = run.ways_off(end)[0], run.height(end)
                near = levels[end] or self.level_at(z, GROUND)
                if (
                    near in self.layouts
                    and self.layouts[near].is_outdoors(way)
                    and ground.lies_past(way, z, entity)
                ):
                    outdoors[end] = near, way
            for end, (level, way) in outdoors.items():
                other, top = levels[~end], run.ways_off(~end)[0].shape(1, 1)
                lands = other in self.layouts and self.layouts[other].floor.intersects(top)
                if len(outdoors) == 2 or other is level or not lands:
                    self.leave_out("Steps outdoors, past the exits", run.name)
                    del self.runs[run]
                    break
                depth = max(0.3, 2 * self.cell_size)
                pad = Doorway(way.centre + way.through * depth / 2, way.through, run.width, depth)
                level.doors.append(
                    Door(run.name, entity, pad, 0, 0, pad.shape(), False, beyond=beyond)
                )
                self.runs[run] = (levels[0], level) if end else (level, levels[1])

    def draw(self, progress: Progress) -> Plan:
        areas = {level: self.in_use(level) for level in self.layouts}
        areas = {level: area for level, area in areas.items() if level.spaces or area.area}
        if not any(area.area for area in areas.values()):
            raise Refusal("the model has no floor to walk on; export it with its spaces and slabs")
        # Most walls should lie on the lines of the grid, where they take no floor.
        corners = shapely.get_coordinates(list(areas.values()))
        lines = np.array([mode(xs.round(5)) for xs in (corners + SLACK / 2).T % self.cell_size])
        lines -= SLACK / 2
        low, high = corners.min(axis=0), corners.max(axis=0)
        low, high = low - (low - lines) % self.cell_size, high + (lines - high) % self.cell_size
        plan = Plan(Grid.around((*low, *high), self.cell_size, len(areas)), [])
        for level, area in areas.items():
            progress("Drawing floors", len(plan.floors), len(areas))
            self.draw_floor(plan, level, area)
        progress("Drawing floors", len(areas), len(areas))
        for run in self.runs:
            self.add_stair(plan, run, list(areas))
        self.assume("Furniture and services are no obstacles, and lifts are no way out")
        self.assume(f"Gaps under {LEAST_WIDTH:g} m wide or {LEAST_HEIGHT:g} m high are closed")
        self.assume("Every door opens both ways, to all the width within its frame")
        if abs(self.model.turned) > 0.01:
            self.assume(f"The plan is turned clockwise by {self.model.turned:.2f}° to fit the grid")
        plan.left_out, plan.assumed = _sentences(self.left_out), _sentences(self.assumed)
        return plan

    def in_use(self, level: Level) -> BaseGeometry:
        """What is walkable, less the ground past the exits, and ledges that nothing leads to."""
        layout = self.layouts[level]
        area = layout.walkable()
        exits = [door for door in level.doors if door.beyond]
        if exits:  # nobody walks around the building
            rims = union(d.passage.shape(2 * self.cell_size, 2 * self.cell_size) for d in exits)
            outdoors = layout.open_air | rims & layout.past_doors - layout.indoor
            area -= outdoors - union(door.passage.shape(0.002) for door in exits)
        seeds = [grow(layout.spaces - grow(layout.under_stairs, 0.3), -0.1)]
        seeds += [d.way.shape(wider=-0.1) for d in level.doors if d.has_leaf or d.beyond]
        for run, levels in self.runs.items():
            ends = [run.ways_off(end)[0] for end in (0, -1) if levels[end] is level]
            seeds += [end.strip(0, REACH) for end in ends]
        # Floor that has no space counts too, if it looks like a room.
        closed = union(door.way.shape(0.01, 0.01) for door in level.doors)
        for part in polygons(area - closed - (layout.past_walls if exits else layout.open_air)):
            if not level.spaces and not grow(part, -0.5).is_empty:
                layout.rooms.append((f"{level.name}, area {len(layout.rooms) + 1}", part))
                seeds.append(part.representative_point())
            elif (part - layout.roofed).area < 0.01 * part.area and not grow(part, -1.5).is_empty:
                seeds.append(part.representative_point())
        parts = polygons(area)
        used = shapely.STRtree(parts).query(seeds, "intersects")[1]
        return union(parts[i] for i in sorted(set(used)))

    def draw_floor(self, plan: Plan, level: Level, area: BaseGeometry) -> None:
        grid, floor, size = plan.grid, len(plan.floors), self.cell_size
        whole = drawing.draw(grid, area)
        mask = whole.copy()
        # Only what is clear from jamb to jamb is widened, and an exit if it can be to its end.
        clear = [
            next((w for w in (door.passage, door.way) if area.covers(w.shape(-0.005, -0.01))), None)
            for door in level.doors
        ]
        drawing.open_doorways(grid, mask, area, [way for way in clear if way])
        drawing.check_joins(grid, mask, area)
        cells = np.where(mask, FLOOR, WALL).astype(np.uint8)
        regained, inset = mask & ~whole, 2 * SLACK - size / 2
        for door in level.doors:
            way, outer = door.way, door.way.depth / 2
            span = (
                (outer, outer + door.beyond + size) if door.beyond else (-0.71 * size, 0.71 * size)
            )
            shape = way.strip(*span)
            sides = [way.ray(0.1, 0.3), way.ray(-way.depth - 0.3, -way.depth - 0.1)]
            if door.has_leaf and not shapely.intersects(area, sides).all():
                self.leave_out("What lies behind these doors, since it has no floor", door.name)
            jambs = _open(regained, cells_in(grid, way.strip(*span, size)))
            own = np.vstack([_open(whole, cells_in(grid, way.strip(*span, inset))), jambs])
            if door.beyond:
                own = own[~drawing.overhang(grid, own, way)]
            if not len(own) and door.has_leaf:
                self.leave_out("Doors that are blocked, or too narrow for a cell", door.name)
            elif len(own) and (door.beyond or door.has_leaf):
                cells[tuple(own.T)] = EXIT if door.beyond else DOOR
                places = plan.exits if door.beyond else plan.doors
                places.append(Place(door.name, floor, own, shape))
        labels, _ = ndimage.label(mask)
        for part in polygons(area):  # a corner's stray cell would be a room with no way out
            own = _open(mask, cells_in(grid, part))
            found, counts = np.unique(labels[tuple(own.T)], return_counts=True)
            crumbs = found[(counts * size**2 < 0.25) & (counts < counts.max(initial=0))]
            cells[np.isin(labels, crumbs)] = WALL
            if len(found) - len(crumbs) > 1:
                self.assume("Gaps too narrow for this --cell-size are closed on", level.name)
        for name, shape in self.layouts[level].rooms:
            plan.rooms.append(
                Place(name, floor, _open(cells != WALL, cells_in(grid, shape)), shape)
            )
        plan.floors.append(Floor(level.name, level.z, cells))

    def add_stair(self, plan: Plan, run: Run, levels: list[Level]) -> None:
        lower, upper = self.runs[run]
        if lower not in levels or upper not in levels:
            return self.leave_out("Stairs that do not join two floors", run.name)
        foot = self.step_off(plan, run, 0, lower, levels.index(lower))
        head = self.step_off(plan, run, -1, upper, levels.index(upper))
        if not foot or not head or (width := run.clear_width(self.model)) <= LEAST_WIDTH:
            return self.leave_out("Stairs that are blocked, or end on no floor", run.name)
        line, length = run.walk(foot[::-1], head, upper.z - lower.z)
        if upper.z - lower.z > STEEPEST * length:
            return self.leave_out("Ladders", run.name)
        points = [(float(x), float(y)) for x, y in line]
        floors = levels.index(lower), levels.index(upper)
        plan.stairs.append(Stair(run.name, *floors, points, width, length))

    def step_off(self, plan: Plan, run: Run, end: int, level: Level, floor: int) -> list[Points]:
        """A point on a run's end, and the nearest past it that has the most room across."""
        grid, cells = plan.grid, plan.floors[floor].cells

        def is_open(point: Points) -> bool:
            row, col = grid.cell(*point)
            return 0 <= row < grid.rows and 0 <= col < grid.cols and cells[row, col] != WALL

        for way in run.ways_off(end):
            across = np.outer(np.linspace(-0.35, 0.35, 5) * run.width, way.along)
            across = np.vstack([across, across - way.through * grid.cell_size / 4])
            points = []
            for reach in np.arange(0.05, REACH + 1.5 * grid.cell_size, 0.05):
                step = way.centre + np.outer([0.04, reach], way.through)
                if self.layouts[level].fixed.intersects(shapely.LineString(step)):
                    break
                if is_open(step[1]):
                    points.append(step[1])
            if points:
                return [way.centre, max(points, key=lambda p: sum(map(is_open, p + across)))]
        return []


def _open(mask: Mask, cells: Cells) -> Cells:
    return np.compress(mask[tuple(cells.T)], cells, axis=0)


def _sentences(names_by_reason: dict[str, list[str]]) -> list[str]:
    return [reason + _some(names) + "." for reason, names in names_by_reason.items()]


def _some(names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    more = f", and {len(names) - 5} more" if len(names) > 5 else ""
    return ": " + ", ".join(names[:5]) + more if names else ""
