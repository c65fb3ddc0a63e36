"""The cases of a run, rendered, and held on disk until all of them are ready."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal

from clusterer.evaluation.weps import answer_path, answer_xml
from clusterer.findings import Findings
from clusterer.report import exports
from clusterer.report.folder.earlier import file_key
from clusterer.report.folder.marks import ANSWER_MARK, INDEX, signature
from clusterer.report.html import IndexRow, case_page
from namesakes.errors import BadInputError

Part = Literal["json", "csv", "page", "answer"]


@dataclass(frozen=True, slots=True)
class Rendered:
    """A case's part of a report. Workers make it, or the one writer would hold them all up."""

    findings: Findings
    json: bytes
    csv: bytes
    page: str
    #: The page links back to a list of cases.
    several: bool


def render(findings: Findings, *, several: bool) -> Rendered:
    page = case_page(findings, index=f"../{INDEX}" if several else "")
    return Rendered(findings, exports.as_json(findings), exports.as_csv(findings), page, several)


class ReportSpool:
    """Each case's parts in one temporary file, under the case's `file_key`."""

    def __init__(self, file: IO[bytes], cases: Iterable[Rendered]) -> None:
        self._file = file
        self._spans: dict[tuple[str, Part], tuple[int, int]] = {}
        self.rows: dict[str, IndexRow] = {}
        for case in cases:
            findings = case.findings
            if (key := file_key(findings.name)) in self.rows:
                raise BadInputError(f"{findings.name} is given twice: give each its own folder")
            self.rows[key] = IndexRow.of(findings)
            self._write(key, "json", case.json)
            self._write(key, "csv", case.csv)
            self._write(key, "page", case.page.encode())
            self._write(key, "answer", _answer(findings))

    def read(self, key: str, part: Part) -> bytes:
        start, length = self._spans[key, part]
        self._file.seek(start)
        return self._file.read(length)

    def _write(self, key: str, part: Part, content: bytes) -> None:
        self._spans[key, part] = self._file.seek(0, os.SEEK_END), len(content)
        self._file.write(content)


def _answer(findings: Findings) -> bytes:
    comment = f"{ANSWER_MARK}{findings.method}. {signature(answer_path(Path(), findings.name))}"
    return answer_xml(findings.name, (person.ranks for person in findings.people), comment=comment)
