"""Crawling a batch of cases together, on one event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from scrapy.core.engine import ExecutionEngine

from crawler.crawling.case import CaseCrawl
from crawler.crawling.pages import Pages
from crawler.crawling.plan import PAGE_BUDGET, Batch, Plan, Tally
from crawler.fetching.fetcher import Fetcher
from crawler.fetching.policy import Policy
from crawler.fetching.proxies import Proxies
from crawler.fetching.turns import Turns
from crawler.store.cases import load_seeds
from crawler.store.crawls import has_indegrees, save_crawl
from crawler.store.database import Store
from crawler.store.related import load_indegrees, save_related
from crawler.urls import canonical
from crawler.walk.graph import Graph
from namesakes.errors import BadInputError, NamesakesError, cause_of

T = TypeVar("T")

_log = logging.getLogger(__name__)

_WALKS_AT_ONCE = 400
_AHEAD_SECONDS = 2.0
_AHEAD_WALKS = 200


class BatchCrawl:
    """A failure of the store ends it. Any other ends only its case."""

    def __init__(
        self, engine: ExecutionEngine, store: Store, plan: Plan, batch: Batch, tally: Tally
    ) -> None:
        policy = Policy.of(plan.settings)
        self._store, self._plan, self._batch, self._tally = store, plan, batch, tally
        # One thread, so that what is saved first is stored first.
        self._thread = ThreadPoolExecutor(1, "store")
        self._turns = Turns(policy, store, self._thread)
        proxies = Proxies(policy) or plan.proxies
        self._pages = Pages(
            Fetcher(engine, policy, self._turns, proxies, allow_private=plan.allow_private),
            store,
            self._thread,
            plan,
            tally,
            max_pages=batch.max_pages,
            max_redirects=policy.max_redirects,
            look_again=batch.spread or policy.delay > 0,
        )
        self._table = partial(load_indegrees, store) if has_indegrees(store) else None
        self._walkers = asyncio.Semaphore(_WALKS_AT_ONCE)
        self._running: list[CaseCrawl] = []

    async def run(self) -> None:
        """Cancelling this stops the crawl with all that has arrived saved."""
        ahead = asyncio.create_task(self._fetch_ahead())
        cases: list[asyncio.Task[object]] = [
            asyncio.create_task(self._crawl(name)) for name in self._batch.names
        ]
        unnamed = CaseCrawl(self._batch.urls, self._pages, None, Graph("domain"))
        cases.append(asyncio.create_task(self._run_case(unnamed)))
        try:
            await asyncio.wait(cases, return_when=asyncio.FIRST_EXCEPTION)
        finally:
            for task in (ahead, *cases):
                task.cancel()
            ends = await asyncio.gather(
                self._pages.close(), self._turns.close(), ahead, *cases, return_exceptions=True
            )
            self._thread.shutdown()
            if errors := [end for end in ends if isinstance(end, Exception)]:
                raise errors[0]

    async def _crawl(self, name: str) -> None:
        try:
            await self._crawl_and_save(name)
        except Exception as error:
            if isinstance(error, NamesakesError) and not isinstance(error, BadInputError):
                raise
            _log.exception("Could not crawl %s", name)
            self._tally.failures[name] = NamesakesError(cause_of(error))

    async def _crawl_and_save(self, name: str) -> None:
        store, walk = self._store, self._plan.walk
        starts = {
            seed.rank or 0: canonical(seed.url)
            for seed in await self._in_thread(partial(load_seeds, store, name))
        }
        graph = Graph(walk.scope if walk else "domain", self._table)
        case = CaseCrawl(filter(None, starts.values()), self._pages, walk, graph)
        complete = False

        def save() -> None:
            lists = {
                rank: case.found.get(url or "", [])
                for rank, url in starts.items()
                if not url or url in case.found
            }
            if walk and (complete or any(lists.values())):
                save_related(store, name, walk.kind, lists, complete=complete)
            recipe = self._plan.recipe if complete else None
            save_crawl(store, name, case.used, size=len(starts), recipe=recipe)
            self._tally.walks_left -= len(lists) if walk else 0

        try:
            complete = await self._run_case(case)
        finally:
            await self._in_thread(save)

    async def _run_case(self, case: CaseCrawl) -> bool:
        self._running.append(case)
        try:
            if not (complete := await case.run(self._walkers)):
                self._tally.stopped = PAGE_BUDGET
            return complete
        finally:
            self._running.remove(case)

    async def _fetch_ahead(self) -> None:
        # A guess may be wrong, and a page budget is not to be spent on guesses.
        while self._batch.max_pages is None:
            await asyncio.sleep(_AHEAD_SECONDS)
            if self._turns.slots.free:
                left = _AHEAD_WALKS
                for case in self._running:
                    left -= case.fetch_ahead(left)
                # The next round begins with another case.
                self._running[:] = self._running[1:] + self._running[:1]

    def _in_thread(self, job: Callable[[], T]) -> "asyncio.Future[T]":
        return asyncio.shield(asyncio.get_running_loop().run_in_executor(self._thread, job))
