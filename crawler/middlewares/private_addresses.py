"""No request goes to this machine or its network, or uses a scheme other than HTTP."""

from contextlib import suppress
from socket import AF_UNSPEC
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.utils.misc import load_object
from scrapy.utils.spider import DefaultSpider

from crawler.download.addresses import SystemResolver, is_private, private_error
from crawler.download.errors import RefusedError
from crawler.download.handler import HttpDownloadHandler
from crawler.store.records import Status
from crawler.urls import canonical, host


class PrivateAddressMiddleware:
    """Judges a URL as it is written. `ALLOW_PRIVATE` or `meta["allow_private"]` exempts it."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._allow_all = crawler.settings.getbool("ALLOW_PRIVATE")

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        # In `scrapy shell` and `scrapy fetch`, the first URL is the user's own choice.
        typed = type(self._crawler.spider) is DefaultSpider and "redirect_urls" not in request.meta
        allowed = request.meta.setdefault("allow_private", self._allow_all or typed)
        url = canonical(request.url)
        if not url and not typed:
            raise RefusedError(Status.UNSUPPORTED, "not an http or https URL")
        if url and not allowed and is_private(host(url)):
            raise private_error(host(url))

    def process_exception(self, request: Request, exception: Exception) -> None:
        # Here, so that a name which was refused on being looked up is counted too.
        if isinstance(exception, RefusedError) and exception.status == Status.PRIVATE:
            self._crawler.stats.inc_value("private_address/refused")


class PrivateNameMiddleware:
    """Looks up the host of a request that another download handler is to send.

    This project's handler checks the very addresses that it connects to, and needs no such help.
    A name is never looked up for a request that has a proxy, so this runs after every middleware
    that may choose one.
    """

    def __init__(self, crawler: Crawler) -> None:
        self._resolver = SystemResolver(allow_private=False)
        handlers = crawler.settings.getwithbase("DOWNLOAD_HANDLERS")
        self._guarded = [
            scheme
            for scheme in ("http", "https")
            if handlers[scheme] and load_object(handlers[scheme]) is HttpDownloadHandler
        ]

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        meta = request.meta
        handler = meta.get("download_handler") or request.url.partition(":")[0]
        if handler in self._guarded or meta.get("proxy") or meta.get("allow_private"):
            return
        # Whether an unknown name is a failure is for the handler to say.
        with suppress(OSError, UnicodeError):
            await self._resolver.resolve(host(canonical(request.url) or ""), 0, AF_UNSPEC)
