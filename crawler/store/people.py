"""The people that the latest run of each method found in a case."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from sqlalchemy import (
    JSON,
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
    true,
)

from crawler.store.cases import case_id
from crawler.store.columns import WebText
from crawler.store.corrections import locked_case
from crawler.store.database import Store
from crawler.store.schema import case_column, metadata, results

# Keyed by a hash, so that many cases share one copy of a user's model.
parameter_sets = Table(
    "parameter_sets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

runs = Table(
    "runs",
    metadata,
    case_column(),
    Column("method", Text, primary_key=True),
    # Counts up within a case: the highest is the method that was run last.
    Column("turn", Integer, nullable=False),
    Column("last_cluster", Integer, nullable=False),
    Column("parameters_id", Text, nullable=False),
    # A cache, and the digest of what it was made from. Either may be emptied at any time.
    Column("digest", Text, nullable=False),
    Column("findings", LargeBinary, nullable=False),
    # The numbers of the corrections that stood.
    Column("corrections", JSON, nullable=False),
)

# Who had which id before each correction that still stands, so that undoing it restores them.
earlier_runs = Table(
    "earlier_runs",
    metadata,
    case_column(),
    Column("method", Text, primary_key=True),
    Column("turn", Integer, primary_key=True),
    Column("corrections", JSON, nullable=False),
    Column("people", JSON, nullable=False),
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
class Numbering:
    """The ranks of each person of a run by id, and the numbers of the corrections that stood."""

    people: Mapping[int, Sequence[int]] = field(default_factory=dict)
    corrections: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class LastRun:
    """What gives people the ids that they had."""

    numbering: Numbering = Numbering()
    #: The highest id that the method has ever given.
    last_id: int = 0
    #: If a correction has been undone since, the last run from before it was made.
    restored: Numbering | None = None


def load_last_run(store: Store, name: str, method: str, standing: Collection[int]) -> LastRun:
    """`standing` has the numbers of the corrections that stand now."""
    with store.read() as connection:
        case = case_id(connection, name)
        query = select(runs.c.last_cluster, runs.c.corrections).where(_of(runs, case, method))
        if not (run := connection.execute(query).first()):
            return LastRun()
        last = Numbering(_people(connection, case, method), run.corrections)
        if set(run.corrections) <= set(standing):
            return LastRun(last, run.last_cluster)
        newest_first = earlier_runs.select().order_by(earlier_runs.c.turn.desc())
        earlier = connection.execute(newest_first.where(_of(earlier_runs, case, method))).all()
    restored = (
        Numbering(dict(row.people), row.corrections)
        for row in earlier
        if set(row.corrections) <= set(standing)
    )
    return LastRun(last, run.last_cluster, next(restored, None))


def save_run(
    store: Store,
    name: str,
    method: str,
    placed: Sequence[Placement],
    *,
    last_id: int,
    corrections: Sequence[int],
    parameters: bytes,
    digest: str,
    findings: bytes,
) -> None:
    """Replace the method's last run of the case, unless a result was forgotten meanwhile."""
    with store.write() as connection:
        case = locked_case(connection, name)
        ranks = set(connection.scalars(select(results.c.rank).where(results.c.case_id == case)))
        if not ranks.issuperset(one.rank for one in placed):
            return
        key = {"case_id": case, "method": method}
        used = {"id": sha256(parameters).hexdigest(), "content": parameters}
        connection.execute(store.insert(parameter_sets).on_conflict_do_nothing(), used)
        run = {"last_cluster": last_id, "digest": digest, "findings": findings}
        run |= {"turn": _next_turn(connection, case), "parameters_id": used["id"]}
        run |= {"corrections": list(corrections)}
        _keep_numbering(connection, case, method, set(corrections))
        for table in (runs, placements):
            connection.execute(table.delete().where(_of(table, case, method)))
        connection.execute(runs.insert(), key | run)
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
        query = select(runs.c.findings, runs.c.turn).where(_of(runs, case, method))
        saved = connection.execute(query.where(runs.c.digest == digest)).first()
        turn = _next_turn(connection, case)
    if saved and saved.turn + 1 < turn:
        with store.write() as connection:
            connection.execute(runs.update().where(_of(runs, case, method)).values(turn=turn))
    return saved.findings if saved else None


def run_digest(store: Store, name: str, method: str) -> str | None:
    """Stands for all that the method's last run of the case was made from."""
    with store.read() as connection:
        of_case = _of(runs, case_id(connection, name), method)
        digest: str | None = connection.scalar(select(runs.c.digest).where(of_case))
    return digest


def latest_run(store: Store, name: str, method: str | None = None) -> tuple[str, bytes] | None:
    """The method and parameters that the case was last run with, by this method or by any."""
    query = (
        select(runs.c.method, parameter_sets.c.content)
        .join(parameter_sets, parameter_sets.c.id == runs.c.parameters_id)
        .where(runs.c.method == method if method else true())
        .order_by(runs.c.turn.desc())
        .limit(1)
    )
    with store.read() as connection:
        row = connection.execute(query.where(runs.c.case_id == case_id(connection, name))).first()
    return (row.method, row.content) if row else None


def _people(connection: Connection, case: int, method: str) -> dict[int, list[int]]:
    people = defaultdict(list)
    query = select(placements.c.cluster, placements.c.rank).where(_of(placements, case, method))
    for cluster, rank in connection.execute(query):
        people[cluster].append(rank)
    return dict(people)


def _keep_numbering(connection: Connection, case: int, method: str, standing: set[int]) -> None:
    """Keep the ids of the run that is being replaced, if an undo could lead back to it."""
    mine = _of(earlier_runs, case, method)
    earlier = connection.execute(
        select(earlier_runs.c.turn, earlier_runs.c.corrections).where(mine)
    )
    needless = [row.turn for row in earlier if not set(row.corrections) < standing]
    connection.execute(earlier_runs.delete().where(mine, earlier_runs.c.turn.in_(needless)))
    query = select(runs.c.turn, runs.c.corrections).where(_of(runs, case, method))
    if (run := connection.execute(query).first()) and set(run.corrections) < standing:
        people = list(_people(connection, case, method).items())
        row = {"turn": run.turn, "corrections": run.corrections, "people": people}
        connection.execute(earlier_runs.insert().values(case_id=case, method=method), row)


def _next_turn(connection: Connection, case: int) -> int:
    return (connection.scalar(select(func.max(runs.c.turn)).where(runs.c.case_id == case)) or 0) + 1


def _of(table: Table, case: int, method: str) -> ColumnElement[bool]:
    return (table.c.case_id == case) & (table.c.method == method)
