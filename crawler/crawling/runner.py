"""Running the spider to its end in this thread, for a command or for a worker."""

import asyncio
import logging
from typing import cast

from scrapy.crawler import AsyncCrawlerProcess, Crawler
from scrapy.settings import BaseSettings, Settings
from scrapy.utils.log import configure_logging

from crawler.crawling.configuration import check_settings, complete_settings
from crawler.crawling.plan import CrawlInterruptedError
from crawler.spiders.walker import SpiderJob, WalkerSpider


def run_spider(job: SpiderJob, chosen: BaseSettings) -> WalkerSpider:
    """Returns the closed spider, whose `error` and `progress` say how the job went."""
    settings = cast(Settings, chosen)
    complete_settings(settings)
    check_settings(settings)
    if settings.getbool("TWISTED_REACTOR_ENABLED"):
        process = AsyncCrawlerProcess(settings)
        crawler = process.create_crawler(WalkerSpider)
        crawling = process.crawl(crawler, job=job)
        process.start()
        crawling.result()
        return cast(WalkerSpider, crawler.spider)

    # Not Scrapy's process, which would take over the signals and the logging of a Dask worker.
    if settings.getbool("LOG_ENABLED"):
        configure_logging(settings)
    elif not logging.root.handlers:
        logging.root.addHandler(logging.NullHandler())
    crawler = Crawler(WalkerSpider, settings)
    try:
        asyncio.run(_crawl(crawler, job))
    except KeyboardInterrupt:
        if crawler.spider is None:
            raise
        cast(WalkerSpider, crawler.spider).error = CrawlInterruptedError()
    return cast(WalkerSpider, crawler.spider)


async def _crawl(crawler: Crawler, job: SpiderJob) -> None:
    crawling = asyncio.create_task(crawler.crawl_async(job=job))
    try:
        await asyncio.shield(crawling)
    except asyncio.CancelledError:
        await crawler.stop_async(mode="fast")
        await crawling
        raise
