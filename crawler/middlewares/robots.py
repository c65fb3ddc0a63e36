"""Obeying robots.txt, as RFC 9309 says."""

import asyncio
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest, NotConfigured
from scrapy.http import Response
from scrapy.http.request import NO_CALLBACK

from crawler.download.errors import NETWORK_ERRORS, RefusedError
from crawler.download.handler import DATALOSS, STOPPED
from crawler.store.records import Status

# The least that the RFC asks a crawler to read, and to follow.
_MAX_BYTES = 500 * 1024
_MAX_REDIRECTS = 5
_REMEMBERED_ORIGINS = 2000
# A gateway is saying that the site itself is down.
_DOWN = (407, 502, 504)
_ORIGIN = re.compile(r"https?://[^/?#]+")
_PRODUCT_TOKEN = re.compile(r"\*(?!\S)|[\w-]*")
_AGENT_LINE = re.compile(r"\s*user[- ]?agent[\s:]+([^#]*)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class RobotsRules:
    """What one origin allows. With neither field, it allows everything."""

    file: Protego | None = None
    #: Why the file could not be had, in which case nothing is allowed for now.
    trouble: tuple[Status, str] | None = None


@dataclass(slots=True)
class _Origin:
    rules: "asyncio.Task[RobotsRules] | None" = None
    waiters: int = 0


class RobotsTxtMiddleware:
    """Unlike Scrapy's, it allows nothing while the file is unreachable, and reads `Crawl-delay`.

    The delay goes to the rate limiter in `meta["crawl_delay"]`.
    """

    def __init__(self, crawler: Crawler) -> None:
        settings = crawler.settings
        if not settings.getbool("ROBOTSTXT_OBEY"):
            raise NotConfigured
        self._crawler, self._stats = crawler, crawler.stats
        self._agent = (
            _token(settings["ROBOTSTXT_USER_AGENT"] or settings["USER_AGENT"] or "") or "*"
        )
        self._max_delay = settings.getfloat("CRAWL_DELAY_MAX")
        self._origins = lru_cache(_REMEMBERED_ORIGINS)(lambda root: _Origin())

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        if request.meta.get("dont_obey_robotstxt") or not (root := _ORIGIN.match(request.url)):
            return
        rules = await self._rules(root[0], request)
        if rules.trouble:
            self._stats.inc_value("robotstxt/unreachable")
            raise RefusedError(*rules.trouble, transient=True)
        if rules.file:
            if not rules.file.can_fetch(request.url, self._agent):
                self._stats.inc_value("robotstxt/forbidden")
                raise RefusedError(Status.ROBOTS, "closed to crawlers by the site's robots.txt")
            if delay := rules.file.crawl_delay(self._agent):
                request.meta["crawl_delay"] = min(delay, self._max_delay)

    async def _rules(self, root: str, request: Request) -> RobotsRules:
        """An origin's requests share one download, which is given up when all of them are."""
        origin = self._origins(root)
        if not origin.rules:
            origin.rules = asyncio.create_task(self._download(root, request))
        if origin.rules.done():
            return origin.rules.result()
        origin.waiters += 1
        try:
            return await asyncio.shield(origin.rules)
        finally:
            origin.waiters -= 1
            if not origin.waiters and origin.rules.cancel():
                origin.rules = None

    async def _download(self, root: str, cause: Request) -> RobotsRules:
        meta = {key: cause.meta[key] for key in cause.meta.keys() & {"allow_private", "proxy"}}
        meta.update(
            dont_obey_robotstxt=True,
            verbatim_url=True,
            truncate_at=_MAX_BYTES,
            redirect_max_times=_MAX_REDIRECTS,
        )
        request = Request(f"{root}/robots.txt", NO_CALLBACK, meta=meta, priority=cause.priority)
        self._stats.inc_value("robotstxt/request_count")
        try:
            response = await self._crawler.engine.download_async(request)
        except NETWORK_ERRORS as error:
            return RobotsRules(trouble=(Status.FAILED, str(error)))
        except IgnoreRequest as error:
            if (
                isinstance(error, RefusedError)
                and error.transient
                and error.status == Status.FAILED
            ):
                return RobotsRules(trouble=(error.status, str(error)))
            # A redirect that can never be followed leaves the site with no file.
            return RobotsRules()
        self._stats.inc_value("robotstxt/response_count")
        self._stats.inc_value(f"robotstxt/response_status_count/{response.status}")
        return read_rules(response, self._agent)


def read_rules(response: Response, agent: str) -> RobotsRules:
    """The rules in a response, for the crawler whose product token is `agent`."""
    code = response.status
    if code == 429 or code in _DOWN or 500 <= code < 600:
        status = Status.FAILED if code in _DOWN else Status.ROBOTS
        detail = f"robots.txt gave HTTP {code}, so nothing is asked for now"
        return RobotsRules(trouble=(status, detail))
    if code >= 300 or not response.body:
        return RobotsRules()
    if DATALOSS in response.flags:
        detail = "robots.txt broke off, so nothing is asked for now"
        return RobotsRules(trouble=(Status.ROBOTS, detail))
    text = response.body[:_MAX_BYTES].decode("utf-8-sig", errors="replace")
    lines = re.split("\r\n|\r|\n", text)
    if STOPPED in response.flags or len(response.body) > _MAX_BYTES:
        # Half of `Allow: /public/only` would allow more than the site meant.
        lines.pop()
    return RobotsRules(Protego.parse("\n".join(_for_agent(line, agent) for line in lines)))


def _for_agent(line: str, agent: str) -> str:
    """Protego matches agents by prefix. The RFC compares whole product tokens, with no version."""
    if not (named := _AGENT_LINE.match(line)):
        return line
    token = _token(named[1])
    return f"User-agent: {token if token in (agent, '*') else '(another)'}"


def _token(agent: str) -> str:
    found = _PRODUCT_TOKEN.match(agent.strip().lower())
    return found[0] if found else ""
