"""The three questions. Each releases the GIL while it solves, and answers Ctrl-C."""

from typing import TYPE_CHECKING, Any

from . import _core
from ._map import Map
from ._options import DOORS, FIRE, MARGIN
from ._results import DoorPlan, FirePlan, MarginMap

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import DoorsKeywords, FireKeywords, MarginKeywords


def record_of(map: Map | None) -> _core.Record | None:
    if isinstance(map, Map):
        return map._record
    if map is None:
        return None
    raise TypeError(
        f"the map is of type {type(map).__name__}; make a Map with wayout.load(path), "
        "wayout.parse(text) or wayout.Map(walls=array)"
    )


def building_of(map: Map | None, options: Any) -> _core.Record | None:
    """The map's record, under any floors that are maps. Those are taken out of `options`."""
    record = record_of(map)
    given = options.get("floor")
    if given is None or record is None:
        return record
    floors = given if isinstance(given, (list, tuple)) else [given]
    records = [floor._record for floor in floors if isinstance(floor, Map)]
    if not records:
        return record
    if len(records) < len(floors):
        raise TypeError("floor= mixes maps with other things; give maps alone, or paths alone")
    del options["floor"]
    return _core.stack([record, *records])


@FIRE.documented
def fire(map: Map | None = None, **options: "Unpack[FireKeywords]") -> FirePlan:
    """Finds each person's earliest escape, its route, and how late they can set off.

    Times are in ticks, or in seconds once `speed` is given. A raster is an array or a path.
    Without a map, every cell of the rasters is floor. NaN and masked cells are never reached in
    `arrival`, and are walls in `speed`.

    Raises:
        ValueError: A value is wrong or does not fit the map, or nobody is on the map.
    """
    return FirePlan._of(_core.fire(building_of(map, options), FIRE.checked(options)))


@DOORS.documented
def doors(map: Map | None = None, **options: "Unpack[DoorsKeywords]") -> DoorPlan:
    """Finds the cheapest set of doors that lets everybody out, and each person's route.

    They get out ahead of the hazard, if there is one and `ignore_hazard` is not set.
    If a limit ends the search, the plan is still valid, but its `optimal` is false.

    Raises:
        ValueError: A value is wrong or does not fit the map, or nobody is on the map.
    """
    return DoorPlan._of(_core.doors(building_of(map, options), DOORS.checked(options)))


@MARGIN.documented
def margin(map: Map | None = None, **options: "Unpack[MarginKeywords]") -> MarginMap:
    """Finds, for every cell at once, the time before which one must set off from it.

    It needs no people. A list of `arrival` rasters, or an array of three dimensions, is an
    ensemble: the result has each cell's worst deadline, and its `share` of good runs.

    Raises:
        ValueError: A value is wrong or does not fit the map.
    """
    return MarginMap._of(_core.margin(building_of(map, options), MARGIN.checked(options)))
