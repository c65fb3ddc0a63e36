"""From a URL to its page: one request through Scrapy's downloader, and reading the response."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import replace
from datetime import UTC, datetime

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider, DownloadCancelledError, IgnoreRequest
from scrapy.http import HtmlResponse, Response
from scrapy.http.request import NO_CALLBACK

from crawler.crawling.admission import Admission
from crawler.crawling.plan import SpiderClosingError
from crawler.download.errors import NETWORK_ERRORS, RefusedError, too_large
from crawler.download.handler import DATALOSS, STOPPED
from crawler.download.headers import header, is_challenge
from crawler.extraction import read_page_async
from crawler.extraction.links import MAX_URL_LENGTH
from crawler.extraction.statuses import refusal
from crawler.middlewares.redirect import RedirectStep
from crawler.redirects import with_refresh
from crawler.store.records import TRUNCATED, Capture, Page, Status
from crawler.urls import canonical, host, site
from namesakes.errors import NamesakesError
from namesakes.logins import without_passwords

_log = logging.getLogger(__name__)

# These bound memory: responses that are still to be read or stored, and large ones among them.
_MAX_BACKLOG = 100
_MAX_LARGE_BODIES = 6


class StoredMeanwhile(IgnoreRequest):
    """Another crawl has stored the page while its request waited."""


class Fetcher:
    """Whatever a site or a middleware does becomes a page's status. Only the store can fail it."""

    def __init__(self, crawler: Crawler) -> None:
        self._engine = crawler.engine
        self._admission = Admission(crawler.settings)
        self._max_links = crawler.settings.getint("MAX_LINKS")
        self._max_bytes = crawler.settings.getint("DOWNLOAD_MAXSIZE")
        self._large_bodies = asyncio.Semaphore(_MAX_LARGE_BODIES)
        self._backlog = 0
        self._has_room = asyncio.Event()
        self._has_room.set()

    async def fetch(
        self, url: str, priority: int, is_stored: Callable[[], Awaitable[bool]], held: ExitStack
    ) -> Page:
        """The page at a canonical URL, with its bytes. A redirect is not followed.

        Raises `StoredMeanwhile` if `is_stored` says so at the request's turn. Closing `held` says
        that the page no longer takes memory.
        """
        if len(url) > MAX_URL_LENGTH or len(host(url)) > 254:
            page = Page(url, Status.FAILED, "the URL is too long to request")
        else:
            async with self._admission.place(site(url), priority):
                page = await self._request(url, priority, is_stored, held)
        redirect = page.redirect and canonical(page.redirect)
        return replace(page, url=url, redirect=redirect, fetched_at=datetime.now(UTC))

    async def _request(
        self, url: str, priority: int, is_stored: Callable[[], Awaitable[bool]], held: ExitStack
    ) -> Page:
        reserved = False

        async def before_send() -> None:
            await self._has_room.wait()
            if await is_stored():
                raise StoredMeanwhile

        async def reserve_memory() -> None:
            nonlocal reserved
            if not reserved:
                await self._large_bodies.acquire()
                reserved = True
                held.callback(self._large_bodies.release)

        async def page_at(address: str) -> Page:
            meta = {
                "verbatim_url": True,
                "redirect_by_step": True,
                "pages_only": True,
                "before_send": before_send,
                "reserve_memory": reserve_memory,
            }
            request = Request(address, NO_CALLBACK, meta=meta, priority=priority)
            return await self._download(request, held)

        page = await page_at(url)
        if page.redirect and page.redirect != url and canonical(page.redirect) == url:
            # The site insists on a parameter that the canonical form drops.
            page = await page_at(page.redirect)
        return page

    async def _download(self, request: Request, held: ExitStack) -> Page:
        try:
            response = await self._engine.download_async(request)
            self._count_backlog(+1)
            held.callback(self._count_backlog, -1)
            return await self._read(response)
        except RedirectStep as redirect:
            return redirect.step
        except (StoredMeanwhile, NamesakesError):
            raise
        except Exception as error:
            if isinstance(error, CloseSpider) or not self._engine.running:
                raise SpiderClosingError(getattr(error, "reason", "cancelled")) from None
            return self._failure(request.url, error)

    async def _read(self, response: Response) -> Page:
        url, body = canonical(response.url) or response.url, response.body
        if is_challenge(response):
            return Page(url, Status.BLOCKED, "the site asks for proof that we are not a robot")
        if refused := refusal(url, response.status):
            # 407 comes from the user's proxy, and says nothing of the page.
            return replace(refused, transient=True) if response.status == 407 else refused
        content_type = header(response, "Content-Type")
        if not content_type and not response.protocol and isinstance(response, HtmlResponse):
            # A middleware made this response, so no site's header says what it is.
            content_type = f"text/html; charset={response.encoding}"
        page = await read_page_async(url, body, content_type, max_links=self._max_links)
        cut = DATALOSS in response.flags or (STOPPED in response.flags and page.status == Status.OK)
        if cut:
            note = f"{TRUNCATED}the reply ended early, after {len(body):,} bytes"
            detail = "; ".join(filter(None, [page.detail, note]))
            page = replace(page, detail=detail, transient=page.status == Status.FAILED)
        if page.status == Status.OK:
            page = replace(page, capture=Capture(body, content_type, cut))
        return with_refresh(page, response.headers.get(b"Refresh"))

    def _failure(self, url: str, error: Exception) -> Page:
        if isinstance(error, DownloadCancelledError):
            # Scrapy's own handlers say this of a body that is over the limit.
            error = too_large(self._max_bytes)
        if isinstance(error, RefusedError):
            return Page(url, error.status, str(error), transient=error.transient)
        if isinstance(error, IgnoreRequest):
            detail = f"left out by a downloader middleware: {error}".rstrip(": ")
        elif isinstance(error, NETWORK_ERRORS):
            detail = str(error)
        else:
            # No page may stop a crawl, whatever it makes a library or a middleware do.
            _log.exception("Could not fetch %s", url)
            detail = f"unforeseen {type(error).__name__} (-s LOG_LEVEL=ERROR shows where)"
        return Page(url, Status.FAILED, without_passwords(detail)[:300], transient=True)

    def _count_backlog(self, change: int) -> None:
        self._backlog += change
        if self._backlog < _MAX_BACKLOG:
            self._has_room.set()
        else:
            self._has_room.clear()
