"""Where a crawl gets its pages: from memory, else the store, else the web. None is got twice."""

import asyncio
import itertools
from collections import OrderedDict
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

from crawler.crawling.fetcher import Fetcher, StoredMeanwhile
from crawler.crawling.plan import CrawlPlan
from crawler.redirects import final_page, leading_to, next_url
from crawler.store.records import Page, Status

if TYPE_CHECKING:
    from crawler.crawling.async_store import AsyncStore
    from crawler.spiders.walker import WalkerSpider

_REMEMBERED = 1000
_NEVER = datetime.min.replace(tzinfo=UTC)


class OverBudgetError(Exception):
    """The page budget allows no more fetches."""


@dataclass(slots=True)
class _Demand:
    """One URL that is wanted, for as long as its redirects are being followed."""

    url: str
    priority: int
    #: None stands for results that have no case yet.
    cases: set[str | None]
    #: It counts once against the page budget, however many redirects it has.
    paid: bool = False


class Frontier:
    """Gives a page only once it is stored, and with its links but not its text."""

    def __init__(self, spider: "WalkerSpider", store: "AsyncStore", plan: CrawlPlan) -> None:
        settings = spider.settings
        self._fetcher = Fetcher(spider.crawler)
        self._outbox, self._progress = spider.outbox, spider.progress
        self._store, self._plan = store, plan
        self._max_redirects = settings.getint("REDIRECT_MAX_TIMES")
        # A request that waits for its turn may find that another crawl has saved its page.
        self._look_again = plan.shared or settings.getfloat("DOWNLOAD_DELAY") > 0
        self._budget = None if plan.max_pages is None else plan.max_pages - self._progress.fetched
        self._retried = 0
        self._priorities = itertools.count(0, -1)
        self._wanted: dict[str, tuple[_Demand, asyncio.Task[Page]]] = {}
        self._fetching: dict[str, asyncio.Future[None]] = {}
        #: What this crawl has learnt that the store does not say: a redirect still being followed,
        #: a stale page that stands because it could not be fetched again, or a dropped page.
        self._unsaved: dict[str, Page] = {}
        #: The latest pages, by the URL asked for.
        self.at_hand: OrderedDict[str, Page] = OrderedDict()
        #: The URLs of results, whose pages are kept with their bytes.
        self.results: set[str] = set()

    def get(self, url: str, case: str | None) -> "asyncio.Future[Page]":
        """The page where a canonical URL's redirects end. Earlier calls are served first."""
        if url in self.at_hand:
            self.at_hand.move_to_end(url)
            ready = asyncio.get_running_loop().create_future()
            ready.set_result(self.at_hand[url])
            return ready
        if url not in self._wanted:
            self._progress.wanted += 1
            demand = _Demand(url, next(self._priorities), set())
            self._wanted[url] = demand, (task := asyncio.create_task(self._follow(demand)))
            task.add_done_callback(partial(self._got, url))
        demand, task = self._wanted[url]
        demand.cases.add(case)
        return task

    def abandon(self, cases: set[str]) -> None:
        """Give up the pages that only these cases want."""
        self.at_hand.clear()
        for url, (demand, task) in list(self._wanted.items()):
            if demand.cases <= cases and task.cancel():
                del self._wanted[url]

    async def close(self) -> None:
        """Give up what is under way. Pages that have arrived go on to the store."""
        tasks = [task for _, task in self._wanted.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _got(self, url: str, task: "asyncio.Task[Page]") -> None:
        if task.cancelled():
            return
        del self._wanted[url]
        if not task.exception():
            self._progress.ready += 1
            self.at_hand[url] = task.result()
            if len(self.at_hand) > _REMEMBERED:
                self.at_hand.popitem(last=False)

    async def _follow(self, demand: _Demand) -> Page:
        chain = [await self._step(demand.url, demand)]
        if not chain[0].redirect:
            return chain[0]
        while url := next_url(chain, self._max_redirects):
            chain.append(await self._step(url, demand))
        return await self._save_redirects(chain, demand)

    async def _save_redirects(self, chain: list[Page], demand: _Demand) -> Page:
        """Save where each step leads, and return the page that the store then has for the first."""
        end = final_page(chain, self._max_redirects)
        changed = []
        for step in chain:
            known = (step.redirect, step.status) == (end.url, end.status)
            if step.redirect and (step.url in self._unsaved or not known):
                changed.append(leading_to(step, end))
            if step.url == end.url:
                break
        await asyncio.gather(*(self._save(page, demand) for page in changed))
        if end.status != Status.OK:
            old = await self._store.load_page(demand.url)
            if old and old.status == Status.OK:
                self._progress.unrefreshed += 1
                return await self._store.load_page(old.redirect or old.url) or old
        for page in changed:
            self._unsaved.pop(page.url, None)
        return _without_text(end)

    async def _step(self, url: str, demand: _Demand) -> Page:
        """What one URL gives, which may be a redirect."""
        while other := self._fetching.get(url):
            await asyncio.wait([other])
        if url in self._unsaved:
            return self._unsaved[url]
        self._fetching[url] = done = asyncio.get_running_loop().create_future()
        try:
            old = await self._store.load_page(url)
            if old and self._is_fresh(old) and not await self._lacks_bytes(old, demand):
                return old
            if not demand.paid and self._budget is not None:
                if old and old.transient and not self._may_retry(self._budget):
                    return old
                if self._progress.fetched >= (self._plan.max_pages or 0):
                    raise OverBudgetError
            return await self._fetch(url, old, demand)
        finally:
            del self._fetching[url]
            done.set_result(None)

    async def _fetch(self, url: str, old: Page | None, demand: _Demand) -> Page:
        had_its_turn = False

        async def is_stored() -> bool:
            nonlocal had_its_turn
            had_its_turn = True
            page = await self._store.load_page(url) if self._look_again else None
            return page is not None and page != old and self._is_fresh(page)

        charged, demand.paid = not demand.paid, True
        self._progress.fetched += charged
        with ExitStack() as held:
            try:
                page = await self._fetcher.fetch(url, demand.priority, is_stored, held)
            except asyncio.CancelledError:
                self._progress.fetched -= charged and not had_its_turn
                raise
            except StoredMeanwhile:
                self._progress.fetched -= charged
                demand.paid = not charged
                return await self._store.load_page(url) or _not_stored(url)
            if demand.url not in self.results:
                page = replace(page, capture=None)
            if page.redirect:
                self._unsaved[url] = page
                return page
            stored = await self._save(page, demand)
        if stored is None:
            return self._unsaved.setdefault(url, _not_stored(url))
        if old and old.status == Status.OK:
            # The store lets no failure, blank or fragment replace a page that was read whole.
            standing = await self._store.load_page(url)
            if standing and standing.fetched_at == old.fetched_at:
                self._progress.unrefreshed += 1
                return self._unsaved.setdefault(url, standing)
        return _without_text(stored)

    async def _save(self, page: Page, demand: _Demand) -> Page | None:
        cases = frozenset(() if None in demand.cases else filter(None, demand.cases))
        return await self._outbox.put(page, cases)

    async def _lacks_bytes(self, page: Page, demand: _Demand) -> bool:
        """A page that was stored as a related page is fetched again when it becomes a result."""
        is_result = demand.url in self.results and page.status == Status.OK and not page.redirect
        return is_result and await self._store.lacks_capture(page.url)

    def _may_retry(self, budget: int) -> bool:
        """Earlier failures get half a budget at most, or dead pages could use up every crawl's."""
        self._retried += 1
        return self._retried <= budget // 2 and self._progress.fetched < (self._plan.max_pages or 0)

    def _is_fresh(self, page: Page) -> bool:
        since = self._plan.started if page.transient else self._plan.fresh_since
        return page.status != Status.PENDING and (page.fetched_at or _NEVER) >= since


def _without_text(page: Page) -> Page:
    return replace(page, blocks=(), frame_blocks=frozenset(), capture=None)


def _not_stored(url: str) -> Page:
    return Page(url, Status.PENDING, "not stored", transient=True)
