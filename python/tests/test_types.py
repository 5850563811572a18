"""What a type checker makes of the package."""

import subprocess
import sys
from pathlib import Path

import wayout

ROOT = Path(__file__).resolve().parents[2]

PROGRAM = """\
import numpy as np
import wayout

m = wayout.load("a.txt", legend={"door": "+S"}, floor=["b.txt"])
plan = wayout.fire(m, moves=8, person=[(1, 2)], wall="0,0:0,5", delay="1min", floor=m)
wayout.margin(arrival={0: np.zeros((2, 2)), 1: "never"}, speed=1.2, field="speed-needed")
wayout.doors(m, door_costs=[[1, 2]], exits={"type": "Point"}, crs=32613, time_limit=5)
escapes: int = plan.totals["escapes"] + (plan.people_off_grid or 0)
wayout.fire(m, movs="eight")  # wrong
wayout.fire(m, moves="eight")  # wrong
wayout.fire(m, field="lead")  # wrong
wayout.margin(m, field="best")  # wrong
wayout.load("a.txt", speed=1)  # wrong
plan.totls  # wrong
plan.totals["escaped"]  # wrong
"""


def test_the_stub_is_made_from_the_table():
    made = subprocess.check_output([sys.executable, ROOT / "python/tools/make_stub.py"], text=True)
    assert made == (ROOT / "python/wayout/_keywords.pyi").read_text()


def test_mypy_rejects_just_the_wrong_lines(monkeypatch):
    Path("program.py").write_text(PROGRAM)
    if (source := Path(wayout.__file__).resolve().parents[1]).name != "site-packages":
        monkeypatch.setenv("MYPYPATH", str(source))
    mypy = [sys.executable, "-m", "mypy", "--strict", "program.py"]
    report = subprocess.run(mypy, capture_output=True, text=True).stdout
    rejected = {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line}
    lines = enumerate(PROGRAM.splitlines(), 1)
    assert rejected == {number for number, line in lines if line.endswith("wrong")}, report
