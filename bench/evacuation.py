"""Crowds: the standard cases, how near `--balance` comes to its bound, and what queues cost.

Times are the least CPU seconds of a few runs of the whole command. A wrong answer gets no timing.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import offices
from buildings import measure, require

CASES = Path(__file__).resolve().parent.parent / "examples" / "verification.py"


def verified(command: list[str]) -> dict[str, Any]:
    plan: dict[str, Any] = json.loads(measure([*command, "--json", "--verify"], runs=1)[1])
    require(plan["totals"]["escapes"] == plan["totals"]["people"], " ".join(command))
    return plan


def peak_megabytes(command: list[str]) -> float:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        return os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def standard_cases(wayout: str, folder: Path) -> None:
    subprocess.run([sys.executable, CASES, folder], check=True)
    print("| Case | Last out (s) | CPU (s) |\n| --- | --- | --- |")
    for study in sorted(folder.glob("*.wayout")):
        command = [wayout, "fire", str(study)]
        last = max(person["time"] for person in verified(command)["people"])
        print(f"| {study.stem} | {last:.1f} | {measure(command)[0]:.2f} |")
    command = [wayout, "fire", str(folder / "sfpe_stairs.wayout")]
    ratio = measure(command, runs=3)[0] / measure([*command, "--no-queues"], runs=3)[0]
    print(f"\nQueues on the nine storeys take {ratio:.2f}× the time of --no-queues.")


def balancing(wayout: str, folder: Path, seeds: range) -> None:
    print("\n| Seed | Floors | People | Own routes (s) | Balanced (s) | Over the bound | Time |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    gaps, ratios, gains = [], [], []
    for seed in seeds:
        command = [wayout, "fire", *offices.write(seed, folder)]
        plan = verified([*command, "--balance"])
        own = plan["unbalanced"]["last"]
        gaps.append(plan["last"] / plan["last_lower_bound"] - 1)
        gains.append(1 - plan["last"] / own)
        ratios.append(measure([*command, "--balance"], runs=1)[0] / measure(command)[0])
        print(
            f"| {seed} | {plan.get('floors', 1)} | {plan['totals']['people']:,} | {own:.0f} "
            f"| {plan['last']:.0f} | {gaps[-1]:.1%} | {ratios[-1]:.1f}× |"
        )
    middle = len(seeds) // 2
    print(
        f"\n{sum(gap <= 0.05 for gap in gaps)} of {len(seeds)} are within 5% of their bound, the "
        f"median {sorted(gaps)[middle]:.1%} and the worst {max(gaps):.1%} over it. The median is "
        f"out {sorted(gains)[middle]:.0%} sooner. Time: {sorted(ratios)[middle]:.1f}× at the "
        f"median, and {max(ratios):.1f}× at most."
    )


def more_people(wayout: str, folder: Path) -> None:
    def point(count: int) -> list[str]:
        (folder / f"{count}.csv").write_text(f"floor,row,col,count\n1,10,85,{count}\n")
        return [str(folder / "imo11.wayout"), "--people", str(folder / f"{count}.csv")]

    def everywhere(density: float) -> list[str]:
        return [*offices.write(0, folder), "--person", "5/1,1:30,100", "--density", str(density)]

    print("\n| Ten times the people | CPU (s) | Ratio | Memory (MB) | Ratio |")
    print("| --- | --- | --- | --- | --- |")
    for name, crowds in (
        ("A point, from 10⁶ to 10⁷", [point(10**6), point(10**7)]),
        ("Each by themselves, in seven storeys", [everywhere(20), everywhere(200)]),
    ):
        commands = [[wayout, "fire", *crowd] for crowd in crowds]
        (few, output), (many, _) = (measure(command) for command in commands)
        require(output.startswith("All"), name)
        small, large = map(peak_megabytes, commands)
        print(f"| {name} | {many:.2f} | {many / few:.1f}× | {large:.0f} | {large / small:.1f}× |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--seeds", type=int, nargs=2, default=[100, 150], metavar=("FIRST", "END"))
    arguments = parser.parse_args()
    wayout = str(arguments.build / "wayout")
    with tempfile.TemporaryDirectory() as folder:
        standard_cases(wayout, Path(folder))
        more_people(wayout, Path(folder))
        balancing(wayout, Path(folder), range(*arguments.seeds))


if __name__ == "__main__":
    main()
