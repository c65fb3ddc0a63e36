"""`python -m crawler demo`."""

import click

from namesakes.cli import db_option, examples


@click.command("demo", epilog=examples("python -m crawler demo", "python -m clusterer run"))
@db_option
def command(db: str | None) -> None:
    """Crawl a small fictional web, served from this machine, into the store."""
    from crawler.crawling.configuration import load_settings
    from crawler.crawling.crawl import Crawl
    from crawler.crawling.options import CrawlOptions
    from crawler.crawling.runner import run_spider
    from crawler.crawling.summary import report
    from crawler.demo import SEEDS
    from crawler.demo.server import serving
    from crawler.spiders.walker import WalkerSpider

    # Both walks, so that every method can be tried.
    crawls = [
        Crawl(CrawlOptions(seeds=str(SEEDS), db=db, k=k), use_all_cores=False) for k in (16, 8)
    ]

    async def crawl_twice(spider: WalkerSpider) -> None:
        for crawl in crawls:
            await crawl(spider)

    with serving() as proxy:
        # Whatever proxy or components the user has set, every request stays on this machine.
        own = {"PROXIES": {"all": proxy}, "HTTPPROXY_ENABLED": True, "DOWNLOAD_DELAY": 0}
        none = dict.fromkeys(["DOWNLOADER_MIDDLEWARES", "DOWNLOAD_HANDLERS"], "{}")
        report(crawls[-1], run_spider(crawl_twice, load_settings(own | none)))
