"""A case as it was saved on disk, whatever the form."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from crawler.extraction import read_page
from crawler.seeds.listing import Listing
from crawler.store.records import Page, Status

MAX_PAGE_BYTES = 10 * 2**20
_MAX_REDIRECTS = 10


@dataclass(frozen=True, slots=True)
class SavedCase:
    """Its results, and the pages that were saved with them."""

    listing: Listing
    pages: tuple[Page, ...]


def read_body(url: str, body: bytes, content_type: str, saved_at: datetime | None) -> Page:
    """The page in a saved response, of which one byte past the limit is enough."""
    if len(body) > MAX_PAGE_BYTES:
        page = Page(url, Status.TOO_LARGE, f"over {MAX_PAGE_BYTES >> 20} MB")
    else:
        page = read_page(url, body, content_type)
    return replace(page, fetched_at=saved_at)


def read_file(path: Path) -> tuple[bytes, datetime]:
    """As much of a file as `read_body` needs, and when it was saved."""
    status = path.stat()
    with path.open("rb") as file:
        body = file.read(min(status.st_size, MAX_PAGE_BYTES + 1))
    return body, datetime.fromtimestamp(status.st_mtime, UTC)


def follow_redirects(pages: Mapping[str, Page]) -> tuple[Page, ...]:
    """The pages, with each redirect pointing to where it ends among them.

    A page whose meta refresh leads out of them keeps its own content.
    """
    return tuple(_followed(page, pages) if page.redirect else page for page in pages.values())


def _followed(page: Page, pages: Mapping[str, Page]) -> Page:
    end = page
    for _ in range(_MAX_REDIRECTS + 1):
        if end.redirect not in pages:
            if end is page:
                return replace(page, redirect=None)
            return Page(page.url, end.status, end.detail, page.fetched_at, end.transient, end.url)
        end = pages[end.redirect]
    if page.blocks:
        return replace(page, redirect=None)
    return Page(page.url, Status.FAILED, "too many redirects", page.fetched_at)
