"""A list's summary: one row for each subject, as HTML and as CSV."""

from dataclasses import asdict, dataclass, fields
from typing import Self
from urllib.parse import quote

from clusterer.people.subjects.records import Match, Update
from clusterer.report.dossier.tables import as_csv
from clusterer.report.html import render
from namesakes.errors import cause_of
from namesakes.subjects import Subject


@dataclass(frozen=True, slots=True, kw_only=True)
class SummaryRow:
    """What became of one subject. The counts are None if the subject could not be matched."""

    id: str
    name: str
    #: "found", "not found" or "not matched".
    outcome: str
    pages: int | None = None
    to_check: int | None = None
    flagged: int | None = None
    new: int | None = None
    changed: int | None = None
    gone: int | None = None
    since: str = ""
    #: The path of the HTML file, from the summary's folder.
    dossier: str = ""
    #: What would help, or why the subject could not be matched.
    remark: str = ""

    @classmethod
    def of(cls, match: Match, dossier: str) -> Self:
        return cls(
            id=match.id,
            name=match.name,
            outcome="found" if match.found else "not found",
            pages=len(match.pages),
            to_check=len(match.to_check),
            flagged=sum(bool(page.flagged) for page in match.listed) if match.flag_words else None,
            new=len(match.updated(Update.NEW)),
            changed=len(match.updated(Update.CHANGED)),
            gone=len(match.updated(Update.GONE)),
            since=match.since,
            dossier=dossier,
            remark=" ".join(match.advice),
        )

    @classmethod
    def of_failure(cls, subject: Subject, error: Exception) -> Self:
        return cls(id=subject.id, name=subject.name, outcome="not matched", remark=cause_of(error))


SUMMARY_COLUMNS = tuple(field.name for field in fields(SummaryRow))


def summary_csv(rows: list[SummaryRow]) -> bytes:
    return as_csv(SUMMARY_COLUMNS, map(asdict, rows))


def summary_page(rows: list[SummaryRow]) -> bytes:
    return render("dossier_summary.html", (), rows=rows, quote=quote, live=False).encode()
