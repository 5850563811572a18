"""Each function's keywords, with their checks and their help, from the engine's option table."""

import difflib
import inspect
import os
import textwrap
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from . import _arguments as check
from . import _core

Path: TypeAlias = str | os.PathLike[str]
TimeUnit: TypeAlias = Literal["tick", "s", "min", "h"]

_Check: TypeAlias = Callable[[str, Any], Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# By kind of option: its check, and what help() says that it takes, where the table's unit does not.
_KINDS: dict[str, tuple[_Check, str]] = {
    "toggle": (check.switch, "bool"),
    "integer": (check.integer, ""),
    "number": (check.real, ""),
    "time": (check.time, ""),
    "time_unit": (check.text, ""),
    "choice": (check.text, ""),
    "text": (check.text, ""),
    "size": (check.size, ""),
    "entry": (check.entries, "a dict, or a list of KEY=VALUE"),
    "place": (check.places, '(row, column), (floor, row, column), "R,C:R,C", a list, or a mask'),
    "file": (check.path, "a path"),
    "raster": (check.raster, "an array, a rasterio dataset or a path"),
    "per_cell": (check.per_cell, "a number, an array, a rasterio dataset or a path"),
    "points": (check.features, "a path, or an object with __geo_interface__"),
    "features": (check.features_or_mask, "a mask, a path, or an object with __geo_interface__"),
    "speed_table": (check.speed_table, "a dict or a path"),
    "crs": (check.crs, "an EPSG code, a CRS, WKT or a path"),
}


class _Option(NamedTuple):
    name: str
    kind: _core.Kind
    unit: str
    help: str
    commands: int
    repeats: bool
    reads_map: bool
    by_floor: bool

    def checker(self) -> _Check:
        return check.by_floor(self._for_one_floor()) if self.by_floor else self._for_one_floor()

    def _for_one_floor(self) -> _Check:
        one = check.number_list if self.unit.endswith(",...") else _KINDS[self.kind.name][0]
        if not self.repeats or one in (check.entries, check.places):
            return one
        if one is check.per_cell:
            return check.arrivals
        if one in (check.features, check.features_or_mask):
            return lambda name, value: [one(name, layer) for layer in check.layers_of(value)]
        return lambda name, value: [
            one(name, item) for item in (value if isinstance(value, (list, tuple)) else [value])
        ]

    def documentation(self) -> str:
        takes = _KINDS[self.kind.name][1] or self.unit
        line = f"{self.name} ({takes}{'; or a dict by floor' * self.by_floor}): {self.help}."
        return textwrap.fill(line, 92, initial_indent=" " * 4, subsequent_indent=" " * 8)


_TABLE = [_Option(*row) for row in _core.options()]
_READING = [option for option in _TABLE if option.reads_map or option.name == "encoding"]


class Keywords:
    """Those of one function."""

    def __init__(self, function: str, options: Iterable[_Option]) -> None:
        self.function = function
        self.options = list(options)
        self.checks = {option.name: option.checker() for option in self.options}

    def checked(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """`options` as `_core` takes them. None stands for a keyword's default."""
        result = {}
        for name, value in options.items():
            if name not in self.checks:
                raise TypeError(f"{self.function}() has no keyword {name}={self._hint(name)}")
            if value is not None:
                result[name] = self.checks[name](name, value)
        return result

    def documented(self, function: _Function) -> _Function:
        """Shows the keywords in place of **options, for help() and for completion."""
        *own, _ = inspect.signature(function).parameters.values()
        own = [parameter.replace(annotation=parameter.empty) for parameter in own]
        only = inspect.Parameter.KEYWORD_ONLY
        added = [inspect.Parameter(name, only, default=None) for name in self.checks]
        vars(function)["__signature__"] = inspect.Signature(own + added)
        lines = "\n".join(option.documentation() for option in self.options)
        function.__doc__ = f"{inspect.getdoc(function)}\n\nKeyword Args:\n{lines}"
        return function

    def _hint(self, name: str) -> str:
        if any(option.name == name for option in _READING):
            return "; give it to load() or parse()"
        near = difflib.get_close_matches(name, self.checks, n=1)
        return f"; did you mean {near[0]}=?" if near else ""


def _taken_by(command: str) -> list[_Option]:
    bit = 1 << ("info", "fire", "doors", "margin").index(command)
    return [option for option in _TABLE if option.commands & bit and not option.reads_map]


_LOADING = _READING + [option for option in _TABLE if option.name == "floor"]
LOAD = Keywords("load", _LOADING)
PARSE = Keywords("parse", _LOADING)
FIRE = Keywords("fire", _taken_by("fire"))
PLANNER = Keywords("Planner", FIRE.options)
DOORS = Keywords("doors", _taken_by("doors"))
MARGIN = Keywords("margin", _taken_by("margin"))
ENSEMBLE = Keywords(
    "ensemble",
    (option._replace(by_floor=False) for option in MARGIN.options if option.name != "field"),
)
