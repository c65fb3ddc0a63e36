"""Saving and loading pages."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, RowMapping, and_, bindparam, or_, select, update

from crawler.store.columns import storable
from crawler.store.database import Store, batches
from crawler.store.records import Page, Status
from crawler.store.schema import cases, citations, page_id, pages, visits
from crawler.urls import site

_CONTENT = ("title", "description", "metadata", "emails", "frame_blocks", "text")


def save_pages(
    store: Store,
    fetched: Sequence[Page],
    needs: Iterable[tuple[str, str]] = (),
    *,
    cite: bool = True,
) -> None:
    """Save pages in one transaction. A failure never replaces a page that was read.

    `needs` pairs a case's name with each page, saved now or before, that its walks pass through.
    Without `cite`, their links do not count in co-citation until `save_citations` is called.
    """
    # Of two accounts of one URL the later wins, unless the earlier alone was read.
    ordered = sorted(fetched, key=lambda page: page.status == Status.OK)
    latest = {page_id(page.url): page for page in ordered}
    # Writers that take their locks in one order cannot deadlock.
    rows = [_row(latest[key]) for key in sorted(latest)]
    with store.write() as connection:
        if rows:
            _upsert(store, connection, rows)
        if cite:
            save_citations(store, connection, latest.values())
        _save_visits(store, connection, set(needs))


def save_citations(store: Store, connection: Connection, sources: Iterable[Page]) -> None:
    """Record which pages of other sites these pages link to."""
    cited = sorted(
        (page_id(link), source)
        for page in sources
        for source in [page_id(page.url)]
        for link in outside_links(page)
    )
    if cited:
        connection.execute(
            store.insert(citations).on_conflict_do_nothing(),
            [{"target_id": target, "source_id": source} for target, source in cited],
        )


def load_pages(store: Store, urls: Iterable[str]) -> dict[str, Page]:
    """The stored pages among these canonical URLs. Redirects are not followed."""
    with store.read() as connection:
        return {page.url: page for page in select_pages(connection, map(page_id, urls)).values()}


def load_links(store: Store, urls: Iterable[str]) -> dict[str, Page]:
    """As `load_pages`, but with no title or text."""
    with store.read() as connection:
        found = select_pages(connection, map(page_id, urls), content=False)
    return {page.url: page for page in found.values()}


def outside_links(page: Page) -> list[str]:
    """The links in a page's content that lead to another site."""
    home = site(page.url)
    return [
        link
        for position, link in enumerate(page.links)
        if position not in page.frame_links and site(link) != home
    ]


def select_pages(
    connection: Connection, ids: Iterable[int], *, content: bool = True
) -> dict[int, Page]:
    """The stored pages among these ids."""
    query = select(*(column for column in pages.c if content or column.name not in _CONTENT))
    return {
        row["id"]: _page(row)
        for batch in batches(set(ids))
        for row in connection.execute(query.where(pages.c.id.in_(batch))).mappings()
    }


def select_final_pages(connection: Connection, ids: Iterable[int]) -> dict[int, Page]:
    """As `select_pages`, with each redirect replaced by the page where it ends."""
    found = select_pages(connection, ids)
    ends = {key: page_id(page.redirect) for key, page in found.items() if page.redirect}
    known = found | select_pages(connection, set(ends.values()) - found.keys())
    return found | {key: known[end] for key, end in ends.items() if end in known}


def add_missing(store: Store, connection: Connection, placeholders: Iterable[Page]) -> None:
    """Save those of the pages whose URLs are not stored yet."""
    if rows := sorted(map(_row, placeholders), key=lambda row: row["id"]):
        connection.execute(store.insert(pages).on_conflict_do_nothing(), rows)


def _upsert(store: Store, connection: Connection, rows: list[dict[str, Any]]) -> None:
    insert = store.insert(pages)
    old, new = pages.c.status, insert.excluded.status
    says_more = or_(
        new == Status.OK.value,
        old == Status.PENDING.value,
        and_(old != Status.OK.value, new != Status.PENDING.value),
    )
    columns = {column.name: column for column in insert.excluded if column.name != "id"}
    connection.execute(
        insert.on_conflict_do_update(index_elements=["id"], set_=columns, where=says_more), rows
    )
    # What led to a page that has now moved must lead on, since readers follow one step.
    moves = [
        {"moved": row["id"], "end_id": row["redirect_id"], "end_url": row["redirect"]}
        for row in rows
        if row["redirect"] and row["status"] == Status.OK
    ]
    if moves:
        connection.execute(
            update(pages)
            .where(pages.c.redirect_id == bindparam("moved"), pages.c.id != bindparam("end_id"))
            .values(redirect_id=bindparam("end_id"), redirect=bindparam("end_url")),
            moves,
        )


def _save_visits(store: Store, connection: Connection, needs: set[tuple[str, str]]) -> None:
    ids = {
        name: key
        for names in batches({name for name, _ in needs})
        for name, key in connection.execute(
            select(cases.c.name, cases.c.id).where(cases.c.name.in_(names))
        )
    }
    if pairs := sorted((ids[name], page_id(url)) for name, url in needs if name in ids):
        connection.execute(
            store.insert(visits).on_conflict_do_nothing(),
            [{"case_id": case, "page_id": page} for case, page in pairs],
        )


def _row(page: Page) -> dict[str, Any]:
    return {
        "id": page_id(page.url),
        "url": page.url,
        "status": page.status.value,
        "detail": page.detail,
        "fetched_at": page.fetched_at,
        "transient": page.transient,
        "redirect_id": page_id(page.redirect) if page.redirect else None,
        "redirect": page.redirect,
        "title": page.title,
        "links": page.links,
        "frame_links": sorted(page.frame_links),
        "description": page.description,
        "metadata": page.metadata,
        "emails": [storable(address) for address in page.emails],
        "frame_blocks": sorted(page.frame_blocks),
        "text": "\n".join(page.blocks),
    }


def _page(row: RowMapping) -> Page:
    text = row.get("text")
    return Page(
        url=row["url"],
        status=Status(row["status"]),
        detail=row["detail"],
        fetched_at=row["fetched_at"],
        transient=row["transient"],
        redirect=row["redirect"],
        title=row.get("title", ""),
        description=row.get("description", ""),
        metadata=row.get("metadata", ""),
        blocks=tuple(text.split("\n")) if text else (),
        frame_blocks=frozenset(row.get("frame_blocks", ())),
        links=tuple(row["links"]),
        frame_links=frozenset(row["frame_links"]),
        emails=tuple(row.get("emails", ())),
    )
