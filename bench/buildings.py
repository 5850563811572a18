"""What floors cost, against the same work on one.

Times are the least CPU seconds of a few runs of the whole command. A wrong answer gets no timing.
"""

import argparse
import json
import math
import resource
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Plan = NDArray[np.uint8]

FLOORS = 5
STAIR_TIME = 12
RUNS = 2
WALKING = ["--cell-size", "0.1", "--speed", "1.2", "--moves", "8", "--threads", "1"]


def offices(side: int, room: int) -> Plan:
    """Square rooms, with a door of 1 m at a random place in each inner wall."""
    random = np.random.default_rng(1)
    plan = np.full((side, side), ord("."), np.uint8)
    plan[::room] = plan[:, ::room] = plan[-1] = plan[:, -1] = ord("#")
    for wall in range(room, side - 1, room):
        for corner in range(0, side - room + 1, room):
            for cells in (plan[wall], plan[:, wall]):
                first = corner + int(random.integers(2, room - 12))
                cells[first : first + 10] = ord("+")
    return plan


def write(path: Path, plan: Plan, way_out: str, room: int) -> str:
    """Saves the plan with an area of `way_out` in the middle of each corner room."""
    marked = plan.copy()
    for row in (room // 2, len(plan) - room // 2):
        for col in (room // 2, len(plan) - room // 2):
            marked[row - 8 : row + 8, col - 8 : col + 8] = ord(way_out)
    path.write_bytes(b"\n".join(row.tobytes() for row in marked) + b"\n")
    return str(path)


def cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def measure(command: list[str], runs: int = RUNS) -> tuple[float, str]:
    least, output = math.inf, ""
    for _ in range(runs):
        began = cpu_seconds()
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        least = min(least, cpu_seconds() - began)
    return least, output


def require(holds: bool, what: str) -> None:
    if not holds:
        raise SystemExit(f"wrong answer: {what}")


def compare_floors(wayout: str, folder: Path) -> None:
    side, room = 1300, 65
    plan = offices(side, room)
    ground = write(folder / "ground.txt", plan, "E", room)
    upper = write(folder / "upper.txt", plan, ">", room)
    stairs = ["--floor", upper] * (FLOORS - 1) + ["--stair-time", str(STAIR_TIME)]
    print(f"| {FLOORS} floors of {side}×{side} | One floor (s) | All (s) | To {FLOORS} single |")
    print("| --- | --- | --- | --- |")
    for name, burning, command in [
        ("Travel times", 0, ["margin", "--field", "travel-time"]),
        ("Deadlines, a fire on each floor", FLOORS, ["margin"]),
        ("A route from the top, with those fires", FLOORS, ["fire"]),
    ]:
        answers: list[dict[str, Any]] = []
        seconds = []
        for floors, building in ((1, []), (FLOORS, stairs)):
            arguments = [wayout, *command, ground, *building, *WALKING, "--json"]
            for floor in range(min(burning, floors)):
                arguments += ["--fire", f"{floor}/680,940"]
            arguments += ["--fire-speed", "0.2"] if burning else []
            arguments += ["--person", f"{floors - 1}/610,420"] if command == ["fire"] else []
            time, output = measure(arguments)
            seconds.append(time)
            answers.append(json.loads(output))
        one, all_floors = answers
        climb = (FLOORS - 1) * STAIR_TIME
        if command == ["fire"]:
            later = all_floors["people"][0]["time"] - one["people"][0]["time"]
            require(math.isclose(later, climb, rel_tol=1e-6), name)
        elif burning:
            require(all_floors["cut_off"] == FLOORS * one["cut_off"], name)
        else:
            require(math.isclose(all_floors["greatest"], one["greatest"] + climb), name)
        ratio = seconds[1] / (FLOORS * seconds[0])
        print(f"| {name} | {seconds[0]:.3f} | {seconds[1]:.3f} | {ratio:.2f}× |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    wayout = str(parser.parse_args().build / "wayout")
    with tempfile.TemporaryDirectory() as folder:
        compare_floors(wayout, Path(folder))


if __name__ == "__main__":
    main()
