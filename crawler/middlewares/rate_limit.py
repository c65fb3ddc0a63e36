"""When a request may go: each site at its own rate, and the highest priority first."""

import asyncio
import math
from dataclasses import dataclass, field
from functools import lru_cache, partial
from time import monotonic
from typing import Self
from weakref import WeakValueDictionary

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadTimeoutError
from scrapy.http import Response

from crawler.crawling.async_store import AsyncStore
from crawler.download.errors import RefusedError
from crawler.download.headers import retry_after
from crawler.middlewares.semaphore import PrioritySemaphore
from crawler.store.records import Status
from crawler.urls import page_url, site

# Requests sent exactly a delay apart would often arrive a little closer.
_MARGIN = 1.03
# Seconds to wait after a 429 that does not say how long.
_BACK_OFF = 2.0
# A site that has timed out this often, and given no page, is left for a later crawl.
_MAX_TIMEOUTS = 3
_REMEMBERED_SITES = 2000


@dataclass(slots=True, weakref_slot=True)
class _SiteState:
    """What this process knows of a site. Times are on the monotonic clock."""

    name: str
    #: Seconds from one request to the next.
    delay: float
    connections: PrioritySemaphore
    #: Held by the request that goes next, until it has been sent.
    next_up: PrioritySemaphore = field(default_factory=lambda: PrioritySemaphore(1))
    ready_at: float = 0
    #: Seconds for which it has asked to be left alone since it last gave an answer.
    asked_to_wait: float = 0
    paused_until: float = 0
    timeouts: int = 0
    has_given_a_page: bool = False


class RateLimitMiddleware:
    """Keeps to `DOWNLOAD_DELAY`, `Crawl-delay`, `Retry-After` and the limits on concurrency.

    Scrapy's own delay is for one host in one process. This one is for a whole site, and for all
    the crawls on the spider's store. It must be the last middleware, so that it sees every request
    that goes out, and every response first. `meta["before_send"]` is awaited when a request's turn
    has come, and may withdraw it by raising. `meta["dont_rate_limit"]` lets a request straight by.
    """

    def __init__(self, crawler: Crawler) -> None:
        settings = crawler.settings
        self._crawler, self._stats = crawler, crawler.stats
        self._delay = settings.getfloat("DOWNLOAD_DELAY")
        self._max_wait = settings.getfloat("RETRY_AFTER_MAX")
        self._per_site = settings.getint("CONCURRENT_REQUESTS_PER_DOMAIN")
        self._slots = PrioritySemaphore(settings.getint("CONCURRENT_REQUESTS") or math.inf)
        # A site is remembered while it is in use, and also while it is among the latest.
        self._in_use: WeakValueDictionary[str, _SiteState] = WeakValueDictionary()
        self._site = lru_cache(_REMEMBERED_SITES)(self._find_site)
        self._held: dict[Request, tuple[_SiteState, list[PrioritySemaphore]]] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @property
    def has_free_slots(self) -> bool:
        return self._slots.free > 0

    async def process_request(self, request: Request) -> None:
        meta = request.meta
        if meta.get("dont_rate_limit"):
            meta["download_slot"] = f"unlimited {request.id}"
            return
        there = self._site(site(page_url(request.url)))
        meta["download_slot"] = there.name
        if meta.get("crawl_delay", 0) > there.delay:
            there.delay = meta["crawl_delay"]
            self._postpone(there, there.delay)
        self._held[request] = there, (held := [])
        # A request that is cancelled comes to neither of the other two methods.
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: self._release(request))
        for semaphore in (there.next_up, there.connections, self._slots):
            await semaphore.acquire(request.priority)
            held.append(semaphore)
        while not await self._take_turn(request, there):
            held.pop().release()
            self._stats.inc_value("rate_limit/wait_count")
            await asyncio.sleep(there.ready_at - monotonic())
            await self._slots.acquire(request.priority)
            held.append(self._slots)
        if there.delay:
            meta["on_sent"] = partial(self._sent, there, held)
        else:
            held.pop(0).release()
        self._stats.inc_value("rate_limit/request_count")

    def process_response(self, request: Request, response: Response) -> Response:
        if request in self._held:
            there = self._held[request][0]
            there.has_given_a_page |= not request.meta.get("dont_obey_robotstxt")
            self._obey_retry_after(there, response)
            if there.asked_to_wait > self._max_wait:
                request.meta["dont_retry"] = True
            self._release(request)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        if request in self._held:
            self._held[request][0].timeouts += isinstance(exception, DownloadTimeoutError)
            self._release(request)

    @property
    def _store(self) -> AsyncStore | None:
        store = getattr(self._crawler.spider, "store", None)
        return store if isinstance(store, AsyncStore) else None

    def _find_site(self, name: str) -> _SiteState:
        new = _SiteState(name, self._delay, PrioritySemaphore(self._per_site))
        return self._in_use.setdefault(name, new)

    async def _take_turn(self, request: Request, there: _SiteState) -> bool:
        if there.asked_to_wait > self._max_wait:
            raise self._give_up("the site keeps asking us to come back later")
        if there.timeouts >= _MAX_TIMEOUTS and not there.has_given_a_page:
            raise self._give_up("the site is not answering")
        if there.ready_at > monotonic():
            return False
        if "before_send" in request.meta:
            await request.meta["before_send"]()
        store = self._store if there.delay else None
        if store and (wait := await store.claim_site(there.name, there.delay)):
            there.ready_at = max(there.ready_at, monotonic() + wait)
            return False
        return there.ready_at <= monotonic()

    def _give_up(self, detail: str) -> RefusedError:
        self._stats.inc_value("rate_limit/given_up")
        return RefusedError(Status.FAILED, detail, transient=True)

    def _sent(self, there: _SiteState, held: list[PrioritySemaphore]) -> None:
        """The delay runs from now and not from the turn, since connecting takes time."""
        if there.next_up in held:
            self._postpone(there, there.delay)
            held.pop(0).release()

    def _release(self, request: Request) -> None:
        if request in self._held:
            _, held = self._held.pop(request)
            # Another download handler does not say when it sends, so its delay runs from the end.
            if on_sent := request.meta.pop("on_sent", None):
                on_sent()
            while held:
                held.pop().release()

    def _postpone(self, there: _SiteState, seconds: float) -> None:
        """Send the site nothing for this long, from here or from any other crawl on the store."""
        there.ready_at = max(there.ready_at, monotonic() + seconds * _MARGIN)
        if self._store:
            self._store.postpone_site(there.name, there.ready_at)

    def _obey_retry_after(self, there: _SiteState, response: Response) -> None:
        code = response.status
        asked = retry_after(response) if code in (429, 503) else None
        if asked is None and code != 429:
            if code < 500:
                there.asked_to_wait = 0
            return
        wait = min(_BACK_OFF if asked is None else asked, self._max_wait)
        # Requests that were under way together count as one refusal.
        if there.paused_until <= monotonic():
            there.asked_to_wait += wait
        there.paused_until = monotonic() + wait
        self._stats.inc_value("rate_limit/retry_after_count")
        self._postpone(there, wait)
