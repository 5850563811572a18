"""The types of the dicts in a result. docs/output.md says what each key means."""

from typing import Literal, TypeAlias, TypedDict

Cell: TypeAlias = tuple[int, ...]


class Totals(TypedDict):
    people: int
    escapes: int
    too_late: int
    walled_in: int


class Band(TypedDict):
    above: float
    up_to: float
    people: int


class _Named(TypedDict, total=False):
    name: str


class WayOut(_Named):
    cell: Cell
    people: int
    last: float


class SafeArea(TypedDict):
    cell: Cell
    cells: int
    area: float | None
    people: int


class Basin(_Named):
    basin: int
    cell: Cell
    cells: int
    people: int


class Opening(TypedDict):
    cell: Cell
    kind: Literal["door", "exit", "stair"]
    width: float
    capacity: float
    people: int
    longest_wait: float
    last: float | None


class ExitLoss(_Named, total=False):
    exit: Cell
    totals: Totals
    by_deadline: list[Band]
    # Of a plan.
    last: float | None
    ways_out: list[WayOut]
    openings: list[Opening]
    bottleneck: Cell | None
    # Of a margin map.
    field: str
    time_unit: str
    runs: int
    walls: int
    never_cut_off: int
    cut_off: int
    too_late: int
    walled_in: int
    first_cut_off: float | None
    last_cut_off: float | None
    last_arrival: float
    assumed_walkable: bool
    greatest: float | None
    greatest_cell: Cell | None
    over_limit: int
    over_limit_area: float | None
