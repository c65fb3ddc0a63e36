"""A list on disk, so that memory does not grow with what is imported."""

import os
import pickle
import tempfile
import weakref
from typing import Generic, TypeVar, cast

Item = TypeVar("Item")

_MAX_BYTES_IN_MEMORY = 8 * 2**20


class Spool(Generic[Item]):
    """Items in a temporary file that has no name, and so is private and never left behind."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_MAX_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def add(self, item: Item) -> int:
        """Keep an item, and return its key."""
        key = self._file.seek(0, os.SEEK_END)
        pickle.dump(item, self._file)
        return key

    def __getitem__(self, key: int) -> Item:
        self._file.seek(key)
        return cast(Item, pickle.load(self._file))
