"""The corpora, which are not part of the project. `NAMESAKES_DATA` names their folder."""

import atexit
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

_ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("NAMESAKES_DATA", _ROOT.parent / "shared" / "data"))
WORKING_FOLDER = _ROOT / ".data"


class MissingDataError(SystemExit):
    """Ends a benchmark with the reason. Tests skip on it."""


def unpacked(name: str) -> Path:
    """A file or folder of the data. An archive is unpacked once, into a git-ignored folder."""
    for path in (DATA / name, WORKING_FOLDER / name):
        if path.exists():
            return path
    archive = DATA / f"{name}.tar.xz"
    if not archive.exists():
        raise MissingDataError(f"{name} is not in {DATA}: set NAMESAKES_DATA to its folder")
    WORKING_FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=WORKING_FOLDER) as scratch, tarfile.open(archive) as tar:
        tar.extractall(scratch, filter="data")
        # Another process may have unpacked it meanwhile.
        with suppress(OSError):
            (Path(scratch) / name).rename(WORKING_FOLDER / name)
    return WORKING_FOLDER / name


def imported(name: str) -> Path:
    """A new SQLite store that holds a corpus, and is deleted when this process ends."""
    folder = Path(tempfile.mkdtemp(prefix="namesakes-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    db = folder / "store.db"
    command = [sys.executable, "-m", "crawler", "import", str(unpacked(name)), "--db", str(db)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return db
