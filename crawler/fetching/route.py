"""How a request gets from the spider to the download handler."""

from collections.abc import Awaitable, Callable

from scrapy import Request
from scrapy.core.engine import ExecutionEngine
from scrapy.http import Response

from crawler.fetching.policy import is_chosen

# How the settings begin that act in Scrapy's downloader, or on its signals.
_DOWNLOADERS_OWN = (
    "AUTOTHROTTLE",
    "CLOSESPIDER",
    "DOWNLOAD_DELAY_JITTER",
    "DOWNLOAD_SLOTS",
    "EXTENSIONS",
    "RANDOMIZE_DOWNLOAD_DELAY",
)


def route(engine: ExecutionEngine) -> Callable[[Request], Awaitable[Response]]:
    """Through Scrapy's downloader only if that has work to do, as it adds an eighth to a crawl."""
    settings = engine.settings
    if (
        engine.downloader.middleware.middlewares
        or (settings.getbool("LOG_ENABLED") and settings["LOG_LEVEL"] in ("DEBUG", "INFO"))
        or any(name.startswith(_DOWNLOADERS_OWN) and is_chosen(settings, name) for name in settings)
    ):
        return engine.download_async
    return engine.downloader.handlers.download_request_async
