"""Following HTTP redirects as a browser does."""

import asyncio
from typing import Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest, NotConfigured
from scrapy.http import Response

from crawler.download.errors import RefusedError
from crawler.download.headers import retry_after
from crawler.redirects import http_redirect
from crawler.store.records import Page, Status
from crawler.urls import host


class RedirectStep(IgnoreRequest):
    """Hands a redirect back to a request's sender, who asked for that with `redirect_by_step`."""

    def __init__(self, step: Page) -> None:
        super().__init__(step.detail)
        self.step = step


class RedirectMiddleware:
    """Sends a new request, which passes every guard again.

    The spider takes each step itself, as the target may be stored already, or on its way for
    another result. The headers that `meta["secret_headers"]` names follow no redirect.
    """

    def __init__(self, crawler: Crawler) -> None:
        if not crawler.settings.getbool("REDIRECT_ENABLED"):
            raise NotConfigured
        self._stats = crawler.stats
        self._limit = crawler.settings.getint("REDIRECT_MAX_TIMES")
        self._max_wait = crawler.settings.getfloat("RETRY_AFTER_MAX")

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_response(self, request: Request, response: Response) -> Request | Response:
        meta = request.meta
        if not 300 < response.status < 400 or _wants_it_as_it_is(request, response):
            return response
        step = http_redirect(request.url, response.status, response.headers.get("Location"))
        if not step:
            return response
        if not step.redirect:
            self._stats.inc_value("redirect/refused")
            raise RefusedError(step.status, step.detail)
        self._stats.inc_value("redirect/count")
        if wait := retry_after(response):
            await asyncio.sleep(min(wait, self._max_wait))
        if meta.get("redirect_by_step"):
            raise RedirectStep(step)
        if meta.get("redirect_times", 0) >= (limit := meta.get("redirect_max_times", self._limit)):
            self._stats.inc_value("redirect/max_reached")
            raise RefusedError(Status.FAILED, f"more than {limit} redirects")
        return _redirected(request, response.status, step.redirect)


def _wants_it_as_it_is(request: Request, response: Response) -> bool:
    meta = request.meta
    return bool(
        meta.get("dont_redirect")
        or meta.get("handle_httpstatus_all")
        or response.status in meta.get("handle_httpstatus_list", ())
    )


def _redirected(request: Request, code: int, url: str) -> Request:
    meta, headers = dict(request.meta), request.headers.copy()
    meta["verbatim_url"] = True
    meta["redirect_times"] = meta.get("redirect_times", 0) + 1
    meta["redirect_urls"] = [*meta.get("redirect_urls", ()), request.url]
    meta["redirect_reasons"] = [*meta.get("redirect_reasons", ()), code]
    dropped = [*meta.get("secret_headers", ())]
    if url.split("/")[:3] != request.url.split("/")[:3]:
        dropped += "Authorization", "Cookie"
        meta.pop("crawl_delay", None)
    if host(url) != host(request.url):
        meta.pop("allow_private", None)
    if meta.pop("system_proxy", False):
        del meta["proxy"]
        dropped.append("Proxy-Authorization")
    for name in dropped:
        headers.pop(name, None)
    if code in (307, 308) or request.method == "HEAD":
        return request.replace(url=url, meta=meta, headers=headers)
    return request.replace(url=url, meta=meta, headers=headers, method="GET", body=b"")
