"""What more people cost: each case against a like one that is easy, as whole processes.

    python3 bench/crowds.py --build build [--full] [CASE...]

A time is the least CPU time of 2 runs. A wrong answer gets no timing.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

HAZARDS = Path(__file__).resolve().parents[2] / "shared" / "data" / "hazard"
SIDE = 1000
SLOW_FIRE = ("--moves", "8", "--fire-speed", "0.2")
Cell = tuple[int, int]
Words = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def require(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"wrong answer: {what}")


def show(name: str, count: int, hard: Cost, easy: Cost) -> None:
    print(
        f"{name:34}{count:8,}{hard.seconds:9.3f}{easy.seconds:9.3f}"
        f"{hard.seconds / easy.seconds:7.1f}×{hard.megabytes:8.0f}{easy.megabytes:8.0f}",
        flush=True,
    )


def flags(flag: str, cells: Iterable[Cell]) -> list[str]:
    return [word for row, col in cells for word in (flag, f"{row},{col}")]


def scattered(count: int, rows: range, cols: range) -> list[Cell]:
    dice = random.Random(count)
    return [(dice.choice(rows), dice.choice(cols)) for _ in range(count)]


class Bench:
    def __init__(self, build: Path, folder: Path, counts: Sequence[int]) -> None:
        self.build, self.folder, self.counts = build, folder, counts
        self.output = folder / "output"
        self.hall = self.write("hall.txt", ["." * SIDE] * SIDE)

    def write(self, name: str, lines: Iterable[str]) -> Path:
        path = self.folder / name
        path.write_text("\n".join(lines) + "\n")
        return path

    def people(self, cells: Iterable[Cell]) -> Words:
        return ["--people", self.write("people.csv", ["row,col", *(f"{r},{c}" for r, c in cells)])]

    def run(self, *words: str | Path, runs: int = 2) -> Cost:
        """GNU time measures memory, since a child of Python counts Python's own."""
        costs = []
        peak = self.folder / "peak"
        for _ in range(runs):
            with self.output.open("wb") as output:
                command = ["time", "-f%M", "-o", peak, self.build / "wayout", *words]
                child = subprocess.Popen(
                    list(map(str, command)), stdout=output, stderr=subprocess.DEVNULL
                )
                _, child.returncode, usage = os.wait4(child.pid, 0)
            require(child.returncode == 0, f"wayout {words[0]} failed")
            costs.append(Cost(usage.ru_utime + usage.ru_stime, int(peak.read_text()) / 1e3))
        return min(costs, key=lambda cost: cost.seconds)

    def escapes(self, *words: str | Path, runs: int = 2) -> tuple[Cost, dict[Cell, dict[str, str]]]:
        table = self.folder / "escapes.csv"
        cost = self.run("fire", *words, "-o", table, runs=runs)
        with table.open(encoding="utf-8-sig") as file:
            return cost, {(int(row["row"]), int(row["col"])): row for row in csv.DictReader(file)}

    def check_alone(self, words: Words, crowd: dict[Cell, dict[str, str]], *keys: str) -> None:
        """A few of the crowd get the same answer with nobody to share a search with."""
        few = random.Random(1).sample(sorted(crowd), 4)
        _, alone = self.escapes(*words, *flags("--person", few), runs=1)
        same = all(alone[cell][key] == crowd[cell][key] for cell in few for key in keys)
        require(same, "a crowd differs from its people alone")

    def halls(self, name: str, kept: list[Cell], burning: list[Cell], fires: list[Cell]) -> None:
        """Against the same hall without the exits that burn."""
        for engine, model in (("plain", ()), ("8 moves", SLOW_FIRE)):
            for count in self.counts:
                people = self.people(scattered(count, range(SIDE), range(1, SIDE - 1)))
                easy = [self.hall, *model, *flags("--exit", kept), *flags("--fire", fires)]
                hard = [*easy, *flags("--exit", burning)]
                cost, crowd = self.escapes(*hard, *people)
                self.check_alone(hard, crowd, "status", "time", "deadline")
                show(f"{name}, {engine}", count, cost, self.escapes(*easy, *people)[0])

    def exit(self) -> None:
        self.halls("A burning exit", [(500, 999)], [(500, 0)], [(501, 0)])

    def exits(self) -> None:
        kept, burning = [(999, 999), (0, 999)], [(250, 250), (700, 300), (400, 650)]
        self.halls("Three, and detours", kept, burning, [(260, 255), (730, 330), (400, 590)])

    def with_gaps(self, *words: str | Path) -> tuple[Cost, list[float | None]]:
        cost = self.run("fire", *words, "--json")
        people = json.loads(self.output.read_bytes())["people"]
        return cost, [person["narrowest_gap"] for person in people if "route" in person]

    def scale(self) -> None:
        """Against the same map with no scale, and so no narrowest gap."""
        walls = set(scattered(20_000, range(300), range(300)))
        rows = ("".join(".#"[(r, c) in walls] for c in range(SIDE)) for r in range(SIDE))
        land = self.write("land.txt", rows)
        for count in self.counts[:4]:
            words = [land, *self.people(scattered(count, range(400, SIDE), range(400, SIDE)))]
            cost, gaps = self.with_gaps(*words, "--cell-size", "1")
            require(gaps == [None] * count, "a gap in open land")
            show("A scale", count, cost, self.run("fire", *words, "--json"))

    def rooms(self) -> None:
        """The same, where every route passes many corners: rooms with doorways 4 cells wide."""

        def is_wall(row: int, col: int) -> bool:
            return any(a % 20 == 0 and not 8 <= b % 20 < 12 for a, b in ((row, col), (col, row)))

        rows = ("".join(".#"[is_wall(r, c)] for c in range(SIDE)) for r in range(SIDE))
        plan = self.write("rooms.txt", rows)
        inside = range(21, SIDE, 2)
        for count in self.counts[:4]:
            words = [plan, "--exit", "9,9", *self.people(scattered(count, inside, inside))]
            cost, gaps = self.with_gaps(*words, "--cell-size", "1")
            require(gaps == [4] * count, "a gap that is no doorway")
            show("A scale, in rooms", count, cost, self.run("fire", *words, "--json"))

    def creek(self) -> None:
        """Against its margin map."""
        if not HAZARDS.is_dir():
            print(f"skipped: there is no Creek Fire in {HAZARDS}")
            return
        speeds = (f"{fuel},{0 if fuel == 98 else 1.2}" for fuel in range(256))
        table = self.write("speeds.csv", ["class,speed", *speeds])
        words: Words = [
            *("--arrival", HAZARDS / "creek_arrival.tif", "--arrival-unit", "s", "--moves", "8"),
            *("--speed", HAZARDS / "creek_fuel.tif", "--speed-table", table, "--border"),
        ]
        for count in self.counts[:3]:
            homes = self.people(scattered(count, range(2000), range(2000)))
            cost, gaps = self.with_gaps(*words, *homes)
            margin = self.run("margin", *words, *homes, "--json")
            deadlines = json.loads(self.output.read_bytes())["people"]
            require(len(gaps) == sum(one["status"] == "escapes" for one in deadlines), "statuses")
            require(all(gap is None or gap >= 30 for gap in gaps), "a gap under one cell")
            show("The Creek Fire", count, cost, margin)

    def maze(self) -> None:
        """Everybody is too late. Against 100 people."""
        command = [str(self.build / "bench/make_map"), "boj4179", "maze", str(SIDE), "1"]
        rows = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        maze = self.write("maze.txt", rows.replace("J", ".").replace("F", ".").splitlines()[1:])
        rooms = range(1, SIDE - 1, 2)
        for engine, model in (("plain", ()), ("8 moves", ("--moves", "8"))):
            words: Words = [maze, "--fire", "0,1", *model]
            few, _ = self.escapes(*words, *self.people(scattered(100, rooms, rooms)))
            for count in self.counts[2:]:
                cost, crowd = self.escapes(*words, *self.people(scattered(count, rooms, rooms)))
                require({one["status"] for one in crowd.values()} == {"too_late"}, "an escape")
                self.check_alone(words, crowd, "deadline", "deadline_row", "deadline_col")
                show(f"Too late in a maze, {engine}", count, cost, few)

    def doors(self) -> None:
        """Against a tenth as many edits."""

        def edit(count: int) -> Cost:
            corners = (divmod(3 * i, SIDE - 1) for i in range(count))
            doors = [f"--door={2 * row},{col}:{2 * row},{col + 1}" for row, col in corners]
            cost = self.run("info", self.hall, *doors, "--json")
            found = json.loads(self.output.read_bytes())["counts"]["door"]
            require(found == 2 * count, "the number of door cells")
            return cost

        for count in (1000, 10_000):
            show("Two-cell --door edits", count, edit(count), edit(count // 10))


def main() -> None:
    cases = ("exit", "exits", "scale", "rooms", "creek", "maze", "doors")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), metavar="DIR")
    parser.add_argument("--full", action="store_true", help="go on to 100,000 people")
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(cases))
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(cases):
        parser.error(f"{unknown.pop()} is no case; choose from {', '.join(cases)}")
    counts = [10**power for power in range(1, 6 if arguments.full else 5)]
    print(f"{'':34}   Count        s  Easy, s   Ratio      MB    Easy")
    with tempfile.TemporaryDirectory(dir=arguments.build) as folder:
        bench = Bench(arguments.build.resolve(), Path(folder), counts)
        for case in arguments.cases or cases:
            getattr(bench, case)()


if __name__ == "__main__":
    main()
