"""Crawling one case: its results, then a walk from each."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from crawler.crawling.frontier import Frontier, OverBudgetError
from crawler.store.records import Page, Related
from crawler.walk.graph import Graph, Node, exits, feed
from crawler.walk.parameters import Walk
from crawler.walk.related import related_pages


class CaseCrawl:
    """`found` and `used` hold what is done so far, however the crawl ends."""

    def __init__(
        self,
        name: str | None,
        starts: Iterable[str],
        frontier: Frontier,
        walk: Walk | None,
        graph: Graph,
    ) -> None:
        """`name` is None for results whose name is still to be read from their pages."""
        self._starts = list(dict.fromkeys(starts))
        self._frontier = frontier
        self._get = partial(frontier.get, case=name)
        frontier.results.update(self._starts)
        self._walk = walk
        self._graph = graph
        self._nodes: WeakValueDictionary[str, Node] = WeakValueDictionary()
        # Results that have arrived, and whose walks may need pages that nobody has asked for.
        self._unscouted: deque[str] = deque()
        #: The related pages of each result whose walk has ended.
        self.found: dict[str, list[Related]] = {}
        #: The URLs of the results, and those that their walks asked for.
        self.used = set(self._starts)

    async def run(self, walkers: asyncio.Semaphore) -> bool:
        """Whether the budget sufficed. `walkers` bounds the walks that are in memory at once."""
        if not await _all_done(self._arrive, self._starts):
            return False
        left = [start for start in self._starts if start not in self.found]
        return not self._walk or await _all_done(
            partial(self._walk_from, self._walk, walkers), left
        )

    def fetch_ahead(self, limit: int) -> int:
        """Ask for the pages that up to `limit` walks will probably need. Returns how many it tried.

        A walk waits for every result, and then for every page of each wave. These rehearsals do
        not wait, so slow sites are sat out together and not one after another.
        """
        if not self._walk:
            return 0
        tried = min(limit, len(self._unscouted))
        for start in [self._unscouted.popleft() for _ in range(tried)]:
            if start not in self.found and not self._rehearse(start, self._walk):
                self._unscouted.append(start)
        return tried

    def _rehearse(self, start: str, walk: Walk) -> bool:
        """Walk on the pages at hand, and say whether those were all that it needed."""
        missing: list[asyncio.Future[Page]] = []

        def nodes(urls: list[str]) -> dict[str, Node]:
            pages = {url: self._frontier.at_hand.get(url) for url in urls}
            missing.extend(self._get(url) for url, page in pages.items() if not page)
            return {url: self._graph.node(url, page) for url, page in pages.items()}

        feed(related_pages(start, replace(walk, mode="frugal")), nodes)
        return not missing

    async def _arrive(self, start: str) -> None:
        page = await asyncio.shield(self._get(start))
        if self._walk:
            self._graph.count(page)
            if exits(page, self._walk.scope):
                self._unscouted.append(start)
            else:
                self.found[start] = []

    async def _walk_from(self, walk: Walk, walkers: asyncio.Semaphore, start: str) -> None:
        async with walkers:
            walking = related_pages(start, walk)
            try:
                wanted = next(walking)
                while True:
                    self.used.update(wanted)
                    wanted = walking.send(await self._get_nodes(wanted))
            except StopIteration as end:
                self.found[start] = end.value

    async def _get_nodes(self, urls: list[str]) -> Mapping[str, Node]:
        nodes = {url: node for url in urls if (node := self._nodes.get(url))}
        pages = {url: self._get(url) for url in urls if url not in nodes}
        if waiting := [page for page in pages.values() if not page.done()]:
            # Not `gather`, whose cancelling would take the pages from other cases too.
            await asyncio.wait(waiting)
        for url, page in pages.items():
            nodes[url] = self._nodes.setdefault(url, self._graph.node(url, page.result()))
        return nodes


async def _all_done(job: Callable[[str], Awaitable[None]], urls: Iterable[str]) -> bool:
    """Do the job for all the URLs at once. False if the budget did not suffice for some."""
    affordable = True

    async def attempt(url: str) -> None:
        nonlocal affordable
        try:
            await job(url)
        except OverBudgetError:
            affordable = False

    tasks = [asyncio.create_task(attempt(url)) for url in urls]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
    return affordable
