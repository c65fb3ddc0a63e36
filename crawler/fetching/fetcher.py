"""Fetching one URL: past the guards and robots.txt, at its site's turn, with retries."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from time import monotonic

from scrapy import Request
from scrapy.core.engine import ExecutionEngine
from scrapy.http import Response

from crawler.extraction import read_page_async, readable
from crawler.extraction.links import MAX_URL_LENGTH
from crawler.extraction.statuses import refusal
from crawler.fetching import robots
from crawler.fetching.addresses import is_private, private_error
from crawler.fetching.failures import FetchError, TimedOutError
from crawler.fetching.handler import Terms
from crawler.fetching.headers import header, location, retry_after
from crawler.fetching.policy import Policy
from crawler.fetching.proxies import Proxies
from crawler.fetching.route import route
from crawler.fetching.turns import Site, Turns
from crawler.store.records import Page, Status
from crawler.urls import canonical, host, site
from namesakes.errors import NamesakesError

_log = logging.getLogger(__name__)

#: Says whether another crawl has stored the page meanwhile.
Lookup = Callable[[], Awaitable[bool]]
#: In the detail of a page whose body broke off.
TRUNCATED = "truncated: the reply ended early"

_REMEMBERED_ORIGINS = 2000
_LARGE_BODIES = 6
# After a 429 that does not say how long to wait.
_BACK_OFF = 2.0
# A site that has timed out this often, and given no page, is left for a later crawl.
_SILENCES = 3


@dataclass(slots=True)
class _Origin:
    site: Site
    rules: "asyncio.Task[robots.Rules] | None" = None


class _StoredMeanwhileError(Exception):
    pass


class Fetcher:
    """Only a failure of the store makes it raise."""

    def __init__(
        self,
        engine: ExecutionEngine,
        policy: Policy,
        turns: Turns,
        proxies: Proxies,
        *,
        allow_private: bool,
    ) -> None:
        self._engine = engine
        self._send = route(engine)
        self._policy = policy
        self._turns = turns
        self.slots = turns.slots
        self._proxies = proxies
        self._allow_private = allow_private
        self._room = asyncio.Semaphore(_LARGE_BODIES)
        self._origin = lru_cache(_REMEMBERED_ORIGINS)(lambda url: _Origin(turns.site(site(url))))

    async def fetch(self, url: str, number: int, lookup: Lookup) -> Page | None:
        """The page at a canonical URL, or None if `lookup` found it stored before its turn came.

        Lower numbers go first. A redirect is not followed.
        """
        try:
            self._check(url)
            page = await self._read(url, url, number, lookup)
            if page.redirect and page.redirect != url and canonical(page.redirect) == url:
                # The site insists on a parameter that the canonical form drops.
                page = await self._read(url, page.redirect, number, lookup)
        except FetchError as error:
            return error.page(url)
        except _StoredMeanwhileError:
            return None
        except NamesakesError:
            raise
        except Exception as error:
            if not self._engine.running:
                raise asyncio.CancelledError from None
            # No page may stop a crawl, whatever it makes a library do.
            _log.exception("Could not fetch %s", url)
            return Page(url, Status.FAILED, f"unforeseen {type(error).__name__}", transient=True)
        return replace(page, redirect=canonical(page.redirect)) if page.redirect else page

    def _check(self, url: str) -> None:
        if not self._allow_private and is_private(host(url)):
            raise private_error(host(url))
        if len(url) > MAX_URL_LENGTH or len(host(url)) > 254:
            raise FetchError(Status.FAILED, "the URL is too long to request")

    async def _ask_leave(self, url: str, number: int) -> None:
        root = url[: url.index("/", url.index("//") + 2)]
        origin = self._origin(root)
        if self._policy.obey_robots:
            if not origin.rules:
                asking = self._ask_rules(f"{root}/robots.txt", origin.site, number)
                origin.rules = asyncio.create_task(asking)
            (await origin.rules).check(url, self._policy.agent)

    async def _ask_rules(self, url: str, there: Site, number: int) -> robots.Rules:
        for hop in range(robots.MAX_REDIRECTS + 1):
            try:
                self._check(url)
                async with self._download(url, number) as response:
                    if not (target := location(response)):
                        rules = robots.read_rules(response)
                        break
                url = target
            except FetchError as error:
                # A redirect that can never be followed leaves the site with no file.
                if not error.transient or (hop and error.status == Status.PRIVATE):
                    return robots.Rules()
                return robots.Rules(trouble=(error.status, str(error)))
        else:
            return robots.Rules()
        gap = min(rules.crawl_delay(self._policy.agent), self._policy.max_crawl_delay)
        if gap > there.gap:
            there.gap = gap
            self._turns.put_off(there, gap)
        return rules

    async def _read(self, url: str, address: str, number: int, lookup: Lookup) -> Page:
        await self._ask_leave(address, number)
        async with self._download(address, number, lookup) as response:
            if target := location(response):
                return Page(url, Status.PENDING, f"HTTP {response.status}", redirect=target)
            if _is_challenge(response):
                return Page(url, Status.BLOCKED, "the site asks for proof that we are not a robot")
            if refused := refusal(url, response.status):
                # 407 comes from the user's proxy, and says nothing of the page.
                return replace(refused, transient=True) if response.status == 407 else refused
            content_type = header(response, "Content-Type")
            if "too-large" in response.flags and readable(content_type, response.body):
                limit = f"over the size limit of {self._policy.max_bytes:,} bytes"
                return Page(url, Status.TOO_LARGE, f"{limit} (DOWNLOAD_MAXSIZE)")
            page = await read_page_async(
                url, response.body, content_type, max_links=self._policy.max_links
            )
            if "partial" in response.flags:
                cut = f"{TRUNCATED}, after {len(response.body):,} bytes"
                detail = "; ".join(filter(None, [page.detail, cut]))
                return replace(page, detail=detail, transient=page.status == Status.FAILED)
            return page

    @asynccontextmanager
    async def _download(
        self, url: str, number: int, lookup: Lookup | None = None
    ) -> AsyncIterator[Response]:
        """The last try's response, of robots.txt if there is no `lookup`.

        It keeps its slot while it is read, so that bodies cannot pile up in memory.
        """
        policy, there = self._policy, self._turns.site(site(url))

        async def reconsider() -> None:
            if there.refusing > policy.max_retry_after:
                detail = "the site keeps asking us to come back later"
                raise FetchError(Status.FAILED, detail, transient=True)
            if there.silences >= _SILENCES and not there.has_answered:
                raise FetchError(Status.FAILED, "the site is not answering", transient=True)
            if lookup and there.ready_at <= monotonic() and await lookup():
                raise _StoredMeanwhileError

        for retries in reversed(range(policy.retries + 1)):
            async with (
                self._turns.turn(there, number, reconsider) as sent,
                AsyncExitStack() as held,
            ):
                terms = Terms(
                    proxy=self._proxies.choose(url),
                    allow_private=self._allow_private,
                    max_bytes=policy.max_bytes if lookup else robots.MAX_BYTES,
                    wanted=readable if lookup else lambda *_: True,
                    sent=sent,
                    make_room=partial(held.enter_async_context, self._room),
                )
                meta = {
                    "terms": terms,
                    "download_handler": "guarded",
                    "download_slot": there.name,
                    "verbatim_url": True,
                }
                try:
                    response = await self._send(Request(url, meta=meta))
                except FetchError as error:
                    there.silences += isinstance(error, TimedOutError)
                    if error.retry and retries:
                        continue
                    raise
                there.has_answered |= bool(lookup)
                self._heed(there, response)
                again = response.status in policy.retry_codes and not _is_challenge(response)
                if not (again and retries and there.refusing <= policy.max_retry_after):
                    yield response
                    return

    def _heed(self, there: Site, response: Response) -> None:
        """Leave the site alone if it asks. One that asks for too long is left for a later crawl."""
        asked = retry_after(response) if response.status in (429, 503) else None
        if asked is None and response.status != 429:
            if response.status < 500:
                there.refusing = 0
            return
        wait = min(_BACK_OFF if asked is None else asked, self._policy.max_retry_after)
        # Requests that were under way together count as one refusal.
        if there.paused_until <= monotonic():
            there.refusing += wait
        there.paused_until = monotonic() + wait
        self._turns.put_off(there, wait)


def _is_challenge(response: Response) -> bool:
    return response.status >= 400 and header(response, "CF-Mitigated") == "challenge"
