"""An exact escape planner for grid maps.

`load`, `parse` and `Map` make a map. `fire`, `doors` and `margin` solve it, and take the command
line's flags as keywords. Positions are (row, column), from (0, 0) at the top left.

>>> import wayout
>>> plan = wayout.fire(wayout.parse("####\\n#JF#\\n#..#\\n#..#\\n"))
>>> plan.people[0].time
3.0
"""

from . import _core
from ._ensemble import ensemble
from ._map import Map, load, parse
from ._messages import LimitError
from ._people import Escape, Margin, Walk
from ._planner import Planner
from ._results import DoorPlan, FirePlan, MarginMap
from ._solve import doors, fire, margin

__version__: str = _core.version

__all__ = [
    "DoorPlan",
    "Escape",
    "FirePlan",
    "LimitError",
    "Map",
    "Margin",
    "MarginMap",
    "Planner",
    "Walk",
    "doors",
    "ensemble",
    "fire",
    "load",
    "margin",
    "parse",
]

# Pickles name their classes, so they must never see the private modules.
for _name in __all__:
    globals()[_name].__module__ = __name__
