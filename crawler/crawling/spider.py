"""The spider, and running it for one batch in this process."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, cast

from scrapy import Spider
from scrapy.crawler import Crawler
from scrapy.utils.log import configure_logging

from crawler.crawling.batch import BatchCrawl
from crawler.crawling.plan import TIME_BUDGET, Batch, Plan, Tally
from crawler.store.database import Store, open_store

_TICK_SECONDS = 0.2


class Walker(Spider):
    """Fetches a batch's results, and walks from each.

    It awaits its downloads and schedules none: the store, not Scrapy's queue, is what resumes it.
    """

    name = "walker"
    work: "asyncio.Task[None] | None" = None

    def __init__(self, store: Store, plan: Plan, batch: Batch, tally: Tally) -> None:
        super().__init__()
        self._job = store, plan, batch, tally

    async def start(self) -> AsyncIterator[Any]:
        self.work = asyncio.create_task(self._crawl())
        try:
            await asyncio.wait([self.work])
        finally:
            self.stop()
        # Fast, as pages fetched ahead and not needed after all may still be under way.
        await self.crawler.engine.close_spider_async(reason="finished", mode="fast")
        return
        yield

    def stop(self) -> None:
        # Once only, since cancelling again would break into its saving.
        if self.work and not self.work.cancelling():
            self.work.cancel()

    async def _crawl(self) -> None:
        await BatchCrawl(self.crawler.engine, *self._job).run()


def run_spider(plan: Plan, batch: Batch, watch: Callable[[Tally], None]) -> Tally:
    """Crawl a batch, showing `watch` its progress. If that raises, or on Ctrl-C, all is saved."""
    tally = Tally(walks_left=batch.size if plan.walk else 0)
    if plan.out_of_time:
        return replace(tally, stopped=TIME_BUDGET)
    if plan.settings.getbool("LOG_ENABLED"):
        configure_logging(plan.settings)
    elif not logging.root.handlers:
        logging.root.addHandler(logging.NullHandler())
    with open_store(plan.db) as store, _collecting_rarely():
        asyncio.run(_run(store, plan, batch, tally, watch))
    return tally


async def _run(
    store: Store, plan: Plan, batch: Batch, tally: Tally, watch: Callable[[Tally], None]
) -> None:
    crawler = Crawler(Walker, plan.settings)
    running = asyncio.create_task(crawler.crawl_async(store, plan, batch, tally))
    try:
        while not running.done():
            if plan.out_of_time:
                tally.stopped = TIME_BUDGET
                break
            await asyncio.wait([running], timeout=_TICK_SECONDS)
            watch(tally)
    finally:
        await asyncio.sleep(0)
        # The work ends before the handler closes, or its requests would be stored as failures.
        spider = cast(Walker | None, crawler.spider)
        work = spider.work if spider else None
        if spider and work:
            spider.stop()
            await asyncio.wait([work])
        await crawler.stop_async(mode="fast")
        await running
        if work and not work.cancelled():
            work.result()
    reason = crawler.stats.get_value("finish_reason")
    if reason != "finished" and not tally.stopped:
        tally.stopped = f"Scrapy closed the spider ({reason})"


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """At its usual pace, the collector spends a sixth of a crawl looking over waiting tasks."""
    usual = gc.get_threshold()
    gc.set_threshold(30_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
