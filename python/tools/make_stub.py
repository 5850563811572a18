"""Prints python/wayout/_keywords.pyi, the types of the keywords, from the option table.

Where the package is installed: python python/tools/make_stub.py > python/wayout/_keywords.pyi
"""

from wayout import _options

HEAD = """\
# Made from the option table by python/tools/make_stub.py.

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, SupportsFloat, SupportsIndex, TypeAlias, TypeVar

from numpy.typing import ArrayLike
from typing_extensions import TypedDict

from ._map import Map

class _Dataset(Protocol):
    def read(self, *args: Any, **kwargs: Any) -> Any: ...

class _Geometry(Protocol):
    @property
    def __geo_interface__(self) -> Any: ...

class _Crs(Protocol):
    def to_wkt(self) -> Any: ...

_T = TypeVar("_T")
_Many: TypeAlias = _T | Sequence[_T]
_ByFloor: TypeAlias = _T | Mapping[Any, object]
_Path: TypeAlias = str | bytes | PathLike[str]
_Raster: TypeAlias = _Path | ArrayLike | _Dataset
_Features: TypeAlias = _Path | _Many[_Geometry | Mapping[str, Any]]
"""

TYPES = {
    "toggle": "bool",
    "integer": "SupportsIndex",
    "number": "SupportsFloat",
    "time": "SupportsFloat | str",
    "text": "str",
    "size": "SupportsIndex | str",
    "entry": "_Many[str] | Mapping[str, str | int]",
    "place": "ArrayLike | Iterable[Sequence[int] | str]",
    "file": "_Path",
    "raster": "_Raster",
    "per_cell": "_Raster",
    "points": "_Features",
    "features": "_Features | _Raster",
    "speed_table": "_Path | Mapping[int, float]",
    "crs": "_Path | int | _Crs",
}
OWN_TYPES = {"floor": "_Path | Map", "speed_steps": "str | Iterable[float]"}


def type_of(option: _options._Option) -> str:
    one = OWN_TYPES.get(option.name) or TYPES.get(option.kind.name)
    if one is None:
        words = [*option.unit.split("|"), *option.unit.replace("-", "_").split("|")]
        one = "Literal[" + ", ".join(f'"{word}"' for word in dict.fromkeys(words)) + "]"
    if option.repeats and option.kind.name not in ("entry", "place"):
        one = f"_Many[{one}]"
    return f"_ByFloor[{one}]" if option.by_floor else one


def stub() -> str:
    """Each class adds its own keywords to those that several functions share."""
    solvers = [_options.FIRE, _options.DOORS, _options.MARGIN]
    shared = [one for one in _options.FIRE.options if all(one.name in s.checks for s in solvers)]
    classes = [("LoadKeywords(TypedDict", _options.LOAD.options), ("_Solving(TypedDict", shared)]
    for keywords in (*solvers, _options.ENSEMBLE):
        own = [one for one in keywords.options if one.name not in {one.name for one in shared}]
        classes.append((f"{keywords.function.title()}Keywords(_Solving", own))
    return HEAD + "".join(
        f"\nclass {head}, total=False):\n"
        + "".join(f"    {option.name}: {type_of(option)} | None\n" for option in options)
        for head, options in classes
    )


if __name__ == "__main__":
    print(stub(), end="")
