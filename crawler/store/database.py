"""Opening a store, and its transactions."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, func, select
from sqlalchemy.exc import DBAPIError

from crawler.store.formats import migrate, revision_of, revisions
from crawler.store.location import describe, locate
from namesakes.errors import BadInputError, NamesakesError
from namesakes.files import make_private_file

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

T = TypeVar("T")

FILL_IT = "fill it with `python -m crawler walk`, `import` or `demo`"
_LOCK_WAIT_SECONDS = 120
_STORE_LOCK = 0x4E414D45
_NOT_A_STORE = ("SQLITE_NOTADB", "SQLITE_CANTOPEN")


@dataclass(frozen=True, repr=False)
class Store:
    """An open store. Its `str` is safe to print; its `url` holds any password."""

    engine: Engine

    def __repr__(self) -> str:
        return describe(self.engine.url)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.dispose()

    @property
    def url(self) -> str:
        """What another process passes to `open_store`."""
        if self.is_sqlite:
            return str(self.engine.url.database)
        return self.engine.url.render_as_string(hide_password=False)

    @property
    def is_sqlite(self) -> bool:
        return self.engine.dialect.name == "sqlite"

    def require_shared(self) -> None:
        """Refuse a store that workers on other machines could not safely open."""
        if self.is_sqlite:
            raise BadInputError(
                f"a scheduler's workers must share a Postgres store, and {self} is SQLite:"
                " give --db postgresql://..., or leave out --scheduler to use this machine's cores"
            )

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """A connection whose failures name the store and the cause, and no data."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            cause = str(error.orig).partition("\n")[0]
            if getattr(error.orig, "sqlite_errorname", "") in _NOT_A_STORE:
                raise BadInputError(f"{self} is not a Namesakes store: {cause}") from None
            raise NamesakesError(f"the store {self} cannot be used: {cause}") from None

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A transaction that sees one moment of the store, and holds up no writer."""
        with self.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self, *, alone: bool = False) -> Iterator[Connection]:
        """A transaction that is saved whole or not at all; `alone` shuts out other writers."""
        with self.connect() as connection:
            if self.is_sqlite:
                # A deferred transaction would fail, not wait, on meeting another writer.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                lock = func.pg_advisory_xact_lock if alone else func.pg_advisory_xact_lock_shared
                connection.execute(select(lock(_STORE_LOCK)))
            yield connection
            connection.commit()

    def insert(self, table: Table) -> "sqlite.Insert | postgresql.Insert":
        """An INSERT that can say what to do on a conflict."""
        if self.is_sqlite:
            from sqlalchemy.dialects import sqlite

            return sqlite.insert(table)
        from sqlalchemy.dialects import postgresql

        return postgresql.insert(table)


def open_store(db: str | os.PathLike[str] | None = None, *, create: bool = False) -> Store:
    """Open the store at a SQLite path or SQLAlchemy URL, and migrate it if it is older."""
    url = locate(db)
    store = Store(_sqlite(url, create) if url.get_backend_name() == "sqlite" else _postgres(url))
    try:
        with store.read() as connection:
            revision = revision_of(connection, str(store))
        if revision is None and not create:
            raise BadInputError(f"the store {store} is empty: {FILL_IT}")
        if revision != revisions()[-1]:
            if store.is_sqlite:
                _enter_wal(store)
            with store.write(alone=True) as connection:
                migrate(connection)
    except BaseException:
        store.close()
        raise
    return store


def batches(items: Iterable[T], size: int = 900) -> Iterator[list[T]]:
    """The items in lists short enough for one `IN (...)`."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def _sqlite(url: URL, create: bool) -> Engine:
    path = Path(url.database or "")
    if not create and not path.exists():
        raise BadInputError(f"there is no store at {describe(url)}: {FILL_IT}")
    if not path.parent.is_dir():
        raise BadInputError(f"cannot make the store {describe(url)}: its folder does not exist")
    if create:
        # SQLite gives its log and its journal the mode of this file.
        make_private_file(path)
    # The driver's own transactions leave out reads and DDL, so `Store` begins them itself.
    arguments = {"isolation_level": None, "timeout": _LOCK_WAIT_SECONDS}
    engine = create_engine(url, connect_args=arguments, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = NORMAL")

    return engine


def _postgres(url: URL) -> Engine:
    patience = {} if "connect_timeout" in url.query else {"connect_timeout": 10}
    arguments = {"client_encoding": "utf8", **patience}
    try:
        # A review or a slow crawl may leave a connection idle until the server drops it.
        return create_engine(url, connect_args=arguments, hide_parameters=True, pool_pre_ping=True)
    except ImportError:
        raise NamesakesError(
            "Postgres needs the `postgres` extra: pip install '.[postgres]'"
        ) from None


def _enter_wal(store: Store) -> None:
    """SQLite does not wait for this lock, and two processes may be making the store at once."""
    deadline = time.monotonic() + _LOCK_WAIT_SECONDS
    with store.connect() as connection:
        while True:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                return
            except DBAPIError as error:
                busy = getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                if not busy or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
