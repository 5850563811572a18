"""Many questions about one map that changes."""

from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._arguments import OnFloor
from ._map import Map
from ._messages import warn
from ._options import PLANNER
from ._solve import building_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import FireKeywords


class Planner(_core.Planner):
    """Routes and next steps for a game or a robot. It keeps its work from call to call.

    It takes the keywords of `fire`. The map's own people play no part, and agents do not queue.
    Threads may share it, and then take turns.

    Raises:
        ValueError: A value is wrong or does not fit the map, or a position is off the map.
    """

    def __init__(self, map: Map | None = None, **options: "Unpack[FireKeywords]") -> None:
        warnings: list[str] = []
        super().__init__(building_of(map, options), _copied(PLANNER.checked(options)), warnings)
        warn(warnings, depth=1)

    @property
    def map(self) -> Map:
        """The map as it is now, with its edits."""
        return Map._of(self._record())


def _copied(value: Any) -> Any:
    """A planner outlives the call, and the caller may change their arrays meanwhile."""
    if isinstance(value, dict):
        return {key: _copied(item) for key, item in value.items()}
    if isinstance(value, OnFloor):
        return OnFloor(value.floor, _copied(value.value))
    if isinstance(value, list):
        return [_copied(item) for item in value]
    return value.copy() if isinstance(value, np.ndarray) else value
