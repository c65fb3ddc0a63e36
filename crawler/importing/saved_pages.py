"""A case's saved pages, on their way from the files to the store."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from crawler.importing.spool import Spool
from crawler.redirects import follow_saved
from crawler.seeds import SeedList
from crawler.store.records import Page, Status

_BATCH_BYTES, _BATCH_PAGES = 4 * 2**20, 200


class SavedPages(Mapping[str, Page]):
    """Every reading of each URL, kept on disk. A URL maps to its best: the newest that was read."""

    def __init__(self) -> None:
        self._spool: Spool[Page] = Spool()
        self._keys: list[int] = []
        #: For each URL, its best reading's key in the spool, and that reading without content.
        self._best: dict[str, tuple[int, Page]] = {}

    def add(self, page: Page) -> None:
        """Keep a reading, which must have its date."""
        self._keys.append(key := self._spool.add(page))
        if page.url not in self._best or _merit(page) >= _merit(self.outline(page.url)):
            outline = Page(
                page.url, page.status, page.detail, page.fetched_at, page.transient, page.redirect
            )
            self._best[page.url] = key, outline

    def outline(self, url: str) -> Page:
        """The best reading of a URL, without its content, and so without a look at the disk."""
        return self._best[url][1]

    def batches(self) -> Iterator[list[Page]]:
        """What the store is to keep, with redirects followed, a few megabytes at a time."""
        batch: list[Page] = []
        size = 0
        for page in self._followed():
            batch.append(page)
            size += len(page.capture.body) if page.capture else 0
            if size >= _BATCH_BYTES or len(batch) >= _BATCH_PAGES:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _followed(self) -> Iterator[Page]:
        for key in self._keys:
            page = self._spool[key]
            if not page.redirect:
                yield page
            elif key == self._best[page.url][0]:
                yield follow_saved(page, self.get)
            elif page.status == Status.OK:
                yield replace(page, redirect=None)

    def __getitem__(self, url: str) -> Page:
        return self._spool[self._best[url][0]]

    def __contains__(self, url: object) -> bool:
        return url in self._best

    def __iter__(self) -> Iterator[str]:
        return iter(self._best)

    def __len__(self) -> int:
        return len(self._best)


@dataclass(frozen=True, slots=True)
class SavedCase:
    """Its results, and the pages that were saved with them."""

    results: SeedList
    pages: SavedPages


def _merit(page: Page) -> tuple[bool, bool, float]:
    # A site that sets a cookie redirects a page to itself, and that leads nowhere.
    leads_on = page.redirect != page.url
    return page.status == Status.OK, leads_on, page.fetched_at.timestamp() if page.fetched_at else 0
