"""The spider: it fetches a name's search results, and walks their links to find related pages."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, Self

from scrapy import Spider, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider
from scrapy.settings import BaseSettings

from crawler.commands.walk import options_from_arguments
from crawler.crawling.async_store import AsyncStore
from crawler.crawling.collector import collecting_seldom
from crawler.crawling.configuration import check_settings, complete_settings
from crawler.crawling.crawl import Crawl
from crawler.crawling.outbox import Outbox
from crawler.crawling.plan import CrawlInterruptedError, CrawlProgress, SpiderClosingError
from crawler.crawling.scrapy_command import is_scrapy_command, report_when_done
from crawler.items import PageItem
from crawler.store.database import open_store
from namesakes.errors import NamesakesError, cause_of

SpiderJob = Callable[["WalkerSpider"], Awaitable[None]]


class WalkerSpider(Spider):
    """Yields a `PageItem` for every URL that it fetches. It takes the options of `walk`.

    A walk needs one page's links before it can choose the next, so requests are awaited with
    `engine.download_async`. They pass every downloader middleware, but not the scheduler: the store
    is what lets a crawl resume.
    """

    name = "walker"

    def __init__(self, job: SpiderJob, **attributes: Any) -> None:
        super().__init__(**attributes)
        self.job = job
        self.progress = CrawlProgress()
        self.outbox = Outbox(self.progress)
        self.store: AsyncStore | None = None
        #: What ended the job early, other than a budget or a limit.
        self.error: Exception | None = None
        self._task: asyncio.Task[None] | None = None
        self._close_reason = "finished"

    @classmethod
    def update_settings(cls, settings: BaseSettings) -> None:
        super().update_settings(settings)
        complete_settings(settings)

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **arguments: Any) -> Self:
        """`job` is for this project's commands. Without it, the arguments say what to crawl."""
        if "job" not in arguments:
            if on_command_line := is_scrapy_command(crawler):
                report_when_done(crawler)
            # Again, as a crawler process puts its own settings over those of a crawler.
            complete_settings(crawler.settings)
            check_settings(crawler.settings)
            # A subclass declares an argument of its own as a class attribute.
            declared = set(dir(cls)).difference(dir(WalkerSpider))
            own = {name: arguments.pop(name) for name in declared.intersection(arguments)}
            options = options_from_arguments(arguments)
            if options.allow_private:
                crawler.settings.set("ALLOW_PRIVATE", True, "cmdline")
            arguments = own | {"job": Crawl(options, use_all_cores=on_command_line)}
        spider = super().from_crawler(crawler, *args, **arguments)
        crawler.signals.connect(spider.outbox.failed, signals.item_error)
        return spider

    async def start(self) -> AsyncIterator[PageItem]:
        self._task = asyncio.create_task(self._run_job())
        try:
            async for item in self.outbox.items():
                yield item
        finally:
            self._cancel_job()
        raise CloseSpider(self._close_reason, error=self.error is not None)

    async def closed(self, reason: str) -> None:
        self._cancel_job()
        if self._task:
            await asyncio.wait([self._task])
        if self.store:
            await self.store.close()
        if reason == "shutdown":
            self.error = self.error or CrawlInterruptedError()
        elif reason != "finished" and not self.error:
            self.progress.stopped = self.progress.stopped or f"Scrapy closed the spider ({reason})"

    def open_store(self, db: str | None) -> AsyncStore:
        """The store, which the pipeline and the rate limiter use from now on."""
        self.store = self.store or AsyncStore(open_store(db, create=True))
        return self.store

    async def _run_job(self) -> None:
        try:
            with collecting_seldom():
                await self.job(self)
        except SpiderClosingError as closing:
            self._close_reason = str(closing)
        except Exception as error:
            self.error, self._close_reason = error, "error"
            self.logger.error(cause_of(error), exc_info=not isinstance(error, NamesakesError))
        finally:
            self.outbox.end()

    def _cancel_job(self) -> None:
        # Once only, since cancelling again would break into its saving.
        if self._task and not self._task.cancelling():
            self._task.cancel()
