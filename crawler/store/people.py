"""The people that the latest run of each method found in a case."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Double,
    Integer,
    LargeBinary,
    Table,
    Text,
    func,
    select,
)

from crawler.store.cases import case_id
from crawler.store.columns import WebText
from crawler.store.corrections import locked_case
from crawler.store.database import Store
from crawler.store.schema import case_column, metadata

runs = Table(
    "runs",
    metadata,
    case_column(),
    Column("method", Text, primary_key=True),
    # Counts up within a case: the highest is the method that was run last.
    Column("turn", Integer, nullable=False),
    Column("last_cluster", Integer, nullable=False),
    # A cache, and the digest of what it was made from. Either may be emptied at any time.
    Column("digest", Text, nullable=False),
    Column("findings", LargeBinary, nullable=False),
)

placements = Table(
    "placements",
    metadata,
    case_column(),
    Column("method", Text, primary_key=True),
    Column("cluster", Integer, primary_key=True),
    Column("rank", Integer, primary_key=True),
    Column("label", WebText, nullable=False),
    Column("confidence", Double),
)


@dataclass(frozen=True, slots=True)
class Placement:
    """A result's place with a person, whose id is `cluster`."""

    cluster: int
    rank: int
    label: str
    confidence: float | None


@dataclass(frozen=True, slots=True)
class LastRun:
    """The ranks of each person by id, and the highest id that the method has ever given."""

    people: Mapping[int, Sequence[int]] = field(default_factory=dict)
    last_id: int = 0


def load_last_run(store: Store, name: str, method: str) -> LastRun:
    with store.read() as connection:
        case = case_id(connection, name)
        people = defaultdict(list)
        query = select(placements.c.cluster, placements.c.rank).where(_of(placements, case, method))
        for cluster, rank in connection.execute(query):
            people[cluster].append(rank)
        last_id = connection.scalar(select(runs.c.last_cluster).where(_of(runs, case, method)))
        return LastRun(dict(people), last_id or 0)


def save_run(
    store: Store,
    name: str,
    method: str,
    placed: Sequence[Placement],
    *,
    last_id: int,
    digest: str,
    findings: bytes,
) -> None:
    """Replace the method's last run of the case."""
    with store.write() as connection:
        case = locked_case(connection, name)
        key = {"case_id": case, "method": method}
        run = {"last_cluster": last_id, "digest": digest, "findings": findings}
        turn = _next_turn(connection, case)
        for table in (runs, placements):
            connection.execute(table.delete().where(_of(table, case, method)))
        connection.execute(runs.insert(), {**key, **run, "turn": turn})
        rows = [
            dict(
                key, cluster=one.cluster, rank=one.rank, label=one.label, confidence=one.confidence
            )
            for one in placed
        ]
        if rows:
            connection.execute(placements.insert(), rows)


def reuse_run(store: Store, name: str, method: str, digest: str) -> bytes | None:
    """The findings saved with this digest, if any. Their run then counts as the latest."""
    with store.read() as connection:
        case = case_id(connection, name)
        query = select(runs.c.findings).where(_of(runs, case, method), runs.c.digest == digest)
        findings: bytes | None = connection.scalar(query)
    if findings and latest_method(store, name) != method:
        with store.write() as connection:
            update = runs.update().where(_of(runs, case, method))
            connection.execute(update.values(turn=_next_turn(connection, case)))
    return findings


def latest_method(store: Store, name: str) -> str | None:
    """The method that the case was last run with, if it has been run."""
    with store.read() as connection:
        query = select(runs.c.method).where(runs.c.case_id == case_id(connection, name))
        method: str | None = connection.scalar(query.order_by(runs.c.turn.desc()).limit(1))
        return method


def _next_turn(connection: Connection, case: int) -> int:
    return (connection.scalar(select(func.max(runs.c.turn)).where(runs.c.case_id == case)) or 0) + 1


def _of(table: Table, case: int, method: str) -> ColumnElement[bool]:
    return (table.c.case_id == case) & (table.c.method == method)
