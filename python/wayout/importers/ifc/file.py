"""Opens an IFC file, and turns its elements into triangles in metres."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import ifcopenshell
import ifcopenshell.geom
import numpy as np
from ifcopenshell.util import element as elements
from ifcopenshell.util import placement, unit
from shapely.geometry.base import BaseGeometry

from ..drawing import Points
from ..plan import Progress, Refusal
from .solids import HAIR, cut, grow, hull, union

MAX_BYTES = 500 * 10**6

# The first class that fits gives an element its kind. Any other element is left out.
KINDS = {
    "space": ["IfcSpace"],
    "door": ["IfcDoor"],
    "window": ["IfcWindow"],
    "opening": ["IfcOpeningElement"],
    "wall": ["IfcWall", "IfcCurtainWall", "IfcPlate"],
    "stair": ["IfcStair", "IfcStairFlight", "IfcRamp", "IfcRampFlight"],
    "slab": ["IfcSlab"],
    "roof": ["IfcRoof"],
    "covering": ["IfcCovering"],
    "terrain": ["IfcSite", "IfcGeographicElement"],
    "solid": [
        "IfcBuildingElement",
        "IfcBuiltElement",
        "IfcBuildingElementPart",
        "IfcElementAssembly",
        "IfcTransportElement",
    ],
}


@dataclass(eq=False)
class Element:
    entity: Any
    kind: str
    triangles: Points  # n × 3 × 3
    axis: Points  # its own x, in plan
    low: Points = field(init=False)
    high: Points = field(init=False)
    _sections: dict[float, BaseGeometry] = field(default_factory=dict)

    def section(self, z: float) -> BaseGeometry:
        if z not in self._sections:
            self._sections[z] = cut(self.triangles, z, z + 0.01)
        return self._sections[z]

    def move(self, origin: Points, turn: Points) -> None:
        self.triangles = (self.triangles - origin) @ turn
        self.axis = self.axis @ turn[:2, :2]
        self.low, self.high = self.triangles.min(axis=(0, 1)), self.triangles.max(axis=(0, 1))


@dataclass
class Storey:
    name: str
    z: float
    elevation: float  # above its building's zero
    building: int
    entrance: bool


@dataclass
class Model:
    file: Any  # which owns the entities
    elements: dict[int, Element]
    storeys: list[Storey]
    shapeless: list[tuple[str, Any]]  # the kind and entity of what should have a shape
    metres: float  # of a unit
    turned: float  # degrees, clockwise

    def of(self, *kinds: str) -> list[Element]:
        return [element for element in self.elements.values() if element.kind in kinds]

    def parts(self, entity: Any) -> list[Element]:
        """The shapes of an entity and of what it is made of."""
        entities = [entity, *elements.get_parts(entity)]
        return [self.elements[e.id()] for e in entities if e.id() in self.elements]

    def hosts(self, opening: Element) -> list[Element]:
        voids = opening.entity.VoidsElements
        return [part for void in voids for part in self.parts(void.RelatingBuildingElement)]

    def pane(self, element: Element) -> BaseGeometry:
        """The plan of a window, or of the hole that one fills, since it may not fill all of it."""
        outline = hull(element.triangles)
        if element.kind == "window":
            return outline if outline.area else grow(outline, HAIR)
        if all(fill.RelatedBuildingElement.is_a("IfcDoor") for fill in element.entity.HasFillings):
            return union([])
        return outline & union(hull(host.triangles) for host in self.hosts(element))


def name_of(entity: Any) -> str:
    name = re.sub(r"^([^:]+):.*(:\d{4,})", r"\1\2", entity.Name or "")  # Revit's family:type:id
    long = (entity.LongName or "") if entity.is_a("IfcSpace") else ""
    repeats = f" {name} " in f" {long} " or f" {long} " in f" {name} "
    both = max(name, long, key=len) if repeats else f"{name} {long}"
    return (
        re.sub(r"[\s\0-\x1f\x7f-\x9f]+", " ", both).strip() or f"{entity.is_a()[3:]} #{entity.id()}"
    )


def building_of(entity: Any) -> int:
    while entity and not entity.is_a("IfcBuilding"):
        entity = elements.get_parent(entity)
    return int(entity.id()) if entity else 0


def height_of(entity: Any) -> float:
    """Of its placement, in the file's unit."""
    return float(placement.get_local_placement(entity.ObjectPlacement)[2, 3])


def flag(entity: Any, name: str) -> bool:
    return any(pset.get(name) is True for pset in elements.get_psets(entity).values())


def load(path: Path, progress: Progress) -> Model:
    progress("Reading the model", 0, 1)
    file = _open(path)
    kinds = {entity: kind for entity in file.by_type("IfcProduct") if (kind := _kind(entity))}
    wanted = {entity: kind for entity, kind in kinds.items() if entity.Representation}
    if not {"wall", "space"} & set(wanted.values()):
        raise Refusal("the model has no walls and no spaces; export the architectural model")
    found = _shapes(file, wanted, progress)
    # Cutting the openings is what usually fails. Doors are then cut in plan.
    if failed := {e: kind for e, kind in wanted.items() if kind == "wall" and e.id() not in found}:
        found |= _shapes(file, failed, progress, whole=True)
    if not found:
        raise Refusal("IfcOpenShell can build none of its shapes; export it again with 3D bodies")
    metres = unit.calculate_unit_scale(file)
    storeys = [
        Storey(
            name_of(storey),
            z := height_of(storey) * metres,
            z if storey.Elevation is None else storey.Elevation * metres,
            building_of(storey),
            flag(storey, "EntranceLevel"),
        )
        for storey in file.by_type("IfcBuildingStorey")
    ]
    model = Model(file, found, storeys, [], metres, _square_up(list(found.values())))
    model.shapeless = [
        (kind, entity)
        for entity, kind in kinds.items()
        if not model.parts(entity) and not elements.get_parts(entity)
    ]
    return model


def _open(path: Path) -> Any:
    again = "export or copy it again"
    if (size := path.stat().st_size) > MAX_BYTES:
        raise Refusal(
            f"it has {size // 10**6} MB, and the limit is {MAX_BYTES // 10**6}; "
            "export one building, without furniture and services"
        )
    data = path.read_bytes()
    if b"ISO-10303-21" not in data[:4096]:
        raise Refusal("it does not start with ISO-10303-21; unzip it, or export it as IFC text")
    if b"END-ISO-10303-21" not in data[-4096:]:
        raise Refusal(f"it is cut off after {size:,} bytes, before END-ISO-10303-21; {again}")
    ifcopenshell.get_log()
    try:
        if data.isascii():
            file = ifcopenshell.open(path, format=".ifc")
        else:  # the parser drops other letters, unless they are escaped
            text = data.decode("utf-8-sig", "surrogateescape")
            file = ifcopenshell.file.from_string(re.sub(r"[^\0-\x7f]", _escape, text))
    except ifcopenshell.SchemaError as error:
        raise Refusal(f"{error}; export it as IFC 2x3 or IFC 4") from None
    except (ifcopenshell.Error, OSError, RuntimeError) as error:
        raise Refusal(f"it is damaged ({error}); {again}") from None
    # The parser skips what it cannot read, which might be a wall. A wrong label does no harm.
    for fault in re.findall(r"\[error\](?: \[.*?\])* (.*)", ifcopenshell.get_log(), re.IGNORECASE):
        if not re.search(r"not valid for type 'Ifc\w*(Type|Action|State)Enum'", fault):
            raise Refusal(f"it is damaged ({fault[:200]}); {again}")
    return file


def _escape(letter: re.Match[str]) -> str:
    """A byte that is no UTF-8 is Latin-1, the format's own alphabet."""
    code = ord(letter[0])
    return f"\\X4\\{code & 0xFF if code >> 8 == 0xDC else code:08X}\\X0\\"


def _kind(entity: Any) -> str | None:
    kind = next((kind for kind, names in KINDS.items() if any(map(entity.is_a, names))), None)
    subtype = getattr(entity, "PredefinedType", None)
    whole = elements.get_aggregate(entity)
    if entity.is_a("IfcBuildingElementPart") and whole:
        return _kind(whole)
    if kind == "slab" and whole and _kind(whole) in ("stair", "roof"):
        return _kind(whole)
    if kind == "slab" and subtype == "ROOF":
        return "roof"
    if kind == "covering":
        return {"FLOORING": "slab", "CEILING": None, "ROOFING": None}.get(str(subtype), "solid")
    if kind == "space" and subtype == "GFA":  # the outline of a whole storey
        return None
    if kind == "terrain" and not entity.is_a("IfcSite") and subtype != "TERRAIN":
        return None
    if kind == "opening":
        hosts = [_kind(void.RelatingBuildingElement) for void in entity.VoidsElements]
        return kind if "wall" in hosts else None
    return kind


def _shapes(
    file: Any, kinds: dict[Any, str], progress: Progress, whole: bool = False
) -> dict[int, Element]:
    found = {}
    settings = ifcopenshell.geom.settings()
    settings.set("no-normals", True)
    settings.set("disable-opening-subtractions", whole)
    shapes = ifcopenshell.geom.iterate(settings, file, os.cpu_count() or 1, include=list(kinds))
    for done, shape in enumerate(shapes):
        progress("Building shapes", done, len(kinds))
        matrix = np.array(shape.transformation.matrix).reshape(4, 4)
        points = np.frombuffer(shape.geometry.verts_buffer).reshape(-1, 3) @ matrix[:3, :3]
        faces = np.frombuffer(shape.geometry.faces_buffer, np.int32).reshape(-1, 3)
        if len(faces) and np.isfinite(points).all():
            entity = file.by_id(shape.id)
            triangles = points[faces] + matrix[3, :3]
            axis = matrix[0, :2] / (np.linalg.norm(matrix[0, :2]) or 1)
            found[shape.id] = Element(entity, kinds[entity], triangles, axis)
    progress("Building shapes", len(kinds), len(kinds))
    return dict(sorted(found.items()))  # threads finish in any order


def _square_up(found: list[Element]) -> float:
    """Moves a far model to the origin, and turns most of its walls along the grid."""
    upright = [e.triangles for e in found if e.kind in ("wall", "space")]
    sides = np.concatenate([np.zeros((1, 3, 3)), *upright])
    normals = np.cross(sides[:, 1] - sides[:, 0], sides[:, 2] - sides[:, 0])
    angles = (np.degrees(np.arctan2(normals[:, 1], normals[:, 0])) + 45).round(4) % 90 - 45
    values, index = np.unique(angles, return_inverse=True)
    areas = np.hypot(normals[:, 0], normals[:, 1])
    angle = float(values[np.bincount(index, areas).argmax()])
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    origin = np.median([e.triangles[0, 0] for e in found], axis=0).round(-3) * [1, 1, 0]
    for element in found:
        element.move(origin, np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]))
    return angle
