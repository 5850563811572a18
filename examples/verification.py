#!/usr/bin/env python3
"""Writes the studies of docs/verification.md into the folder named.

Rectangles are x0, x1, y0, y1 in metres, with y downwards.
"""

import json
import math
import sys
from pathlib import Path


class Plan:
    def __init__(self, width: float, height: float, cell: float) -> None:
        self.cell = cell
        self.rows = [["#"] * round(width / cell) for _ in range(round(height / cell))]

    def paint(self, x0: float, x1: float, y0: float, y1: float, symbol: str = ".") -> None:
        left, right, top, bottom = (round(v / self.cell) for v in (x0, x1, y0, y1))
        for row in self.rows[top:bottom]:
            row[left:right] = symbol * (right - left)

    def room(self, x0: float, x1: float, y0: float, y1: float, people: int) -> None:
        """Floor, with exactly that many people on a lattice."""
        self.paint(x0, x1, y0, y1)
        lines = max(1, round(math.sqrt(people * (y1 - y0) / (x1 - x0))))
        for i in range(lines):
            count = people * (i + 1) // lines - people * i // lines
            for j in range(count):
                y, x = y0 + (i + 0.5) * (y1 - y0) / lines, x0 + (j + 0.5) * (x1 - x0) / count
                self.rows[int(y / self.cell)][int(x / self.cell)] = "@"

    def text(self) -> str:
        return "".join("".join(row) + "\n" for row in self.rows)


def hall(filled: float, top: list[float], bottom: list[float]) -> Plan:
    """30 x 20 m, with 1,000 people in its left `filled` metres, and 1 m exits in the long walls."""
    plan = Plan(30.5, 20.5, 0.25)
    plan.paint(0.25, 30.25, 0.25, 20.25)
    plan.room(0.25, filled + 0.25, 0.25, 20.25, 1000)
    for y, places in ((0, top), (20.25, bottom)):
        for x in places:
            plan.paint(x + 0.25, x + 1.25, y, y + 0.25, "E")
    return plan


def room_corridor_stair() -> list[Plan]:
    lower, upper = Plan(21.5, 5.5, 0.25), Plan(21.5, 5.5, 0.25)
    lower.room(0.25, 8.25, 0.25, 5.25, 150)
    lower.paint(8.25, 20.25, 1.75, 3.75)
    lower.paint(20.25, 20.5, 1.75, 3.75, "<")
    upper.paint(20.25, 21.25, 1.75, 3.75)
    upper.paint(21.25, 21.5, 1.75, 3.75, "E")
    return [lower, upper]


def office_storey(floor: int) -> Plan:
    plan = Plan(97, 24.4, 0.1)
    for x0, x1, outer_wall in ((0.1, 2.7, 0), (94.3, 96.9, 96.9)):
        plan.paint(x0, x1, 11, 13.4)
        for goes_up, x in ((floor % 2 == 0, x0), (floor % 2 == 1, x1 - 1.1)):
            if floor != (8 if goes_up else 0):
                plan.paint(x, x + 1.1, 10.5, 11)
                plan.paint(x, x + 1.1, 10.5, 10.6, "<" if goes_up else ">")
        if floor == 0:
            plan.paint(outer_wall, outer_wall + 0.1, 11.8, 12.7, "E")
    if floor > 0:
        plan.paint(2.8, 94.2, 11, 13.4)
        for x in (2.7, 94.2):
            plan.paint(x, x + 0.1, 11.8, 12.7, "+")
        for y0, y1, wall in ((0.1, 10.9, 10.9), (13.5, 24.3, 13.4)):
            plan.room(2.8, 48.5, y0, y1, 75)
            plan.room(48.5, 94.2, y0, y1, 75)
            for x in (24.2, 69.9):
                plan.paint(x, x + 2.9, wall, wall + 0.1, "+")
    return plan


def nightclub() -> Plan:
    plan = Plan(26.3, 23.3, 0.1)
    for room in (
        (8.9, 22.1, 10.6, 18.4, 237),
        (11, 21.9, 18.5, 23.1, 76),
        (8.9, 10.9, 18.5, 23.1, 0),
        (0.3, 8.8, 15.5, 23.1, 31),
        (1.6, 8.8, 13.2, 15.4, 3),
        (1.6, 8.8, 7.7, 13.1, 39),
        (13.8, 26, 8.3, 10.5, 18),
        (8.9, 13.7, 2.3, 10.5, 12),
        (22.2, 25.8, 10.7, 15.9, 4),
        (22.2, 25.8, 16, 18.4, 0),
    ):
        plan.room(*room)
    for door in (
        (4.9, 5.5, 13.1, 13.2),
        (8.8, 8.9, 10.6, 13.1),
        (8.8, 8.9, 14, 14.9),
        (8.8, 8.9, 16.5, 17.7),
        (8.8, 8.9, 20, 20.9),
        (9.5, 10.4, 18.4, 18.5),
        (12, 21.2, 18.4, 18.5),
        (10.5, 12.1, 10.5, 10.6),
        (19, 20.4, 10.5, 10.6),
        (23.3, 24.7, 15.9, 16),
        (22.1, 22.2, 16, 18.4),
    ):
        plan.paint(*door, "+")
    for way_out in (
        (9, 10.8, 23.1, 23.2),
        (0.2, 0.3, 18, 18.9),
        (1.5, 1.6, 13.8, 14.7),
        (25.8, 25.9, 16.8, 17.7),
    ):
        plan.paint(*way_out, "E")
    return plan


def corridor() -> Plan:
    plan = Plan(40.5, 2, 0.5)
    plan.paint(0, 40, 0, 2)
    plan.paint(0, 0.5, 1, 1.5, "@")
    plan.paint(40, 40.5, 0, 2, "E")
    return plan


def flight(upwards: bool) -> list[Plan]:
    """Somebody stands on one end of a stair, whose other end is the exit."""
    start, end = Plan(1, 1, 1), Plan(1, 1, 1)
    start.paint(0, 1, 0, 1, "<" if upwards else ">")
    end.paint(0, 1, 0, 1, "E")
    return [start, end] if upwards else [end, start]


def room_with_exit(people: int, width: float) -> Plan:
    plan = Plan(8.5, 5.5, 0.25)
    plan.room(0.25, 8.25, 0.25, 5.25, people)
    plan.paint(8.25, 8.5, 2.25, 2.25 + width, "E")
    return plan


def cabins() -> tuple[Plan, str]:
    """Twelve cabins, and a table of their 23 people. The last four take the secondary exit."""
    plan = Plan(19.6, 11.6, 0.1)
    plan.paint(0.1, 19.5, 5.2, 6.4)
    plan.paint(9.1, 10.3, 0.1, 5.2)
    plan.paint(9.1, 10.3, 0, 0.1, "E")
    plan.paint(19.5, 19.6, 5.2, 6.4, "E")
    table = "row,col,count,exit\n"
    for x in (0.1, 3.1, 6.1, 10.4, 13.4, 16.4):
        for y, wall in ((0.1, 5.1), (6.5, 6.4)):
            plan.paint(x, x + 2.9, y, y + 5)
            plan.paint(x + 1, x + 1.9, wall, wall + 0.1, "+")
            count = 1 if (x, y) == (6.1, 0.1) else 2
            way_out = "secondary" if x > 13 else "main"
            table += f"{round(10 * y) + 25},{round(10 * x) + 14},{count},{way_out}\n"
    return plan, table


def write_all(folder: Path) -> None:
    def write(name: str, floors: list[Plan], **keys: object) -> None:
        for number, plan in enumerate(floors):
            (folder / f"{name}_{number}.txt").write_text(plan.text())
        ground, *upper = (f"{name}_{number}.txt" for number in range(len(floors)))
        study = {"wayout": 1, "map": ground, "cell_size": floors[0].cell, "speed": 1.2, **keys}
        (folder / f"{name}.wayout").write_text(
            json.dumps(study | ({"floor": upper} if upper else {}))
        )

    folder.mkdir(parents=True, exist_ok=True)
    write("imo1", [corridor()], speed=1)
    write("imo2", flight(upwards=True), speed=1.3, person="0/0,0")
    write("imo3", flight(upwards=False), speed=1.3, person="1/0,0")
    write("imo4", [room_with_exit(100, 1)], flow=1.33)
    write("imo9_four", [hall(30, [4, 25], [4, 25])], flow=1.32)
    write("imo9_two", [hall(30, [4, 25], [])], flow=1.32)
    plan, people = cabins()
    (folder / "imo10_people.csv").write_text(people)
    (folder / "imo10_exits.csv").write_text("name,row,col\nmain,0,91\nsecondary,52,195\n")
    write("imo10", [plan], people="imo10_people.csv", exits="imo10_exits.csv")
    write("imo11", room_corridor_stair())
    write("rimea11", [hall(15, [18, 25], [])], balance=True)
    offices = [office_storey(floor) for floor in range(9)]
    write("sfpe", offices, flow=1.33)
    write("sfpe_stairs", offices, flow=1.33, exit=["0/110,0:133,0", "0/110,969:133,969"])
    write("nightclub", [nightclub()], flow=1.33, balance=True)
    write("narrow_gap", [room_with_exit(75, 0.5)])


if __name__ == "__main__":
    write_all(Path(sys.argv[1]))
