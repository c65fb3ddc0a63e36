"""Using the store from the event loop: in a thread of its own, many items to a transaction."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import monotonic
from typing import Generic, TypeVar

from crawler.store.database import Store
from crawler.store.pages import load_links, save_pages, without_capture
from crawler.store.records import Page
from crawler.store.sites import put_off_turns, take_turns

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# How long a page may wait for others to be saved with, which is all that a kill can lose.
_SAVE_SECONDS = 0.1


class AsyncStore:
    """What a running crawl asks of the store. Cancelling a call does not withdraw it."""

    def __init__(self, store: Store) -> None:
        self.sync = store
        # One thread, so that what is saved first is stored first.
        self._thread = ThreadPoolExecutor(1, "store")
        self._loads = _Batcher(self, partial(load_links, store))
        self._uncaptured = _Batcher(self, partial(without_capture, store))
        self._saves = _Batcher(self, self._save_all, _SAVE_SECONDS)
        self._claims = _Batcher(self, self._claim_all)
        self._delays = _Batcher(self, self._postpone_all, 0.02)

    def run(self, job: Callable[[], Answer]) -> "asyncio.Future[Answer]":
        return asyncio.shield(asyncio.get_running_loop().run_in_executor(self._thread, job))

    async def load_page(self, url: str) -> Page | None:
        """A stored page, with its links but not its text."""
        return (await self._loads.add(url)).get(url)

    async def lacks_capture(self, url: str) -> bool:
        return url in await self._uncaptured.add(url)

    async def save_page(self, page: Page, cases: frozenset[str]) -> set[str]:
        """Save a page that these cases need. Returns any cases that prove to be forgotten."""
        return await self._saves.add((page, cases))

    async def claim_site(self, site: str, delay: float) -> float:
        """Take a site's turn among all crawls and return 0, or else the seconds to wait."""
        waits = await self._claims.add((site, delay))
        return waits[site] + 0.005 if site in waits else 0

    def postpone_site(self, site: str, until: float) -> None:
        """Let no crawl ask a site for anything before this time on the monotonic clock."""
        # Should this fail, so will the next save, which reports it.
        self._delays.add((site, until)).cancel()

    async def drain(self) -> None:
        """Wait for everything that has been asked so far."""
        batchers = (self._loads, self._uncaptured, self._saves, self._claims, self._delays)
        await asyncio.gather(*(one.drain() for one in batchers), return_exceptions=True)
        await self.run(lambda: None)

    async def close(self) -> None:
        await self.drain()
        self._thread.shutdown()
        self.sync.close()

    def _save_all(self, saves: list[tuple[Page, frozenset[str]]]) -> set[str]:
        needs = [(case, page.url) for page, cases in saves for case in cases]
        # Pages fetched ahead depend on timing, so only `save_crawl` lets their links count.
        return save_pages(self.sync, [page for page, _ in saves], needs, cite=False)

    def _claim_all(self, delays: list[tuple[str, float]]) -> dict[str, float]:
        return take_turns(self.sync, dict(delays))

    def _postpone_all(self, times: list[tuple[str, float]]) -> None:
        put_off_turns(self.sync, {site: until - monotonic() for site, until in times})


class _Batcher(Generic[Item, Answer]):
    """Gathers items for `linger` seconds, and for as long as the last batch is still running."""

    def __init__(
        self, store: AsyncStore, job: Callable[[list[Item]], Answer], linger: float = 0
    ) -> None:
        self._store = store
        self._job = job
        self._linger = linger
        self._items: list[Item] = []
        self._newest: asyncio.Task[Answer] | None = None

    def add(self, item: Item) -> "asyncio.Future[Answer]":
        """Gives the answer for the whole batch."""
        if not self._items or not self._newest:
            self._newest = asyncio.create_task(self._run(self._newest))
        self._items.append(item)
        return asyncio.shield(self._newest)

    async def drain(self) -> None:
        if self._newest:
            await self._newest

    async def _run(self, previous: "asyncio.Task[Answer] | None") -> Answer:
        await asyncio.sleep(self._linger)
        # Once a batch has failed so does every later one, and no failure goes unseen.
        if previous:
            await previous
        items, self._items = self._items, []
        return await self._store.run(partial(self._job, items))
