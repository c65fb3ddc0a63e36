"""The tables of cases and pages as they are today. `migrations/` builds them, and the views."""

from hashlib import blake2b
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

from crawler.store.columns import Moment, WebText

metadata = MetaData()


def page_id(url: str) -> int:
    """A page's key is a hash of its URL, so writers agree on it without asking each other."""
    return int.from_bytes(
        blake2b(url.encode(errors="replace"), digest_size=8).digest(), signed=True
    )


def case_column() -> Column[int]:
    """The first key column of a table whose rows go when their case is forgotten."""
    return Column("case_id", Integer, ForeignKey("cases.id", ondelete="CASCADE"), primary_key=True)


cases = Table(
    "cases",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", WebText, nullable=False, unique=True),
    # The name with letter case and spacing folded away.
    Column("name_key", WebText, nullable=False, unique=True),
)


def _page_columns() -> list[Column[Any]]:
    """What a walk needs comes before the text, because SQLite reads a row from its start."""
    return [
        Column("url", WebText, nullable=False),
        Column("status", Text, nullable=False),
        Column("detail", WebText, nullable=False),
        Column("fetched_at", Moment),
        Column("transient", Boolean, nullable=False),
        Column("redirect_id", BigInteger),
        Column("redirect", WebText),
        Column("title", WebText, nullable=False),
        Column("links", JSON, nullable=False),
        Column("frame_links", JSON, nullable=False),
        Column("description", WebText, nullable=False),
        Column("metadata", WebText, nullable=False),
        Column("emails", JSON, nullable=False),
        Column("frame_blocks", JSON, nullable=False),
        Column("text", WebText, nullable=False),
        Column("language", Text, nullable=False),
        Column("published", Text, nullable=False),
        Column("structured", WebText, nullable=False),
        Column("first_read_at", Moment),
        Column("sha256", Text),
        Column("captured_at", Moment),
    ]


# Each URL's latest version, or why it could not be read.
pages = Table(
    "pages",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    *_page_columns(),
    # A Postgres B-tree cannot hold a long URL.
    Index("pages_by_url", "url", postgresql_using="hash"),
    Index(
        "pages_by_redirect",
        "redirect_id",
        sqlite_where=text("redirect_id IS NOT NULL"),
        postgresql_where=text("redirect_id IS NOT NULL"),
    ),
)


def _page_column() -> Column[int]:
    return Column("page_id", ForeignKey("pages.id", ondelete="CASCADE"), primary_key=True)


# What a result's page said before. One with a `redirect` is where the page used to lead.
earlier_versions = Table(
    "earlier_versions",
    metadata,
    _page_column(),
    Column("number", Integer, primary_key=True),
    *_page_columns(),
)

# The original bytes of versions, compressed with Zstandard.
captures = Table(
    "captures",
    metadata,
    _page_column(),
    Column("sha256", Text, primary_key=True),
    Column("content_type", WebText, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

# The pages that have changed or gone since they were first read.
changes = Table(
    "changes",
    metadata,
    _page_column(),
    Column("changed_at", Moment),
    Column("gone_since", Moment),
    Column("gone_detail", WebText, nullable=False),
)

results = Table(
    "results",
    metadata,
    case_column(),
    Column("rank", Integer, primary_key=True),
    Column("page_id", BigInteger, nullable=False, index=True),
    Column("url", WebText, nullable=False),
    Column("title", WebText, nullable=False),
    Column("snippet", WebText, nullable=False),
)

# The pages that a case's walks passed through.
visits = Table(
    "visits",
    metadata,
    case_column(),
    Column("page_id", BigInteger, primary_key=True),
    sqlite_with_rowid=False,
)

# Which pages have linked to a page from another site. `pages.links` says whether they still do.
citations = Table(
    "citations",
    metadata,
    Column("target_id", BigInteger, primary_key=True),
    Column("source_id", BigInteger, primary_key=True),
    sqlite_with_rowid=False,
)

related = Table(
    "related",
    metadata,
    case_column(),
    Column("kind", Text, primary_key=True),
    Column("rank", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("page_id", BigInteger, nullable=False),
    Column("url", WebText, nullable=False),
    Column("score", Double, nullable=False),
)

# The kinds of related pages that have been sought for every result of a case.
related_kinds = Table(
    "related_kinds", metadata, case_column(), Column("kind", Text, primary_key=True)
)

indegrees = Table(
    "indegrees",
    metadata,
    Column("site", WebText, primary_key=True),
    Column("indegree", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
