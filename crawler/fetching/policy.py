"""The settings that govern a fetch, checked and typed."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self, TypeVar

from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings

from namesakes.errors import BadInputError

T = TypeVar("T")
Number = TypeVar("Number", int, float)


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    """Times are in seconds. A limit that is switched off is infinite."""

    agent: str
    obey_robots: bool
    delay: float
    max_crawl_delay: float
    max_retry_after: float
    concurrency: float
    site_concurrency: int
    retries: int
    retry_codes: frozenset[int]
    timeout: float
    answer_timeout: float
    max_bytes: float
    max_redirects: int
    max_links: int
    max_results: int
    verify: bool
    use_proxies: bool

    @classmethod
    def of(cls, settings: BaseSettings) -> Self:
        def read(name: str, getter: Callable[[str], T], what: str) -> T:
            try:
                return getter(name)
            except (TypeError, ValueError):
                raise BadInputError(f"{name} is {what}, not {settings[name]!r}") from None

        def number(name: str, kind: type[Number], least: int = 0) -> Number:
            def getter(name: str) -> Number:
                if not least <= (value := kind(settings[name])) < math.inf:
                    raise ValueError
                return value

            return read(name, getter, f"a {'whole ' * (kind is int)}number of {least} or more")

        def flag(name: str) -> bool:
            return read(name, settings.getbool, "True or False")

        def codes(name: str) -> frozenset[int]:
            return frozenset(map(int, settings.getlist(name)))

        # Whoever sets DOWNLOAD_TIMEOUT alone means that a site has that long to answer.
        patient = is_chosen(settings, "DOWNLOAD_TIMEOUT") > is_chosen(settings, "ANSWER_TIMEOUT")
        timeout = number("DOWNLOAD_TIMEOUT", float) or math.inf
        return cls(
            agent=settings["ROBOTSTXT_USER_AGENT"] or settings["USER_AGENT"].partition("(")[0],
            obey_robots=flag("ROBOTSTXT_OBEY"),
            delay=number("DOWNLOAD_DELAY", float),
            max_crawl_delay=number("CRAWL_DELAY_MAX", float),
            max_retry_after=number("RETRY_AFTER_MAX", float),
            concurrency=number("CONCURRENT_REQUESTS", int) or math.inf,
            site_concurrency=number("CONCURRENT_REQUESTS_PER_DOMAIN", int, 1),
            retries=number("RETRY_TIMES", int) if flag("RETRY_ENABLED") else 0,
            retry_codes=read("RETRY_HTTP_CODES", codes, "a list of HTTP statuses"),
            timeout=timeout,
            answer_timeout=min(
                timeout, (not patient and number("ANSWER_TIMEOUT", float)) or timeout
            ),
            max_bytes=number("DOWNLOAD_MAXSIZE", int) or math.inf,
            max_redirects=number("REDIRECT_MAX_TIMES", int) if flag("REDIRECT_ENABLED") else 0,
            max_links=number("MAX_LINKS", int, 1),
            max_results=number("MAX_RESULTS", int, 1),
            verify=flag("DOWNLOAD_VERIFY_CERTIFICATES"),
            use_proxies=flag("HTTPPROXY_ENABLED"),
        )


def is_chosen(settings: BaseSettings, name: str) -> bool:
    """Whether the user set this, and did not leave it to `crawler.settings`."""
    return (settings.getpriority(name) or 0) > SETTINGS_PRIORITIES["project"]
