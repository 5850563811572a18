"""`wayout-import`: reads a model with its format's importer, and writes a study."""

from __future__ import annotations

import argparse
import contextlib
import importlib
import io
import math
import os
import re
import shlex
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

# A suffix's module, and the flags that only it takes.
FORMATS = {
    ".ifc": ("ifc", ("ground",)),
    ".dxf": ("dxf", ("layer", "unit")),
    ".smv": ("fds", ("untenable", "height", "level")),
}
ADVICE = {
    ".dwg": "save it as DXF",
    ".ifczip": "unzip it",
    ".rvt": "export it as IFC",
    ".fds": "run FDS on it, and give the .smv that FDS writes",
    ".sf": "give the run's .smv",
}


def _number(text: str) -> float:
    try:
        if math.isfinite(value := float(text)):
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is not a number of metres, such as 0.5")


def _length(text: str) -> float:
    if not 0.01 <= (value := _number(text)) <= 1000:
        raise argparse.ArgumentTypeError(f"{text} is not between 0.01 and 1000 metres")
    return value


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wayout-import",
        description="Turn an architect's model or a smoke simulation into a wayout study.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="an .ifc, a .dxf, or the .smv of an FDS run")
    add("-o", "--output", type=Path, metavar="NAME.wayout", help="its floors are put beside it")
    add("--cell-size", type=_length, metavar="METRES", help="(0.1, or FDS's finest mesh's)")
    add = parser.add_argument_group("IFC").add_argument
    add("--ground", type=_number, metavar="Z", help="its height, if the model does not show it")
    add = parser.add_argument_group("DXF").add_argument
    roles = "wall, floor, door, exit, person, fire, up, down or outline"
    add("--layer", action="append", metavar="ROLE=NAME", help=f"{roles}; none lists the layers")
    add(
        "--unit",
        choices=["mm", "cm", "m", "in", "ft"],
        help="of a drawing that states none, or a wrong one",
    )
    add = parser.add_argument_group("FDS").add_argument
    limits = "'extinction>0.23' (1/m), 'visibility<10' (m), 'temperature>45' (C), 'co>100' (ppm)"
    add("--untenable", action="append", metavar="LIMIT", help=f"in place of {limits}; repeatable")
    add("--height", type=_length, metavar="METRES", help="of the limits, above a level (2)")
    add("--level", action="append", type=_number, metavar="Z", help="of a floor; repeatable")
    return parser


@contextlib.contextmanager
def _progress() -> Iterator[Callable[[str, int, int], None]]:
    """Shows work of over 2 s: on one line of a terminal, or every 5 s in a log."""
    line, finished, terminal = "Reading", threading.Event(), sys.stderr.isatty()

    def tell(step: str, done: int, total: int) -> None:
        nonlocal line
        line = f"{step}: {100 * done // total}%" if total else step

    def show() -> None:
        start, pause = time.monotonic(), 2.0
        while not finished.wait(pause):
            text = f"{line} ({time.monotonic() - start:.0f} s)"
            print(f"{text:60}", end="\r" if terminal else "\n", file=sys.stderr, flush=True)
            pause = 0.2 if terminal else 5
        if terminal:
            print(" " * 60, end="\r", file=sys.stderr, flush=True)

    thread = threading.Thread(target=show)
    thread.start()
    try:
        yield tell
    finally:
        finished.set()
        thread.join()


def _quoted(path: Path, windows: bool = os.name == "nt") -> str:
    """On Windows it is for PowerShell, which expands `$` between double quotes."""
    name = f"./{path}" if str(path).startswith("-") else str(path)
    if not windows:
        return shlex.quote(name)
    if re.search("[$`\u201c-\u201e]", name):
        return "'" + re.sub("(['\u2018-\u201b])", r"\1\1", name) + "'"
    return name if re.fullmatch(r"[\w+=./:\\-]+", name) else f'"{name}"'


def _import(arguments: argparse.Namespace) -> str:
    """Returns the report. The libraries are imported late, so that a missing one can be named."""
    from . import report, study
    from .plan import Refusal

    source, output = arguments.file, arguments.output
    suffix = source.suffix.lower()
    if suffix not in FORMATS:
        raise Refusal(ADVICE.get(suffix, "its name must end in .ifc, .dxf or .smv"))
    given = {flag: value for flag, value in vars(arguments).items() if value is not None}
    for other, (_, flags) in FORMATS.items():
        for flag in flags:
            if flag in given and other != suffix:
                raise Refusal(f"--{flag} is for {other} files; leave it out")
    with source.open("rb") as file:
        if not file.read(1):
            raise Refusal("it is empty")

    name, flags = FORMATS[suffix]
    module = importlib.import_module(f".{name}", __package__)
    if suffix == ".dxf" and "layer" not in given:
        with _progress():
            return str(module.list_layers(source))
    if output is None or output.suffix != ".wayout":
        raise Refusal(f"name the study to write, as in -o {_quoted(Path(source.stem + '.wayout'))}")
    if not output.parent.is_dir():
        raise Refusal(f"there is no folder {output.parent} for the study; make it first")
    cell_size = given.get("cell_size", None if suffix == ".smv" else 0.1)
    with _progress() as progress:
        plan = module.read(
            source, cell_size, progress, **{f: given[f] for f in flags if f in given}
        )
    understood = report.describe(plan)
    written = study.write(plan, output)
    hazard = plan.floors[0].arrival is not None
    field = "" if hazard else " --field distance"
    return (
        f"{understood}\nWrote {', '.join(written)}.\nNext, look at the picture:\n"
        f"  wayout margin {_quoted(output)}{field} -o {_quoted(output.with_suffix('.margin.png'))}"
    )


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        print(_import(arguments))
        return 0
    except ModuleNotFoundError as error:
        fault = f"it needs {error.name}. Run:\n  pip install ezdxf ifcopenshell scipy shapely"
    except BrokenPipeError:
        return 0
    except OSError as error:
        fault = f"{error.filename2 or error.filename or arguments.file}: {error.strerror or error}"
    except MemoryError:
        fault = f"{arguments.file}: memory ran out; give a larger --cell-size"
    except ValueError as error:
        fault = f"{arguments.file}: {error}"
    except KeyboardInterrupt:
        return 130
    print(f"wayout-import: {fault}", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
