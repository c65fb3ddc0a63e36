"""The two item pipelines that enclose a user's own. Items that are not the walker's pass by."""

from typing import Any, Self

from scrapy.crawler import Crawler

from crawler.items import PageItem, with_edits


class TrackingPipeline:
    """Runs first, so that a page can be told from its item whatever the others make of that."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_item(self, item: Any) -> Any:
        outbox = getattr(self._crawler.spider, "outbox", None)
        if outbox and isinstance(item, PageItem):
            outbox.track(item)
        return item


class StorePipeline:
    """Runs last, and saves each page as the other pipelines left it."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_item(self, item: Any) -> Any:
        spider: Any = self._crawler.spider
        outbox = getattr(spider, "outbox", None)
        if not outbox or not (delivery := outbox.current()):
            return item
        # A pipeline that forgets to return its item has still made its changes to it.
        page = with_edits(delivery.page, delivery.item if item is None else item)
        forgotten = await spider.store.save_page(page, delivery.cases)
        outbox.stored(delivery, page, forgotten)
        self._crawler.stats.inc_value(f"store/status_count/{page.status.value}")
        return item
