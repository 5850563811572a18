"""Checks arguments, and reduces them to the few types that `_core` takes.

Each function takes the keyword's name, for its messages, and the value.
"""

import json
import numbers
import operator
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_LAST_INDEX = 2**31 - 1
PATH = (str, bytes, os.PathLike)


class PlacedRaster(NamedTuple):
    values: NDArray[Any]
    transform: list[float]
    crs: bytes
    unit: str


class OnFloor(NamedTuple):
    floor: int
    value: Any


class GeoJson(NamedTuple):
    text: bytes


def wrong_type(name: str, value: object, wanted: str) -> TypeError:
    return TypeError(f"{name}= is {reprlib.repr(value)}; give {wanted}")


def _out_of_range(name: str, value: object) -> ValueError:
    return ValueError(f"{name}= is {reprlib.repr(value)}, which is out of range")


def switch(name: str, value: Any) -> bool:
    if not isinstance(value, (int, np.bool_)):
        raise wrong_type(name, value, "True or False")
    return bool(value)


def integer(name: str, value: Any) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, value, "a whole number") from None
    if abs(number) >= 2**63:
        raise _out_of_range(name, value)
    return number


def real(name: str, value: Any) -> float:
    if not isinstance(value, (float, int, numbers.Real)):
        raise wrong_type(name, value, "a number")
    try:
        return float(value)
    except OverflowError:
        raise _out_of_range(name, value) from None


def time(name: str, value: Any) -> float | str:
    """A number, or a string that ends in a unit."""
    return value if isinstance(value, str) and value[-1:].isalpha() else real(name, value)


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, value, "a string")
    return value


def number_list(name: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    values = value if isinstance(value, Iterable) else [value]
    return ",".join(repr(real(name, number)) for number in values)


def size(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, value, 'a size with its unit, such as "500M"')
    return value


def path(name: str, value: Any) -> bytes:
    if not isinstance(value, PATH):
        raise wrong_type(name, value, "a path")
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError(f"{name}= holds a null character, which no path can")
    return encoded


def _as_json(value: Any) -> Any:
    """For what `json` cannot write: geometries, NumPy's numbers, and properties such as dates."""
    if hasattr(value, "__geo_interface__"):
        return value.__geo_interface__
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _features(name: str, value: Any) -> GeoJson | None:
    """From a GeoJSON dict, an object with `__geo_interface__`, or a list of either."""
    if isinstance(value, GeoJson):
        return value
    if isinstance(value, (list, tuple)):
        if not value or not all(
            isinstance(v, Mapping) or hasattr(v, "__geo_interface__") for v in value
        ):
            return None
        content: Any = {"features": value}
    else:
        content = getattr(value, "__geo_interface__", value)
    if not isinstance(content, Mapping):
        return None
    if getattr(value, "crs", None):
        content = {**content, "crs": {"properties": {"name": crs(name, value.crs).decode()}}}
    # JSON has no NaN, which tables hold for a missing value.
    plain = json.loads(json.dumps(content, default=_as_json), parse_constant=lambda _: None)
    return GeoJson(json.dumps(plain).encode())


def layers_of(value: Any) -> list[Any]:
    """Several files or layers. A list of shapes is one, and so is a mask that is a list of rows."""

    def is_layer(item: Any) -> bool:
        if isinstance(item, (*PATH, GeoJson)) or is_dataset(item) or getattr(item, "ndim", 0) == 2:
            return True
        return isinstance(item, Mapping) and "features" in item

    is_many = isinstance(value, (list, tuple)) and any(map(is_layer, value))
    return list(value) if is_many else [value]


def features(name: str, value: Any) -> bytes | GeoJson:
    if isinstance(value, PATH):
        return path(name, value)
    found = _features(name, value)
    if found is None:
        raise wrong_type(name, value, "a path or an object with __geo_interface__")
    return found


def crs(name: str, value: Any) -> bytes:
    """Also takes an EPSG code, and the CRS objects of rasterio and pyproj."""
    if isinstance(value, numbers.Integral):
        value = f"EPSG:{value}"
    elif hasattr(value, "to_wkt"):
        code = value.to_epsg()
        value = f"EPSG:{code}" if code else value.to_wkt()
    if not isinstance(value, PATH):
        raise wrong_type(name, value, 'a coordinate system, such as "EPSG:32613"')
    return path(name, value)


def by_floor(one: Callable[[str, Any], Any]) -> Callable[[str, Any], Any]:
    """The check `one`, which also takes a dict by floor. The key "*" is for the other floors."""

    def check(name: str, value: Any) -> Any:
        if not isinstance(value, Mapping) or not value or "type" in value:
            return one(name, value)
        items = []
        for key, given in value.items():
            floor = None if key == "*" else integer(f"a floor of {name}", key)
            if abs(floor or 0) > _LAST_INDEX:
                raise ValueError(f"{name}= has the floor {floor}; count the floors from 0")
            own = [] if given is None else one(name, given)
            for item in own if isinstance(own, list) else [own]:
                items.append(item if floor is None else OnFloor(floor, item))
        return items

    return check


def transform(name: str, value: Any) -> list[float]:
    """The first two rows of an affine matrix."""
    terms = [real(name, term) for term in value] if isinstance(value, Iterable) else []
    if len(terms) not in (6, 9):
        raise wrong_type(name, value, "(width, 0, left, 0, -height, top), as rasterio does")
    return terms[:6]


def entries(name: str, value: Any) -> list[str]:
    """The "KEY=VALUE" strings of a legend or of door costs."""
    if isinstance(value, Mapping):
        return [f"{key}={item}" for key, item in value.items()]
    listed = value if isinstance(value, (list, tuple)) else [] if value is None else [value]
    return [text(name, entry) for entry in listed]


def speed_table(name: str, value: Any) -> bytes | dict[int, float]:
    if not isinstance(value, Mapping):
        return path(name, value)
    return {integer(name, cover): real(name, speed) for cover, speed in value.items()}


def position(name: str, value: Any) -> tuple[int, int]:
    try:
        row, col = value
        row, col = operator.index(row), operator.index(col)
    except (TypeError, ValueError) as error:
        message = f"{name}= has {reprlib.repr(value)}; give (row, column) in whole numbers"
        raise type(error)(message) from None
    if abs(row) > _LAST_INDEX or abs(col) > _LAST_INDEX:
        raise ValueError(f"{name}={reprlib.repr(value)} is off the map")
    return row, col


def _one_or_many(name: str, value: Any) -> list[Any]:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if not isinstance(value, Iterable):
        raise wrong_type(name, value, "(row, column), or a list of such pairs")
    items = list(value)
    return [value] if items and np.isscalar(items[0]) and not isinstance(items[0], str) else items


def _place(name: str, value: Any) -> tuple[int, int] | str:
    if isinstance(value, str):
        return value
    if not isinstance(value, (tuple, list)) or len(value) != 3:
        return position(name, value)
    row, col = position(name, value[1:])
    return f"{integer(name, value[0])}/{row},{col}"


def _is_mask(name: str, value: Any) -> bool:
    if not hasattr(value, "__array__"):
        return False
    array = np.asanyarray(value)
    if array.ndim != 2:
        return bool(array.ndim > 2)
    if array.dtype.kind == "b" or array.shape[1] not in (2, 3):
        return True
    if array.shape[1] == 3 and array.size and np.isin(array, (0, 1)).all():
        raise ValueError(f"{name}= may be a mask or positions; give booleans, or a list of tuples")
    return False


def places(name: str, value: Any) -> list[Any]:
    """Positions, rectangles as the command line writes them, or a mask."""
    if type(value) is tuple and value and type(value[0]) is int:  # The commonest, and quick.
        return [_place(name, value)]
    if _is_mask(name, value):
        array = np.asanyarray(value)
        floors_in_rows = array.reshape(-1, array.shape[-1]) if array.ndim == 3 else array
        return [raster(name, floors_in_rows)]
    items = [value] if isinstance(value, str) else _one_or_many(name, value)
    return [_place(name, item) for item in items]


def stairs(name: str, value: Any, shape: tuple[int, ...]) -> list[tuple[int, int]]:
    """Distinct positions in reading order, from positions or a mask."""
    cells = marks(name, value, shape)
    if isinstance(cells, np.ndarray):
        return [(int(row), int(col)) for row, col in np.argwhere(cells)]
    return sorted(set(cells))


def _grid(name: str, value: Any) -> NDArray[Any]:
    """An array of two dimensions, which may be masked."""
    try:
        array: NDArray[Any] = np.asanyarray(value)
    except ValueError as error:
        raise ValueError(f"{name}= is not an array whose rows are of one length") from error
    if array.dtype.kind not in "biuf":
        raise wrong_type(name, value, "an array of booleans, integers or floats")
    if array.ndim == 3 and len(array) == 1:  # rasterio's read() of one band
        array = array[0]
    if array.ndim != 2 or array.size == 0:
        raise ValueError(f"{name}= has the shape {array.shape}; give an array of rows and columns")
    return array


def mask(name: str, value: Any, nodata: bool = False) -> NDArray[Any]:
    """Booleans or integers, in any layout. Masked cells and NaN become `nodata`."""
    array = _grid(name, value)
    values = np.asarray(array)
    is_masked = values is not array and np.ma.is_masked(array)
    if values.dtype.kind != "f" and not is_masked:
        return values
    marked: NDArray[np.bool_] = values.astype(bool)
    if values.dtype.kind == "f" and not nodata:
        marked &= ~np.isnan(values)
    if is_masked:
        marked[np.ma.getmask(array)] = nodata
    return marked


def marks(name: str, value: Any, shape: tuple[int, ...]) -> NDArray[Any] | list[tuple[int, int]]:
    """A mask for a map of `shape`, or positions."""
    if value is None:
        return []
    if isinstance(value, (list, tuple)) and value:
        first = value[0]
        is_row = isinstance(first, (list, tuple, np.ndarray))
        is_mask = is_row and (len(first) != 2 or isinstance(first[0], (bool, np.bool_)))
    elif hasattr(value, "__array__"):
        value = np.asanyarray(value)
        holds_pairs = value.dtype.kind in "iu" and value.shape[-1:] == (2,)
        is_mask = value.shape[-2:] == shape or not holds_pairs
    else:
        is_mask = False
    if not is_mask:
        return [position(name, item) for item in _one_or_many(name, value)]
    marked = mask(name, value)
    if marked.shape != shape:
        shapes = f"{name}= has the shape {marked.shape}, but walls= has {shape}"
        raise ValueError(f"{shapes}; give masks of one shape")
    return marked


def is_dataset(value: Any) -> bool:
    """Whether it is an open rasterio dataset or a `rasterio.band`, or has been read from one."""
    return (
        isinstance(value, PlacedRaster) or hasattr(value, "dataset_mask") or hasattr(value, "bidx")
    )


def _placed(name: str, value: Any) -> PlacedRaster:
    if isinstance(value, PlacedRaster):
        return value._replace(values=_floats(name, value.values))
    dataset, band = (value.ds, value.bidx) if hasattr(value, "bidx") else (value, 1)
    has_alpha = dataset.count > 1 and dataset.colorinterp[-1].name == "alpha"
    if value is dataset and dataset.count - has_alpha != 1:
        raise ValueError(
            f"{name}= has {dataset.count} bands; choose one with rasterio.band(dataset, 1)"
        )
    values = _floats(name, dataset.read(band, masked=True))
    scale, offset = dataset.scales[band - 1], dataset.offsets[band - 1]
    if (scale, offset) != (1, 0):
        values = values.astype(np.float64) * scale + offset
    if has_alpha:
        values[dataset.read(dataset.count) == 0] = np.nan
    unit = dataset.units[band - 1] or dataset.tags(band).get("units", "")
    if dataset.transform.is_identity:  # It has no coordinates.
        return PlacedRaster(values, [], b"", unit)
    width, skew_x, left, skew_y, height, top = dataset.transform[:6]
    if width <= 0 or skew_x or skew_y:
        raise ValueError(f"{name}= is rotated, mirrored or sheared; give the path of its file")
    if height > 0:
        values, height, top = values[::-1].copy(), -height, top + height * len(values)
    system = dataset.crs.to_wkt().encode() if dataset.crs else b""
    return PlacedRaster(values, [width, 0.0, left, 0.0, height, top], system, unit)


def raster(name: str, value: Any) -> bytes | NDArray[Any] | PlacedRaster:
    if type(value) is not np.ndarray:
        if isinstance(value, PATH):
            return path(name, value)
        if is_dataset(value):
            return _placed(name, value)
    return _floats(name, value)


def _floats(name: str, value: Any) -> NDArray[Any]:
    """In C order, with NaN for masked cells. An array that fits is not copied."""
    array = _grid(name, value)
    is_single = array.itemsize <= (4 if array.dtype.kind == "f" else 2)
    dtype = np.float32 if is_single else np.float64
    if type(array) is not np.ndarray and np.ma.is_masked(array):
        filled = np.array(array, dtype, order="C")
        filled[np.ma.getmaskarray(array)] = np.nan
        return filled
    values = np.ascontiguousarray(array, dtype)
    return values if values.flags.aligned else values.copy()


def features_or_mask(name: str, value: Any) -> bytes | NDArray[Any] | PlacedRaster | GeoJson:
    if is_dataset(value):
        return raster(name, value)
    if (found := _features(name, value)) is not None:
        return found
    if isinstance(value, (list, tuple)) and (np.ndim(value) < 2 or isinstance(value[0], tuple)):
        single = "person" if name == "people" else name[:-1]
        raise wrong_type(name, value, f"a mask or a path, or give positions to {single}=")
    return raster(name, value)


def per_cell(name: str, value: Any) -> float | bytes | NDArray[Any] | PlacedRaster:
    if type(value) is np.ndarray:
        return raster(name, value) if value.ndim else real(name, value.item())
    return real(name, value) if isinstance(value, numbers.Real) else raster(name, value)


def runs_of(value: Any) -> list[Any]:
    """The runs of an ensemble, as they were given. One raster or number is a single run."""
    if hasattr(value, "ndim"):
        items: list[Any] = list(value) if value.ndim == 3 else [value]
    elif isinstance(value, PATH) or is_dataset(value) or not isinstance(value, Iterable):
        return [value]
    else:
        items = list(value)
        if (
            items
            and not isinstance(items[0], PATH)
            and not is_dataset(items[0])
            and np.ndim(items[0]) < 2
        ):
            return [items]
    if not items:
        raise ValueError("arrival= is empty; give at least one raster")
    return items


def arrivals(name: str, value: Any) -> list[float | bytes | NDArray[Any] | PlacedRaster]:
    return [per_cell(name, run) for run in runs_of(value)]
