"""The item that the spider yields for each URL. Every field is plain JSON."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, Self

from itemadapter import ItemAdapter
from scrapy import Field, Item

from crawler.store.records import Page, Status
from crawler.urls import canonical

_STRINGS = ("detail", "title", "description", "metadata", "language", "published")


class PageItem(Item):
    """What became of one URL. `docs/extending.md` describes each field."""

    url = Field()
    cases = Field()
    status = Field()
    detail = Field()
    fetched_at = Field()
    redirect = Field()
    title = Field()
    description = Field()
    metadata = Field()
    language = Field()
    published = Field()
    text = Field()
    links = Field()
    emails = Field()

    @classmethod
    def from_page(cls, page: Page, cases: Collection[str]) -> Self:
        return cls(
            url=page.url,
            cases=sorted(cases),
            status=page.status.value,
            fetched_at=page.fetched_at and page.fetched_at.isoformat(),
            redirect=page.redirect,
            **{name: getattr(page, name) for name in _STRINGS},
            text="\n".join(page.blocks),
            links=list(page.links),
            emails=list(page.emails),
        )


def with_edits(page: Page, item: Any) -> Page:
    """The page with the changes that pipelines made to its item. A missing field is no change."""
    fields = dict(item if isinstance(item, PageItem) else ItemAdapter(item))
    edits: dict[str, Any] = {
        name: str(fields[name] or "")
        for name in _STRINGS
        if name in fields and fields[name] != getattr(page, name)
    }
    if (status := fields.get("status", page.status)) != page.status:
        edits["status"] = Status(status)
    if (emails := tuple(fields.get("emails", page.emails) or ())) != page.emails:
        edits["emails"] = emails
    if "text" in fields and (text := fields["text"] or "") != "\n".join(page.blocks):
        blocks = tuple(filter(None, map(str.strip, text.splitlines())))
        edits.update(blocks=blocks, frame_blocks=_moved(page.frame_blocks, page.blocks, blocks))
    if (links := tuple(fields.get("links", page.links) or ())) != page.links:
        links = tuple(dict.fromkeys(filter(None, map(canonical, links))))
        edits.update(links=links, frame_links=_moved(page.frame_links, page.links, links))
    return replace(page, **edits) if edits else page


def _moved(positions: frozenset[int], old: tuple[str, ...], new: tuple[str, ...]) -> frozenset[int]:
    """Where in the new values to find those that stood at these positions among the old."""
    marked = {old[position] for position in positions}
    return frozenset(position for position, value in enumerate(new) if value in marked)
