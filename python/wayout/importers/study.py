"""Writes a plan as a study file, with its floors, stairs, names and hazard beside it."""

from __future__ import annotations

import hashlib
import io
import json
import os
import re
from pathlib import Path

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from .plan import EXIT, SYMBOLS, Grid, Plan, Refusal

SPEED = 1.2  # m/s
NODATA = -999999  # no cell has it; a raster that names none may mean never by its last time


def _text_map(cells: NDArray[np.uint8]) -> bytes:
    symbols = np.frombuffer(SYMBOLS, np.uint8)[cells]
    return np.pad(symbols, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()


def _raster(grid: Grid, values: NDArray[np.float32]) -> bytes:
    header = (
        f"ncols {grid.cols}\nnrows {grid.rows}\nxllcorner {grid.left:.12g}\n"
        f"yllcorner {grid.top - grid.rows * grid.cell_size:.12g}\n"
        f"cellsize {grid.cell_size!r}\nnodata_value {NODATA}"
    )
    text = io.BytesIO()
    np.savetxt(text, values, fmt="%.7g", header=header, comments="")
    return text.getvalue()


def _geojson(
    features: list[tuple[BaseGeometry, dict[str, object]]], origin: tuple[float, float]
) -> bytes:
    lines = []
    for shape, properties in features:
        moved = shapely.transform(shape, lambda points: np.round(points - origin, 4))
        feature = {"type": "Feature", "properties": properties, "geometry": moved.__geo_interface__}
        lines.append(json.dumps(feature, ensure_ascii=False))
    return ('{"type": "FeatureCollection", "features": [\n' + ",\n".join(lines) + "\n]}\n").encode()


def _files(plan: Plan, name: str) -> dict[str, bytes]:
    """Each file's name and content. The study, which has this name, comes last."""
    stem = re.sub("[#=]", "_", Path(name).stem)  # wayout reads FILE#LAYER and FLOOR=FILE
    files: dict[str, bytes] = {}

    def add(ending: str, content: bytes) -> str:
        files[f"{stem}.{ending}"] = content
        return f"{stem}.{ending}"

    grid = plan.grid
    maps = [add(f"floor{f}.txt", _text_map(floor.cells)) for f, floor in enumerate(plan.floors)]
    arrival = {
        str(f): add(f"arrival{f}.asc", _raster(grid, floor.arrival))
        for f, floor in enumerate(plan.floors)
        if floor.arrival is not None
    }
    origin = (grid.left, grid.top - grid.rows * grid.cell_size)
    stairs: list[tuple[BaseGeometry, dict[str, object]]] = [
        (shapely.LineString(stair.line), {k: v for k, v in vars(stair).items() if k != "line"})
        for stair in plan.stairs
    ]
    names: list[tuple[BaseGeometry, dict[str, object]]] = [
        (place.shape, {"name": place.name, "floor": place.floor, "kind": kind})
        for kind, places in (("room", plan.rooms), ("door", plan.doors), ("exit", plan.exits))
        for place in places
        if place.name and not place.shape.is_empty
    ]
    keys = {
        "wayout": 1,
        "map": maps[0],
        "floor": maps[1:],
        "format": "wide-doors",
        "cell_size": grid.cell_size,
        "speed": SPEED,
        "density": plan.density,
        "no_border": not any((floor.cells == EXIT).any() for floor in plan.floors),
        "stairs": stairs and add("stairs.geojson", _geojson(stairs, origin)),
        "names": names and add("names.geojson", _geojson(names, origin)),
        "arrival": arrival["0"] if len(arrival) == 1 else arrival,
        "arrival_unit": arrival and "s",
    }
    study = json.dumps({key: v for key, v in keys.items() if v}, indent=2, ensure_ascii=False)
    return files | {name: (study + "\n").encode()}


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def write(plan: Plan, path: Path) -> list[str]:
    """Returns the names of the files. None is replaced until all are written.

    A hidden file holds the digests of what was written, so that no edit is ever replaced.
    """
    files = _files(plan, path.name)
    names, record = list(reversed(files)), path.with_name(f".{path.name}.sha256")
    known = {_digest(content) for content in files.values()}
    known.update(record.read_bytes().split() if record.exists() else [])
    present = filter(Path.exists, map(path.with_name, names))
    if edited := [str(old) for old in present if _digest(old.read_bytes()) not in known]:
        raise Refusal(
            f"importing would lose your edits to {', '.join(edited)}; "
            "give another -o, or move or delete what you edited"
        )
    files = {record.name: b"\n".join(sorted(known))} | files
    parts = {name: path.with_name(f"{name}.{os.getpid()}.part") for name in files}
    try:
        for name, part in parts.items():
            part.write_bytes(files[name])
        for name, part in parts.items():
            part.replace(path.with_name(name))
    finally:
        for part in parts.values():
            part.unlink(missing_ok=True)
    return names
