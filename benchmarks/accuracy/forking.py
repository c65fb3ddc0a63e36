"""`map` on several cores. Forking spares each process a pickled copy of gigabytes of examples."""

import gc
import multiprocessing
from collections.abc import Callable, Iterable
from typing import Any

_function: Callable[[Any], Any]


def forked_map(function: Callable[[Any], Any], items: Iterable[Any], *, jobs: int) -> list[Any]:
    """The function's answer for each item, in order."""
    global _function
    _function = function
    gc.freeze()
    with multiprocessing.get_context("fork").Pool(jobs) as pool:
        return pool.map(_call, items, chunksize=1)


def _call(item: Any) -> Any:
    return _function(item)
