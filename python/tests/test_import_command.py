"""What wayout-import does with any format: its flags, its messages and its files."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import ezdxf
import pytest

from wayout.importers.__main__ import _quoted, main

LAYER = ["--layer", "outline=0"]


@pytest.fixture(autouse=True)
def _room(_own_folder):
    document = ezdxf.new(units=6)
    document.modelspace().add_lwpolyline([(0, 0), (4, 0), (4, 3), (0, 3)], close=True)
    document.saveas("room.dxf")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("room.dxf --height 2", "--height is for .smv files"),
        ("run.smv --layer wall=0", "--layer is for .dxf files"),
        ("room.dwg", "save it as DXF"),
        ("absent.dxf", "absent.dxf: No such file"),
        ("half.dxf", "half.dxf: it is damaged"),
        ("room.dxf --layer roof=0 -o a.wayout", "ROLE=NAME"),
        ("room.dxf --layer outline=0", "-o room.wayout"),
        ("room.dxf --layer outline=0 -o room.dxf", "-o room.wayout"),
        ("room.dxf --layer outline=0 -o absent/a.wayout", "no folder absent"),
        ("room.dxf --layer outline=0 -o mine.wayout", "your edits to mine.floor0.txt"),
    ],
)
def test_a_refusal_changes_no_file(capsys, line, words):
    Path("half.dxf").write_bytes(Path("room.dxf").read_bytes()[:9000])
    Path("mine.floor0.txt").write_text("notes")
    before = files()
    assert main(line.split()) == 1
    assert words in capsys.readouterr().err
    assert files() == before


@pytest.mark.parametrize("name", ["a.wayout", "a.floor0.txt"])
def test_importing_again_replaces_no_edit(capsys, name):
    line = ["room.dxf", *LAYER, "-o", "a.wayout"]
    assert main([*line, "--cell-size", "0.5"]) == main(line) == 0
    Path(name).write_bytes(Path(name).read_bytes().replace(b".", b"#", 1))
    before = files()
    assert main(line) == 1
    assert f"your edits to {name};" in capsys.readouterr().err
    assert files() == before
    Path(name).unlink()
    assert main(line) == 0


def test_a_full_disk_leaves_the_old_study_whole(monkeypatch):
    assert main(["room.dxf", *LAYER, "-o", "a.wayout"]) == 0
    before, write = files(), Path.write_bytes

    def write_floors_only(path, data):
        if path.name.startswith("a.wayout"):
            raise OSError(28, "No space left on device")
        write(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_floors_only)
    assert main(["room.dxf", *LAYER, "-o", "a.wayout", "--cell-size", "0.5"]) == 1
    assert files() == before


def test_the_next_command_runs_and_no_exit_means_no_way_out(capsys, command):
    Path("도면").mkdir()
    assert main(["room.dxf", *LAYER, "-o", "도면/1층#2.wayout"]) == 0
    report = capsys.readouterr().out
    assert "floor 0: 12 m² at x 0 to 4, y 0 to 3" in report
    command(" ".join(shlex.split(report.splitlines()[-1])[1:]))
    assert Path("도면/1층#2.margin.png").exists()
    info = json.loads(command("info 도면/1층#2.wayout --json"))
    assert (info["counts"]["floor"], info["border"]) == (1200, False)


@pytest.mark.parametrize(
    ("name", "quoted"),
    [
        ("C:\\도면\\a.wayout", "C:\\도면\\a.wayout"),
        ("R&D(2).wayout", '"R&D(2).wayout"'),
        ("Al's $(x).wayout", "'Al''s $(x).wayout'"),
    ],
)
def test_a_name_stays_text_in_powershell(name, quoted):
    assert _quoted(Path(name), windows=True) == quoted


def test_a_missing_extra_is_named():
    program = (
        "import sys; sys.modules['shapely'] = None; from wayout.importers.__main__ import main; "
        "sys.exit(main(['room.dxf']))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (
        1,
        "  pip install ezdxf ifcopenshell scipy shapely",
    )
