"""What the user has said of a case: corrections and people's names, both kept by URL.

Each action is one row, which later actions leave as it is. So deleting the row undoes it.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    ForeignKey,
    Integer,
    Table,
    Text,
    func,
    select,
)

from crawler.store.cases import case_id
from crawler.store.columns import WebText
from crawler.store.database import Store
from crawler.store.schema import cases, metadata

corrections = Table(
    "corrections",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("case_id", ForeignKey("cases.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("urls", JSON, nullable=False),
    Column("with_urls", JSON, nullable=False),
    Column("from_urls", JSON, nullable=False),
    # A number that the user has seen must never come to mean another correction.
    sqlite_autoincrement=True,
)

given_names = Table(
    "given_names",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("case_id", ForeignKey("cases.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("name", WebText, nullable=False),
    Column("urls", JSON, nullable=False),
    Column("after_correction", Integer, nullable=False),
)


class CorrectionKind(StrEnum):
    """The first two are answers, from which a method may regroup pages. The rest are moves."""

    SAME = "same"
    DIFFERENT = "different"
    MOVE = "move"
    SPLIT = "split"
    MERGE = "merge"

    @property
    def moves(self) -> bool:
        return self not in (CorrectionKind.SAME, CorrectionKind.DIFFERENT)


@dataclass(frozen=True, slots=True)
class Correction:
    """The pages at some canonical URLs belong with one page, apart from one page, or both.

    Only the first of `with_urls` and of `from_urls` counts. The others are pages of the same
    person, which take its place if it is forgotten.
    """

    kind: CorrectionKind
    urls: tuple[str, ...]
    with_urls: tuple[str, ...] = ()
    from_urls: tuple[str, ...] = ()
    #: Given by the store.
    number: int = 0


@dataclass(frozen=True, slots=True)
class GivenName:
    """What the user calls the person who had these canonical URLs at the time."""

    name: str
    urls: tuple[str, ...]
    number: int = 0
    #: The number of the newest correction at the time.
    after_correction: int = 0


@dataclass(frozen=True, slots=True)
class Feedback:
    """All that the user has said of a case, oldest first."""

    corrections: tuple[Correction, ...] = ()
    names: tuple[GivenName, ...] = ()


def load_feedback(store: Store, name: str) -> Feedback:
    with store.read() as connection:
        case = case_id(connection, name)
        query = given_names.select().where(given_names.c.case_id == case).order_by("id")
        names = tuple(
            GivenName(row.name, tuple(row.urls), row.id, row.after_correction)
            for row in connection.execute(query)
        )
        return Feedback(_corrections(connection, case), names)


def corrected_cases(store: Store) -> list[str]:
    """The names of the cases that have corrections."""
    query = select(cases.c.name).where(cases.c.id.in_(select(corrections.c.case_id)))
    with store.read() as connection:
        return sorted(connection.scalars(query))


def add_correction(
    store: Store, name: str, decide: Callable[[Sequence[Correction]], Correction | None]
) -> tuple[Correction, ...]:
    """Add what `decide` returns when shown the corrections so far. Returns all, if it added one.

    Nobody can add another in between, so two users cannot slip in a contradiction.
    """
    with store.write() as connection:
        case = locked_case(connection, name)
        if not (new := decide(_corrections(connection, case))):
            return ()
        urls = {"urls": new.urls, "with_urls": new.with_urls, "from_urls": new.from_urls}
        connection.execute(corrections.insert().values(case_id=case, kind=new.kind.value, **urls))
        return _corrections(connection, case)


def remove_corrections(
    store: Store, name: str, decide: Callable[[Sequence[Correction]], Sequence[Correction]]
) -> tuple[Correction, ...]:
    """Remove what `decide` returns when shown the corrections. Returns all, as they were."""
    with store.write() as connection:
        case = locked_case(connection, name)
        standing = _corrections(connection, case)
        for old in decide(standing):
            connection.execute(corrections.delete().where(corrections.c.id == old.number))
            if old.kind.moves:
                # A name that was given since must not go back with these pages to someone else.
                since = given_names.c.after_correction >= old.number
                _unname(connection, (given_names.c.case_id == case) & since, set(old.urls))
        return standing


def add_name(store: Store, name: str, new: GivenName) -> int:
    """Returns its number."""
    with store.write() as connection:
        case = locked_case(connection, name)
        newest = select(func.max(corrections.c.id)).where(corrections.c.case_id == case)
        insert = given_names.insert().values(
            case_id=case,
            name=new.name,
            urls=new.urls,
            after_correction=connection.scalar(newest) or 0,
        )
        return int(connection.execute(insert.returning(given_names.c.id)).scalar_one())


def remove_name(store: Store, name: str, number: int) -> None:
    with store.write() as connection:
        of_case = given_names.c.case_id == case_id(connection, name)
        connection.execute(given_names.delete().where(of_case, given_names.c.id == number))


def forget_urls(connection: Connection, case: int, urls: Collection[str]) -> None:
    """Take pages that have left a case out of all that was said of it."""
    _unname(connection, given_names.c.case_id == case, urls)
    for old in _corrections(connection, case):
        kept, with_urls, from_urls = (
            [url for url in part if url not in urls]
            for part in (old.urls, old.with_urls, old.from_urls)
        )
        if old.kind is CorrectionKind.SAME and kept[1:] and not with_urls:
            with_urls = [kept.pop()]
        row = corrections.c.id == old.number
        if kept and (with_urls or from_urls):
            update = corrections.update().where(row)
            connection.execute(update.values(urls=kept, with_urls=with_urls, from_urls=from_urls))
        else:
            connection.execute(corrections.delete().where(row))


def locked_case(connection: Connection, name: str) -> int:
    """The case's id. Others who ask for it this way wait until the transaction ends."""
    case = case_id(connection, name)
    connection.execute(select(cases.c.id).where(cases.c.id == case).with_for_update(key_share=True))
    return case


def _corrections(connection: Connection, case: int) -> tuple[Correction, ...]:
    query = corrections.select().where(corrections.c.case_id == case).order_by("id")
    return tuple(
        Correction(
            CorrectionKind(row.kind),
            tuple(row.urls),
            tuple(row.with_urls),
            tuple(row.from_urls),
            row.id,
        )
        for row in connection.execute(query)
    )


def _unname(connection: Connection, which: ColumnElement[bool], urls: Collection[str]) -> None:
    """Take these pages out of the given names. A name that is left with no page goes."""
    for row in connection.execute(given_names.select().where(which)).all():
        this = given_names.c.id == row.id
        if kept := [url for url in row.urls if url not in urls]:
            connection.execute(given_names.update().where(this).values(urls=kept))
        else:
            connection.execute(given_names.delete().where(this))
