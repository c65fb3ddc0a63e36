"""Pages and their versions as rows, and reading them back."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, RowMapping, select

from crawler.store.columns import storable
from crawler.store.database import batches
from crawler.store.records import TRUNCATED, Page, Status, Version
from crawler.store.schema import page_id, pages

_WITHOUT_TEXT = (
    *("id", "url", "status", "detail", "fetched_at", "transient", "redirect"),
    *("links", "frame_links"),
)


def select_pages(
    connection: Connection, ids: Iterable[int], *, content: bool = True
) -> dict[int, Page]:
    """The stored pages among these ids."""
    query = select(pages) if content else select(*(pages.c[name] for name in _WITHOUT_TEXT))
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


def to_row(version: Version) -> dict[str, Any]:
    """The columns that `pages` and `earlier_versions` share."""
    page = version.page
    cut_unsaid = page.truncated and TRUNCATED not in page.detail
    return {
        "url": page.url,
        "status": page.status.value,
        "detail": f"{TRUNCATED}only its start was read" if cut_unsaid else page.detail,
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
        "language": page.language,
        "published": page.published,
        "structured": page.structured,
        "first_read_at": version.first_read_at,
        "sha256": version.sha256,
        "captured_at": version.captured_at,
    }


def from_row(row: RowMapping) -> Version:
    first_read_at = row["first_read_at"] or row["fetched_at"]
    return Version(_page(row), first_read_at, row["sha256"], row["captured_at"])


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
        language=row.get("language", ""),
        published=row.get("published", ""),
        structured=row.get("structured", ""),
    )
