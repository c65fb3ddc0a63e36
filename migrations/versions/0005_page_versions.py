"""A page's language, date and structured data, its earlier versions and its original bytes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from crawler.store.schema import page_id
from crawler.urls import page_url
from namesakes.language import language_of
from namesakes.logins import without_login

revision = "0005"
down_revision = "0004"

# The text is stored once. Its content is the lines whose positions are not in `frame_blocks`.
CONTENT = {
    "sqlite": r"""
        CASE WHEN frame_blocks = '[]' THEN text ELSE COALESCE((
            SELECT group_concat(line, char(10)) FROM (
                SELECT max(line) AS line FROM (
                    SELECT key AS number, value AS line
                    FROM json_each('[' || replace(replace(json_quote(pages.text), '\\', '\u005c'),
                                                  '\n', '","') || ']')
                    UNION ALL SELECT value, NULL FROM json_each(pages.frame_blocks))
                GROUP BY number HAVING count(*) = 1 ORDER BY number)
        ), '') END""",
    "postgresql": """
        COALESCE((
            SELECT string_agg(line.value, chr(10) ORDER BY line.number)
            FROM unnest(string_to_array(pages.text, chr(10))) WITH ORDINALITY line(value, number)
            WHERE line.number - 1 NOT IN (
                SELECT CAST(value AS bigint) FROM json_array_elements_text(pages.frame_blocks))
        ), '')""",
}
DAY = {"sqlite": "date({})", "postgresql": "to_char({} AT TIME ZONE 'UTC', 'YYYY-MM-DD')"}

PAGE_TEXT = """
CREATE VIEW page_text AS
SELECT url, status, fetched_at, title, text, description, {content} AS content, language
FROM pages
WHERE redirect_id IS NULL
"""
PAGE_VERSIONS = """
CREATE VIEW page_versions AS
SELECT url, COALESCE(first_read_at, fetched_at) AS fetched_at, sha256, title, text,
       fetched_at AS last_fetched_at
FROM earlier_versions
WHERE redirect_id IS NULL
UNION ALL
SELECT url, COALESCE(first_read_at, fetched_at), sha256, title, text, fetched_at
FROM pages
WHERE status = 'ok' AND redirect_id IS NULL AND id IN (
    SELECT page_id FROM results
    UNION SELECT p.redirect_id FROM results r JOIN pages p ON p.id = r.page_id
    UNION SELECT redirect_id FROM earlier_versions
)
"""
SEARCH_RESULTS = """
CREATE VIEW search_results AS
SELECT c.name AS person, r.rank, r.url,
       COALESCE(NULLIF(r.title, ''), final.title, p.title) AS title, r.snippet,
       COALESCE(final.status, p.status) AS status,
       substr(
           COALESCE('; gone since ' || {gone} || ' ('
                    || COALESCE(NULLIF(there.gone_detail, ''), here.gone_detail) || ')', '')
           || COALESCE('; moved on ' || {moved}, '')
           || COALESCE('; changed on ' || {changed}, '')
           || COALESCE('; ' || COALESCE(NULLIF(final.detail, ''), NULLIF(p.detail, '')), ''),
           3
       ) AS detail,
       COALESCE(final.url, p.url) AS page_url
FROM cases c
JOIN results r ON r.case_id = c.id
JOIN pages p ON p.id = r.page_id
LEFT JOIN pages final ON final.id = p.redirect_id
LEFT JOIN changes here ON here.page_id = p.id
LEFT JOIN changes there ON there.page_id = p.redirect_id
"""
UNFETCHABLE_PAGE = """
INSERT INTO pages (id, url, status, detail, transient, title, links, frame_links, description,
                   metadata, emails, frame_blocks, text)
VALUES (:key, :new, 'unsupported', 'not an http or https URL', FALSE, '', '[]', '[]', '',
        '', '[]', '[]', '')
ON CONFLICT DO NOTHING
"""


def upgrade() -> None:
    for name in ("language", "published", "structured"):
        op.add_column("pages", sa.Column(name, sa.Text, nullable=False, server_default=""))
    for column in (*_moments("first_read_at", "captured_at"), sa.Column("sha256", sa.Text)):
        op.add_column("pages", column)
    op.create_index("ix_results_page_id", "results", ["page_id"])
    _create_tables()
    _create_views()
    _detect_languages()
    _drop_passwords()


def _drop_passwords() -> None:
    """From the URLs of results, and from all that quotes them."""
    connection = op.get_bind()

    def run(statement: str, **values: object) -> sa.CursorResult[*tuple[Any, ...]]:
        return connection.execute(sa.text(statement), values)

    found = run("SELECT DISTINCT url, page_id FROM results WHERE url LIKE '%@%'").all()
    clean = {url: without_login(url) for url, _ in found if without_login(url) != url}
    if not clean:
        return
    for old, key in found:
        if old not in clean:
            continue
        urls = {"old": old, "new": clean[old]}
        # Only a URL that could not be fetched was stored as a page just as it was given.
        if run("DELETE FROM pages WHERE id = :key AND url = :old", key=key, old=old).rowcount:
            page = page_url(clean[old])
            run(UNFETCHABLE_PAGE, key=page_id(page), new=page)
            run("UPDATE results SET page_id = :key WHERE url = :old", key=page_id(page), old=old)
        run("UPDATE results SET url = :new WHERE url = :old", **urls)
        run("UPDATE corrections SET url = :new WHERE url = :old", **urls)
        run("UPDATE corrections SET other_url = :new WHERE other_url = :old", **urls)
    names = sa.table("given_names", sa.column("id"), sa.column("urls", sa.JSON))
    for key, named in connection.execute(sa.select(names)).all():
        update = names.update().where(names.c.id == key)
        connection.execute(update.values(urls=[clean.get(url, url) for url in named]))
    run("UPDATE runs SET digest = '', findings = :nothing", nothing=b"")
    run("INSERT INTO erasures DEFAULT VALUES")


def _detect_languages() -> None:
    """From each page's longest blocks, which are likelier to be prose than its first."""
    connection = op.get_bind()
    pages = sa.table(
        "pages",
        sa.column("id", sa.BigInteger),
        sa.column("text"),
        sa.column("language"),
        sa.column("frame_blocks", sa.JSON),
    )
    ids = connection.scalars(sa.select(pages.c.id).where(pages.c.text != "").order_by("id")).all()
    update = pages.update().where(pages.c.id == sa.bindparam("key"))
    for start in range(0, len(ids), 200):
        query = sa.select(pages).where(pages.c.id.in_(ids[start : start + 200]))
        rows = []
        for page in connection.execute(query).all():
            frame = set(page.frame_blocks)
            content = (line for n, line in enumerate(page.text.split("\n")) if n not in frame)
            prose = " ".join(sorted(content, key=len, reverse=True)[:40])
            rows.append({"key": page.id, "language": language_of(prose)})
        connection.execute(update, rows)


def _create_tables() -> None:
    op.create_table(
        "earlier_versions",
        _page(),
        sa.Column("number", sa.Integer, primary_key=True),
        *_required(sa.Text(), "url", "status", "detail"),
        *_moments("fetched_at", "first_read_at", "captured_at"),
        sa.Column("sha256", sa.Text),
        sa.Column("transient", sa.Boolean, nullable=False),
        sa.Column("redirect_id", sa.BigInteger),
        sa.Column("redirect", sa.Text),
        *_required(sa.JSON(), "links", "frame_links", "emails", "frame_blocks"),
        *_required(sa.Text(), "language", "published", "structured"),
        *_required(sa.Text(), "title", "description", "metadata", "text"),
    )
    op.create_table(
        "captures",
        _page(),
        sa.Column("sha256", sa.Text, primary_key=True),
        *_required(sa.Text(), "content_type"),
        *_required(sa.LargeBinary(), "body"),
    )
    op.create_table(
        "erasures", sa.Column("id", sa.Integer, primary_key=True), sqlite_autoincrement=True
    )
    op.create_table(
        "changes",
        _page(),
        *_moments("changed_at", "gone_since"),
        *_required(sa.Text(), "gone_detail"),
    )


def _create_views() -> None:
    dialect = op.get_bind().dialect.name
    day = DAY[dialect].format
    days = {
        "gone": day("COALESCE(there.gone_since, here.gone_since)"),
        "moved": day("(CASE WHEN final.id IS NOT NULL THEN here.changed_at END)"),
        "changed": day(
            "(CASE WHEN final.id IS NULL THEN here.changed_at ELSE there.changed_at END)"
        ),
    }
    replaced = {
        "page_text": PAGE_TEXT.format(content=CONTENT[dialect]),
        "search_results": SEARCH_RESULTS.format(**days),
    }
    for name, view in replaced.items():
        if dialect == "sqlite":
            op.execute(f"DROP VIEW {name}")
            op.execute(view)
        else:
            # Dropping it would fail where a user has built a view on it, and lose its grants.
            op.execute(view.replace("CREATE", "CREATE OR REPLACE", 1))
    op.execute(PAGE_VERSIONS)


def _page() -> sa.Column[int]:
    pages = sa.ForeignKey("pages.id", ondelete="CASCADE")
    return sa.Column("page_id", sa.BigInteger, pages, primary_key=True)


def _moments(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.DateTime(timezone=True)) for name in names]


def _required(kind: sa.types.TypeEngine[Any], *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]
