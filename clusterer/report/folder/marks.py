"""How the files of a report are told from the user's own, and which store they came from."""

import os
import re
import zlib
from collections.abc import Collection
from pathlib import Path

from clusterer.evaluation.weps import file_stem
from clusterer.report import exports
from clusterer.report.html import CASES, MARK
from namesakes.errors import BadInputError
from namesakes.naming import name_key

INDEX, JSON, CSV = "index.html", "people.json", "people.csv"
ANSWER_MARK = "Written by Namesakes with the method "
_MARKS = {
    ".html": MARK.encode(),
    ".json": exports.JSON_START,
    # Later releases have added columns.
    ".csv": exports.CSV_START[: exports.CSV_START.index(b"sentence")],
    ".xml": ANSWER_MARK.encode(),
}
_STAMP = re.compile(re.escape(MARK.encode()) + rb"\n<!-- [0-9a-f]{8} from ([0-9a-f ]*)-->")


def page_path(folder: Path, name: str) -> Path:
    """Where a case's page is, in a report of several cases."""
    return folder / CASES / f"{file_stem(name)}.html"


def as_folder(given: str | os.PathLike[str]) -> Path:
    """The folder's path, unless a file is in its way."""
    folder = Path(given).expanduser()
    if any(path.exists() and not path.is_dir() for path in (folder, *folder.parents)):
        raise BadInputError(f"{folder} cannot be a folder, as a file is in the way: choose another")
    return folder


def claim(path: Path, mark: bytes | None = None) -> Path:
    """The path, unless a file is there that is not ours to replace."""
    if path.exists() and (mark or _MARKS[path.suffix]) not in _head(path):
        raise not_ours(path)
    return path


def not_ours(path: Path) -> BadInputError:
    return BadInputError(
        f"{path} is not as Namesakes wrote it, and would be lost: move it, or choose another"
        " folder with --out"
    )


def signature(path: Path) -> str:
    """It goes in a case's file, and no longer fits a copy that the user keeps under a new name."""
    return checksum(name_key(path.name))


def is_signed(path: Path) -> bool:
    return signature(path).encode() in _head(path)


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def stamped(page: bytes, path: Path, origins: Collection[str] | None) -> bytes:
    """A case's page, signed for this path and with the checksums that stand for its store."""
    source = "" if origins is None else " ".join(["from", *sorted(origins), ""])
    stamp = f"{MARK}\n<!-- {signature(path)} {source}-->"
    return page.replace(MARK.encode(), stamp.encode(), 1)


def origins_of(page: Path) -> frozenset[str] | None:
    """The checksums of the store that a page came from. None if the page does not say."""
    found = _STAMP.search(_head(page))
    return frozenset(found[1].decode().split()) if found else None


def _head(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(1024)
