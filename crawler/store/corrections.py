"""What the user has said of a case: corrections and people's names, both kept by URL."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import JSON, Boolean, Column, Connection, ForeignKey, Integer, Table, Text, select

from crawler.store.cases import case_id
from crawler.store.columns import WebText
from crawler.store.database import Store
from crawler.store.schema import cases, metadata

corrections = Table(
    "corrections",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("case_id", ForeignKey("cases.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("same", Boolean, nullable=False),
    Column("url", Text, nullable=False),
    Column("other_url", Text, nullable=False),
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
)


@dataclass(frozen=True, slots=True)
class Correction:
    """Two canonical URLs are about the same person, or are not. The store numbers it."""

    same: bool
    url: str
    other_url: str
    number: int = 0


@dataclass(frozen=True, slots=True)
class GivenName:
    """What the user calls the person who had these canonical URLs at the time."""

    name: str
    urls: tuple[str, ...]
    number: int = 0


@dataclass(frozen=True, slots=True)
class Feedback:
    """All that the user has said of a case, oldest first."""

    corrections: tuple[Correction, ...] = ()
    names: tuple[GivenName, ...] = ()


def load_feedback(store: Store, name: str) -> Feedback:
    with store.read() as connection:
        case = case_id(connection, name)
        query = given_names.select().where(given_names.c.case_id == case).order_by("id")
        names = (GivenName(row.name, tuple(row.urls), row.id) for row in connection.execute(query))
        return Feedback(_corrections(connection, case), tuple(names))


def corrected_cases(store: Store) -> list[str]:
    """The names of the cases that have corrections."""
    query = select(cases.c.name).where(cases.c.id.in_(select(corrections.c.case_id)))
    with store.read() as connection:
        return sorted(connection.scalars(query))


def add_corrections(
    store: Store, name: str, decide: Callable[[Sequence[Correction]], Sequence[Correction]]
) -> list[int]:
    """Add what `decide` returns when shown the corrections so far, and return their numbers.

    Nobody can add another in between, so two users cannot slip in a contradiction.
    """
    with store.write() as connection:
        case = locked_case(connection, name)
        insert = corrections.insert().values(case_id=case).returning(corrections.c.id)
        return [
            connection.execute(
                insert.values(same=new.same, url=new.url, other_url=new.other_url)
            ).scalar_one()
            for new in decide(_corrections(connection, case))
        ]


def remove_corrections(store: Store, name: str, numbers: Collection[int]) -> None:
    with store.write() as connection:
        of_case = corrections.c.case_id == case_id(connection, name)
        connection.execute(corrections.delete().where(of_case, corrections.c.id.in_(numbers)))


def replace_names(store: Store, name: str, old: Collection[int], new: GivenName | None) -> None:
    """Drop the given names with the numbers in `old`, and add `new`."""
    with store.write() as connection:
        case = case_id(connection, name)
        of_case = given_names.c.case_id == case
        connection.execute(given_names.delete().where(of_case, given_names.c.id.in_(old)))
        if new:
            row = {"case_id": case, "name": new.name, "urls": list(new.urls)}
            connection.execute(given_names.insert(), row)


def locked_case(connection: Connection, name: str) -> int:
    """The case's id. Others who ask for it this way wait until the transaction ends."""
    case = case_id(connection, name)
    connection.execute(select(cases.c.id).where(cases.c.id == case).with_for_update(key_share=True))
    return case


def _corrections(connection: Connection, case: int) -> tuple[Correction, ...]:
    rows = connection.execute(
        corrections.select().where(corrections.c.case_id == case).order_by("id")
    )
    return tuple(Correction(row.same, row.url, row.other_url, row.id) for row in rows)
