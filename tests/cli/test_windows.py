"""What only wayout.exe does. scripts/check-wine runs these; there, drive Z: is the root folder."""

import json
import os
import pty
import re
import select
import shutil
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, WINDOWS_CXX
from PIL import Image
from test_check import wait_until

pytestmark = pytest.mark.skipif(not WINDOWS_CXX, reason="only for the Windows program")

ROOM = "#####\r\n#@...\r\n#####\r\n"


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


def is_running(word):
    """Whether some process has `word` among its arguments."""
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if word.encode() in path.read_bytes():
                return True
        except OSError:
            continue
    return False


@pytest.fixture(scope="session")
def misbehave(tmp_path_factory):
    path = tmp_path_factory.mktemp("한글 folder") / "misbehave.exe"
    source = ROOT / "tests/wine/misbehave.cpp"
    subprocess.run([*WINDOWS_CXX, "-municode", "-o", path, source], check=True)
    return on_drive(path)


@pytest.fixture
def failure(wayout, misbehave):
    def run(*words, command="grade", flags=()):
        result = wayout(command, "boj4179", "--json", *flags, "--", misbehave, *words)
        assert result.status == 1, result.err
        return json.loads(result.out)

    return run


def test_korean_paths_with_a_drive_and_backslashes(wayout, tmp_path):
    (tmp_path / "도면 😀" / "결과").mkdir(parents=True)
    (tmp_path / "도면 😀" / "1층.txt").write_text(ROOM)
    plan = on_drive(tmp_path / "도면 😀" / "1층.txt")
    saved = wayout(
        "fire", plan, "--json", "-o", "도면 😀\\결과\\연구.wayout", "-o", "도면 😀\\사람.csv"
    )
    assert saved.json["people"][0]["status"] == "escapes"
    assert json.loads((tmp_path / "도면 😀/결과/연구.wayout").read_text())["map"] == "../1층.txt"
    again = wayout("fire", on_drive(tmp_path / "도면 😀/결과/연구.wayout"), "--json")
    assert again.json["people"] == saved.json["people"]
    assert "없음.txt: cannot open" in wayout("fire", "없음.txt").err


def test_a_study_on_another_drive_keeps_the_drive(wayout, tmp_path):
    (tmp_path / "a.txt").write_text(ROOM)
    name = f"{os.getpid()}.wayout"
    assert wayout("fire", "a.txt", "-o", f"C:\\{name}").status == 0
    study = Path(os.environ["WINEPREFIX"]) / "drive_c" / name
    assert json.loads(study.read_text())["map"] == f"Z:{tmp_path}/a.txt"
    assert wayout("fire", f"C:\\{name}").status == 0
    study.unlink()


def test_a_path_longer_than_260_characters(wayout, tmp_path):
    folder = tmp_path / ("a" * 150) / ("b" * 150)
    folder.mkdir(parents=True)
    (folder / "a.txt").write_text(ROOM)
    assert wayout("fire", on_drive(folder / "a.txt"), "-o", on_drive(folder / "a.png")).status == 0
    assert sorted(os.listdir(folder)) == ["a.png", "a.txt"]


def test_a_drive_is_no_floor_part_or_time(wayout, field, tiff, floors, tmp_path):
    rasters = ["--arrival-unit", "s", "--speed", 1, "--border", "--field", "arrival"]
    for seconds, depth in (0, 0), (60, 0), (120, 1):
        tiff(f"수심 {seconds}/d.tif", np.full((3, 3), depth))
    frames = on_drive(tmp_path / "수심 {t}" / "d.tif")
    assert (field("--frames", frames, "--threshold", 0.5, *rasters) == 60).all()
    late = on_drive(tmp_path / tiff("수심 0/late.tif", np.full((3, 3), 7)))
    assert (field("--arrival", f"{late}#1", *rasters) == 7).all()
    np.save(tmp_path / "up.npy", np.full((1, 3), 9.0))
    arrivals = ["--arrival", "0=never", "--arrival", f"1={on_drive(tmp_path / 'up.npy')}"]
    building = [*floors(["..."], ["@.."]), "--stair", "0/0,1", "--border", "--arrival-unit", "tick"]
    assert wayout("fire", *building, *arrivals, "--json").json["people"][0]["deadline"] < 9


def test_names_that_differ_in_case_are_one_file(wayout, tmp_path):
    (tmp_path / "a.csv").write_text(ROOM)
    assert "this is an input" in wayout("fire", "a.csv", "-o", "A.CSV").err
    assert wayout("fire", "a.csv", "-o", "b.png", "-o", "B.png").status == 2
    assert os.listdir(tmp_path) == ["a.csv"]


def test_a_file_that_another_program_holds_is_refused_and_kept(wayout, misbehave, tmp_path):
    (tmp_path / "people.csv").write_text("old")
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(["wine", misbehave, "hold", "people.csv"], cwd=tmp_path, **pipes) as held:
        assert held.stdout.readline() == b"held\r\n"
        result = wayout("fire", "-o", "people.csv", stdin=ROOM)
    assert (result.status, result.out) == (2, "")
    assert "another program has this file open" in result.err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_redirected_input_is_not_overwritten(program, tmp_path):
    (tmp_path / "a.csv").write_text(ROOM)
    line = on_drive(program.parents[1] / "wayout.exe") + " doors -o a.csv < a.csv"
    done = subprocess.run(["wine", "cmd", "/c", line], cwd=tmp_path, capture_output=True, text=True)
    assert "this is an input" in done.stderr


def test_standard_streams_are_bytes(wayout, tmp_path):
    grey = np.full((3, 26), 255, np.uint8)  # A width of 26 is Ctrl-Z, and every PNG has a CRLF.
    Image.fromarray(grey).save(tmp_path / "a.png")
    result = wayout("info", "--json", stdin=(tmp_path / "a.png").read_bytes())
    assert (result.json["cols"], "\r" in result.out) == (26, False)


def test_a_console_shows_korean_and_colour(program, tmp_path):
    (tmp_path / "a.txt").write_text("3 4\n####\n#J..\n####\n")
    ours, theirs = pty.openpty()
    command = [program, "judge", "boj4179", "a.txt", "--explain", "--lang", "ko"]
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    subprocess.run(command, cwd=tmp_path, stdin=theirs, stdout=theirs, env=environment, check=True)
    shown = b""
    while select.select([ours], [], [], 0.5)[0]:
        shown += os.read(ours, 1 << 16)
    assert re.search("[가-힣]", shown.decode())
    assert re.search(r"\[[\d;]+m", shown.decode())


def test_a_suggested_command_has_quotes_that_both_shells_take(wayout, tmp_path):
    for name, quoted in ("my plan", '"my plan.pdf"'), ("it's $5", "'it''s $5.pdf'"):
        (tmp_path / f"{name}.pdf").write_text("%PDF-1.4")
        assert f" {quoted} " in wayout("info", f"{name}.pdf").err


def test_a_program_gets_its_words_as_they_are(failure):
    words = ["", "a b", 'say "hi"', "C:\\a b\\", '\\"', "한글", "*", "%PATH%", "a&b"]
    assert failure("echo", *words, command="check")["actual"] == "".join(
        f"{word}\n" for word in words
    )


def test_a_program_in_this_folder_needs_no_path(wayout, misbehave, tmp_path):
    shutil.copy(misbehave[2:].replace("\\", "/"), tmp_path / "내 풀이.exe")
    result = wayout("grade", "boj4179", "내 풀이.exe")
    assert result.status == 1, result.err


def test_a_crash_is_named_and_a_status_is_not_one(failure):
    assert "0xC0000005 (Access violation)" in failure("crash")["reason"]
    assert "exit status -1" in failure("fail")["reason"]


@pytest.mark.parametrize(
    ("mode", "reason"),
    [("spin", "of CPU time."), ("sleep", "wall clock"), ("hoard", "memory"), ("flood", "printing")],
)
def test_a_limit_covers_children_and_ends_them(failure, tmp_path, mode, reason):
    mark = f"{tmp_path.name}-{os.getpid()}"
    flags = ["--run-limit", 20] * (mode in ("hoard", "flood"))  # Or time may run out first.
    assert reason in failure("await", mode, mark, flags=flags)["reason"]
    wait_until(lambda: not is_running(mark))


def test_a_child_that_is_left_behind_ends_too(failure, tmp_path):
    mark = f"{tmp_path.name}-{os.getpid()}"
    assert failure("leave", "sleep", mark, command="check")["actual"] == ""
    wait_until(lambda: not is_running(mark))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_the_program_ends_with_wayout(program, misbehave, tmp_path, stop):
    mark = f"{tmp_path.name}-{os.getpid()}"
    with subprocess.Popen(
        [
            program,
            "check",
            "boj4179",
            "--run-limit",
            "100",
            "--",
            misbehave,
            "await",
            "sleep",
            mark,
        ],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        wait_until(lambda: is_running(f".exe\0sleep\0{mark}"))
        running.send_signal(stop)
        if stop == signal.SIGINT:
            assert running.stdout.read().startswith(b"Interrupted.")
            assert running.wait() == 130
    wait_until(lambda: not is_running(mark))


def test_a_python_file_is_graded(wayout, tmp_path):
    shutil.copy(ROOT / "examples/solutions/fire.py", tmp_path / "풀이.py")
    (tmp_path / "오류.py").write_text("raise ValueError('한글')")
    assert json.loads(wayout("grade", "4179", ".\\풀이.py", "--json").out)["passed"] > 1
    errors = json.loads(wayout("grade", "4179", "오류.py", "--json").out)["stderr"]
    assert 'File "오류.py", line 1' in errors
    assert "ValueError: 한글" in errors


def test_a_compiled_program_has_a_judges_stack(wayout, tmp_path):
    (tmp_path / "a.c").write_text("""#include <stdio.h>
        int deep(int n) { volatile char a[1000] = {1}; return n ? deep(n - 1) + a[0] : 0; }
        int main(void) { printf("%d\\n", deep(100000)); }""")
    assert json.loads(wayout("check", "4179", "a.c", "--json").out)["actual"] == "100000\n"


def test_a_problem_of_ones_own(wayout, root):
    own = on_drive(root / "examples/solutions/own")
    helpers = ["--reference", f"{own}\\slow.py", "--generator", f"{own}\\gen.py"]
    report = json.loads(wayout("check", *helpers, f"{own}\\fast.py", "--json").out)
    assert report["verdict"] == "wrong"
    assert "\r" not in report["input"]
