"""Making deleted rows unreadable. Both databases leave them in their files until rewritten."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING

from sqlalchemy import Column, Connection, Integer, Table, delete, select, text
from sqlalchemy.exc import DBAPIError

from crawler.store.engines import error_text, is_locked
from crawler.store.schema import metadata
from namesakes.errors import NamesakesError

if TYPE_CHECKING:
    from crawler.store.database import Store

#: How long to wait for another program to let go of the store.
PATIENCE_SECONDS = 4.0

# A row for each deletion that the files may still hold. It does not say what was deleted.
erasures = Table(
    "erasures", metadata, Column("id", Integer, primary_key=True), sqlite_autoincrement=True
)

_IN_USE = "another program, such as a database browser, has a query or a transaction open"
# Transactions that began before a given one, for whose sake Postgres keeps deleted rows.
_OLDER_TRANSACTIONS = text("""
    SELECT pg_snapshot_xmin(pg_current_snapshot()) <= CAST(:mark AS xid8) OR EXISTS (
        SELECT FROM pg_stat_activity
        WHERE datname = current_database() AND backend_type = 'client backend'
          AND age(backend_xmin) >= age(xid(CAST(:mark AS xid8))))
""")


class NotErasedError(NamesakesError):
    """Rows are deleted, but can still be read in the store's files. The message says why."""


def note_deletion(connection: Connection) -> None:
    """Record that `erase` has work to do."""
    connection.execute(erasures.insert())


def erase(store: "Store") -> bool:
    """Rewrite the store's files, if they may hold anything deleted. Returns whether they did."""
    with store.read() as connection:
        noted = connection.scalars(select(erasures.c.id)).all()
    if not noted:
        return False
    store.require_writable()
    with store.connect(patience=PATIENCE_SECONDS, autocommit=True) as connection:
        try:
            (_erase_sqlite if store.is_sqlite else _erase_postgres)(connection)
        except DBAPIError as error:
            raise NotErasedError(_obstacle(error)) from None
    with store.write() as connection:
        connection.execute(delete(erasures).where(erasures.c.id.in_(noted)))
    return True


def _erase_sqlite(connection: Connection) -> None:
    # The new file is written through the log, which only grows while someone holds it open.
    _empty_log(connection)
    try:
        connection.exec_driver_sql("VACUUM")
    except DBAPIError:
        with suppress(DBAPIError, NotErasedError):
            _empty_log(connection)
        raise
    _empty_log(connection)


def _empty_log(connection: Connection) -> None:
    # SQLite does not wait for another connection's checkpoint.
    deadline = time.monotonic() + PATIENCE_SECONDS
    while connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy:
        _pause_before(deadline)


def _erase_postgres(connection: Connection) -> None:
    mark = connection.scalar(text("SELECT CAST(pg_current_xact_id() AS text)"))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while connection.scalar(_OLDER_TRANSACTIONS, {"mark": mark}):
        _pause_before(deadline)
    file_of = text("SELECT pg_relation_filenode(CAST(:table AS regclass))")
    for table in sorted(metadata.tables.keys() - {"indegrees"}):
        before = connection.scalar(file_of, {"table": table})
        connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {table}")
        # Postgres skips another role's table with a mere warning.
        if connection.scalar(file_of, {"table": table}) == before:
            raise NotErasedError("only the role that owns the store's tables can rewrite them")


def _pause_before(deadline: float) -> None:
    if time.monotonic() > deadline:
        raise NotErasedError(_IN_USE)
    time.sleep(0.05)


def _obstacle(error: DBAPIError) -> str:
    if is_locked(error):
        return _IN_USE
    return f"{error_text(error)}, and rewriting the store needs free space of up to twice its size"
