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
from crawler.fetching.fetcher import TRUNCATED, Fetcher
from crawler.store.database import Store
from crawler.store.pages import load_links, save_pages
from crawler.store.records import Page, Status

_REMEMBERED = 1000
_BACKLOG = 100
# How long a page may wait for others to be saved with, which is all that a kill can lose.
_SAVE_SECONDS = 0.1
# A page with this much text is more than a notice that it has moved.
_SUBSTANCE = 500
_NEVER = datetime.min.replace(tzinfo=UTC)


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
        look_again: bool,
    ) -> None:
        """`look_again` asks the store, at a page's turn, if another crawl has saved it by then."""
        self._fetcher = fetcher
        self._plan = plan
        self._tally = tally
        self._max_pages = max_pages
        self._max_redirects = max_redirects
        self._look_again = look_again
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
        hops: list[Page] = []
        page, paid = await self._step(start, number, paid=False)
        while page.redirect:
            hops.append(page)
            if trouble := self._trouble_with(hops):
                return await self._settle(hops, Page(start, Status.FAILED, trouble))
            page, fetched = await self._step(page.redirect, number, paid=paid)
            paid |= fetched
        return await self._settle(hops, page) if hops else page

    def _trouble_with(self, hops: list[Page]) -> str | None:
        if any(hop.url == hops[-1].redirect for hop in hops):
            return "a redirect loop"
        if len(hops) > self._max_redirects:
            return f"more than {self._max_redirects} redirects (REDIRECT_MAX_TIMES)"
        return None

    async def _settle(self, hops: list[Page], end: Page) -> Page:
        """Save where the redirects end, and return the page that the store then has for them."""
        start = hops[0].url
        if end.status != Status.OK:
            # A page whose meta refresh leads nowhere is kept for its own text, if it has some.
            end = next((replace(hop, redirect=None) for hop in hops if _has_substance(hop)), end)
        changed = []
        for hop in hops:
            if hop.url == end.url:
                changed.append(_stamped(end))
                break
            if hop.url in self._unsaved or (hop.redirect, hop.status) != (end.url, end.status):
                # Transient with its end, which may be an error page that it will stop leading to.
                moved = Page(hop.url, end.status, end.detail, hop.fetched_at, end.transient)
                changed.append(replace(moved, redirect=end.url))
        await asyncio.gather(*map(self._saves.add, changed))
        if end.status != Status.OK and (old := await self._load(start)) and old.status == Status.OK:
            self._tally.unrefreshed += 1
            return await self._load(old.redirect or start) or old
        for page in changed:
            self._unsaved.pop(page.url, None)
        return end

    async def _step(self, url: str, number: int, *, paid: bool) -> tuple[Page, bool]:
        """What one URL gives, which may be a redirect, and whether it had to be fetched.

        A page counts once against the budget, so a later step in its redirects may be `paid` for.
        """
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
            page = await self._fetcher.fetch(url, number, partial(self._is_stored, url))
            if page is None:
                self._tally.fetched -= not paid
                # Not to be saved again, as it is loaded without its text.
                return await self._load(url) or Page(url, Status.PENDING, transient=True), False
            page = _stamped(page)
            if page.redirect:
                self._unsaved[url] = page
            elif old and _is_worse(page, old):
                self._tally.unrefreshed += 1
                self._unsaved[url] = page = old
            else:
                await self._save(page)
                page = replace(page, blocks=(), frame_blocks=frozenset())
            return page, True
        finally:
            del self._fetching[url]
            done.set_result(None)

    async def _save(self, page: Page) -> None:
        """When the store falls behind, a page waits in a download's slot, which slows the crawl."""
        saved = self._saves.add(page)
        if len(self._saves) <= _BACKLOG:
            await saved
            return
        await self._fetcher.slots.acquire(-1)
        await saved
        self._fetcher.slots.release()

    def _may_retry(self) -> bool:
        """Earlier failures get half a budget at most, or dead pages could use up every crawl's."""
        self._retried += 1
        budget = self._max_pages
        return budget is None or (self._retried <= budget // 2 and self._tally.fetched < budget)

    async def _load(self, url: str) -> Page | None:
        return (await self._loads.add(url)).get(url)

    async def _is_stored(self, url: str) -> bool:
        page = await self._load(url) if self._look_again else None
        return page is not None and self._is_fresh(page)

    def _is_fresh(self, page: Page) -> bool:
        since = self._plan.started if page.transient else self._plan.fresh_since
        return page.status != Status.PENDING and (page.fetched_at or _NEVER) >= since


def _stamped(page: Page) -> Page:
    return page if page.fetched_at else replace(page, fetched_at=datetime.now(UTC))


def _is_worse(new: Page, old: Page) -> bool:
    cut = TRUNCATED in new.detail and TRUNCATED not in old.detail
    blank = not (new.blocks or new.title or new.description or new.metadata or new.links)
    return old.status == Status.OK and (new.status != Status.OK or cut or blank)


def _has_substance(page: Page) -> bool:
    return sum(map(len, page.blocks)) >= _SUBSTANCE
