"""Pages on their way from the crawl, through the item pipelines, to the store."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass

from twisted.python.failure import Failure

from crawler.crawling.plan import CrawlProgress
from crawler.items import PageItem
from crawler.store.records import Page
from namesakes.errors import NamesakesError, cause_of

# An item that has not reached the pipelines by now was filtered out by a spider middleware.
_ARRIVAL_SECONDS = 0.2


@dataclass(slots=True)
class Delivery:
    """An item, with the page that it stands for, which has more: its bytes and its frame."""

    item: PageItem
    page: Page
    cases: frozenset[str]
    #: The page as it was stored, or None if it was not.
    outcome: "asyncio.Future[Page | None]"
    tracked: bool = False


class Outbox:
    """The crawl puts pages in, the spider takes items out, and the pipelines say what they did."""

    def __init__(self, progress: CrawlProgress) -> None:
        self._progress = progress
        self._waiting: list[Delivery] = []
        self._news = asyncio.Event()
        self._ended = False
        self._by_url: dict[str, Delivery] = {}
        # Scrapy takes each item through all the pipelines in a task of its own.
        self._by_task: dict[object, Delivery] = {}
        self._store_error: NamesakesError | None = None
        #: The cases that have been forgotten while they were crawled.
        self.forgotten: set[str] = set()

    async def put(self, page: Page, cases: frozenset[str]) -> Page | None:
        """Wait until a page is stored and return it, with any edits, or None if it was dropped."""
        while earlier := self._by_url.get(page.url):
            await asyncio.wait([earlier.outcome])
        outcome: asyncio.Future[Page | None] = asyncio.get_running_loop().create_future()
        self._by_url[page.url] = Delivery(PageItem.from_page(page, cases), page, cases, outcome)
        self._waiting.append(self._by_url[page.url])
        self._news.set()
        stored = await asyncio.shield(outcome)
        if self._store_error:
            raise self._store_error
        return stored

    async def items(self) -> AsyncIterator[PageItem]:
        """Each item as it is put in, until `end`."""
        while self._waiting or not self._ended:
            await self._news.wait()
            self._news.clear()
            taken, self._waiting = self._waiting, []
            for delivery in taken:
                yield delivery.item
            urls = {delivery.page.url: delivery.outcome for delivery in taken}
            asyncio.get_running_loop().call_later(_ARRIVAL_SECONDS, self._drop_untracked, urls)

    def end(self) -> None:
        self._ended = True
        self._news.set()

    def track(self, item: PageItem) -> None:
        """Note that the current task has begun to take this item through the pipelines."""
        delivery = self._by_url.get(item.get("url", ""))
        if delivery and not delivery.tracked and (task := asyncio.current_task()):
            delivery.tracked = True
            self._by_task[task] = delivery
            task.add_done_callback(lambda task: self._drop(self._by_task.pop(task)))

    def current(self) -> Delivery | None:
        """The delivery that the current task is taking through the pipelines."""
        return self._by_task.get(asyncio.current_task())

    def stored(self, delivery: Delivery, page: Page, forgotten: set[str]) -> None:
        self.forgotten |= forgotten
        del self._by_url[delivery.page.url]
        delivery.outcome.set_result(page)

    def failed(self, failure: Failure) -> None:
        """Scrapy's `item_error` signal. A failure of the store ends the crawl."""
        if isinstance(failure.value, NamesakesError):
            self._store_error = failure.value
        elif isinstance(failure.value, Exception):
            self._progress.note_error(f"an item pipeline failed: {cause_of(failure.value)}")

    def _drop_untracked(self, outcomes: "dict[str, asyncio.Future[Page | None]]") -> None:
        for url, outcome in outcomes.items():
            if not outcome.done() and not self._by_url[url].tracked:
                self._drop(self._by_url[url])

    def _drop(self, delivery: Delivery) -> None:
        if not delivery.outcome.done():
            self._progress.dropped += 1
            del self._by_url[delivery.page.url]
            delivery.outcome.set_result(None)
