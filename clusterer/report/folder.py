"""The folder that a run writes. Each of our files begins with a mark, and no other is touched."""

import os
import shutil
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from clusterer.evaluation.weps import answer_path, file_stem, write_answer
from clusterer.findings import Findings
from clusterer.report import exports
from clusterer.report.html import CASES, MARK, IndexRow, case_page, index_page
from namesakes.errors import BadInputError, cause_of
from namesakes.files import replacing
from namesakes.naming import name_key

_ANSWER_MARK = "Written by Namesakes with the method "
_MARKS = {
    ".html": MARK.encode(),
    ".json": exports.JSON_START,
    ".csv": exports.CSV_START,
    ".xml": _ANSWER_MARK.encode(),
}


@dataclass(frozen=True, slots=True)
class Rendered:
    """A case's part of a report. Workers make it, or the one writer would hold them all up."""

    findings: Findings
    json: bytes
    csv: bytes
    #: Its page, if it is one of several cases.
    page: str | None


def render(findings: Findings, *, several: bool) -> Rendered:
    signature = _signature(_page_path(findings))
    page = case_page(findings, index="../index.html", signature=signature) if several else None
    return Rendered(findings, exports.as_json(findings), exports.as_csv(findings), page)


def write_report(
    cases: Findings | Iterable[Findings], folder: str | os.PathLike[str]
) -> Path | None:
    """Write the report and the exports, and return the path of `index.html` (None for no case)."""
    rest = iter([cases] if isinstance(cases, Findings) else cases)
    first = list(islice(rest, 2))
    rendered = (render(findings, several=len(first) > 1) for findings in chain(first, rest))
    return write_rendered(rendered, folder)


def write_rendered(
    cases: Iterator[Rendered],
    folder: str | os.PathLike[str],
    *,
    keep: Collection[str] = (),
    failed: Mapping[str, Exception] | None = None,
) -> Path | None:
    """`write_report`, for cases that are rendered already.

    What earlier runs wrote of other cases is removed, but for the WePS answers that the same
    method gave for the names in `keep`. `failed`, which `cases` may fill as it is read, is listed
    in the index.
    """
    folder = Path(folder).expanduser()
    index, people_json, people_csv = _check(folder)
    if not (first := next(cases, None)):
        return None
    folder.mkdir(parents=True, exist_ok=True)
    entries: dict[str, IndexRow] = {}
    written: list[Path] = []
    with TemporaryFile(dir=folder) as json, TemporaryFile(dir=folder) as csv:
        json.write(exports.JSON_START)
        csv.write(exports.CSV_START)
        for case in chain([first], cases):
            findings = case.findings
            if (key := name_key(findings.name)) in entries:
                raise BadInputError(f"{findings.name} is given twice: give each its own folder")
            written += _write_case(findings, case.page, folder)
            json.write((b",\n" if entries else b"\n") + case.json)
            csv.write(case.csv)
            entries[key] = IndexRow.of(findings)
        json.write(exports.JSON_END)
        _copy(json, people_json)
        _copy(csv, people_csv)
    causes = [(name, cause_of(error)) for name, error in (failed or {}).items()]
    front = index_page([*entries.values()], causes) if first.page else case_page(first.findings)
    _write(index, front)
    same_method = f"{_ANSWER_MARK}{first.findings.method}.".encode()
    kept = (path for name in keep if _has(path := answer_path(folder, name), same_method))
    _remove_stale(folder, chain(written, kept))
    return index


def _check(folder: Path) -> list[Path]:
    if any(path.exists() and not path.is_dir() for path in (folder, *folder.parents)):
        raise BadInputError(f"{folder} cannot be a folder, as a file is in the way: choose another")
    return [_claim(folder / name) for name in ("index.html", "people.json", "people.csv")]


def _claim(path: Path) -> Path:
    if path.exists() and not _has(path, _MARKS[path.suffix]):
        raise BadInputError(
            f"{path} is not as Namesakes wrote it, and would be lost: move it, or choose another"
            " folder with --out"
        )
    return path


def _has(path: Path, mark: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return mark in file.read(256)


def _page_path(findings: Findings) -> Path:
    return Path(CASES, f"{file_stem(findings.name)}.html")


def _write_case(findings: Findings, page: str | None, folder: Path) -> Iterator[Path]:
    path = _claim(answer_path(folder, findings.name))
    clusters = (person.ranks for person in findings.people)
    comment = f"{_ANSWER_MARK}{findings.method}. {_signature(path)}"
    yield write_answer(folder, findings.name, clusters, comment=comment)
    if page:
        path = _claim(folder / _page_path(findings))
        _write(path, page)
        yield path


def _write(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode())


def _copy(spool: IO[bytes], path: Path) -> None:
    spool.seek(0)
    with replacing(path) as scratch, scratch.open("wb") as file:
        shutil.copyfileobj(spool, file)


def _signature(path: Path) -> str:
    """It goes in a case's file, and no longer fits a copy that the user keeps under a new name."""
    return f"{zlib.crc32(name_key(path.name).encode(errors='replace')):08x}"


def _remove_stale(folder: Path, current: Iterable[Path]) -> None:
    signed = defaultdict(list)
    for path in current:
        signed[_signature(path)].append(path)
    for path in [*folder.glob("*.clust.xml"), *folder.glob(f"{CASES}/*.html")]:
        signature = _signature(path)
        # A file system may spell a name in another letter case or form than it was given.
        if _has(path, signature.encode()) and not any(map(path.samefile, signed[signature])):
            path.unlink()
            if path.parent != folder:
                with suppress(OSError):
                    path.parent.rmdir()
