"""Tells what an import understood, and which floor has no way out."""

from __future__ import annotations

import numpy as np
import shapely
from scipy import ndimage, sparse

from .plan import EXIT, WALL, Grid, Mask, Place, Plan
from .study import SPEED

MOST_PATCHES = 10  # that are listed one by one


def patches(grid: Grid, mask: Mask) -> list[str]:
    """The area and the place of each connected part of a mask, the largest first."""
    labels, count = ndimage.label(mask)
    size, boxes = grid.cell_size, ndimage.find_objects(labels)
    areas = np.bincount(labels[mask], minlength=count + 1)[1:] * size**2
    order = np.argsort(-areas, kind="stable")
    lines = []
    for index in order[:MOST_PATCHES]:
        rows, cols = boxes[index]
        x = [round(grid.left + col * size, 2) + 0 for col in (cols.start, cols.stop)]
        y = [round(grid.top - row * size, 2) + 0 for row in (rows.stop, rows.start)]
        lines.append(
            f"{round(areas[index], 2):,.10g} m² at x {x[0]:.10g} to {x[1]:.10g}, "
            f"y {y[0]:.10g} to {y[1]:.10g} "
            f"(cells {rows.start},{cols.start}:{rows.stop - 1},{cols.stop - 1})"
        )
    if len(rest := order[MOST_PATCHES:]):
        lines.append(
            f"{round(areas[rest].sum(), 2):,.10g} m² in {_count(len(rest), 'smaller place')}"
        )
    return lines


def unnamed(mask: Mask, floor: int) -> list[Place]:
    """Each connected part of a mask, as a place."""
    parts = ndimage.value_indices(ndimage.label(mask)[0], ignore_value=0).values()
    return [Place("", floor, np.column_stack(cells), shapely.Point()) for cells in parts]


def _walled_in(plan: Plan) -> list[Mask]:
    """For each floor, the open cells that join no exit, by any stairs."""
    labels, total = [], 1
    for floor in plan.floors:
        parts, count = ndimage.label(floor.cells != WALL)
        parts[parts > 0] += total - 1
        labels.append(parts)
        total += count
    joins = sparse.lil_array((total, total), dtype=bool)
    for stair in plan.stairs:
        foot = labels[stair.floor][plan.grid.cell(*stair.line[0])]
        head = labels[stair.to_floor][plan.grid.cell(*stair.line[-1])]
        joins[foot, head] = foot > 0 and head > 0
    group = sparse.csgraph.connected_components(joins, directed=False)[1]
    exits = [parts[floor.cells == EXIT] for parts, floor in zip(labels, plan.floors, strict=True)]
    shut = ~np.isin(group, group[np.concatenate(exits)])
    shut[0] = False
    return [shut[parts] for parts in labels]


def _no_way_out(plan: Plan) -> list[str]:
    lines, walled_in = [], _walled_in(plan)
    rest = [mask.copy() for mask in walled_in]
    for room in plan.rooms:
        cells = tuple(room.cells.T)
        shut = walled_in[room.floor][cells]
        rest[room.floor][cells] = False
        if shut.all():
            lines.append(
                f"floor {room.floor}: {room.name}{'' if shut.size else ' (it has no floor)'}"
            )
        elif shut.any():
            area = shut.sum() * plan.grid.cell_size**2
            lines.append(f"floor {room.floor}: {round(area, 2):g} m² of {room.name}")
    for f, mask in enumerate(rest):
        lines += [f"floor {f}: {patch}" for patch in patches(plan.grid, mask)]
    return lines


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"


def _span(place: Place) -> str:
    return "cells {},{}:{},{}".format(*place.cells.min(0), *place.cells.max(0))


def describe(plan: Plan) -> str:
    grid = plan.grid
    kinds = {"room": plan.rooms, "door": plan.doors, "exit": plan.exits}
    totals = [
        _count(len(places), kind) for kind, places in kinds.items() if places or kind != "room"
    ]
    lines = [
        f"{_count(len(plan.floors), 'storey')} of {grid.rows}×{grid.cols} cells of "
        f"{grid.cell_size:g} m, with {', '.join(totals)} and {_count(len(plan.stairs), 'stair')}:"
    ]
    for f, floor in enumerate(plan.floors):
        parts = [f"{np.count_nonzero(floor.cells) * grid.cell_size**2:,.1f} m²"]
        for kind, places in kinds.items():
            if number := sum(place.floor == f for place in places):
                parts.append(_count(number, kind))
        lines.append(f"  floor {f}, {floor.name}: {', '.join(parts)}")
    stairs = [
        f"{s.name}: floor {s.floor} to {s.to_floor}, {s.length:.1f} m long, {s.width:.2f} m wide"
        for s in plan.stairs
    ]
    shut = _no_way_out(plan)
    sections = {
        "Exits": [f"floor {place.floor}: {place.name or _span(place)}" for place in plan.exits],
        "Stairs": stairs,
        "Left out": plan.left_out,
        "Assumed": [*plan.assumed, f"People walk at {SPEED} m/s; --speed changes that."],
        "No way out": shut,
    }
    for heading, items in sections.items():
        if items:
            lines += [f"{heading}:", *(f"  {' '.join(item.split())}" for item in items)]
    if not plan.exits:
        lines.append("There is no exit. Type E on a floor, or give wayout --exit R,C:R,C.")
    elif not shut:
        lines.append("All floor has a way out.")
    return "\n".join(lines)
