"""The IFC importer, on models whose right values are known."""

import json
import math
import random
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("ifcopenshell")

import shapely
from ifc_models import Building
from scipy import ndimage

from wayout.importers import drawing, ifc, report
from wayout.importers.__main__ import main
from wayout.importers.plan import WALL, Grid, Refusal

DUPLEX = Path(__file__).resolve().parents[3] / "shared/data/cad/duplex.ifc"


def read(building, cell_size=0.1):
    return ifc.read(building.save(), cell_size, lambda *_: None)


def names(places):
    return sorted(place.name for place in places)


def shut_in(plan):
    """The rooms of which some floor has no way out."""
    masks = report._walled_in(plan)
    return names(room for room in plan.rooms if masks[room.floor][tuple(room.cells.T)].any())


def area(plan, name):
    return sum(len(room.cells) for room in plan.rooms if room.name == name) * plan.grid.cell_size**2


def two_rooms(spaces=True, slab=True, **options):
    """A hall of 4 × 4 m with an exit to the west, and behind a thin wall an office."""
    b = Building(**options)
    b.walls = b.shell(0, 0, 8, 4)
    b.partition = b.wall(4, 0, 4.02, 4)
    b.hole(b.walls["west"], -0.2, 1, 0, 2.2, name="Front")
    if slab:
        b.slab(-0.2, -0.2, 8.2, 4.2)
    if spaces:
        b.space("Hall", 0, 0, 4, 4)
        b.space("Office", 4.02, 0, 8, 4)
    return b


def two_storeys(slabs=True):
    """Rooms of 10 × 4 m above each other, with a well from x = 3 to 6.75 along the south wall."""
    b = Building(storeys=(-1.2, 0, 3, 6))
    b.walls, b.upper = b.shell(0, 0, 10, 4), b.shell(0, 0, 10, 4, 3)
    b.hole(b.walls["west"], -0.2, 1, 0, 2, name="Front")
    b.space("Down", 0, 0, 10, 4)
    b.space("Up", 0, 0, 10, 4, 3)
    if slabs:
        b.slab(0, 0, 10, 4)
        for part in (0, 0, 3, 4), (3, 2.1, 6.75, 4), (6.75, 0, 10, 4):
            b.slab(*part, 3)
        b.slab(-0.2, -0.2, 10.2, 4.2, 6)
    return b


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"schema": "IFC2X3", "unit": 0.001},
        {"unit": 0.3048, "turn": 31, "origin": (512345.6, 5412345.6, 312)},
        {"slab": False},
    ],
)
def test_rooms_doors_and_exits(options):
    b = two_rooms(**options)
    b.hole(b.partition, 4, 1.03, 4.02, 1.97, name="Inner")
    plan = read(b)
    assert [floor.name for floor in plan.floors] == ["Level 0"]
    assert (names(plan.doors), names(plan.exits), shut_in(plan)) == (["Inner"], ["Front"], [])
    assert area(plan, "Hall") == pytest.approx(16)
    assert len(set(plan.doors[0].cells[:, 0])) == 9
    assert len(set(plan.exits[0].cells[:, 0])) == 12


@pytest.mark.parametrize("slab", [True, False])
def test_a_model_without_spaces_has_its_enclosed_floor(slab):
    plan = read(two_rooms(spaces=False, slab=slab))
    assert (len(plan.rooms), len(shut_in(plan)), names(plan.exits)) == (2, 1, ["Front"])


@pytest.mark.parametrize("cell_size", [0.1, 0.5])
@pytest.mark.parametrize(
    ("hole", "shut"),
    [
        ({"kind": None}, []),
        ({"kind": "IfcWindow"}, ["Office"]),
        ({"kind": None, "z": 0.9, "height": 1.6}, ["Office"]),
        ({"height": 0.8}, ["Office"]),
    ],
)
def test_what_a_hole_in_a_wall_lets_through(hole, shut, cell_size):
    b = two_rooms()
    b.hole(b.partition, 4, 1, 4.02, 2, **hole)
    plan = read(b, cell_size)
    assert (shut_in(plan), plan.doors) == (shut, [])


@pytest.mark.parametrize(("glazed", "cells"), [(3, 0), (1.8, 12)])
def test_glass_in_a_bare_opening_stays(glazed, cells):
    b = two_rooms()
    b.hole(b.partition, 4, 1, 4.02, 3, kind=None)
    b.add("IfcPlate", (4, 1, 4.02, glazed, 0, 2.1))
    plan = read(b)
    hall = next(room for room in plan.rooms if room.name == "Hall")
    assert np.count_nonzero(plan.floors[0].cells[:, hall.cells[:, 1].max() + 1]) == cells


@pytest.mark.parametrize(("start", "end", "floor"), [(1, 2, 16), (0, 4, 15.7)])
def test_a_deep_opening_cuts_only_its_own_wall(start, end, floor):
    b = two_rooms()
    b.hole(b.wall(2, start, 2.1, end), 1.5, 1, 4.6, 2, kind=None)
    plan = read(b)
    assert shut_in(plan) == ["Office"]
    assert area(plan, "Hall") == pytest.approx(floor, abs=0.03)


def test_a_crack_and_a_railing_are_no_way():
    b = two_rooms()
    b.wall(2, 0, 2.1, 1.5)
    b.add("IfcRailing", (2, 1.8, 2.03, 4, 0.95, 1))
    b.add("IfcColumn", (6, 1, 7, 2, 0, 2.8))
    plan = read(b)
    assert shut_in(plan) == ["Hall", "Office"]
    assert area(plan, "Office") == pytest.approx(3.9 * 4 - 1)


@pytest.mark.parametrize("kind", ["IfcCovering", "IfcElementAssembly"])
def test_a_partition_of_another_class(kind):
    b = two_rooms()
    b.add(kind, (2, 0, 2.02, 4, 0, 2.8))
    b.add("IfcCovering", (0, 0, 0.02, 4, 0, 2.8))  # not cut at the front door
    plan = read(b)
    hall = next(room for room in plan.rooms if room.name == "Hall")
    assert report._walled_in(plan)[0][tuple(hall.cells.T)].sum() == 19 * 40


def test_nobody_crosses_a_hole_in_the_lowest_slab():
    b = two_rooms()
    b.hole(b.file.by_type("IfcSlab")[0], 2, 0, 3, 4, -1, kind=None)
    plan = read(b)
    assert (shut_in(plan), area(plan, "Hall")) == (["Hall", "Office"], pytest.approx(12))


def test_a_room_with_neither_space_nor_slab_is_floor():
    b = two_rooms(spaces=False, slab=False)
    b.space("Office", 4.02, 0, 8, 4)
    b.hole(b.slab(-5, -5, 15, 9), -0.2, -0.2, 4, 4.2, -1, kind=None)
    b.hole(b.partition, 4, 1, 4.02, 2)
    plan = read(b)
    assert (shut_in(plan), np.count_nonzero(plan.floors[0].cells) // 100) == ([], 32)


def test_a_light_well_is_no_floor():
    b = two_storeys()
    for z in (0, 3):
        for wall in (10.2, -0.2, 20, 0), (10.2, 4, 20, 4.2), (20, -0.2, 20.2, 4.2):
            b.wall(*wall, z)
    b.hole(b.upper["east"], 10, 1, 10.2, 2, 3, name="French")
    plan = read(b)
    assert np.count_nonzero(plan.floors[1].cells) < 4000
    assert "no floor: French" in " ".join(plan.left_out)


def back_door(b):
    return [len(set(e.cells[:, 0])) for e in read(b).exits if e.name != "Front"]


@pytest.mark.parametrize(
    ("operation", "name", "width", "cells"),
    [
        ("ROLLINGUP", "Back", 2, []),
        ("SINGLE_SWING_LEFT", "M_Overhead-Sectional", 2, []),
        (None, "Rolltor", 2, []),
        (None, "Controlled entrance", 2, [20]),
        (None, "To the garage", 1, [10]),
        ("DOUBLE_DOOR_SINGLE_SWING", "Garage lobby", 2, [20]),
        ("REVOLVING", "Back", 2, [7]),
        (None, "Revolving door", 2, [7]),
        ("SWING_FIXED_LEFT", "Back", 2, [10]),
        ("DOUBLE_DOOR_SLIDING", "Back", 2, [10]),
        ("SINGLE_SWING_LEFT", "With side panels", 2, [10]),
        ("SINGLE_SWING_LEFT", "Back", 1.4, [14]),
        ("DOUBLE_DOOR_SINGLE_SWING", "Back", 2, [20]),
        ("DOUBLE_DOOR_SINGLE_SWING", "Terrace", 3.2, [16]),
    ],
)
def test_only_a_leaf_that_opens_is_a_way_out(operation, name, width, cells):
    b = two_rooms()
    b.hole(b.walls["east"], 8, 2 - width / 2, 8.2, 2 + width / 2, name=name)
    b.file.by_type("IfcDoor")[-1].OperationType = operation
    assert back_door(b) == cells


@pytest.mark.parametrize(
    ("parts", "cells"),
    [
        ([(8, 1.05, 8.04, 1.95), (8, 1, 8.2, 1.05), (8, 1.95, 8.2, 2)], 9),
        ([(7.1, 1.05, 8, 1.09), (8, 1, 8.2, 1.05), (8, 1.95, 8.2, 2)], 8),
        ([(8, 1, 8.04, 2), (8.2, 0.9, 8.22, 1), (8.2, 2, 8.22, 2.1)], 10),
        ([(8.02, 1.1, 8.03, 1.9), (8, 1, 8.05, 1.1), (8, 1.9, 8.05, 2)], 10),
    ],
    ids=["frame", "open leaf", "trim on the wall", "glass in a leaf"],
)
def test_a_door_is_as_wide_as_the_inside_of_its_frame(parts, cells):
    b = two_rooms()
    b.hole(b.walls["east"], 8, 1, 8.2, 2, parts=parts)
    assert back_door(b) == [cells]


@pytest.mark.parametrize(
    ("parts", "cells"),
    [
        ([(8, 1, 8.04, 1.9), (8, 1.9, 8.2, 2), (8.1, 2, 8.11, 3.4)], 9),
        ([(8, 1, 8.04, 2.3), (8.06, 2.1, 8.1, 3.4)], 11),
        ([(8, 1, 8.04, 2.2), (8, 2.2, 8.04, 3.4)], 24),
    ],
    ids=["side panel", "leaves that pass", "two leaves"],
)
def test_of_a_door_with_posts_one_bay_opens(parts, cells):
    b = two_rooms()
    b.hole(b.walls["east"], 8, 1, 8.2, 3.4, parts=parts)
    assert back_door(b) == [cells]


@pytest.mark.parametrize("unit", [1, 0.001])
def test_a_lining_and_a_panel_that_are_only_stated_narrow_their_door(unit):
    b = two_rooms(unit=unit)
    b.hole(b.walls["east"], 8, 1, 8.2, 2)
    lining = b.make("IfcDoorLiningProperties", LiningThickness=0.1 / unit)
    fixed = b.make("IfcDoorPanelProperties", PanelOperation="FIXEDPANEL", PanelWidth=0.25)
    kind = b.make("IfcDoorType", HasPropertySets=[lining, fixed])
    b.make("IfcRelDefinesByType", RelatedObjects=b.file.by_type("IfcDoor")[-1:], RelatingType=kind)
    assert back_door(b) == [6]


@pytest.mark.parametrize("seed", range(8))
def test_an_exit_of_a_turned_wing_is_never_widened(command, seed):
    rng, b = random.Random(seed), Building()
    b.shell(0, 10, 9, 19)
    b.site = b.file.createIfcLocalPlacement(None, b.axes(turn=rng.uniform(1, 89)))
    width = rng.uniform(0.8, 1.8)
    b.hole(b.shell(0, 0, 4, 4)["east"], 4, 1, 4.2, 1 + width)
    b.space("Wing", 0, 0, 4, 4)
    assert main([str(b.save()), "-o", "wing.wayout"]) == 0
    answer = json.loads(command("fire wing.wayout --density 2 --json"))
    widths = [o["width"] for o in answer["openings"] if o["people"] > 16]
    assert width - 0.15 < min(widths) <= width + 0.001


def test_a_column_in_a_doorway_stays():
    b = two_rooms()
    b.hole(b.partition, 4, 1, 4.02, 2.8)
    b.add("IfcColumn", (3.95, 1.6, 4.05, 2.2, 0, 2.8))
    (door,) = read(b).doors
    assert len(set(door.cells[:, 0])) == 12


def test_a_wall_that_cannot_be_built_still_divides():
    b = two_rooms()
    b.partition.Representation.Representations[0].Items[0].Depth = 0.0
    plan = read(b)
    assert shut_in(plan) == ["Office"]
    assert "Walls are missing" in " ".join(plan.assumed)


def test_a_door_in_a_curtain_wall():
    b = Building()
    b.file.remove(b.shell(0, 0, 4, 4)["east"])
    b.space("Shop", 0, 0, 4, 4)
    b.add("IfcPlate", (4, 0, 4.02, 1, 0, 2.8), (4, 2.5, 4.02, 4, 0, 2.8))
    b.add("IfcDoor", (4, 1, 4.02, 2.5, 0, 2.1), Name="Glass")
    plan = read(b)
    assert (names(plan.exits), shut_in(plan)) == (["Glass"], [])
    assert len(set(plan.exits[0].cells[:, 0])) == 15


def test_a_door_in_a_wall_that_has_no_opening():
    b = two_rooms()
    b.add("IfcDoor", (8.08, 1, 8.12, 2, 0, 2.1), Name="Back")
    plan = read(b)
    assert (names(plan.exits), shut_in(plan)) == (["Back", "Front"], [])


@pytest.mark.parametrize("kind", ["IfcDoor", None])
def test_a_railed_door_and_a_bare_hole_are_no_exits(kind):
    b = two_rooms()
    b.hole(b.walls["east"], 8, 1, 8.2, 2, kind=kind)
    if kind:
        b.add("IfcRailing", (8.25, 0.9, 8.28, 2.1, 0, 1))
    plan = read(b)
    assert (names(plan.exits), shut_in(plan)) == (["Front"], ["Office"])


def test_on_a_slope_the_terrain_decides():
    b = two_storeys()
    b.hole(b.upper["east"], 10, 1, 10.2, 2, 3, name="Uphill")
    b.add("IfcSite", (10.2, -5, 20, 9, -4, 3), (-10, -5, -0.2, 9, -4, -3))
    assert names(read(b).exits) == ["Uphill"]


@pytest.mark.parametrize(("sill", "exits"), [(100.9, []), (101.8, ["Door"])])
def test_at_site_heights_the_windows_tell_a_balcony_from_a_door_over_a_cellar(sill, exits):
    b = Building(storeys=(100, 103))
    b.hole(b.shell(0, 0, 4, 4, 100)["east"], 4, 1, 4.2, 2, sill, "IfcWindow", height=0.8)
    b.hole(b.shell(0, 0, 4, 4, 103)["east"], 4, 1, 4.2, 2, 103)
    b.add("IfcFooting", (-0.2, -0.2, 4.2, 0, 99, 100))
    assert names(read(b).exits) == exits


def test_one_storey_of_a_tower_has_no_exit_until_it_is_on_the_ground(capsys):
    b = Building(storeys=(9,))
    b.hole(b.shell(0, 0, 4, 4, 9)["east"], 4, 1, 4.2, 2, 9)
    line = [str(b.save()), "-o", "tower.wayout"]
    assert main(line) == 1
    assert "--ground 9 for Level 0" in capsys.readouterr().err
    for ground, exits in (("9", "1 exit"), ("0", "no exits")):
        assert main([*line, "--ground", ground]) == 0
        assert exits in capsys.readouterr().out
    for name, is_ground in (("00 Ground Floor", True), ("Underground", False)):
        b.file.by_type("IfcBuildingStorey")[0].Name = name
        assert main([str(b.save()), *line[1:]]) == (0 if is_ground else 1)


@pytest.mark.parametrize(
    "storeys",
    [
        ("Cellar", "Level 3"),
        ("Ground floor", "First floor"),
        ("Pit", "Level -1"),
        ("Pit", "Keller"),
    ],
)
def test_a_storey_at_zero_that_is_named_as_another_is_a_question(storeys):
    b = two_rooms(storeys=(-3, 0))
    for storey, name in zip(b.file.by_type("IfcBuildingStorey"), storeys, strict=True):
        storey.Name = name
    with pytest.raises(Refusal, match=f"--ground 0 for {storeys[1]}"):
        read(b)


@pytest.mark.parametrize(("marked", "exits"), [([2], ["Upper"]), ([0, 1, 2, 3], ["Front"])])
def test_an_entrance_level_counts_unless_every_storey_is_one(marked, exits):
    b = two_storeys()
    b.hole(b.upper["east"], 10, 1, 10.2, 2, 3, name="Upper")
    mark = b.file.createIfcPropertySingleValue("EntranceLevel", None, b.file.createIfcBoolean(True))
    b.make(
        "IfcRelDefinesByProperties",
        RelatedObjects=[b.file.by_type("IfcBuildingStorey")[i] for i in marked],
        RelatingPropertyDefinition=b.make("IfcPropertySet", Name="Common", HasProperties=[mark]),
    )
    plan = read(b)
    assert names(plan.exits) == exits
    assert f"the ground is at Level {2 if len(marked) == 1 else 1}" in " ".join(plan.assumed)


def test_a_mass_around_the_rooms_is_no_obstacle():
    b = two_rooms()
    b.add("IfcBuildingElementProxy", (-9, -9, 20, 20, -1, 2), Name="Earth")
    plan = read(b)
    assert area(plan, "Hall") == pytest.approx(16)
    assert "Earth" in " ".join(plan.left_out)


def test_a_storey_without_spaces_or_a_facade_is_not_forgotten():
    b = two_rooms(storeys=(0, 3))
    b.slab(0, 0, 8, 4, 3)
    b.wall(0, 0, 8, 0.2, 3)
    b.slab(0, 0, 8, 4, 6)
    assert shut_in(read(b)) == ["Level 1, area 1", "Office"]


def test_a_closed_yard_is_not_outdoors():
    b = two_rooms()
    b.hole(b.walls["east"], 8, 1, 8.2, 2, name="Yard")
    assert names(read(b).exits) == ["Front", "Yard"]
    for wall in (8.2, -0.2, 20, 0), (8.2, 4, 20, 4.2), (20, -0.2, 20.2, 4.2):
        b.wall(*wall)
    plan = read(b)
    assert (names(plan.exits), shut_in(plan)) == (["Front"], ["Office"])


def test_a_door_under_a_porch_is_an_exit():
    b = two_rooms()
    b.slab(-3, -0.2, -0.2, 4.2)
    b.slab(-3, -0.2, 8.2, 4.2, 3)
    plan = read(b)
    assert names(plan.exits) == ["Front"]
    assert np.count_nonzero(plan.floors[0].cells) < 3300


def test_a_balcony_and_a_lift_are_no_way_out():
    b = two_storeys()
    b.hole(b.upper["east"], 10, 1, 10.2, 2, 3, name="Balcony")
    b.slab(10, 0, 12, 4, 3)
    b.add("IfcTransportElement", (4, 0, 6, 2, 0, 5.5))
    plan = read(b)
    assert (names(plan.exits), shut_in(plan)) == (["Front"], ["Up"])
    assert area(plan, "Up") == pytest.approx(40 - 3.8 * 2.1)  # nobody walks on air


@pytest.mark.parametrize("slabs", [True, False])
def test_a_straight_stair(slabs):
    b = two_storeys(slabs)
    b.flight(3, 0, 1, 0, 16)
    plan = read(b)
    (stair,) = plan.stairs
    assert (len(plan.floors), stair.floor, stair.to_floor, shut_in(plan)) == (2, 0, 1, [])
    assert stair.width == pytest.approx(1, abs=0.001)
    assert 0 <= stair.length - math.hypot(3.75, 3) < 0.25
    assert stair.line[-1][0] - stair.line[0][0] == pytest.approx(3.9, abs=0.11)
    x, y = stair.line[0]
    assert [floor.cells[plan.grid.cell(x + 1, y)] for floor in plan.floors] == [WALL, WALL]


@pytest.mark.parametrize("landing", [True, False])
def test_two_flights_need_their_landing(landing):
    b = two_storeys()
    b.flight(3, 0, 1, 0, 8)
    b.flight(4.75, 1, 2, 1.5, 8, going=-0.25)
    if landing:
        b.slab(4.75, 0, 5.75, 2, 1.5)
    plan = read(b)
    assert shut_in(plan) == ([] if landing else ["Up"])
    if landing:
        (stair,) = plan.stairs
        assert 0 <= stair.length - (math.hypot(3.5, 3) + 2) < 0.25
        assert stair.line[-1][1] - stair.line[0][1] == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("wall", [(5, 0, 5.1, 2, 0), (6.75, 0, 6.85, 2, 3)])
def test_a_wall_across_a_stair_closes_it(wall):
    b = two_storeys()
    b.flight(3, 0, 1, 0, 16)
    b.wall(*wall)
    assert shut_in(read(b)) == ["Up"]


@pytest.mark.parametrize(
    ("kind", "sides", "width"),
    [
        ("IfcWall", [(0, 0.4)], 1.6),
        ("IfcRailing", [(0.02, 0.06), (1.94, 1.98)], 2),
        ("IfcRailing", [(0.15, 0.2), (1.8, 1.85)], 1.76),
        ("IfcRailing", [(0.98, 1.02)], 1.82),  # each lane has its own boundary layers
    ],
)
def test_walls_and_handrails_narrow_a_stair(kind, sides, width):
    b = two_storeys()
    b.flight(3, 0, 2, 0, 16)
    b.add(kind, *[(3, y0, 6.75, y1, 0, 4) for y0, y1 in sides])
    assert [stair.width for stair in read(b).stairs] == [pytest.approx(width, abs=0.005)]


def test_a_stair_needs_its_well():
    b = two_storeys()
    b.flight(3, 0, 1, 0, 16)
    b.slab(3, 0, 6.75, 2.1, 3)
    assert shut_in(read(b)) == ["Up"]


def test_a_ladder_is_no_stair():
    b = two_storeys()
    b.flight(5.76, 0, 1, 0, 10, going=0.11, rise=0.3)
    plan = read(b)
    assert (shut_in(plan), plan.left_out) == (["Up"], ["Ladders: Stair."])


def test_steps_in_the_garden_are_no_exit():
    b = two_storeys()
    b.flight(4, 9, 10, 0, 16)
    assert names(read(b).exits) == ["Front"]


def test_an_outdoor_stair_ends_in_an_exit():
    b = two_storeys()
    b.hole(b.upper["north"], 8, 4, 9, 4.2, 3, name="Escape")
    b.slab(7.75, 4.2, 9.5, 5.4, 3)
    b.flight(4, 4.3, 5.3, 0, 16)
    plan = read(b)
    assert (names(plan.exits), len(plan.stairs), shut_in(plan)) == (["Front", "Stair"], 1, [])


@pytest.mark.parametrize("ramp", [True, False])
def test_a_split_level_needs_a_ramp(ramp):
    b = Building()
    b.hole(b.shell(0, 0, 14, 4)["west"], -0.2, 1, 0, 2)
    b.space("Low", 0, 0, 10, 4)
    b.space("High", 10, 0, 14, 4, 0.8)
    if ramp:
        b.ramp(2, 0, 10, 1.5, 0, 0.8)
    plan = read(b)
    assert shut_in(plan) == ([] if ramp else ["High"])
    if ramp:
        (stair,) = plan.stairs
        assert stair.width == pytest.approx(1.5, abs=0.001)
        assert 0 <= stair.length - math.hypot(8, 0.8) < 0.25


@pytest.mark.parametrize("sunken_yard", [False, True])
def test_a_basement_door_is_no_exit(sunken_yard):
    b = two_rooms(storeys=(-3, 0))
    if sunken_yard:
        b.add("IfcSite", (8.2, -5, 11, 9, -4, -3), (11, -5, 20, 9, -4, 0))
    b.hole(b.shell(0, 0, 8, 4, -3)["east"], 8, 1, 8.2, 2, -3, name="Cellar door")
    b.space("Cellar", 0, 0, 8, 4, -3)
    plan = read(b)
    assert [(place.name, place.floor) for place in plan.exits] == [("Front", 1)]
    assert "Cellar door" in " ".join(plan.assumed)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut off"),
        (lambda text: "PK" + text[20:], "does not start"),
        (lambda text: text.replace("'IFC4'", "'IFC2X_FINAL'"), "IFC 2x3 or IFC 4"),
        (lambda text: text[: len(text) // 2] + text[len(text) // 2 + 900 :], "damaged"),
        (lambda text: text.replace("IFCWALL(", "IFCWAL(", 1), "damaged"),
        (lambda text: text.replace("'Hall'", "(1,2)"), "export"),
    ],
)
def test_a_damaged_file_is_refused(damage, message):
    path = two_rooms().save()
    path.write_text(damage(path.read_text()))
    with pytest.raises(Refusal, match=message):
        ifc.read(path, 0.1, lambda *_: None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1"])
def test_a_file_saved_by_an_editor(encoding):
    b = two_rooms()
    b.file.by_type("IfcSpace")[0].Name = "Hall\x1b"
    b.file.by_type("IfcSlab")[0].PredefinedType = "FLOOR"
    b.add("IfcSpace", (-0.2, -0.2, 8.2, 4.2, 0, 3), Name="Gross area", PredefinedType="GFA")
    path = b.save()
    text = path.read_text().replace("Office", "Büro").replace(".FLOOR.", ".DECK.")
    path.write_text(text, encoding, newline="\r\n")
    assert names(ifc.read(path, 0.1, lambda *_: None).rooms) == ["Büro", "Hall"]


def test_limits(monkeypatch):
    b = two_rooms()
    b.space("Stray", 9000, 9000, 9004, 9004)
    with pytest.raises(Refusal, match="larger --cell-size"):
        read(b)
    monkeypatch.setattr(ifc.file, "MAX_BYTES", 1000)
    with pytest.raises(Refusal, match="the limit is"):
        read(b)


@pytest.mark.skipif(not DUPLEX.exists(), reason="the public data is absent")
def test_the_duplex():
    plan = ifc.read(DUPLEX, 0.1, lambda *_: None)
    counts = [len(p) for p in (plan.floors, plan.rooms, plan.doors, plan.exits, plan.stairs)]
    assert (counts, shut_in(plan)) == ([2, 20, 10, 4, 2], [])
    assert "R301 Roof" in " ".join(plan.left_out)


def test_a_line_has_exactly_the_cells_that_it_cuts():
    rng, grid = random.Random(1), Grid(0, 2, 0.1, 20, 20)
    x, y = drawing.centres(grid, np.argwhere(np.ones((20, 20)))).T
    squares = shapely.box(x - 0.05, y - 0.05, x + 0.05, y + 0.05).reshape(20, 20)
    for _ in range(100):
        line = shapely.LineString([(rng.uniform(-1, 3), rng.uniform(-1, 3)) for _ in range(3)])
        assert (drawing.touched(grid, line) == shapely.intersects(line, squares)).all()
    for ends in [(0, 0), (2, 2)], [(0, 2), (2, 0)], [(0, 1), (2, 1)]:  # through the cells' corners
        assert (
            ndimage.label(~drawing.touched(grid, shapely.LineString(ends)), np.ones((3, 3)))[1] == 2
        )


def test_a_door_at_any_angle_keeps_its_width_and_its_wall():
    rng, grid = random.Random(2), Grid(-3, 3, 0.1, 60, 60)
    for _ in range(150):
        angle, width = rng.choice([0, rng.uniform(0, math.pi)]), rng.uniform(0.6, 2)
        centre = np.array([rng.uniform(0, 0.1), rng.uniform(0, 0.1)])
        through = np.array([math.cos(angle), math.sin(angle)])
        door = drawing.Doorway(centre, through, width, rng.choice([0.01, 0.1, 0.4]))
        rooms = shapely.box(-3, -3, 3, 3) - door.shape(wider=9)
        assert ndimage.label(drawing.draw(grid, rooms), np.ones((3, 3)))[1] == 2
        walkable = rooms | door.shape(0.01)
        mask = drawing.draw(grid, walkable)
        drawing.open_doorways(grid, mask, walkable, [door])
        labels, count = ndimage.label(~mask)
        assert count == 2
        apart = abs(np.argwhere(labels == 1)[:, None] - np.argwhere(labels == 2)) - 1
        assert width - 0.1 <= np.linalg.norm(apart.clip(0), axis=2).min() * 0.1 <= width + 1e-4


def test_a_grid_that_leaks_is_refused():
    grid = Grid(0, 1, 0.1, 10, 20)
    rooms = shapely.box(0, 0, 1, 1) | shapely.box(1.02, 0, 2, 1)
    drawing.check_joins(grid, drawing.draw(grid, rooms), rooms)
    with pytest.raises(Refusal, match="join two rooms"):
        drawing.check_joins(grid, drawing.covered(grid, rooms), rooms)
