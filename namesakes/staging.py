"""Changing several files of a folder all at once or not at all, one program at a time."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import SoftFileLock, Timeout

from namesakes.errors import NamesakesError
from namesakes.files import copy_access, make_private_file, make_private_folder

_LOCK_WAIT_SECONDS = 60


@dataclass(slots=True)
class Staging:
    """Changes that are prepared, and take effect in the order in which they were asked for."""

    area: Path
    #: Each path with the file that is to take its place, or None if it is to be removed.
    changes: dict[Path, Path | None] = field(default_factory=dict)

    def replacement(self, path: Path) -> Path:
        """An empty private file, to be filled with the new content of `path`."""
        self.changes[path] = new = self.area / f"{len(self.changes)}.new"
        make_private_file(new)
        return new

    def remove(self, path: Path) -> None:
        self.changes[path] = None


@contextmanager
def changing(folder: Path) -> Iterator[Staging]:
    """Lock a folder, and make the staged changes if the block ends well and all can be made."""
    staging = Staging(folder / ".namesakes-staging")
    lock = folder / ".namesakes-lock"
    make_private_folder(folder)
    try:
        with SoftFileLock(lock, timeout=_LOCK_WAIT_SECONDS):
            # A program that was killed may have left one.
            shutil.rmtree(staging.area, ignore_errors=True)
            make_private_folder(staging.area)
            try:
                yield staging
                _commit(staging)
            finally:
                shutil.rmtree(staging.area, ignore_errors=True)
    except Timeout:
        raise NamesakesError(
            f"another command is writing to {folder}: wait for it or, if none is, delete {lock}"
        ) from None


def _commit(staging: Staging) -> None:
    backups: dict[Path, Path | None] = {}
    for number, (path, new) in enumerate(staging.changes.items()):
        backups[path] = _backup(path, staging.area / f"{number}.old")
        if new:
            copy_access(path, new)
    begun = []
    try:
        for path, new in staging.changes.items():
            begun.append(path)
            _put(new, path)
    except BaseException:
        for path in reversed(begun):
            with suppress(OSError):
                _put(backups[path], path)
        raise


def _backup(path: Path, backup: Path) -> Path | None:
    if not path.exists():
        return None
    try:
        os.link(path, backup)
    except OSError:
        # Not every file system has hard links.
        shutil.copy2(path, backup)
    return backup


def _put(new: Path | None, path: Path) -> None:
    if new:
        make_private_folder(path.parent)
        new.replace(path)
    else:
        path.unlink(missing_ok=True)
