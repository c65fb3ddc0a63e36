"""Crawling a batch of cases together, so that they share pages and sit out slow sites at once."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from crawler.crawling.async_store import AsyncStore
from crawler.crawling.case import CaseCrawl
from crawler.crawling.frontier import Frontier
from crawler.crawling.plan import PAGE_BUDGET, TIME_BUDGET, CrawlPlan, SpiderClosingError
from crawler.middlewares.rate_limit import RateLimitMiddleware
from crawler.store.cases import NoSuchCaseError, load_seeds
from crawler.store.crawls import has_indegrees, save_crawl
from crawler.store.forgetting import sweep
from crawler.store.related import load_indegrees, save_related
from crawler.urls import canonical
from crawler.walk.graph import Graph
from namesakes.errors import BadInputError, NamesakesError, cause_of

if TYPE_CHECKING:
    from crawler.spiders.walker import WalkerSpider

_log = logging.getLogger(__name__)

_TICK_SECONDS = 0.25
_WALKS_AT_ONCE = 400
_AHEAD_SECONDS = 2.0
_AHEAD_WALKS = 200


class BatchCrawl:
    """A failure of the store ends it. Any other ends only its case.

    However it ends, by cancelling too, what each case has found so far is saved.
    """

    def __init__(
        self, spider: "WalkerSpider", store: AsyncStore, plan: CrawlPlan, watch: Callable[[], None]
    ) -> None:
        """`watch` is called several times a second, and may raise to end the crawl."""
        self._crawler, self._outbox, self._progress = spider.crawler, spider.outbox, spider.progress
        self._store, self._plan, self._watch = store, plan, watch
        self._frontier = Frontier(spider, store, plan)
        self._walkers = asyncio.Semaphore(_WALKS_AT_ONCE)
        self._running: list[CaseCrawl] = []
        self._forgotten: set[str] = set()

    async def crawl_cases(self, sizes: Mapping[str, int]) -> None:
        """Crawl stored cases, each given with its number of results."""
        self._progress.walks_left += sum(sizes.values()) if self._plan.walk else 0
        await self._supervise({name: asyncio.create_task(self._crawl(name)) for name in sizes})

    async def crawl_unnamed(self, urls: Iterable[str]) -> None:
        """Fetch results that have no case yet, as its name is to be read from them."""
        case = CaseCrawl(None, urls, self._frontier, None, Graph("domain"))
        await self._supervise({"": asyncio.create_task(self._run_case(case))})

    async def _supervise(self, cases: Mapping[str, "asyncio.Task[object]"]) -> None:
        ahead_at = monotonic() + _AHEAD_SECONDS
        try:
            while running := [task for task in cases.values() if not task.done()]:
                if self._plan.out_of_time:
                    self._progress.stopped = TIME_BUDGET
                    break
                ended, _ = await asyncio.wait(
                    running, timeout=_TICK_SECONDS, return_when=asyncio.FIRST_EXCEPTION
                )
                if any(not task.cancelled() and task.exception() for task in ended):
                    break
                if not self._crawler.engine.running:
                    raise SpiderClosingError("cancelled")
                self._stop_forgotten(cases)
                self._watch()
                if monotonic() > ahead_at:
                    self._fetch_ahead()
                    ahead_at = monotonic() + _AHEAD_SECONDS
        finally:
            for task in cases.values():
                if not task.cancelling():
                    task.cancel()
            ends = await asyncio.gather(
                self._frontier.close(), *cases.values(), return_exceptions=True
            )
            if self._forgotten:
                await self._store.drain()
                await self._store.run(partial(sweep, self._store.sync))
            if errors := [end for end in ends if isinstance(end, Exception)]:
                raise errors[0]

    def _stop_forgotten(self, cases: Mapping[str, "asyncio.Task[object]"]) -> None:
        if new := self._outbox.forgotten.intersection(cases) - self._forgotten:
            self._forgotten |= new
            for name in new:
                cases[name].cancel()
            self._frontier.abandon(self._forgotten)

    async def _crawl(self, name: str) -> None:
        try:
            await self._crawl_and_save(name)
        except NoSuchCaseError:
            self._forgotten.add(name)
            self._progress.failures[name] = NamesakesError(
                f'"{name}" was forgotten while it was being crawled, so nothing of it is kept'
            )
        except Exception as error:
            if isinstance(error, NamesakesError) and not isinstance(error, BadInputError):
                raise
            _log.exception("Could not crawl %s", name)
            self._progress.failures[name] = NamesakesError(cause_of(error))

    async def _crawl_and_save(self, name: str) -> None:
        store, walk = self._store.sync, self._plan.walk
        seeds, has_table = await self._store.run(
            lambda: (load_seeds(store, name), has_indegrees(store))
        )
        starts = {seed.rank or 0: canonical(seed.url) for seed in seeds}
        table = partial(load_indegrees, store) if has_table else None
        graph = Graph(walk.scope if walk else "domain", table)
        case = CaseCrawl(name, filter(None, starts.values()), self._frontier, walk, graph)
        complete = False

        def save() -> int:
            lists = {
                rank: case.found.get(url or "", [])
                for rank, url in starts.items()
                if not url or url in case.found
            }
            if walk and (complete or any(lists.values())):
                save_related(store, name, walk.kind, lists, complete=complete)
            recipe = self._plan.recipe if complete else None
            save_crawl(store, name, case.used, size=len(starts), recipe=recipe)
            return len(lists) if walk else 0

        try:
            complete = await self._run_case(case)
        finally:
            walks_saved = await self._store.run(save)
            self._progress.walks_left -= walks_saved

    async def _run_case(self, case: CaseCrawl) -> bool:
        self._running.append(case)
        try:
            if not (complete := await case.run(self._walkers)):
                self._progress.stopped = PAGE_BUDGET
            return complete
        finally:
            self._running.remove(case)

    def _fetch_ahead(self) -> None:
        limiter = self._crawler.get_downloader_middleware(RateLimitMiddleware)
        # A guess may be wrong, and a page budget is not to be spent on guesses.
        if self._plan.max_pages is None and limiter and limiter.has_free_slots:
            left = _AHEAD_WALKS
            for case in self._running:
                left -= case.fetch_ahead(left)
            # The next round begins with another case.
            self._running[:] = self._running[1:] + self._running[:1]
