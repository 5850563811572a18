"""Maps, from arrays, files and text."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _core
from ._options import LOAD, PARSE, Path
from ._people import Person
from ._record import Recorded

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import LoadKeywords

Marks: TypeAlias = ArrayLike | Iterable[Sequence[int]]


def _converted(
    convert: Callable[[float, float], tuple[float, float]], pairs: ArrayLike
) -> NDArray[np.float64]:
    array = np.asarray(pairs, np.float64)
    if array.shape[-1:] != (2,) or not np.isfinite(array).all():
        raise ValueError("give one pair of finite numbers, or an array of such pairs")
    return np.reshape([convert(*pair) for pair in array.reshape(-1, 2).tolist()], array.shape)


class Map(Recorded):
    """A grid of walls, floor, doors and exits, with people and fires on it. It never changes.

    Args:
        walls: A mask in which true, any number but 0, NaN and a masked cell are walls.
        doors, exits, fires, people: Each a mask of the same shape, or (row, column) pairs.
            NaN and masked cells mark nothing. A door replaces a wall, and an exit either.
            `people` may also be a dict from names to positions.
        up, down: Stairs, likewise. A solver's `floor` keyword takes the maps of the floors above.
        cell_size: The side of a cell in metres.
        transform, crs: Where the map lies in the world, as rasterio gives them.

    Raises:
        ValueError: The shapes differ, a position is off the map, or a person is on a wall.
    """

    def __init__(
        self,
        walls: ArrayLike,
        *,
        doors: Marks | None = None,
        exits: Marks | None = None,
        fires: Marks | None = None,
        people: Marks | dict[str, tuple[int, int]] | None = None,
        up: Marks | None = None,
        down: Marks | None = None,
        cell_size: float | None = None,
        transform: Sequence[float] | None = None,
        crs: object = None,
    ) -> None:
        options: dict[str, Any] = {}
        if isinstance(people, dict):
            options["names"] = [str(name) for name in people]
            people = [check.position("people", start) for start in people.values()]
        if up is not None or down is not None:
            shape = check.mask("walls", walls).shape
            options["up"] = check.stairs("up", up, shape)
            options["down"] = check.stairs("down", down, shape)
        if cell_size is not None:
            options["cell_size"] = check.real("cell_size", cell_size)
        if transform is not None:
            if cell_size is not None:
                raise ValueError("transform= gives the cell size already; leave out cell_size=")
            options["transform"] = check.transform("transform", transform)
        if crs is not None:
            options["crs"] = check.crs("crs", crs)
        # The core takes plain arguments as they are. Others are converted, the walls first.
        record = _core.from_arrays((walls, doors, exits, fires, people), options)
        if record is None:
            mask = check.mask("walls", walls, nodata=True)
            record = _core.from_arrays((mask, doors, exits, fires, people), options)
        if record is None:
            given = {"doors": doors, "exits": exits, "fires": fires, "people": people}
            marks = [check.marks(name, value, mask.shape) for name, value in given.items()]
            record = _core.from_arrays((mask, *marks), options)
        self.__dict__["_record"] = record

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A new mask of the walls."""
        return ~self._record.mask(_core.Layer.open)

    @property
    def doors(self) -> NDArray[np.bool_]:
        """A new mask of the doors."""
        return self._record.mask(_core.Layer.doors)

    @property
    def exits(self) -> NDArray[np.bool_]:
        """A new mask of the exits."""
        return self._record.mask(_core.Layer.exits)

    @property
    def fires(self) -> NDArray[np.bool_]:
        """A new mask of the cells that burn at time 0."""
        return self._record.mask(_core.Layer.fires)

    @property
    def people(self) -> list[tuple[int, ...]]:
        """Where the people start, in reading order."""
        return [person.start for person in self._record.people(Person)]

    @property
    def cell_size(self) -> float | None:
        """The width of a cell in metres, if the map has a scale."""
        return self._record.cell_size()

    @property
    def origin(self) -> tuple[float, float]:
        """The x and y of the lower left corner, as in a ROS map."""
        return self._record.to_world(self.rows, 0)

    def to_world(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The x and y of the centre of one (row, column), or of each in an array of them."""
        return _converted(self._record.to_world, np.asarray(cells)[..., -2:] + 0.5)

    def to_cell(self, points: ArrayLike) -> NDArray[np.int64]:
        """The row and column under one (x, y), or each in an array. They may be off the map."""
        return np.floor(_converted(self._record.to_spot, points)).astype(np.int64)

    def __repr__(self) -> str:
        count = len(self.people)
        people = "1 person" if count == 1 else f"{count:,} people"
        return f"<wayout.Map of {self.rows}×{self.cols} cells, with {people}>"


@LOAD.documented
def load(path: Path, **options: "Unpack[LoadKeywords]") -> Map:
    """Reads a study file, or a text, contest, Moving AI, PNG, JPEG, PGM or ROS map.

    The map of a study brings the study's options to each solver, which reads its files again.

    Raises:
        OSError: There is no such file.
        ValueError: The file is not a map. The message has the line and the column.
    """
    encoded = check.path("path", path)
    if encoded != b"-":
        os.stat(path)
    return Map._of(_core.read(encoded, True, LOAD.checked(options)))


@PARSE.documented
def parse(text: str | bytes, **options: "Unpack[LoadKeywords]") -> Map:
    """Reads a map from the text or the bytes of a file.

    In plain text, # is wall, . floor, + door, E exit, @ or J a person, F fire,
    and < and > are stairs up and down.
    """
    if isinstance(text, str) and options.get("encoding") is not None:
        raise TypeError("encoding= is for bytes, and a string is decoded already; leave it out")
    content = text if isinstance(text, bytes) else check.text("text", text).encode()
    return Map._of(_core.read(content, False, PARSE.checked(options)))
