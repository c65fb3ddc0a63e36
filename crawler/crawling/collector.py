"""Keeping Python's garbage collector out of a crawl's way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_THRESHOLDS = (50_000, 50)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """At its usual pace, the collector spends a sixth of a crawl and finds almost nothing to free.

    What it looks over is libraries being imported, and requests that wait.
    """
    usual = gc.get_threshold()
    gc.set_threshold(*_THRESHOLDS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
