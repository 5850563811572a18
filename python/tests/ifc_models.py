"""Makes small IFC models out of boxes. All sizes are in metres, whatever the file's unit."""

import math
from pathlib import Path

import ifcopenshell
import ifcopenshell.guid


class Building:
    def __init__(self, schema="IFC4", unit=1.0, turn=0.0, origin=(0, 0, 0), storeys=(0,)):
        self.file = file = ifcopenshell.file(schema=schema)
        self.unit = unit
        length = file.createIfcSIUnit(None, "LENGTHUNIT", None, "METRE")
        if unit != 1:
            length = file.createIfcConversionBasedUnit(
                file.createIfcDimensionalExponents(1, 0, 0, 0, 0, 0, 0),
                "LENGTHUNIT",
                "unit",
                file.createIfcMeasureWithUnit(file.createIfcLengthMeasure(unit), length),
            )
        self.context = file.createIfcGeometricRepresentationContext(
            None, "Model", 3, 1e-5, self.axes()
        )
        self.make(
            "IfcProject",
            UnitsInContext=file.createIfcUnitAssignment([length]),
            RepresentationContexts=[self.context],
        )
        self.site = file.createIfcLocalPlacement(None, self.axes(origin, turn))
        for number, z in enumerate(storeys):
            place = self.place((0, 0, z))
            self.make(
                "IfcBuildingStorey",
                Name=f"Level {number}",
                Elevation=z / unit,
                ObjectPlacement=place,
            )

    def make(self, kind, **attributes):
        return self.file.create_entity(kind, GlobalId=ifcopenshell.guid.new(), **attributes)

    def point(self, metres):
        return self.file.createIfcCartesianPoint([float(m / self.unit) for m in metres])

    def direction(self, *xyz):
        return self.file.createIfcDirection([float(v) for v in xyz])

    def axes(self, at=(0, 0, 0), turn=0.0):
        x = self.direction(math.cos(math.radians(turn)), math.sin(math.radians(turn)), 0)
        return self.file.createIfcAxis2Placement3D(self.point(at), self.direction(0, 0, 1), x)

    def place(self, at=(0, 0, 0)):
        return self.file.createIfcLocalPlacement(self.site, self.axes(at))

    def prism(self, corners, axes, length):
        file = self.file
        points = [self.point(corner) for corner in corners]
        profile = file.createIfcArbitraryClosedProfileDef(
            "AREA", None, file.createIfcPolyline([*points, points[0]])
        )
        up = self.direction(0, 0, 1)
        return file.createIfcExtrudedAreaSolid(profile, axes, up, length / self.unit)

    def element(self, kind, solids, **attributes):
        body = self.file.createIfcShapeRepresentation(self.context, "Body", "SweptSolid", solids)
        shape = self.file.createIfcProductDefinitionShape(None, None, [body])
        return self.make(kind, ObjectPlacement=self.place(), Representation=shape, **attributes)

    def add(self, kind, *boxes, **attributes):
        """Each box is x0, y0, x1, y1, z0, z1."""
        solids = [
            self.prism([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], self.axes((0, 0, z0)), z1 - z0)
            for x0, y0, x1, y1, z0, z1 in boxes
        ]
        return self.element(kind, solids, **attributes)

    def wall(self, x0, y0, x1, y1, z=0):
        return self.add("IfcWall", (x0, y0, x1, y1, z, z + 2.8))

    def slab(self, x0, y0, x1, y1, z=0):
        return self.add("IfcSlab", (x0, y0, x1, y1, z - 0.2, z))

    def space(self, name, x0, y0, x1, y1, z=0):
        return self.add("IfcSpace", (x0, y0, x1, y1, z, z + 2.8), Name=name)

    def shell(self, x0, y0, x1, y1, z=0):
        """Walls of 0.2 m around a rectangle, by their side."""
        return {
            "south": self.wall(x0 - 0.2, y0 - 0.2, x1 + 0.2, y0, z),
            "north": self.wall(x0 - 0.2, y1, x1 + 0.2, y1 + 0.2, z),
            "west": self.wall(x0 - 0.2, y0, x0, y1, z),
            "east": self.wall(x1, y0, x1 + 0.2, y1, z),
        }

    def hole(self, wall, x0, y0, x1, y1, z=0, kind="IfcDoor", name="Door", height=2.1, parts=()):
        """What fills it is one box, unless it has `parts` in plan."""
        box = (x0, y0, x1, y1, z, z + height)
        opening = self.add("IfcOpeningElement", box)
        self.make("IfcRelVoidsElement", RelatingBuildingElement=wall, RelatedOpeningElement=opening)
        if kind:
            boxes = [(*part, z, z + height) for part in parts] or [box]
            filling = self.add(kind, *boxes, Name=name)
            self.make(
                "IfcRelFillsElement", RelatingOpeningElement=opening, RelatedBuildingElement=filling
            )

    def flight(self, x, y0, y1, z, risers, going=0.25, rise=0.1875):
        """It starts at x, and climbs to the east, or with a negative going to the west."""
        ends = [sorted((x + i * going, x + (i + 1) * going)) for i in range(risers - 1)]
        steps = [(a, y0, b, y1, z + i * rise, z + (i + 1) * rise) for i, (a, b) in enumerate(ends)]
        return self.add("IfcStairFlight", *steps, Name="Stair")

    def ramp(self, x0, y0, x1, y1, z0, z1):
        """It climbs to the east."""
        side = self.file.createIfcAxis2Placement3D(
            self.point((0, y1, 0)), self.direction(0, -1, 0), self.direction(1, 0, 0)
        )
        profile = [(x0, z0 - 0.1), (x1, z1 - 0.1), (x1, z1), (x0, z0)]
        return self.element("IfcRamp", [self.prism(profile, side, y1 - y0)], Name="Ramp")

    def save(self):
        self.file.write("model.ifc")
        return Path("model.ifc")
