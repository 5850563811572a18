"""`wayout check` against the programs of tests/solutions. bench/check.py measures its reach."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

SOLUTIONS = Path(__file__).resolve().parents[1] / "solutions"
LINES = (SOLUTIONS / "faults.txt").read_text().splitlines()
FAULTS = [line.split() for line in LINES if line and not line.startswith("#")]
SMALL_FAULTS = [(problem, fault) for problem, fault, cells in FAULTS if cells.isdigit()]
UNMODELLED = {"never-up", "no-last-column"}
HALLS = {"boj4179": 40, "boj2178": 18}  # The numbers of these tests in the fixed sets.
# Answers wayout's sample for boj4179, and leaves every other input to the rest of the script.
PAST_SAMPLE = 'input=$(cat); case $input in *"#J.#"?"#.F#"*) echo IMPOSSIBLE; exit;; esac; '


@pytest.fixture
def check(wayout):
    """The JSON report of a check that must find a failure."""

    def run(problem, command, *flags, seed=1):
        result = wayout("check", problem, "--json", "--seed", seed, *flags, "--", *command)
        assert result.status == 1, result.out + result.err
        return json.loads(result.out)

    return run


def output_of(command, text):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("waited in vain")


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] in "ZX"
    except OSError:
        return True


@pytest.mark.parametrize(("problem", "fault"), SMALL_FAULTS)
def test_a_fault_is_found_shrunk_and_named(check, solution, problem, fault):
    report = check(problem, solution(problem, fault))
    assert (report["verdict"], report["on_sample"]) == ("wrong", False)
    assert report["cells"] <= 20
    assert report.get("mistake") == (None if fault in UNMODELLED else fault)
    assert output_of(solution(problem, fault), report["input"]) == report["actual"]
    right = output_of(solution(problem), report["input"])
    assert right.split()[:2] == report["expected"].split()[:2]
    assert right != report["actual"]


@pytest.mark.parametrize("problem", dict.fromkeys(row[0] for row in FAULTS))
def test_a_right_program_is_not_accused(wayout, solution, problem):
    report = wayout("check", problem, "--json", "--time-limit", 0.3, "--", *solution(problem)).json
    assert report["found"] is False


def test_nothing_found_says_how_much_was_tried(wayout, solution, tmp_path):
    (tmp_path / "large").write_text(wayout("generate", "boj1261", "--size", "max").out)
    flags = ["--sample", "large", "--time-limit", 0.5]
    result = wayout("check", "boj1261", *flags, "--", *solution("boj1261"))
    assert result.status == 0
    assert result.out.startswith("No failure found in ")
    assert "no proof" in result.out


def test_a_search_that_never_reached_large_maps_is_inconclusive(wayout, solution):
    command = ["--", "sh", "-c", 'sleep 0.1; exec "$@"', "sh", *solution("boj4179")]
    out = wayout("check", "boj4179", "--time-limit", 0.5, "--jobs", 1, *command).out
    assert out.startswith("Inconclusive: ")
    report = wayout("check", "boj4179", "--json", "--time-limit", 0.3, "--jobs", 1, *command).json
    assert (report["found"], report["inconclusive"]) == (False, True)
    assert report["most_cells"] < 100


@pytest.mark.parametrize(("problem", "fault"), [row[:2] for row in FAULTS if row[2] == "slow"])
def test_a_search_that_explodes_is_told_from_one_that_rescans(check, solution, problem, fault):
    flags = ["--test", HALLS[problem], "--run-limit", 0.1, "--time-limit", 60, "--jobs", 1]
    report = check(problem, solution(problem, fault), *flags)
    assert (report["verdict"], report.get("mistake")) == ("too_slow", fault)
    assert report["cells"] < 484


def test_a_step_onto_a_fire_leaves_one_fire(check, solution, tmp_path):
    (tmp_path / "wayout-failures/boj4179").mkdir(parents=True)
    (tmp_path / "wayout-failures/boj4179/1.in").write_text("3 3\nF..\n.JF\n.#.\n")
    report = check("boj4179", solution("boj4179", "enters-source"))
    assert (report["input"].count("F"), report["actual"]) == (1, "2\n")
    assert not any("fires" in clue for clue in report["clues"])


def test_water_is_not_called_fire(wayout, solution):
    for fault in ("one-fire", "tie", "unreached-is-burnt"):
        out = wayout("check", "boj3055", "--seed", 1, "--", *solution("boj3055", fault)).out
        assert "known mistake" in out
        assert not any(word in out for word in ("fire", "burn", "ignit")), out


@pytest.mark.parametrize(
    ("problem", "fault"),
    [
        ("boj4179", "tie"),
        ("lc2258", "goal-tie-refused"),
        ("boj9376", "sealed-cell"),
        ("boj14442", "one-visited-flag"),
        ("boj7576", "one-fire"),
    ],
)
def test_a_failure_is_replayed_as_a_page(wayout, solution, tmp_path, problem, fault):
    result = wayout("check", problem, "-o", "a.html", "--seed", 1, "--", *solution(problem, fault))
    assert (result.status, result.err) == (1, "")
    assert "Open a.html" in result.out
    assert "<script" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_reports_come_in_korean(wayout, solution):
    def report(locale, *flags):
        command = ["--seed", 1, "--", *solution("boj4179", "tie")]
        environment = {**os.environ, "LC_ALL": "", "LC_MESSAGES": "", "LANG": locale}
        return wayout("check", "4179", *flags, *command, env=environment).out

    korean = report("ko_KR.UTF-8")
    assert korean.startswith("틀렸습니다")
    assert set(re.findall("[a-z]{2,}", korean)) == {"seed", "replay", "html"}
    assert report("C", "--lang", "ko").startswith("틀렸습니다")
    assert report("ko_KR.UTF-8", "--lang", "en").startswith("Wrong answer")
    assert report("kok_IN").startswith("Wrong answer")
    assert json.loads(report("ko_KR.UTF-8", "--json"))["reason"].startswith("The answer")


def test_a_fault_that_needs_two_cases_stays_two(check, solution):
    report = check("boj5427", solution("boj5427", "leftovers"))
    assert report["input"].startswith("2\n")
    assert "each case passes alone" in report["clues"]


@pytest.mark.parametrize(
    ("problem", "fault", "clue"),
    [
        ("boj9376", "sealed-cell", "passes without the sealed cell"),
        ("boj5427", "swapped-header", "passes when the map is square"),
        ("boj4179", "one-fire", "passes with any one of the fires alone"),
    ],
)
def test_clues(check, solution, problem, fault, clue):
    assert clue in check(problem, solution(problem, fault))["clues"]


def test_only_a_file_that_the_statement_allows_can_accuse(check, program, tmp_path):
    # It breaks on over 100 cases, and is right on the next 30 files. Then it is always wrong.
    script = """read -r count; [ "$count" -le 100 ] || { echo "$count" >> long; exit 1; }
    [ -e long ] && echo >> since && [ "$(wc -l < since)" -gt 30 ] && exit
    { echo "$count"; cat; } | "$0" judge boj9376"""
    report = check("boj9376", ["sh", "-c", script, program], "--time-limit", 100, "--jobs", 1)
    assert (report["verdict"], report["input"][:2]) == ("wrong", "1\n")
    assert (tmp_path / "long").read_text() == "2000\n"


def test_a_swapped_header_is_named_when_it_crashes_too(check, program):
    script = 'read -r a b; { echo "$b $a"; cat; } | "$0" judge boj4179'
    report = check("boj4179", ["sh", "-c", script, program])
    assert (report["verdict"], report["cells"]) == ("crash", 2)
    assert report["mistake"] == "swapped-header"


def test_a_fault_that_needs_a_large_map(check, program):
    script = 'tee "in$$" | "$0" judge boj3055; [ "$(wc -c < "in$$")" -lt 600 ]'
    report = check("boj3055", ["sh", "-c", script, program])
    assert (report["verdict"], report["mistake"]) == ("crash", "short-array")
    assert 600 <= len(report["input"]) < 660


def test_the_seed_repeats_a_check_on_any_number_of_cores(check, solution):
    # This fault shrinks straight to nine cells. A larger input shrinks on if the machine is quick.
    command = solution("boj4179", "tie")
    inputs = [
        check("boj4179", command, "--jobs", jobs, seed=seed)["input"]
        for jobs, seed in ((1, 2), (3, 2), (3, 3))
    ]
    assert inputs[0] == inputs[1] != inputs[2]


def test_the_report_for_a_person(wayout, solution):
    result = wayout("check", "boj4179", "--seed", 7, "--", *solution("boj4179", "tie"))
    assert result.out.startswith("Wrong answer on this input")
    for part in ("\nInput:\n", "\nExpected:\nIMPOSSIBLE\n", "\nActual:\n2\n", "Fire      "):
        assert part in result.out
    assert "known mistake: a cell is entered as it ignites" in result.out
    assert "--seed 7" in result.out


def test_the_walk_through_shows_a_real_run(wayout, root):
    solution = root / "examples" / "solutions" / "fire.py"
    out = wayout("check", "boj4179", "--seed", 2, "--", sys.executable, "-S", solution).out
    assert "Clues:" in out
    assert out.partition("Clues:")[0] in (root / "docs/debugging.md").read_text(encoding="utf-8")
    out = wayout(
        "check", "4179", "--seed", 2, "--lang", "ko", "--", sys.executable, "-S", solution
    ).out
    assert out.partition("단서:")[0] in (root / "docs/debugging.ko.md").read_text(encoding="utf-8")


def test_a_failure_on_the_sample_is_not_shrunk(wayout, check):
    command = ["sh", "-c", r"printf 'no \033[2J module\n\tat Main\n' >&2; exit 3"]
    report = check("boj4179", command)
    assert (report["on_sample"], report["verdict"], report["runs"]) == (True, "crash", 1)
    assert (report["expected"], report["actual"]) == ("IMPOSSIBLE\n", "")
    out = wayout("check", "boj4179", "--", *command).out
    assert "exit status 3" in out
    assert "Error text:\nno ?[2J module\n        at Main\n" in out
    assert "not the statement's" in out


def test_the_users_sample_takes_the_place_of_ours(wayout, check, solution, tmp_path):
    (tmp_path / "sample.txt").write_bytes(b"\xef\xbb\xbf2 3\r\n#J#\r\n###\r\n")
    report = check("boj4179", solution("boj4179", "border-start"), "--sample", "sample.txt")
    assert (report["on_sample"], report["input"]) == (True, "2 3\n#J#\n###\n")
    (tmp_path / "sample.txt").write_text("1 51\nSD" + "." * 49)
    result = wayout("check", "boj3055", "--sample", "sample.txt", "--", "true")
    assert result.status == 2
    assert "promises 1 to 50 rows and columns" in result.err


def test_a_crash_is_shrunk_as_that_crash(check, program):
    script = PAST_SAMPLE + 'case $input in *F*F*) kill -SEGV $$;; esac; echo "$input" | "$0" "$@"'
    report = check("boj4179", ["sh", "-c", script, program, "judge", "boj4179"])
    assert (report["verdict"], report["cells"]) == ("crash", 3)
    assert "signal 11" in report["reason"]


def test_a_hang_is_too_slow_and_its_children_end(check, tmp_path):
    script = PAST_SAMPLE + "sleep 100 & echo $! >> children; wait"
    report = check("boj4179", ["sh", "-c", script], "--run-limit", 0.4)
    assert (report["verdict"], report["input"]) == ("too_slow", "1 1\nJ\n")
    for child in (tmp_path / "children").read_text().split():
        wait_until(lambda pid=child: has_ended(pid))


def test_a_child_that_holds_the_output_open_does_not_delay_the_verdict(check, tmp_path):
    report = check("boj4179", ["sh", "-c", "sleep 100 & echo $! > child; echo 0"])
    assert (report["verdict"], report["actual"]) == ("wrong", "0\n")
    wait_until(lambda: has_ended((tmp_path / "child").read_text().strip()))


def test_a_flood_is_stopped(check):
    report = check("boj4179", ["yes"])
    assert report["verdict"] == "too_much_output"
    assert len(report["actual"]) <= 4096


def test_long_error_text_keeps_its_start_and_end(check):
    errors = check("boj4179", ["sh", "-c", "seq 100000 >&2"])["stderr"]
    assert errors.startswith("1\n2\n")
    assert errors.endswith("99999\n100000\n")
    assert len(errors) < 7000


def test_the_command_gets_its_words_as_they_are(check):
    words = ["[a,b]", "", "--", "--json", "$HOME", "a b"]
    assert check("boj4179", ["printf", "%s\\n", *words])["actual"].splitlines() == words


def test_input_is_a_file_as_on_a_judge(check):
    assert check("boj4179", ["sh", "-c", "[ -f /dev/stdin ] && echo file"])["actual"] == "file\n"


def test_a_run_cut_short_by_the_time_limit_is_no_failure(wayout):
    result = wayout("check", "boj4179", "--time-limit", 0.2, "--", "sleep", 100)
    assert result.status == 0
    assert result.out.startswith("Inconclusive: nothing was tested")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_stops_the_program_too(program, tmp_path, stop):
    script = "sleep 100 & echo $! > half; mv half child; wait"
    arguments = [program, "check", "boj4179", "--run-limit", "100", "--", "sh", "-c", script]
    with subprocess.Popen(
        arguments,
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    ) as running:
        wait_until((tmp_path / "child").exists)
        running.send_signal(stop)
        assert running.stdout.read().startswith(b"Interrupted.")
    assert running.returncode == 130
    wait_until(lambda: has_ended((tmp_path / "child").read_text().strip()))


def test_saved_failures_are_replayed_first(wayout, check, solution, tmp_path):
    command = solution("boj4179", "never-up")
    check("boj4179", command)
    assert list(tmp_path.iterdir()) == []

    folder = tmp_path / "wayout-failures" / "boj4179"
    folder.mkdir(parents=True)
    (folder / "2.in").write_text("my notes")
    report = check("boj4179", command, "--save")
    assert report["saved"] == "wayout-failures/boj4179/3.in"
    assert (folder / "3.in").read_text() == report["input"]

    again = wayout("check", "boj4179", "--save", "--", *command)
    assert "Found on the saved failure wayout-failures/boj4179/3.in" in again.out
    assert "a saved failure is skipped: wayout-failures/boj4179/2.in" in again.err
    assert (folder / "2.in").read_text() == "my notes"


def test_a_folder_that_cannot_be_made_does_not_cost_the_report(wayout, tmp_path):
    (tmp_path / "file").write_text("")
    result = wayout("check", "boj4179", "--save", "--failures", "file", "--", "true")
    assert result.status == 1
    assert "Wrong answer" in result.out
    assert "warning" in result.err


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["boj4179"], "name the program"),
        (["boj1", "--", "true"], "there is no problem called"),
        (["boj4179", "--", "./missing"], "cannot start ./missing"),
        (["boj4179", "--", "a.py"], "write `python3 a.py`"),
        (["boj4179", "--", "java Main"], "no shell is used"),
        (["boj4179", "--", "python3 a.py"], "no shell is used"),
        (["boj4179", "--time-limit", 0, "--", "true"], "--time-limit must be"),
        (["boj4179", "--run-limit", "nan", "--", "true"], "--run-limit must be"),
        (["boj4179", "--lang", "fr", "--", "true"], "give en or ko"),
        (["boj4179", "--test", "99", "--", "true"], "no test called"),
        (["boj4179", "-o", "a.doc", "--", "true"], "a.doc"),
        (["boj4179", "--jobs", 0, "--", "true"], "--jobs must be"),
    ],
)
def test_bad_usage_is_no_counterexample(wayout, args, message):
    result = wayout("check", "--json", *args)
    assert (result.status, result.out) == (2, "")
    assert message in result.err
