"""Makes a plan of one floor from the layers of a DXF drawing."""

from __future__ import annotations

import itertools
import logging
import math
import re
from pathlib import Path

import numpy as np
import shapely
from ezdxf.enums import InsertUnits
from ezdxf.units import METER_FACTOR
from scipy import ndimage
from shapely.geometry.base import BaseGeometry

from ..drawing import (
    Doorway,
    cells_in,
    check_joins,
    covered,
    draw,
    open_doorways,
    overhang,
    polygons,
    touched,
)
from ..plan import (
    DOOR,
    DOWN,
    EXIT,
    FIRE,
    FLOOR,
    PERSON,
    UP,
    WALL,
    Floor,
    Grid,
    Plan,
    Progress,
    Refusal,
)
from ..report import unnamed
from .areas import closed, enclosed, indoors, solid
from .entities import Drawing
from .exits import ways_out_of
from .openings import CRACK, NEAR, REACH, THICKEST, cut, doorway, frames, gaps_at, openings

ROLES = ("wall", "floor", "door", "exit", "person", "fire", "up", "down", "outline")
METRES = {"mm": 0.001, "cm": 0.01, "m": 1.0, "in": 0.0254, "ft": 0.3048}
BEYOND = 0.4  # metres that an exit reaches outdoors; a wall right behind it would narrow it

logging.getLogger("ezdxf").addHandler(logging.NullHandler())


def _near(shape: BaseGeometry) -> str:
    return "near x {:.1f}, y {:.1f}".format(*shape.centroid.coords[0])


def _layers(drawing: Drawing) -> str:
    return "".join(f"\n{count:>9,}  {layer}" for layer, count in sorted(drawing.counts.items()))


def list_layers(path: Path) -> str:
    return (
        f"Its layers, each with its number of shapes:{_layers(Drawing(path))}\n"
        f"Add -o NAME.wayout, and --layer ROLE=NAME for each that matters.\n"
        f"The roles are {', '.join(ROLES)}."
    )


def _roles(drawing: Drawing, flags: list[str]) -> dict[str, str]:
    roles: dict[str, str] = {}
    for flag in flags:
        role, _, name = flag.partition("=")
        if role not in ROLES or not name:
            raise Refusal(f"--layer {flag} must be ROLE=NAME, with a role of {', '.join(ROLES)}")
        pattern = re.compile(".*".join(map(re.escape, name.split("*"))), re.IGNORECASE)
        if not (layers := list(filter(pattern.fullmatch, drawing.counts))):
            raise Refusal(
                f"nothing is drawn on a layer '{name}'. These have shapes:{_layers(drawing)}"
            )
        roles |= dict.fromkeys(layers, role)
    if not {"wall", "floor", "outline"} & set(roles.values()):
        raise Refusal("no layer shows where the floor is; give one the role wall, floor or outline")
    return roles


def _unit(drawing: Drawing, flag: str | None, extent: float) -> float:
    """The metres in one of the drawing's units."""
    code = drawing.unit
    per_metre: float | None = METER_FACTOR[code] if code in range(len(METER_FACTOR)) else None
    if code == 21:  # the US survey foot
        per_metre = 3937 / 1200
    sizes = ", ".join(f"{extent * metres:,.4g} m with --unit {u}" for u, metres in METRES.items())
    if not per_metre:
        if not flag:
            raise Refusal(f"it states no unit. Which is it in? The plan's longer side is {sizes}")
        return METRES[flag]
    size = extent / per_metre
    stated = f"it states {InsertUnits(code).name.lower()}, in which the plan is {size:,.4g} m long"
    if not flag or abs(METRES[flag] * per_metre - 1) < 1e-4:
        if size < 2 and not flag:
            raise Refusal(f"{stated}. Which unit is it really in? It is {sizes}")
        return 1 / per_metre
    if size <= 300 and METRES[flag] * per_metre < 1:  # that would shorten every walk
        raise Refusal(f"{stated}; leave out --unit {flag}, or correct the drawing's unit")
    return METRES[flag]


def _area(
    drawn: dict[str, list[BaseGeometry]], barriers: BaseGeometry, notes: list[str]
) -> BaseGeometry:
    """Where there is floor, unless a wall stands on it."""
    if drawn["outline"]:
        if not (outlines := enclosed(drawn["outline"])):
            raise Refusal("the outline does not close; join its ends, or give it the role wall")
        inner = shapely.STRtree(outlines).query(outlines, "contains_properly")[1]
        return shapely.union_all(outlines) - solid([outlines[i].boundary for i in inner])
    inside, gaps = indoors(closed(barriers, CRACK))
    if gaps:
        notes.append(
            f"The outer wall has gaps, {'; '.join(map(_near, gaps))}. Nobody passes them, and "
            "what lies behind is floor. Give windows the role wall, and ways out the role exit."
        )
    area = shapely.union_all([inside, *enclosed(drawn["floor"])])
    bare = barriers.boundary - area.buffer(-THICKEST / 2).buffer(3 * THICKEST)
    if bare.length > barriers.length / 4 and not drawn["floor"]:
        longest = max(shapely.get_parts(shapely.line_merge(bare)), key=shapely.length)
        raise Refusal(
            f"many walls enclose no floor, as {_near(longest)}, so rooms would be lost; give "
            "windows the role wall, or the building's edge the role outline"
        )
    return area


def _by_role(
    drawing: Drawing, roles: dict[str, str], unit: str | None, progress: Progress
) -> tuple[dict[str, list[BaseGeometry]], float]:
    """The shapes of each role in metres, and the metres in a unit."""
    shapes = drawing.shapes(set(roles), progress)
    left, bottom, right, top = shapely.total_bounds([shape for _, shape in shapes] or [None])
    if not 0 < (extent := max(right - left, top - bottom)) < np.inf:
        raise Refusal("those layers have no lines; choose others")
    scale = _unit(drawing, unit, extent)
    scaled = shapely.transform([shape for _, shape in shapes], lambda xy: (xy * scale).round(6))
    drawn: dict[str, list[BaseGeometry]] = {role: [] for role in ROLES}
    for (layer, _), shape in zip(shapes, shapely.make_valid(scaled), strict=True):
        drawn[roles[layer]].append(shape)
    return drawn, scale


def _thickened(shape: BaseGeometry, depth: float) -> BaseGeometry:
    """A doorway, a line or a point, at least this deep on each side."""
    if shape.length and (door := doorway(shape)).depth <= THICKEST:
        return shape.buffer(0) | door.strip(-depth, depth)
    return shape.buffer(0 if shape.area else depth)


def _gaps(walls: BaseGeometry) -> list[Doorway]:
    """The doorways that are just a gap in a wall."""
    widest = 1.1
    spaces = (closed(walls, widest) - walls).buffer(-2e-4, join_style="mitre")  # without slivers
    found = [doorway(part.buffer(2e-4, join_style="mitre")) for part in polygons(spaces)]
    return [
        gap
        for gap in found
        if CRACK <= gap.width <= widest + 0.01
        and gap.depth <= THICKEST
        and walls.dwithin(shapely.points(gap.ends), 0.01).all()
    ]


def _is_large(shape: BaseGeometry) -> bool:
    """Whether it could hold a room."""
    return shape.area > 4 and not shape.buffer(-1).is_empty


def _refuse_if_entered(block: BaseGeometry, ways: list[BaseGeometry]) -> None:
    """Filled, such a room would vanish with its walks."""
    for way in itertools.compress(ways, shapely.dwithin(block, ways, REACH)):
        if block.dwithin(shapely.points(doorway(way).ends), REACH).all():
            raise Refusal(
                f"a closed shape of wall is filled, but the one {_near(block)} has a way into it; "
                "explode it into lines, or give the building's edge the role outline"
            )


def _add_floor(
    plan: Plan, name: str, drawn: dict[str, list[BaseGeometry]], progress: Progress
) -> None:
    grid, size = plan.grid, plan.grid.cell_size
    progress("Joining the walls", 0, 0)
    walls = closed(solid(drawn["wall"]), CRACK)
    progress("Finding the doors", 0, 0)
    jambs = walls | solid([shape.boundary if shape.area else shape for shape in drawn["outline"]])
    doors = [door for door in openings(drawn["door"], jambs) if doorway(door).width >= CRACK]
    exits, edges = [], jambs | solid([shape.boundary for shape in enclosed(drawn["floor"])])
    for shape in openings(drawn["exit"], jambs):
        if parts := ways_out_of(shape, walls, edges):
            exits += parts
        else:
            plan.left_out.append(f"The exit {_near(shape)}, which is no doorway and no zone.")
    walls = shapely.union_all([walls, *(f for s in doors + exits for f in frames(s, walls))])
    shapely.prepare(walls)
    gaps = _gaps(walls)
    known = shapely.STRtree([gap.shape(NEAR, NEAR) for gap in gaps])
    # An exit that has floor of its own beside a wall is no hole in that wall.
    in_wall = [s for s in exits if s.area < 0.05 or (s & walls).area > 0.7 * s.area]
    # Nor is a leaf that stands open against a wall, beside its own gap.
    cutting = [s for s in doors + in_wall if not len(known.query(s, "intersects"))]
    if holes := [hole for shape in cutting if (hole := cut(doorway(shape), walls))]:
        plan.assumed.append(f"Doors or exits cut through a wall {'; '.join(map(_near, holes))}.")
    barriers = shapely.union_all([walls, *(_thickened(shape, 0.01) for shape in doors + exits)])
    walls -= shapely.union_all(holes)
    ways_out = shapely.union_all([_thickened(shape, 0.01) for shape in exits])
    area = _area(drawn, barriers, plan.assumed) | ways_out
    around = shapely.union_all([_thickened(shape, BEYOND + 1.5 * size) for shape in exits])
    outdoors = polygons(around - area.buffer(-1e-4) - walls)
    beyond = shapely.MultiPolygon([part for part in outdoors if part.dwithin(ways_out, NEAR)])
    parts = polygons((area | beyond) - walls)
    walkable = shapely.MultiPolygon(  # without the insides of thick walls
        [part for part in parts if part.intersects(ways_out) or part.buffer(-THICKEST / 2)]
    )

    for block in filter(_is_large, drawn["wall"]):
        # An exit may lie along a solid core, but not along one that outweighs all the floor.
        _refuse_if_entered(block, doors + (exits if block.area > walkable.area else []))

    progress("Drawing the floor", 0, 0)
    floor = draw(grid, walkable)
    gaps = _gaps(walls) if holes else gaps
    known = shapely.STRtree([gap.shape(size) for gap in gaps])
    for shape in doors + exits:
        way = doorway(_thickened(shape, 0.01))
        if way.depth <= THICKEST and not len(known.query(way.shape(), "intersects")):
            gaps += gaps_at(shape, walls) or [way]
    open_doorways(grid, floor, walkable, gaps)
    check_joins(grid, floor, walkable)
    cells = np.where(floor, FLOOR, WALL).astype(np.uint8)
    for role, kind, shapes in (("door", DOOR, doors), ("exit", EXIT, exits)):
        for shape in shapes:
            where = tuple(cells_in(grid, _thickened(shape, 0.72 * size)).T)  # bars a diagonal too
            cells[where] = kind * floor[where]
            if not floor[where].any():
                plan.left_out.append(f"The {role} {_near(shape)}, which lies on no floor.")
    cells[floor & covered(grid, beyond)] = EXIT
    # A strip of floor behind an exit is part of it, or the engine would take it for a front.
    labels = ndimage.label(cells == FLOOR)[0]
    rooms = np.unique(labels[~touched(grid, shapely.union_all(holes))])
    cells[ndimage.binary_propagation(cells == EXIT, mask=~np.isin(labels, rooms))] = EXIT
    for way in (way for way in map(doorway, exits) if way.depth <= THICKEST):
        own = cells_in(grid, way.shape(BEYOND + 2 * size))
        own = own[cells[tuple(own.T)] == EXIT]
        cells[tuple(own[overhang(grid, own, way)].T)] = FLOOR
    for role, kind in (("up", UP), ("down", DOWN), ("fire", FIRE)):
        cells[floor & touched(grid, shapely.GeometryCollection(drawn[role]))] = kind
    if not (cells == FLOOR).any():
        raise Refusal(
            "no floor is left, since closed shapes are filled and the outdoors is wall; "
            "give the building's edge the role outline"
        )
    for shape in drawn["person"]:
        if shape.area > 1:
            plan.density, spots = 1, cells_in(grid, shape)
        else:
            spots = np.array([grid.cell(*shape.centroid.coords[0])])
        if not len(spots := spots[cells[tuple(spots.T)] == FLOOR]):
            raise Refusal(f"the person {_near(shape)} has no free floor; move that shape")
        cells[tuple(spots.T)] = PERSON
    plan.floors.append(Floor(name, 0, cells))
    plan.doors, plan.exits = unnamed(cells == DOOR, 0), unnamed(cells == EXIT, 0)


def read(
    path: Path, cell_size: float, progress: Progress, layer: list[str], unit: str | None = None
) -> Plan:
    drawing = Drawing(path)
    roles = _roles(drawing, layer)
    drawn, scale = _by_role(drawing, roles, unit, progress)
    bounds = shapely.total_bounds([shape for shapes in drawn.values() for shape in shapes])
    margin = math.ceil(round(BEYOND / cell_size, 6)) * cell_size * np.array([-1, -1, 1, 1])
    plan = Plan(Grid.around((bounds + margin).tolist(), cell_size), [])
    plan.assumed.append(f"One unit of the drawing is {scale:.6g} m.")
    try:
        _add_floor(plan, path.stem, drawn, progress)
    except shapely.errors.GEOSException as error:
        raise Refusal(
            f"its shapes cannot be joined ({error}); clean the drawing up there"
        ) from None
    if plan.density:
        plan.assumed.append("The areas of people hold 1 to the m²; --density changes that.")
    if blocks := [shape.area for shape in drawn["wall"] if _is_large(shape)]:
        plan.assumed.append(
            f"{len(blocks)} of the closed shapes of wall could hold a room, and are filled: "
            f"{sum(blocks):,.1f} m²."
        )
    plan.left_out += [
        f"{name}, which is another file; bind it." for name in sorted(drawing.references)
    ]
    if others := sorted(set(drawing.counts) - set(roles)):
        plan.left_out.append(f"The layers with no role: {', '.join(others)}.")
    return plan
