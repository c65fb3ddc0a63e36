"""The response headers that say where to go next, and when."""

import string
import time
from email.utils import mktime_tz, parsedate_tz
from urllib.parse import quote

import can_ada
from scrapy.http import Response

from crawler.extraction.statuses import REDIRECTS
from crawler.fetching.failures import FetchError
from crawler.store.records import Status
from crawler.urls import canonical


def header(response: Response, name: str) -> str:
    return (response.headers.get(name) or b"").decode("latin-1")


def location(response: Response) -> str | None:
    """Where a redirect leads, as a browser reads it. The URL keeps its tracking parameters."""
    if response.status not in REDIRECTS or not (raw := response.headers.get("Location")):
        return None
    # Escaped byte by byte, so the server is sent what it wrote, in whatever encoding.
    written = quote(raw, safe=string.punctuation + " ")
    try:
        target = can_ada.parse(response.url) + written
    except ValueError:
        raise FetchError(Status.FAILED, f"redirects to a malformed URL: {written[:200]}") from None
    if not canonical(target.href):
        raise FetchError(Status.UNSUPPORTED, f"redirects to a {target.protocol[:50]} URL")
    target.username = target.password = ""
    return target.href.partition("#")[0]


def retry_after(response: Response) -> float | None:
    """The seconds that a site asks to be left alone, if it says."""
    value = header(response, "Retry-After").strip()
    if value.replace(".", "", 1).isdecimal():
        return float(value)
    if (until := _moment(value)) is None:
        return None
    # By the server's own clock where it gives it, since ours may differ.
    return max(0, until - (_moment(header(response, "Date")) or time.time()))


def _moment(date: str) -> float | None:
    try:
        return float(mktime_tz(parsed)) if (parsed := parsedate_tz(date)) else None
    except (OverflowError, ValueError):
        return None
