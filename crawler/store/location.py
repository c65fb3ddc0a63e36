"""Where a store is, from what the user typed, and how to speak of it without its password."""

import os
import re
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from namesakes.errors import BadInputError

# A mistyped URL, or libpq's `key=value` form, must not become the name of a SQLite file.
_MEANT_AS_URL = re.compile(
    r"://|^postgres[\w+]*[:/].*[:@]|\b(?:host|dbname|password)\s*="
    # USER:PASSWORD@HOST with no scheme, which a path with a drive letter is not.
    r"|^(?![a-z]:[/\\])/*[^/\\:]*:.*@",
    re.IGNORECASE,
)
# Never quotes the URL: in one that does not parse, the password could be anywhere.
_MALFORMED = (
    "the database URL is malformed: write postgresql://USER:PASSWORD@HOST:PORT/DATABASE,"
    " with any @, : or / in the password percent-encoded"
)


def locate(db: str | os.PathLike[str] | None) -> URL:
    """The URL of a store, which means the same in any working directory."""
    given = os.fspath(db or os.environ.get("NAMESAKES_DB") or "namesakes.db")
    url = _parse(given) if _MEANT_AS_URL.search(given) else URL.create("sqlite", database=given)
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise BadInputError(f"a store is SQLite or Postgres, not {url.get_backend_name()}")
    if url.database in (None, "", ":memory:"):
        raise BadInputError("a store in memory would be lost: give the path of a file")
    return URL.create("sqlite", database=str(Path(url.database or "").expanduser().absolute()))


def describe(url: URL) -> str:
    """A store's name for messages."""
    if url.get_backend_name() == "sqlite":
        path = Path(url.database or "")
        return str(path.relative_to(Path.cwd()) if Path.cwd() in path.parents else path)
    return str(URL.create("postgresql", url.username, None, url.host, url.port, url.database))


def _parse(given: str) -> URL:
    try:
        url = make_url(given)
    except (ArgumentError, ValueError):
        raise BadInputError(_MALFORMED) from None
    if url.host and "@" in f"{url.host}{url.database}":
        raise BadInputError(_MALFORMED)
    return url
