"""Which proxy a request goes through, when no other middleware has chosen one."""

import urllib.request
from collections.abc import Mapping
from functools import lru_cache
from typing import Self

from scrapy import Request, Spider
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.httpproxy import HttpProxyMiddleware
from scrapy.statscollectors import StatsCollector

from crawler.download.proxying import parse_proxy
from namesakes.errors import BadInputError


class ProxyMiddleware(HttpProxyMiddleware):
    """Scrapy's, which also knows `all_proxy` and refuses a proxy that it cannot use.

    The `PROXIES` setting, in the form of `urllib.request.getproxies`, replaces the system's.
    """

    stats: StatsCollector

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        middleware = super().from_crawler(crawler)
        middleware.stats = crawler.stats
        middleware.configure(crawler.settings.getdict("PROXIES"))
        return middleware

    def configure(self, chosen: Mapping[str, str]) -> None:
        self.proxies = {}
        given = chosen or urllib.request.getproxies_environment()
        self._by_scheme = _by_scheme(given or urllib.request.getproxies())
        self._is_exempt = lru_cache(4096)(lambda authority: _is_exempt(authority, given))

    def process_request(self, request: Request, spider: Spider | None = None) -> None:
        if self._by_scheme and "proxy" not in request.meta:
            scheme, _, rest = request.url.partition("://")
            if scheme in self._by_scheme and not self._is_exempt(rest.partition("/")[0]):
                # Marked, since a redirect must choose again.
                request.meta.update(proxy=self._by_scheme[scheme], system_proxy=True)
        super().process_request(request)
        if request.meta.get("proxy"):
            self.stats.inc_value("proxy/request_count")


def _by_scheme(proxies: Mapping[str, str]) -> dict[str, str]:
    found = {}
    for scheme in ("http", "https"):
        if given := proxies.get(key := scheme if scheme in proxies else "all"):
            if not parse_proxy(given):
                # Not quoted, as it may hold a password.
                raise BadInputError(f"{key}_proxy is not an HTTP proxy: write http://HOST:PORT")
            found[scheme] = given if "://" in given else f"http://{given}"
    return found


def _is_exempt(authority: str, given: Mapping[str, str]) -> bool:
    """By `no_proxy`, or by the exception list in the settings of Windows or macOS."""
    if given:
        return bool(urllib.request.proxy_bypass_environment(authority, given))  # type: ignore[attr-defined]
    return bool(urllib.request.proxy_bypass(authority))
