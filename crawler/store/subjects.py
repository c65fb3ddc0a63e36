"""A case's subjects: what the user knows of each, the pages that they settled, and the verdicts."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

import msgspec
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    ForeignKeyConstraint,
    Index,
    Integer,
    Table,
    Text,
    select,
)

from crawler.store.cases import case_id
from crawler.store.columns import WebText
from crawler.store.corrections import locked_case
from crawler.store.database import Store
from crawler.store.schema import case_column, metadata, results
from crawler.urls import canonical
from namesakes.subjects import Subject

subjects = Table(
    "subjects",
    metadata,
    case_column(),
    Column("id", WebText, primary_key=True),
    Column("description", JSON, nullable=False),
    # What `match` saw of the case, for it to tell what is new. The store does not look inside.
    Column("history", Text, nullable=False),
)


def _table_by_result(name: str, *columns: "Column[bool] | Column[str] | Column[float]") -> Table:
    """A table with a row for a subject and a result, which goes when either is forgotten."""
    return Table(
        name,
        metadata,
        Column("case_id", Integer, primary_key=True),
        Column("subject_id", WebText, primary_key=True),
        Column("rank", Integer, primary_key=True),
        *columns,
        ForeignKeyConstraint(
            ["case_id", "subject_id"], ["subjects.case_id", "subjects.id"], ondelete="CASCADE"
        ),
        ForeignKeyConstraint(
            ["case_id", "rank"], ["results.case_id", "results.rank"], ondelete="CASCADE"
        ),
        Index(f"{name}_by_result", "case_id", "rank"),
    )


marks = _table_by_result(
    "subject_marks", Column("theirs", Boolean), Column("note", WebText, nullable=False)
)
verdicts = _table_by_result(
    "subject_verdicts",
    Column("verdict", Text, nullable=False),
    Column("probability", Double, nullable=False),
)


@dataclass(frozen=True, slots=True)
class Mark:
    """What the user has said of one result, for one subject."""

    #: The page is the subject's (True) or is not (False). None if the user has not said.
    theirs: bool | None = None
    note: str = ""


@dataclass(frozen=True, slots=True)
class StoredSubject:
    subject: Subject
    #: By rank.
    marks: Mapping[int, Mark] = field(default_factory=dict)
    history: str = ""
    #: The day on which the description was given, from which an age in it counts.
    written: date = field(default_factory=date.today)


#: A result's rank, verdict and probability.
VerdictRow = tuple[int, str, float]


def address_key(url: str) -> str:
    """What a known page is matched by, as users leave out the scheme, `www.` and a last slash."""
    address = canonical(url if "://" in url else f"http://{url}") or url
    return address.split("://", 1)[-1].removeprefix("www.").rstrip("/")


def load_subjects(store: Store, name: str) -> list[StoredSubject]:
    """The subjects of a case, in the order of their ids."""
    with store.read() as connection:
        case = case_id(connection, name)
        marked = defaultdict[str, dict[int, Mark]](dict)
        for row in connection.execute(marks.select().where(marks.c.case_id == case)):
            marked[row.subject_id][row.rank] = Mark(row.theirs, row.note)
        rows = connection.execute(subjects.select().where(subjects.c.case_id == case)).all()
    return [
        StoredSubject(
            msgspec.convert(row.description, Subject),
            marked[row.id],
            row.history,
            date.fromisoformat(row.description["written"]),
        )
        for row in sorted(rows, key=lambda row: row.id)
    ]


def save_subjects(
    store: Store, name: str, matched: Sequence[tuple[StoredSubject, Sequence[VerdictRow]]]
) -> None:
    """Save each subject with its history and its verdicts. Marks stay as they are."""
    insert = store.insert(subjects)
    latest = {"description": insert.excluded.description, "history": insert.excluded.history}
    upsert = insert.on_conflict_do_update(index_elements=["case_id", "id"], set_=latest)
    with store.write() as connection:
        case = locked_case(connection, name)
        for stored, rows in matched:
            connection.execute(upsert, _subject_row(case, stored))
            _replace_verdicts(connection, case, stored.subject.id, rows)


def save_verdicts(store: Store, name: str, by_id: Mapping[str, Sequence[VerdictRow]]) -> None:
    """Replace the verdicts of subjects that are stored already."""
    with store.write() as connection:
        case = locked_case(connection, name)
        for subject_id, rows in by_id.items():
            _replace_verdicts(connection, case, subject_id, rows)


def change_marks(
    store: Store, subject: Subject, ranks: Sequence[int], **changes: bool | str | None
) -> Mark:
    """Change these fields of the results' marks, and return the first one's mark as it was.

    The subject is stored, if it was not.
    """
    with store.write() as connection:
        case = locked_case(connection, subject.name)
        row = _subject_row(case, StoredSubject(subject))
        connection.execute(store.insert(subjects).on_conflict_do_nothing(), row)
        chosen = _of(marks, case, subject.id) & marks.c.rank.in_(ranks)
        old = connection.execute(select(marks.c.theirs, marks.c.note).where(chosen)).first()
        before = Mark(*old or ())
        after = msgspec.to_builtins(before) | changes
        connection.execute(marks.delete().where(chosen))
        if Mark(**after) != Mark():
            key = {"case_id": case, "subject_id": subject.id}
            connection.execute(marks.insert(), [key | after | {"rank": rank} for rank in ranks])
    return before


def forget_known_pages(connection: Connection, case: int, urls: Collection[str]) -> None:
    """Take these addresses out of the pages that are known to be the subjects'."""
    forgotten = set(map(address_key, urls))
    for row in connection.execute(subjects.select().where(subjects.c.case_id == case)).all():
        kept = [url for url in row.description["urls"] if address_key(url) not in forgotten]
        update = subjects.update().where(subjects.c.case_id == case, subjects.c.id == row.id)
        connection.execute(update.values(description=row.description | {"urls": kept}))


def _subject_row(case: int, stored: StoredSubject) -> dict[str, object]:
    return {
        "case_id": case,
        "id": stored.subject.id,
        "description": msgspec.to_builtins(stored.subject) | {"written": str(stored.written)},
        "history": stored.history,
    }


def _replace_verdicts(
    connection: Connection, case: int, subject_id: str, rows: Sequence[VerdictRow]
) -> None:
    # A result may have been forgotten while its verdict was being reached.
    ranks = set(connection.scalars(select(results.c.rank).where(results.c.case_id == case)))
    connection.execute(verdicts.delete().where(_of(verdicts, case, subject_id)))
    names = verdicts.columns.keys()
    kept = [dict(zip(names, (case, subject_id, *r), strict=True)) for r in rows if r[0] in ranks]
    if kept:
        connection.execute(verdicts.insert(), kept)


def _of(table: Table, case: int, subject_id: str) -> ColumnElement[bool]:
    return (table.c.case_id == case) & (table.c.subject_id == subject_id)
