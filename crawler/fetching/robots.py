"""What a site's robots.txt allows (RFC 9309)."""

from dataclasses import dataclass

from protego import Protego
from scrapy.http import Response

from crawler.fetching.failures import FetchError
from crawler.store.records import Status

#: The least that the RFC asks a crawler to read.
MAX_BYTES = 500 * 1024
MAX_REDIRECTS = 5
# A gateway is saying that the site itself is down.
_DOWN = (407, 502, 504)


@dataclass(frozen=True, slots=True)
class Rules:
    """With neither field, all is allowed."""

    file: Protego | None = None
    #: Why the file could not be had, in which case nothing is allowed for now.
    trouble: tuple[Status, str] | None = None

    def check(self, url: str, agent: str) -> None:
        """Raise `FetchError` unless the URL may be requested."""
        if self.trouble:
            raise FetchError(*self.trouble, transient=True)
        if self.file and not self.file.can_fetch(url, agent):
            raise FetchError(Status.ROBOTS, "closed to crawlers by the site's robots.txt")

    def crawl_delay(self, agent: str) -> float:
        return (self.file and self.file.crawl_delay(agent)) or 0


def read_rules(response: Response) -> Rules:
    code = response.status
    if code == 429 or code in _DOWN or 500 <= code < 600:
        status = Status.FAILED if code in _DOWN else Status.ROBOTS
        return Rules(trouble=(status, f"robots.txt gave HTTP {code}, so nothing is asked for now"))
    if "partial" in response.flags:
        return Rules(trouble=(Status.ROBOTS, "robots.txt broke off, so nothing is asked for now"))
    text = response.body[:MAX_BYTES].decode("utf-8-sig", errors="replace")
    return Rules(Protego.parse(text) if text else None)
