"""Where a crawl gets its pages: from memory, else the store, else the web. None is got twice."""

import asyncio
import itertools
from collections import OrderedDict
from concurrent.futures import Executor
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from crawler.crawling.plan import Plan, Tally
from crawler.fetching.batching import Batched
from crawler.fetching.fetcher import Fetcher
from crawler.store.database import Store
from crawler.store.pages import load_links, save_pages
from crawler.store.records import Page, Status

_REMEMBERED = 1000
# All that a killed crawl can lose.
_SAVE_SECONDS = 0.1
# A page with this much text is more than a notice that it has moved.
_SUBSTANCE = 500


class OverBudgetError(Exception):
    """The page budget allows no more fetches."""


class Pages:
    """Gives a page only once it is stored, and with its links but not its text."""

    def __init__(
        self,
        fetcher: Fetcher,
        store: Store,
        thread: Executor,
        plan: Plan,
        tally: Tally,
        *,
        max_pages: int | None,
        max_redirects: int,
    ) -> None:
        self._fetcher = fetcher
        self._plan = plan
        self._tally = tally
        self._max_pages = max_pages
        self._max_redirects = max_redirects
        self._retried = 0
        self._numbers = itertools.count()
        self._loads = Batched(thread, partial(load_links, store))
        # Pages fetched ahead depend on timing, so only `save_crawl` lets their links count.
        self._saves = Batched(thread, partial(save_pages, store, cite=False), _SAVE_SECONDS)
        self._getting: dict[str, asyncio.Task[Page]] = {}
        self._fetching: dict[str, asyncio.Future[None]] = {}
        #: The latest pages, by the URL asked for.
        self.at_hand: OrderedDict[str, Page] = OrderedDict()
        #: What this crawl has learnt that the store does not say: a redirect still being followed,
        #: or a stale page that stands because it could not be fetched again.
        self._unsaved: dict[str, Page] = {}

    def get(self, url: str) -> "asyncio.Future[Page]":
        """The page where a canonical URL's redirects end. Earlier calls are served first."""
        if url in self.at_hand:
            self.at_hand.move_to_end(url)
            ready = asyncio.get_running_loop().create_future()
            ready.set_result(self.at_hand[url])
            return ready
        if url not in self._getting:
            self._tally.wanted += 1
            self._getting[url] = asyncio.create_task(self._follow(url, next(self._numbers)))
            self._getting[url].add_done_callback(partial(self._got, url))
        return self._getting[url]

    async def close(self) -> None:
        """Give up what is under way, and save what has arrived."""
        for task in self._getting.values():
            task.cancel()
        await asyncio.gather(*self._getting.values(), return_exceptions=True)
        await self._saves.drain()

    def _got(self, url: str, task: "asyncio.Task[Page]") -> None:
        del self._getting[url]
        if not task.cancelled() and not task.exception():
            self._tally.ready += 1
            self.at_hand[url] = task.result()
            if len(self.at_hand) > _REMEMBERED:
                self.at_hand.popitem(last=False)

    async def _follow(self, start: str, number: int) -> Page:
        chain: dict[str, Page] = {}
        url, paid = start, False
        while True:
            page, fetched = await self._step(url, number, paid)
            paid |= fetched
            if not page.redirect:
                break
            chain[url], url = page, page.redirect
            if url in chain or len(chain) > self._max_redirects:
                limit = f"more than {self._max_redirects} redirects (REDIRECT_MAX_TIMES)"
                page = _stamped(
                    Page(start, Status.FAILED, "a redirect loop" if url in chain else limit)
                )
                return await self._save_failure(chain[start], page)
        if not chain:
            return page
        if page.status != Status.OK and _has_substance(chain[start]):
            return await self._save_failure(chain[start], page)
        moved = [
            Page(url, page.status, page.detail, hop.fetched_at, redirect=page.url)
            for url, hop in chain.items()
            if url in self._unsaved or (hop.redirect, hop.status) != (page.url, page.status)
        ]
        await asyncio.gather(*map(self._saves.add, moved))
        return await self._settle(start, page, *chain)

    async def _save_failure(self, first: Page, failure: Page) -> Page:
        """A page whose meta refresh leads nowhere is kept for its own text, if it has some."""
        page = replace(first, redirect=None) if _has_substance(first) else failure
        await self._saves.add(page)
        return await self._settle(first.url, page, first.url)

    async def _settle(self, start: str, page: Page, *saved: str) -> Page:
        """The page as the store now has it, which is the old one if that alone was read."""
        if (
            page.status != Status.OK
            and (old := await self._load(start))
            and old.status == Status.OK
        ):
            return await self._load(old.redirect or start) or old
        for url in saved:
            self._unsaved.pop(url, None)
        return page

    async def _step(self, url: str, number: int, paid: bool) -> tuple[Page, bool]:
        """What one URL gives, which may be a redirect, and whether it had to be fetched."""
        while other := self._fetching.get(url):
            await asyncio.wait([other])
        if url in self._unsaved:
            return self._unsaved[url], False
        self._fetching[url] = done = asyncio.get_running_loop().create_future()
        try:
            old = await self._load(url)
            if old and self._is_fresh(old):
                return old, False
            if not paid:
                if old and old.transient and not self._may_retry():
                    return old, False
                if self._max_pages is not None and self._tally.fetched >= self._max_pages:
                    raise OverBudgetError
                self._tally.fetched += 1
            page = _stamped(await self._fetcher.fetch(url, number, partial(self._load_fresh, url)))
            if page.redirect:
                self._unsaved[url] = page
            elif page.status != Status.OK and old and old.status == Status.OK:
                self._unsaved[url] = page = old
            else:
                await self._saves.add(page)
                page = replace(page, blocks=(), frame_blocks=frozenset())
            return page, True
        finally:
            del self._fetching[url]
            done.set_result(None)

    def _may_retry(self) -> bool:
        """Earlier failures get half a budget at most, or dead pages could use up every crawl's."""
        self._retried += 1
        budget = self._max_pages
        return budget is None or (self._retried <= budget // 2 and self._tally.fetched < budget)

    async def _load(self, url: str) -> Page | None:
        return (await self._loads.add(url)).get(url)

    async def _load_fresh(self, url: str) -> Page | None:
        page = await self._load(url)
        return page if page and self._is_fresh(page) else None

    def _is_fresh(self, page: Page) -> bool:
        since = self._plan.started if page.transient else self._plan.fresh_since
        return page.status != Status.PENDING and (page.fetched_at or _NEVER) >= since


_NEVER = datetime.min.replace(tzinfo=UTC)


def _stamped(page: Page) -> Page:
    return page if page.fetched_at else replace(page, fetched_at=datetime.now(UTC))


def _has_substance(page: Page) -> bool:
    return sum(map(len, page.blocks)) >= _SUBSTANCE
