"""Cases, their results, pages and related pages, with the views of them."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SEARCH_RESULTS = """
CREATE VIEW search_results AS
SELECT c.name AS person, r.rank, r.url,
       COALESCE(NULLIF(r.title, ''), final.title, p.title) AS title, r.snippet,
       COALESCE(final.status, p.status) AS status,
       COALESCE(NULLIF(final.detail, ''), p.detail) AS detail,
       COALESCE(final.url, p.url) AS page_url
FROM cases c
JOIN results r ON r.case_id = c.id
JOIN pages p ON p.id = r.page_id
LEFT JOIN pages final ON final.id = p.redirect_id
"""
PAGE_TEXT = """
CREATE VIEW page_text AS
SELECT url, status, fetched_at, title, text, description
FROM pages
WHERE redirect_id IS NULL
"""
LINK_GRAPH = """
CREATE VIEW link_graph AS
SELECT p.url AS source_url, link.value AS target_url
FROM pages p, {elements}(p.links) link
"""
RELATED_PAGES = """
CREATE VIEW related_pages AS
SELECT c.name AS person, r.rank, r.url, x.kind, x.position, x.url AS related_url, x.score
FROM cases c
JOIN results r ON r.case_id = c.id
JOIN related x ON x.case_id = r.case_id AND x.rank = r.rank
"""


def upgrade() -> None:
    op.create_table(
        "cases",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
        sa.Column("name_key", sa.Text, nullable=False, unique=True),
    )
    op.create_table(
        "pages",
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        *_required(sa.Text(), "url", "status", "detail"),
        sa.Column("fetched_at", sa.DateTime(timezone=True)),
        sa.Column("transient", sa.Boolean, nullable=False),
        sa.Column("redirect_id", sa.BigInteger),
        sa.Column("redirect", sa.Text),
        *_required(sa.Text(), "title"),
        *_required(sa.JSON(), "links", "frame_links"),
        *_required(sa.Text(), "description", "metadata"),
        *_required(sa.JSON(), "emails", "frame_blocks"),
        *_required(sa.Text(), "text"),
    )
    op.create_index("pages_by_url", "pages", ["url"], postgresql_using="hash")
    redirects = sa.text("redirect_id IS NOT NULL")
    op.create_index(
        "pages_by_redirect",
        "pages",
        ["redirect_id"],
        sqlite_where=redirects,
        postgresql_where=redirects,
    )
    op.create_table(
        "results",
        _case(),
        sa.Column("rank", sa.Integer, primary_key=True),
        sa.Column("page_id", sa.BigInteger, nullable=False),
        *_required(sa.Text(), "url", "title", "snippet"),
    )
    op.create_table(
        "visits",
        _case(),
        sa.Column("page_id", sa.BigInteger, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "citations",
        sa.Column("target_id", sa.BigInteger, primary_key=True),
        sa.Column("source_id", sa.BigInteger, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "related",
        _case(),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("rank", sa.Integer, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("page_id", sa.BigInteger, nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("score", sa.Double, nullable=False),
    )
    op.create_table("related_kinds", _case(), sa.Column("kind", sa.Text, primary_key=True))
    op.create_table(
        "indegrees",
        sa.Column("site", sa.Text, primary_key=True),
        sa.Column("indegree", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    on_sqlite = op.get_bind().dialect.name == "sqlite"
    link_graph = LINK_GRAPH.format(
        elements="json_each" if on_sqlite else "json_array_elements_text"
    )
    for view in (SEARCH_RESULTS, PAGE_TEXT, link_graph, RELATED_PAGES):
        op.execute(view)


def _case() -> sa.Column[int]:
    cases = sa.ForeignKey("cases.id", ondelete="CASCADE")
    return sa.Column("case_id", sa.Integer, cases, primary_key=True)


def _required(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]
