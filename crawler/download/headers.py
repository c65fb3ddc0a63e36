"""Reading a response's headers."""

import time
from email.utils import mktime_tz, parsedate_tz

from scrapy.http import Response


def header(response: Response, name: str) -> str:
    return (response.headers.get(name) or b"").decode("latin-1")


def is_challenge(response: Response) -> bool:
    """Whether Cloudflare says that this is a test for robots, whatever its error status."""
    return response.status >= 400 and header(response, "CF-Mitigated") == "challenge"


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
