"""Connecting to SQLite and to Postgres."""

import json
import os
import sqlite3
from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError

from crawler.store.location import describe
from namesakes.errors import BadInputError, NamesakesError

LOCK_WAIT_SECONDS = 120
_OPTIONS = {
    "hide_parameters": True,
    "json_serializer": json.JSONEncoder(separators=(",", ":")).encode,
}


def read_only_cause(url: URL) -> str | None:
    """Why a SQLite store cannot be written, if it cannot. Its log is a file beside it."""
    path = Path(url.database or "").resolve()
    if not os.access(path, os.W_OK):
        return "the file is read-only"
    return None if os.access(path.parent, os.W_OK) else "its folder is read-only"


def sqlite_engine(url: URL) -> Engine:
    path = Path(url.database or "").resolve()
    if not os.access(path, os.R_OK):
        raise BadInputError(f"you have no permission to read the store {describe(url)}")
    mode = "mode=rw"
    if read_only_cause(url):
        # Unless it is told that nobody writes, SQLite makes a log beside the store even to read.
        mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"

    def connect() -> sqlite3.Connection:
        return sqlite3.connect(
            f"{path.as_uri()}?{mode}",
            uri=True,
            # The driver's own transactions leave out reads and DDL, so `Store` begins them itself.
            isolation_level=None,
            timeout=LOCK_WAIT_SECONDS,
            check_same_thread=False,
        )

    engine = create_engine(url, creator=connect, **_OPTIONS)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = NORMAL")

    return engine


def postgres_engine(url: URL) -> Engine:
    patience = {} if "connect_timeout" in url.query else {"connect_timeout": 10}
    arguments = {"client_encoding": "utf8", **patience}
    try:
        # A review or a slow crawl may leave a connection idle until the server drops it.
        return create_engine(url, connect_args=arguments, pool_pre_ping=True, **_OPTIONS)
    except ImportError:
        raise NamesakesError(
            "Postgres needs the `postgres` extra: pip install '.[postgres]'"
        ) from None


def error_code(error: DBAPIError) -> str:
    """SQLite's name for the error, or Postgres's SQLSTATE."""
    return getattr(error.orig, "sqlite_errorname", "") or getattr(error.orig, "sqlstate", "") or ""


def error_text(error: DBAPIError) -> str:
    """The database's own words, less the later lines, which may quote data."""
    return str(error.orig).partition("\n")[0]


def is_locked(error: DBAPIError) -> bool:
    return error_code(error).startswith(("SQLITE_BUSY", "55P03"))
