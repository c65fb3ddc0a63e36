"""A case as a part of `people.json`, and as rows of `people.csv`."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence

import msgspec

from clusterer.findings import Explanation, Findings, Member, Person
from namesakes.spreadsheets import text_cell
from namesakes.terminal import inert

JSON_START = b'{"generator": "namesakes", "format": 1, "cases": ['
JSON_END = b"\n]}\n"
_COLUMNS = (
    "person,method,cluster,label,rank,url,confidence,certainty,"
    "title,site,fetched,status,flags,sentence"
)
# Without the byte order mark, Excel reads UTF-8 in the machine's own code page.
CSV_START = f"\ufeff{_COLUMNS}\r\n".encode()

_LONGEST_CELL = 32_000


def as_json(findings: Findings) -> bytes:
    case = {
        "name": findings.name,
        "method": findings.method,
        "calibrated": findings.calibrated,
        "people": [_person(findings, person) for person in findings.people],
        "questions": [_pair(question.pair) for question in findings.questions],
        "corrections": findings.corrections,
        "caveats": findings.caveats,
    }
    # ASCII, so that a reader who assumes some other encoding still gets the right text.
    return json.dumps(msgspec.to_builtins(case)).encode()


def as_csv(findings: Findings) -> bytes:
    return csv_rows(_COLUMNS.split(","), findings.rows())


def csv_rows(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    # Quotes keep a cell whole where Excel splits on semicolons.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_cell(value) if isinstance(value, str) else value for value in map(row.get, columns)]
        for row in rows
    )
    return text.getvalue().encode()


def _person(findings: Findings, person: Person) -> dict[str, object]:
    return {
        "id": person.id,
        **msgspec.to_builtins(person.description),
        "label": person.label,
        "given_name": person.given_name or None,
        "results": [_result(findings, member) for member in person.members],
    }


def _result(findings: Findings, member: Member) -> dict[str, object]:
    result = findings.results[member.rank]
    return {
        "rank": result.rank,
        "url": result.url,
        "title": result.title,
        "site": result.site,
        "fetched": result.fetched or None,
        "status": result.status,
        "detail": result.detail,
        "unread_because": result.unread_because or None,
        "change": result.change or None,
        "flags": result.flags,
        "copies": result.copies,
        "sentence": str(result.sentence),
        "confidence": member.confidence,
        "certainty": member.certainty,
        "reason": member.reason,
        "doubt": member.doubt,
        "why": member.why and _pair(member.why),
    }


def _pair(pair: Explanation) -> dict[str, object]:
    return {
        "ranks": (pair.rank, pair.other),
        "together": pair.together,
        "corrected": pair.corrected,
        "similarity": pair.similarity,
        "evidence": [
            {key: getattr(piece, key) for key in ("kind", "weight", "details", "fact", "quotes")}
            for piece in pair.evidence
        ],
    }


def _cell(text: str) -> str:
    """Text from the web on one line, and of a length that Excel takes."""
    return text_cell(inert(text[:_LONGEST_CELL]).strip())
