"""Merging the cases of a run with those that the folder has."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from clusterer.evaluation.weps import answer_path
from clusterer.report import exports
from clusterer.report.folder import marks
from clusterer.report.folder.earlier import (
    ExportedCase,
    exported_cases,
    exported_rows,
    file_key,
    signed_files,
)
from clusterer.report.folder.spool import Rendered, ReportSpool, render
from clusterer.report.html import IndexRow, index_page
from namesakes.errors import cause_of
from namesakes.files import copy_access
from namesakes.naming import name_key
from namesakes.staging import Staging


@dataclass(frozen=True, slots=True)
class Origin:
    """The store that a run's cases come from."""

    #: Each way of saying where it is.
    locations: Collection[str] = ()
    #: The names of its cases at this moment, or None if it cannot say.
    case_names: Callable[[], Collection[str] | None] = lambda: None


class FolderUpdate:
    """Stages pages before the index that links to them, and removals after it.

    So even a run that is killed between two files leaves no link without its page.
    """

    def __init__(self, folder: Path, staging: Staging, spool: ReportSpool, origin: Origin) -> None:
        self._folder, self._staging, self._spool = folder, staging, spool
        self._index = marks.claim(folder / marks.INDEX)
        self._origins = {marks.checksum(location) for location in origin.locations}
        names = origin.case_names()
        self._stored = None if names is None else set(map(file_key, names))
        self._files = list(signed_files(folder))
        earlier = exported_cases(marks.claim(folder / marks.JSON))
        self._earlier = {file_key(case.name): case for case, _ in earlier}
        self._pages = {key: path for key, path in self._files if path.suffix == ".html"}
        # A report of one case has that case's page as its index.
        if len(self._earlier) == 1 and self._index.exists():
            self._pages.setdefault(next(iter(self._earlier)), self._index)

    def stage(self, first: Rendered, failed: Mapping[str, Exception]) -> tuple[str, ...]:
        """Stage every change, and return the names of the cases kept from earlier runs."""
        new = {key: row for key, row in self._spool.rows.items() if self._is_stored(key)}
        kept = {
            key: case
            for key, case in self._earlier.items()
            if key not in new and not self._is_forgotten(key)
        }
        alone = bool(new) and not (kept or first.several or failed)
        for key, row in new.items():
            self._write(answer_path(self._folder, row.name), self._spool.read(key, "answer"))
        if alone:
            index = self._stamped(first.findings.name, first.page.encode())
        else:
            self._write_pages(first, new, kept)
            rows = [*new.values(), *(kept[key].index_row() for key in kept if key in self._pages)]
            if kept:
                rows.sort(key=lambda row: name_key(row.name))
            causes = [(name, cause_of(error)) for name, error in failed.items()]
            index = index_page(rows, causes).encode()
        self._write_exports(new, {key: case.name for key, case in kept.items()})
        self._write(self._index, index)
        for key, path in self._files:
            if (alone and path.suffix == ".html") if key in new else self._is_forgotten(key):
                self._staging.remove(path)
        return tuple(case.name for case in kept.values())

    def _is_stored(self, key: str) -> bool:
        return self._stored is None or key in self._stored

    def _is_forgotten(self, key: str) -> bool:
        """A case that the store lacks was forgotten, unless its page came from somewhere else."""
        if self._is_stored(key):
            return False
        origins = marks.origins_of(self._pages[key]) if key in self._pages else None
        return origins is None or not origins.isdisjoint(self._origins)

    def _stamped(self, name: str, page: bytes) -> bytes:
        return marks.stamped(page, marks.page_path(self._folder, name), self._origins)

    def _write_pages(
        self, first: Rendered, new: Mapping[str, IndexRow], kept: Mapping[str, ExportedCase]
    ) -> None:
        for key, row in new.items():
            page = self._spool.read(key, "page")
            if not first.several:
                # Only now is it known that this page needs a link to the other cases.
                page = render(first.findings, several=True).page.encode()
            self._write(marks.page_path(self._folder, row.name), self._stamped(row.name, page))
        for key, case in kept.items():
            if self._pages.get(key) == self._index:
                path = marks.page_path(self._folder, case.name)
                page = marks.stamped(self._index.read_bytes(), path, marks.origins_of(self._index))
                copy_access(self._index, self._write(path, page))

    def _write_exports(self, new: Collection[str], kept: Mapping[str, str]) -> None:
        """The run's own cases come first."""
        people_json, people_csv = self._folder / marks.JSON, marks.claim(self._folder / marks.CSV)
        earlier = exported_cases(people_json) if kept else ()
        cases = chain(
            (self._spool.read(key, "json") for key in new),
            (text for case, text in earlier if file_key(case.name) in kept),
        )
        with self._staging.replacement(people_json).open("wb") as file:
            file.write(exports.JSON_START)
            file.writelines((b",\n" if n else b"\n") + case for n, case in enumerate(cases))
            file.write(exports.JSON_END)
        with self._staging.replacement(people_csv).open("wb") as file:
            file.write(exports.CSV_START)
            file.writelines(self._spool.read(key, "csv") for key in new)
            file.writelines(exported_rows(people_csv, kept.values()))

    def _write(self, path: Path, content: bytes) -> Path:
        staged = self._staging.replacement(marks.claim(path))
        staged.write_bytes(content)
        return staged
