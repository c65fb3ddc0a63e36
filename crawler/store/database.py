"""Opening a store, and its transactions."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Self, TypeVar

from sqlalchemy import URL, Connection, Engine, Table, func, select
from sqlalchemy.exc import DBAPIError

from crawler.store.engines import (
    LOCK_WAIT_SECONDS,
    error_code,
    error_text,
    is_locked,
    postgres_engine,
    read_only_cause,
    sqlite_engine,
)
from crawler.store.erasure import NotErasedError, erase
from crawler.store.formats import migrate, revision_of, revisions
from crawler.store.location import describe, locate
from namesakes.errors import BadInputError, NamesakesError
from namesakes.files import make_private_file
from namesakes.terminal import warn

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

T = TypeVar("T")

FILL_IT = "fill it with `python -m crawler walk`, `import` or `demo`"
_STORE_LOCK = 0x4E414D45


@dataclass(frozen=True, repr=False)
class Store:
    """An open store. Its `str` is safe to print; its `url` holds any password."""

    engine: Engine
    location: URL
    #: Why it cannot be written, where that is known beforehand.
    read_only: str | None = None
    #: Holds the migrated copy that is read in place of a read-only store of an older format.
    copy: TemporaryDirectory[str] | None = None

    def __repr__(self) -> str:
        return describe(self.location)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.dispose()
        if self.copy:
            self.copy.cleanup()

    @property
    def url(self) -> str:
        """What another process passes to `open_store`."""
        if self.is_sqlite:
            return str(self.location.database)
        return self.location.render_as_string(hide_password=False)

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

    def require_writable(self) -> None:
        """Refuse a read-only store, with the cause."""
        if self.read_only:
            raise BadInputError(
                f"the store {self} cannot be written, as {self.read_only}: work on a writable copy"
            )

    @contextmanager
    def connect(
        self, *, patience: float | None = None, autocommit: bool = False
    ) -> Iterator[Connection]:
        """A connection whose failures name the store and the cause, and no data.

        `patience` is the most seconds that it waits for a lock.
        """
        try:
            with self.engine.connect() as connection:
                if autocommit and not self.is_sqlite:
                    connection.execution_options(isolation_level="AUTOCOMMIT")
                if patience:
                    # Taken out of the pool, so that the setting ends with this use of it.
                    connection.detach()
                    setting = "PRAGMA busy_timeout" if self.is_sqlite else "SET lock_timeout"
                    connection.exec_driver_sql(f"{setting} = {round(patience * 1000)}")
                yield connection
        except DBAPIError as error:
            cause = error_text(error)
            if error_code(error) == "SQLITE_NOTADB":
                raise BadInputError(f"{self} is not a Namesakes store: {cause}") from None
            if is_locked(error):
                cause = f"another program has it locked ({cause}). Close that, and try again"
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
    def write(self, *, alone: bool = False, patience: float | None = None) -> Iterator[Connection]:
        """A transaction that is saved whole or not at all; `alone` shuts out other writers."""
        self.require_writable()
        with self.connect(patience=patience) as connection:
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
    is_sqlite = url.get_backend_name() == "sqlite"
    store = _open_file(url, create) if is_sqlite else Store(postgres_engine(url), url)
    try:
        if create:
            store.require_writable()
        with store.read() as connection:
            revision = revision_of(connection, str(store))
        if revision is None and not create:
            raise BadInputError(f"the store {store} is empty: {FILL_IT}")
        if revision != revisions()[-1]:
            if store.read_only:
                with store:
                    return _migrated_copy(store)
            _upgrade(store)
    except BaseException:
        store.close()
        raise
    return store


def batches(items: Iterable[T], size: int = 900) -> Iterator[list[T]]:
    """The items in lists short enough for one `IN (...)`."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def _open_file(url: URL, create: bool) -> Store:
    path = Path(url.database or "")
    if path.is_dir():
        raise BadInputError(f"{describe(url)} is not a Namesakes store: it is a folder")
    if not path.exists():
        if not create:
            raise BadInputError(f"there is no store at {describe(url)}: {FILL_IT}")
        try:
            # SQLite gives its log the mode of this file.
            make_private_file(path.resolve())
        except OSError as error:
            cause = error.strerror if path.parent.is_dir() else "its folder does not exist"
            raise BadInputError(f"cannot make the store {describe(url)}: {cause}") from None
    return Store(sqlite_engine(url), url, read_only_cause(url))


def _upgrade(store: Store) -> None:
    if store.is_sqlite:
        _enter_wal(store)
    with store.write(alone=True) as connection:
        migrate(connection)
    try:
        erase(store)
    except NotErasedError as obstacle:
        warn(
            f"passwords were taken out of the URLs in {store}, but are still in its files, as"
            f" {obstacle}. The next `python -m crawler forget` erases them."
        )


def _migrated_copy(store: Store) -> Store:
    folder = TemporaryDirectory(prefix="namesakes-")
    path = Path(folder.name, "store.db")
    with store.connect() as connection:
        connection.exec_driver_sql("VACUUM INTO ?", (str(path),))
    with open_store(path) as copy:
        return Store(sqlite_engine(copy.location), store.location, store.read_only, folder)


def _enter_wal(store: Store) -> None:
    """SQLite does not wait for this lock, and two processes may be making the store at once."""
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    with store.connect() as connection:
        while True:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                return
            except DBAPIError as error:
                if not is_locked(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
