"""Tells whether the ground lies past an outer door, and not a drop or a sunken yard."""

from __future__ import annotations

import re
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from ..drawing import Doorway
from .file import Model, building_of
from .level import PORCH
from .solids import clip, hull
from .stairs import STEP

GROUND = 1.0  # how far an exit may lie above or below the ground
GROUND_FLOOR = re.compile(
    r"[\W\d_]*(ground( floor| level)?|GF|EG|Erdgescho(ss|ß)|RDC|begane grond|planta baja)\W*",
    re.IGNORECASE,
)
OTHER_FLOOR = re.compile(
    r"\b((level|floor|storey)( ?-\d|\W*0*([2-9]|[1-9]\d))|second|third|fourth|[2-9](nd|rd|th|F|층)"
    r"|basement|cellar|Keller\w*|[OU]G|지하\w*)\b",
    re.IGNORECASE,
)


def slab_at(model: Model, z: float, place: BaseGeometry) -> float | None:
    """The top of a slab that is at about this height and place."""
    slabs = [e for e in model.of("slab") if abs(e.high[2] - z) <= STEP]
    return max((e.high[2] for e in slabs if hull(e.triangles).intersects(place)), default=None)


def terrain_at(model: Model, place: BaseGeometry, low: float, high: float) -> bool:
    faces = [face for e in model.of("terrain") for face in clip(e.triangles, low, high)]
    return any(shapely.intersects(place, faces))


class Ground:
    """`doors` holds the entity and the height of each outer door. `given` is the user's height."""

    def __init__(self, model: Model, doors: list[tuple[Any, float]], given: float | None) -> None:
        self.model, self.doors, self.given = model, doors, given
        self.is_unknown = False  # for some building
        self.sources: dict[str, None] = {}  # in words, in order

    def lies_past(self, way: Doorway, z: float, entity: Any) -> bool:
        model, place = self.model, way.ray(1, 1.01)
        sunken = terrain_at(model, way.ray(1, PORCH), z + 1.5, z + 8)
        if terrain_at(model, place, z - STEP, z + STEP) and not sunken:
            return True
        drop = terrain_at(model, place, z - 8, z - GROUND)
        drop = drop and not terrain_at(model, place, z - GROUND, z + 8)
        if drop and slab_at(model, z, place) is None:
            return False
        return any(abs(z - height) <= GROUND for height in self._heights(building_of(entity)))

    def _heights(self, building: int) -> list[float]:
        if self.given is not None:
            return [self.given]
        model = self.model
        storeys = [s for s in model.storeys if s.building == building] or model.storeys
        entrances = [s for s in storeys if s.entrance]
        zero = sorted((s for s in storeys if abs(s.elevation) < 2), key=lambda s: abs(s.elevation))
        named = [s for s in storeys if GROUND_FLOOR.fullmatch(s.name)]
        found = zero[:1] or named
        if 0 < len(entrances) < max(len(storeys), 2):  # a mark on every storey says nothing
            found = entrances
        elif zero and (
            all(abs(s.z - zero[0].z) >= 2 for s in named)
            if named
            else OTHER_FLOOR.search(zero[0].name)
        ):
            self.is_unknown = True
            return []
        if found:
            self.sources |= dict.fromkeys(f"at {s.name}, z = {round(s.z, 2) + 0:g}" for s in found)
            return [storey.z for storey in found]
        # Without its foundations, the model may be of the upper storeys alone.
        bases = [s for s in model.file.by_type("IfcSlab") if s.PredefinedType == "BASESLAB"]
        bases += model.file.by_type("IfcFooting") + model.file.by_type("IfcPile")
        if building not in map(building_of, bases):
            self.is_unknown = True
            return []
        self.sources["at the lowest outer door"] = None
        # Unless it is a balcony's, above a storey with windows.
        sills = [e.low[2] + 1 for e in model.of("window") if building_of(e.entity) == building]
        return sorted(sills + [z for door, z in self.doors if building_of(door) == building])[:1]
