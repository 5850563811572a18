"""Seeded buildings of 1 to 10 floors, with up to 5,000 people, as text maps with cells of 0.25 m.

Each has rooms along a corridor, one to four stairwells, and exits of unequal widths. Some rooms
have two doors or join the next, some doorways are not marked, and the rooms are unevenly full.
"""

import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

CELL = 0.25


@dataclass
class Room:
    rows: slice
    left: int
    right: int
    door_row: int
    outer_row: int


def opening(chance: random.Random, first: int, end: int, widest: int) -> slice:
    width = min(chance.randint(3, widest), end - first)
    start = chance.randint(first, end - width)
    return slice(start, start + width)


def lay_out(chance: random.Random, length: int, depth: int, corridor: int) -> list[Room]:
    rooms = []
    far = depth + corridor + 3
    for rows, door_row, outer_row in (
        (slice(1, depth + 1), depth + 1, 0),
        (slice(far, far + depth), far - 1, far + depth),
    ):
        left = 1
        while left < length:
            right = left + chance.randint(16, 70)
            right = length if length - right < 17 else right
            rooms.append(Room(rows, left, right, door_row, outer_row))
            left = right + 1
    return rooms


def add_stairwell(chance: random.Random, floors: NDArray[np.uint8], room: Room) -> None:
    width = chance.randint(4, 7)
    row = room.rows.start if room.outer_row == 0 else room.rows.stop - 1
    flights = slice(room.left, room.left + width), slice(room.right - width, room.right)
    for floor in range(len(floors) - 1):
        floors[floor, row, flights[floor % 2]] = ord("<")
    floors[:, room.door_row, opening(chance, room.left, room.right, 7)] = ord("+")
    if chance.random() < 0.6:
        floors[0, room.outer_row, opening(chance, room.left + width, room.right, 7)] = ord("E")


def add_doors(chance: random.Random, floor: NDArray[np.uint8], room: Room) -> None:
    middle = (room.left + room.right) // 2
    halves = [(room.left, middle - 1), (middle + 1, room.right)]
    for first, end in chance.sample(halves, chance.choice([1, 1, 2])):
        floor[room.door_row, opening(chance, first, end, 6)] = ord(chance.choice("++."))
    if room.left > 1 and chance.random() < 0.15:
        floor[opening(chance, room.rows.start + 2, room.rows.stop - 2, 5), room.left - 1] = ord("+")


def building(seed: int) -> NDArray[np.uint8]:
    chance = random.Random(seed)
    storeys = chance.randint(1, 10)
    length, depth, corridor = (chance.randint(*ends) for ends in ((120, 320), (20, 40), (6, 12)))
    floors = np.full((storeys, 2 * depth + corridor + 4, length + 1), ord("#"), np.uint8)
    top = depth + 2
    floors[:, top : top + corridor, 1:length] = ord(".")
    for col in chance.sample([0, length], chance.randint(1, 2)):
        floors[0, opening(chance, top, top + corridor, 8), col] = ord("E")
    rooms = lay_out(chance, length, depth, corridor)
    for room in rooms:
        floors[:, room.rows, room.left : room.right] = ord(".")
    chance.shuffle(rooms)
    for _ in range(min(chance.randint(1, 4), len(rooms) - 2)):
        add_stairwell(chance, floors, rooms.pop())
    weights = np.zeros(floors.shape)
    for number, floor in enumerate(floors):
        for room in rooms:
            add_doors(chance, floor, room)
            weights[number, room.rows, room.left : room.right] = chance.choice([0.1, 1, 1, 2, 5])
    most = min(5000, int(np.count_nonzero(weights) * CELL**2))
    seats = np.random.default_rng(seed).choice(
        weights.size, chance.randint(50, most), replace=False, p=weights.ravel() / weights.sum()
    )
    floors.ravel()[seats] = ord("@")
    return floors


def write(seed: int, folder: Path) -> list[str]:
    """Returns the arguments that name the building."""
    arguments = []
    for number, floor in enumerate(building(seed)):
        path = folder / f"{seed}_{number}.txt"
        path.write_bytes(b"".join(row.tobytes() + b"\n" for row in floor))
        arguments += ["--floor", str(path)]
    return [*arguments[1:], "--cell-size", str(CELL), "--speed", "1.2"]
