"""Writing files that only their owner can read, and that no reader ever sees half written."""

import os
import stat
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PRIVATE_FILE = 0o600
_PRIVATE_FOLDER = 0o700


def make_private_folder(path: Path) -> None:
    """Make a folder and any missing parents. One that exists keeps its mode."""
    if not path.parent.exists():
        make_private_folder(path.parent)
    path.mkdir(_PRIVATE_FOLDER, exist_ok=True)


def make_private_file(path: Path) -> None:
    """Make an empty file. One that exists keeps its content and its mode."""
    with suppress(FileExistsError):
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, _PRIVATE_FILE))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty scratch file, which takes the place of `path` if the block ends well.

    A new file is its owner's alone, and one that is replaced keeps its mode.
    """
    make_private_folder(path.parent)
    scratch = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    make_private_file(scratch)
    try:
        yield scratch
        copy_access(path, scratch)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def copy_access(old: Path, new: Path) -> None:
    """Open `new` to those who may use `old`, if that exists, and to nobody else."""
    if not old.exists():
        return
    status = old.stat()
    mode = stat.S_IMODE(status.st_mode)
    if status.st_gid != new.stat().st_gid:
        try:
            os.chown(new, -1, status.st_gid)
        except PermissionError:
            mode &= ~stat.S_IRWXG
    # A file system with no modes, such as FAT, refuses any change.
    with suppress(PermissionError):
        new.chmod(mode)
