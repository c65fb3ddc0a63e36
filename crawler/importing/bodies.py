"""From the bytes that were saved to a page, within the same limits as a crawl's."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from crawler.extraction import read_page
from crawler.limits import MAX_LINKS, MAX_PAGE_BYTES
from crawler.store.cases import MAX_RESULTS
from crawler.store.records import TRUNCATED, Capture, Page, Status
from namesakes.errors import BadInputError

_SETTINGS = {"MAX_RESULTS": "results", "MAX_LINKS": "links", "DOWNLOAD_MAXSIZE": "page_bytes"}


@dataclass(frozen=True, slots=True)
class ImportLimits:
    """The most results for a case, and the most links and bytes for a page."""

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


def read_capture(url: str, capture: Capture, saved_at: datetime, limits: ImportLimits) -> Page:
    """The page in a saved body, of which one byte past the limit is enough."""
    if len(capture.body) > limits.page_bytes:
        detail = f"over the size limit of {limits.page_bytes:,} bytes (DOWNLOAD_MAXSIZE)"
        return Page(url, Status.TOO_LARGE, detail, saved_at)
    page = read_page(url, capture.body, capture.content_type, max_links=limits.links)
    if page.status != Status.OK:
        return replace(page, fetched_at=saved_at)
    detail = f"{TRUNCATED}the archive holds only part of it" if capture.truncated else page.detail
    return replace(page, detail=detail, fetched_at=saved_at, capture=capture)


def read_file(path: Path, limits: ImportLimits) -> bytes:
    """As much of a file as `read_capture` needs."""
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, limits.page_bytes + 1))


def modified_at(path: Path) -> datetime:
    """When a file was saved. A date to come would outrank every crawl until then."""
    return min(datetime.fromtimestamp(path.stat().st_mtime, UTC), datetime.now(UTC))
