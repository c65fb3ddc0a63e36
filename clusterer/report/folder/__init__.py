"""The folder that runs write. A run adds its cases to it, and leaves it whole whatever fails."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile

from clusterer.findings import Findings
from clusterer.report.folder.marks import CSV, INDEX, JSON, as_folder, claim
from clusterer.report.folder.spool import Rendered, ReportSpool, render
from clusterer.report.folder.update import FolderUpdate, Origin
from clusterer.report.html import CASES
from namesakes.errors import NamesakesError
from namesakes.files import make_private_folder
from namesakes.staging import changing


@dataclass(frozen=True, slots=True)
class WrittenReport:
    index: Path
    #: The names of the cases that it holds from earlier runs.
    kept: tuple[str, ...]


def write_report(
    cases: Findings | Iterable[Findings], folder: str | os.PathLike[str]
) -> Path | None:
    """Write the report and the exports, and return the path of `index.html` (None for no case)."""
    rest = iter([cases] if isinstance(cases, Findings) else cases)
    first = list(islice(rest, 2))
    rendered = (render(findings, several=len(first) > 1) for findings in chain(first, rest))
    written = write_rendered(rendered, folder)
    return written.index if written else None


def write_rendered(
    cases: Iterator[Rendered],
    folder: str | os.PathLike[str],
    *,
    origin: Origin | None = None,
    failed: Mapping[str, Exception] | None = None,
) -> WrittenReport | None:
    """`write_report`, for cases that are rendered already.

    The folder keeps its other cases, except those that `origin` once had and has forgotten.
    `failed`, which `cases` may fill as it is read, is listed in the index.
    """
    folder = as_folder(folder)
    for name in (INDEX, JSON, CSV):
        claim(folder / name)
    if not (first := next(cases, None)):
        return None
    try:
        make_private_folder(folder)
        with TemporaryFile(dir=folder) as file:
            spool = ReportSpool(file, chain([first], cases))
            with changing(folder) as staging:
                update = FolderUpdate(folder, staging, spool, origin or Origin())
                kept = update.stage(first, failed or {})
    except OSError as error:
        place = error.filename2 or error.filename or folder
        raise NamesakesError(
            f"cannot write {place}: {error.strerror or error}. The report in {folder} is as it was"
        ) from None
    with suppress(OSError):
        (folder / CASES).rmdir()
    return WrittenReport(folder / INDEX, kept)
