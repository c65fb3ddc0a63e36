"""What earlier runs left in a report's folder."""

import csv
from collections.abc import Collection, Iterator
from pathlib import Path
from urllib.parse import quote

import msgspec

from clusterer.evaluation.weps import file_stem
from clusterer.report import exports
from clusterer.report.folder import marks
from clusterer.report.html import CASES, IndexRow
from clusterer.report.wording import overview_of
from namesakes.naming import name_key
from namesakes.terminal import inert


class _ExportedResult(msgspec.Struct):
    rank: int


class _ExportedPerson(msgspec.Struct):
    label: str
    results: list[_ExportedResult]


class ExportedCase(msgspec.Struct):
    """As much of a case in `people.json` as the index shows."""

    name: str
    method: str
    people: list[_ExportedPerson]

    def index_row(self) -> IndexRow:
        ranks = {result.rank for person in self.people for result in person.results}
        overview = overview_of([len(person.results) for person in self.people], len(ranks))
        return IndexRow(
            self.name,
            f"{CASES}/{quote(file_stem(self.name))}.html",
            f"{overview} (from an earlier run of {self.method})",
            tuple(person.label for person in self.people[:3]),
        )


def exported_cases(people_json: Path) -> Iterator[tuple[ExportedCase, bytes]]:
    """Each case in the file, with the line that holds it."""
    if not people_json.exists():
        return
    with people_json.open("rb") as file:
        if file.readline().strip() != exports.JSON_START:
            raise marks.not_ours(people_json)
        for line in file:
            if line.strip() not in (b"", exports.JSON_END.strip()):
                text = line.rstrip(b",\r\n")
                try:
                    yield msgspec.json.decode(text, type=ExportedCase), text
                except msgspec.DecodeError:
                    raise marks.not_ours(people_json) from None


def exported_rows(people_csv: Path, names: Collection[str]) -> Iterator[bytes]:
    """The file's rows of these cases, with an empty cell for each column that it lacks."""
    if not names or not people_csv.exists():
        return
    wanted = set(map(_as_in_a_cell, names))
    with people_csv.open("rb") as file:
        padding = b"," * (exports.CSV_START.count(b",") - file.readline().count(b","))
        for line in file:
            row = line.rstrip(b"\r\n")
            start = row[:2000].decode(errors="replace")
            if row and _as_in_a_cell(next(csv.reader([start]))[0]) in wanted:
                yield row + padding + b"\r\n"


def signed_files(folder: Path) -> Iterator[tuple[str, Path]]:
    """Our pages and WePS answers, each after the key of its case."""
    for suffix, pattern in ((".clust.xml", "*"), (".html", f"{CASES}/*")):
        for path in filter(marks.is_signed, folder.glob(pattern + suffix)):
            yield name_key(path.name.removesuffix(suffix)), path


def file_key(name: str) -> str:
    """What a case's files are matched by, as a file system may respell a name."""
    return name_key(file_stem(name))


def _as_in_a_cell(name: str) -> str:
    return name_key(inert(name)).lstrip("'")
