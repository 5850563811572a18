"""Makes the land cover, heights, fires and households of an invented valley, in this folder.

The fire is a toy: it takes the quickest path from its ignition, faster through brush and with the
wind, and never enters water, rock or built-up land. Needs NumPy and Pillow.
"""

import heapq
import math
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, TiffImagePlugin

ROWS, COLS, CELL = 120, 180, 20.0
LEFT, TOP, EPSG = 500_000.0, 4_402_400.0, 32613
WATER, ROAD, GRASS, BRUSH, FOREST, BUILT, ROCK = range(1, 8)
METRES_A_MINUTE = {ROAD: 6.0, GRASS: 26.0, BRUSH: 20.0, FOREST: 11.0}
IGNITION = (96, 24)
LAST_MINUTE = 180
NODATA = -9999


def river_row(col: NDArray[np.int_]) -> NDArray[np.float64]:
    return np.asarray(40 + 9 * np.sin(col / 19) - col / 12)


def elevation() -> NDArray[np.float32]:
    """Metres. The land rises from the river on both sides, and has knolls."""
    row, col = np.mgrid[:ROWS, :COLS]
    side = 1 - np.exp(-(((row - river_row(col)) / 48) ** 2))
    knolls = np.sin(col / 8 + np.sin(row / 11)) * np.sin(row / 7)
    return np.asarray(np.round(1620 - col / 4 + side * (260 + 35 * knolls)), dtype=np.float32)


def households(cover: NDArray[np.uint8]) -> str:
    """A table of points: every few cells of the two villages, and of a hamlet by the river."""
    row, col = np.mgrid[:ROWS, :COLS]
    hamlet = (np.hypot(row - 44, (col - 72) / 2.5) < 6) & (row > river_row(col) + 3)
    homes = ((cover == BUILT) | hamlet) & ((3 * row + col) % 5 == 0) & (row % 2 == 0)
    numbers: Counter[str] = Counter()
    lines = ["name,x,y,people\n"]
    for r, c in np.argwhere(homes):
        place = (
            "Riverside"
            if hamlet[r, c] and c < 88
            else "Upper village"
            if r < 64
            else "Lower village"
        )
        numbers[place] += 1
        x, y = LEFT + (c + 0.5) * CELL, TOP - (r + 0.5) * CELL
        lines.append(f"{place} {numbers[place]},{x:.0f},{y:.0f},{1 + r * c % 5}\n")
    return "".join(lines)


def land_cover() -> NDArray[np.uint8]:
    row, col = np.mgrid[:ROWS, :COLS]
    patches = np.sin(col / 13 + 2 * np.sin(row / 17)) + np.sin(row / 9 + 1.5 * np.cos(col / 21))
    cover = np.select([patches > 0.5, patches < -0.7], [FOREST, GRASS], BRUSH)
    river = river_row(col)
    road = river + 24 + 5 * np.sin(col / 31)
    cover[(abs(row - 101 - 5 * np.sin(col / 11)) < 3) & (col > 62) & (col < 150)] = ROCK
    cover[np.hypot(row - 50, (col - 100) / 1.6) < 7] = BUILT
    cover[np.hypot(row - 76, (col - 128) / 1.4) < 5] = BUILT
    cover[abs(row - river) < 2] = WATER
    cover[abs(row - road) < 1.1] = ROAD
    cover[(abs(col - 150 - 3 * np.sin(row / 14)) < 1.1) & (row < road)] = ROAD
    return np.asarray(cover, dtype=np.uint8)


def fire(cover: NDArray[np.uint8], wind_towards: float, strength: float) -> NDArray[np.float32]:
    """Minutes until each cell burns. The wind's heading is in degrees, anticlockwise from east."""
    steps = [(r, c) for r in range(-2, 3) for c in range(-2, 3) if math.gcd(r, c) == 1]
    minutes = np.full(cover.shape, NODATA, dtype=np.float32)
    queue = [(0.0, *IGNITION)]
    while queue and queue[0][0] <= LAST_MINUTE:
        now, row, col = heapq.heappop(queue)
        if minutes[row, col] != NODATA:
            continue
        minutes[row, col] = round(now * 4) / 4
        for down, across in steps:
            r, c = row + down, col + across
            if 0 <= r < ROWS and 0 <= c < COLS and cover[r, c] in METRES_A_MINUTE:
                with_wind = math.cos(math.atan2(-down, across) - math.radians(wind_towards))
                speed = METRES_A_MINUTE[cover[r, c]] * strength * 0.3 / (1 - 0.7 * with_wind)
                heapq.heappush(queue, (now + CELL * math.hypot(down, across) / speed, r, c))
    return minutes


def save(name: str, values: NDArray[np.uint8] | NDArray[np.float32], nodata: int) -> None:
    tags = TiffImagePlugin.ImageFileDirectory_v2()
    tags[33550] = (CELL, CELL, 0.0)
    tags[33922] = (0.0, 0.0, 0.0, LEFT, TOP, 0.0)
    tags[34735] = (1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, EPSG)
    tags[42113] = str(nodata)
    path = Path(__file__).with_name(name)
    Image.fromarray(values).save(path, tiffinfo=tags, compression="tiff_adobe_deflate")


if __name__ == "__main__":
    valley = land_cover()
    save("landcover.tif", valley, 0)
    save("elevation.tif", elevation(), NODATA)
    Path(__file__).with_name("households.csv").write_text(households(valley))
    save("fire.tif", fire(valley, 15, 1), NODATA)
    save("fire_gale.tif", fire(valley, 25, 1.5), NODATA)
