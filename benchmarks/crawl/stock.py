"""The peer: a spider as Scrapy's manual would have it, which stores each page's text and links."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import Response, TextResponse
from scrapy.linkextractors import LinkExtractor

PAGES = sa.Table(
    "pages",
    sa.MetaData(),
    *(sa.Column(name, sa.Text) for name in ("url", "title", "description", "text")),
    sa.Column("links", sa.JSON),
)
_VISIBLE = "//text()[not(parent::script or parent::style)]"


class Stock(Spider):
    name = "stock"
    links = LinkExtractor()

    def parse(self, response: Response, **_: Any) -> Iterator[dict[str, Any]]:
        if isinstance(response, TextResponse):
            yield {
                "url": response.url,
                "title": response.css("title::text").get(),
                "description": response.css("meta[name=description]::attr(content)").get(),
                "text": " ".join(" ".join(response.xpath(_VISIBLE).getall()).split()),
                "links": [link.url for link in self.links.extract_links(response)],
            }


class Saving:
    def open_spider(self) -> None:
        self.engine = sa.create_engine(f"sqlite:///{sys.argv[2]}")
        PAGES.create(self.engine)
        self.rows: list[dict[str, Any]] = []

    def process_item(self, item: dict[str, Any]) -> dict[str, Any]:
        self.rows.append(item)
        if len(self.rows) == 100:
            self.close_spider()
        return item

    def close_spider(self) -> None:
        if self.rows:
            with self.engine.begin() as connection:
                connection.execute(PAGES.insert(), self.rows)
        self.rows = []


if __name__ == "__main__":
    process = AsyncCrawlerProcess(
        {
            "ITEM_PIPELINES": {Saving: 1},
            "ROBOTSTXT_OBEY": True,
            "CONCURRENT_REQUESTS": 100,
            "LOG_LEVEL": "CRITICAL",
            "TELNETCONSOLE_ENABLED": False,
            "REMOTE_CONTROL_ENABLED": False,
        }
    )
    process.crawl(Stock, start_urls=Path(sys.argv[1]).read_text(encoding="utf-8").split())
    process.start()
