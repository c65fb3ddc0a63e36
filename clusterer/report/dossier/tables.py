"""Matches as CSV and JSON."""

import json
from collections.abc import Iterable, Mapping, Sequence

from clusterer.people.subjects.records import Match, MatchedResult
from clusterer.report.exports import csv_rows

JSON_START = '{"generator": "namesakes", "format": 1, "id": '
PAGE_COLUMNS = (
    *("subject", "person", "rank", "url", "verdict", "probability", "reason", "change", "flagged"),
    *("note", "title", "site", "published", "fetched", "status", "history", "sha256", "sentence"),
)


def as_object(match: Match, results: Iterable[MatchedResult]) -> dict[str, object]:
    """The match with these of its results, ready for JSON."""
    return {
        "id": match.id,
        "name": match.name,
        "found": match.found,
        "outcome": match.outcome,
        "advice": match.advice,
        "since": match.since or None,
        "downgraded": match.downgraded,
        "results": [_result(result) for result in results],
    }


def pages_json(match: Match) -> bytes:
    # ASCII, so that a reader who assumes some other encoding still gets the right text.
    fields = {"generator": "namesakes", "format": 1} | as_object(match, match.listed)
    return f"{json.dumps(fields)}\n".encode()


def pages_csv(match: Match) -> bytes:
    whose = {"subject": match.id, "person": match.name}
    return as_csv(PAGE_COLUMNS, (whose | page.row() for page in match.listed))


def csv_header(columns: Sequence[str]) -> bytes:
    """Without the byte order mark, Excel reads UTF-8 in the machine's own code page."""
    return f"\ufeff{','.join(columns)}\r\n".encode()


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    return csv_header(columns) + csv_rows(columns, rows)


def _result(result: MatchedResult) -> dict[str, object]:
    flagged = [
        {"word": found.word, "passage": str(found.passage), "earlier_version": found.earlier}
        for found in result.flagged
    ]
    return result.row() | {"flagged": flagged}
