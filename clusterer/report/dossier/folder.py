"""The folder of dossiers: a subfolder for each subject, and a list's summary."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from clusterer.evaluation.weps import file_stem
from clusterer.people.subjects.records import Match
from clusterer.report.dossier import tables, wording
from clusterer.report.dossier.archive import ARCHIVE_MARK, write_archive
from clusterer.report.dossier.summary import SUMMARY_COLUMNS, SummaryRow, summary_csv, summary_page
from clusterer.report.folder.marks import as_folder, claim
from clusterer.report.html import MARK, render
from crawler.store.cases import load_versions
from crawler.store.database import Store
from crawler.store.records import Version
from namesakes.staging import Staging, changing

_PAGE, _ARCHIVE, _SUMMARY = "dossier.html", "pages.warc", "summary.html"
#: What each file begins with. One that does not is the user's own, and is never replaced.
_MARKS = {
    _PAGE: MARK.encode(),
    "pages.csv": tables.csv_header(tables.PAGE_COLUMNS[:6]).rstrip(),
    "pages.json": tables.JSON_START.encode(),
    _ARCHIVE: ARCHIVE_MARK.encode(),
    _SUMMARY: MARK.encode(),
    "summary.csv": tables.csv_header(SUMMARY_COLUMNS[:4]).rstrip(),
}


@dataclass(frozen=True, slots=True)
class Dossier:
    """A match with the content of its files, but for the archive. Workers make it."""

    match: Match
    files: dict[str, bytes]

    @classmethod
    def of(cls, match: Match) -> "Dossier":
        values = {"match": match, "words": wording, "today": date.today(), "live": False}
        files = {
            "pages.csv": tables.pages_csv(match),
            "pages.json": tables.pages_json(match),
            _PAGE: render("dossier.html", (), **values).encode(),
        }
        return cls(match, files)

    def write(
        self, folder: Path, store: Store | None, versions: Mapping[int, Sequence[Version]]
    ) -> Path:
        """Write the subject's subfolder, and return the path of the HTML file."""
        match = self.match
        home = folder / file_stem(
            match.name if match.id == match.name else f"{match.name}--{match.id}"
        )
        _claim(home, *self.files, _ARCHIVE)
        with _writing(home, self.files) as staging:
            if store:
                with staging.replacement(home / _ARCHIVE).open("wb") as file:
                    write_archive(file, match, store, versions)
            elif (home / _ARCHIVE).exists():
                # One from an earlier match would no longer agree with the other files.
                staging.remove(home / _ARCHIVE)
        return home / _PAGE


def write_dossier(match: Match, folder: str | os.PathLike[str], store: Store | None = None) -> Path:
    """Write a dossier under `folder`, and return its HTML file's path. A store adds the WARC."""
    versions = load_versions(store, match.name) if store else {}
    return Dossier.of(match).write(check_folder(folder), store, versions)


def check_folder(folder: str | os.PathLike[str], *, summary: bool = False) -> Path:
    """The folder as a path. It is refused if it, or a summary in it, could not be written."""
    folder = as_folder(folder)
    if summary:
        _claim(folder, _SUMMARY, "summary.csv")
    return folder


def write_summary(rows: list[SummaryRow], folder: Path) -> Path:
    """Returns the path of the HTML file."""
    files = {"summary.csv": summary_csv(rows), _SUMMARY: summary_page(rows)}
    _claim(folder, *files)
    with _writing(folder, files):
        return folder / _SUMMARY


def _claim(folder: Path, *names: str) -> None:
    for name in names:
        claim(folder / name, _MARKS[name])


@contextmanager
def _writing(folder: Path, files: Mapping[str, bytes]) -> Iterator[Staging]:
    """These files, and any that the block stages, are replaced together or not at all."""
    with changing(folder) as staging:
        for name, content in files.items():
            staging.replacement(folder / name).write_bytes(content)
        yield staging
