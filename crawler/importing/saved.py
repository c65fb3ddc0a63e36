"""A case as it was saved on disk, whatever the form, and the limits on reading it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from crawler.extraction import read_page
from crawler.limits import MAX_LINKS, MAX_PAGE_BYTES, MAX_REDIRECTS
from crawler.seeds import SeedList
from crawler.store.cases import MAX_RESULTS
from crawler.store.records import Page, Status
from namesakes.errors import BadInputError

_SETTINGS = {"MAX_RESULTS": "results", "MAX_LINKS": "links", "DOWNLOAD_MAXSIZE": "page_bytes"}


@dataclass(frozen=True, slots=True)
class SavedCase:
    """Its results, and the pages that were saved with them."""

    listing: SeedList
    pages: tuple[Page, ...]


@dataclass(frozen=True, slots=True)
class Limits:
    """The same as a crawl's."""

    results: int = MAX_RESULTS
    links: int = MAX_LINKS
    page_bytes: int = MAX_PAGE_BYTES

    @classmethod
    def from_settings(cls, settings: Iterable[str]) -> Self:
        """From assignments such as `MAX_RESULTS=8000`."""
        limits = {}
        for setting in settings:
            name, _, value = setting.partition("=")
            if name not in _SETTINGS or not value.isdecimal() or not 0 < int(value[:19]) < 10**12:
                raise BadInputError(
                    f"-s sets one of {', '.join(_SETTINGS)} to a positive number, not {setting!r}"
                )
            limits[_SETTINGS[name]] = int(value)
        return cls(**limits)

    def check_results(self, number: int) -> None:
        if number > self.results:
            raise BadInputError(
                f"there are more results than the limit of {self.results:,} for a case:"
                " split them, or raise it with -s MAX_RESULTS=N"
            )


def read_body(
    url: str, body: bytes, content_type: str, saved_at: datetime | None, limits: Limits
) -> Page:
    """The page in a saved response, of which one byte past the limit is enough."""
    if len(body) > limits.page_bytes:
        detail = f"over the size limit of {limits.page_bytes:,} bytes (DOWNLOAD_MAXSIZE)"
        return Page(url, Status.TOO_LARGE, detail, saved_at)
    return replace(read_page(url, body, content_type, max_links=limits.links), fetched_at=saved_at)


def read_file(path: Path, limits: Limits) -> tuple[bytes, datetime]:
    """As much of a file as `read_body` needs, and when it was saved."""
    status = path.stat()
    with path.open("rb") as file:
        body = file.read(min(status.st_size, limits.page_bytes + 1))
    return body, datetime.fromtimestamp(status.st_mtime, UTC)


def follow_redirects(pages: Mapping[str, Page]) -> tuple[Page, ...]:
    """The pages, with each redirect pointing to where it ends among them.

    A page whose meta refresh leads out of them keeps its own content.
    """
    return tuple(_followed(page, pages) if page.redirect else page for page in pages.values())


def _followed(page: Page, pages: Mapping[str, Page]) -> Page:
    end = page
    for _ in range(MAX_REDIRECTS + 1):
        if end.redirect is None or end.redirect not in pages:
            if end is page:
                return replace(page, redirect=None)
            return Page(page.url, end.status, end.detail, page.fetched_at, end.transient, end.url)
        end = pages[end.redirect]
    if page.blocks:
        return replace(page, redirect=None)
    return Page(page.url, Status.FAILED, "too many redirects", page.fetched_at)
