"""An extension that notices the errors which Scrapy only logs, since the log is usually off."""

import logging
from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from crawler.crawling.plan import CrawlProgress
from namesakes.errors import cause_of

# A feed that cannot be written is reported by the first, or by the second if it raised.
_LOGGERS = ("scrapy.extensions.feedexport", "scrapy.utils.signal")


class LoggedErrors(logging.Handler):
    """Notes the first failure of a feed or of a signal's handler in the crawl's progress."""

    def __init__(self, progress: CrawlProgress) -> None:
        super().__init__(logging.ERROR)
        self._progress = progress
        for name in _LOGGERS:
            logging.getLogger(name).addHandler(self)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        progress = getattr(crawler.spider, "progress", None)
        if not isinstance(progress, CrawlProgress):
            raise NotConfigured
        extension = cls(progress)
        crawler.signals.connect(extension.detach, signals.engine_stopped)
        return extension

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        cause = cause_of(error) if isinstance(error, Exception) else record.getMessage()
        self._progress.note_error(f"a feed or an extension failed: {cause}")

    def detach(self) -> None:
        for name in _LOGGERS:
            logging.getLogger(name).removeHandler(self)
