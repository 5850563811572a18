"""Spreads the runs of an ensemble over workers."""

import math
from concurrent.futures import as_completed
from typing import TYPE_CHECKING, Any

from . import _arguments as check
from . import _core
from ._map import Map
from ._options import ENSEMBLE
from ._results import MarginMap
from ._solve import record_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._keywords import EnsembleKeywords


@ENSEMBLE.documented
def ensemble(
    map: Map | None = None,
    *,
    executor: Any,
    batch: int | None = None,
    **options: "Unpack[EnsembleKeywords]",
) -> MarginMap:
    """Gives the result of `margin` for a list of arrival rasters, computed by `executor`.

    Each worker reduces a batch of runs, and this process merges the batches as they come.

    Args:
        executor: A `concurrent.futures.Executor`, or a Dask `Client`.
        batch: The runs in one task. By default, the square root of their number.
        arrival: The runs. The workers open those that are paths, so they must see those files.

    Raises:
        Exception: The first that a worker raises. Batches that have not begun are cancelled.
    """
    source = record_of(map)
    if options.get("arrival") is None:
        raise TypeError("ensemble() needs arrival=, a list of rasters")
    runs = check.runs_of(options["arrival"])
    size = math.isqrt(len(runs)) if batch is None else check.integer("batch", batch)
    if size < 1:
        raise ValueError(f"batch= is {size}; give 1 or more runs")
    # Arrays stay as they are, since converting every run here could exhaust this machine. They have
    # no place, and so no say in the grid. An open dataset cannot be sent, so it is read here.
    runs = [check.raster("arrival", run) if check.is_dataset(run) else run for run in runs]
    placed = [
        check.raster("arrival", r) for r in runs if isinstance(r, check.PATH) or check.is_dataset(r)
    ]
    shared = ENSEMBLE.checked({**options, "arrival": None})
    if hasattr(executor, "get_executor"):
        executor = executor.get_executor(pure=False)
    if not hasattr(executor, "submit"):
        raise check.wrong_type("executor", executor, "a concurrent.futures executor or Dask client")

    merger = _core.EnsembleMerger()
    whole = {**shared, "arrival": placed}
    if (common := merger.common_map(source, whole)) is not None:
        map = Map._of(common)
    pending = {}
    try:
        for index, first in enumerate(range(0, len(runs), size)):
            pending[executor.submit(run_batch, map, runs[first : first + size], shared)] = index
        for future in as_completed(pending):
            merger.add(_core.restore(future.result()), pending.pop(future))
    finally:
        for future in pending:
            future.cancel()
    return MarginMap._of(merger.finish(source, whole))


def run_batch(map: Map | None, runs: list[Any], shared: dict[str, Any]) -> bytes:
    """One task. Its result is a stored record, with the warnings."""
    # A trip to another process may change an array's layout.
    options = {**ENSEMBLE.checked(shared), "arrival": [check.per_cell("arrival", r) for r in runs]}
    return _core.margin(record_of(map), options).store()
