"""Asking a search service for a name's results, through Scrapy's downloader.

A key or password goes into one header, which follows no redirect and is never cached.
"""

import json
from abc import ABC, abstractmethod
from asyncio import sleep
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from urllib.parse import urlencode, urlsplit

from scrapy import Request
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from crawler.download.errors import NETWORK_ERRORS
from crawler.download.headers import retry_after
from crawler.limits import MAX_PAGE_BYTES
from crawler.seeds.raw import RawSeed
from namesakes.errors import BadInputError, NamesakesError

Download = Callable[[Request], Awaitable[Response]]

_RESULTS_PER_QUERY = 200
PAUSE_SECONDS, _MAX_WAIT_SECONDS = 1, 60
ATTEMPTS = 3
# The user chose this server, and it has rules of its own for pace and retries.
_META = {
    "verbatim_url": True,
    "allow_private": True,
    "dont_obey_robotstxt": True,
    "dont_rate_limit": True,
    "dont_retry": True,
    "dont_cache": True,
    "download_timeout": 30,
    "download_maxsize": MAX_PAGE_BYTES,
}


def phrase(name: str) -> str:
    """A name as a query for exactly those words."""
    if not (words := _plain(name.replace('"', " "))):
        raise BadInputError("a search needs a name: give the person")
    return f'"{words}"'


class SearchService(ABC):
    """Keeps to the service's pace from one query to the next."""

    name: str

    def __init__(self, download: Download, url: str, secrets: Mapping[str, str]) -> None:
        self._download, self._url, self._secrets = download, url, secrets
        #: Seconds to wait before the next request.
        self._pause = 0.0

    async def search(self, name: str, words: str = "") -> AsyncIterator[RawSeed]:
        """The results for a name and any further words, best first and each once."""
        seen: set[str] = set()
        async for results in self._pages(f"{phrase(name)} {_plain(words)}".strip()):
            for url, result in results.items():
                if url not in seen:
                    seen.add(url)
                    yield result
                if len(seen) >= _RESULTS_PER_QUERY:
                    return

    @abstractmethod
    def _pages(self, query: str) -> AsyncIterator[dict[str, RawSeed]]:
        """Each page of results, by URL."""

    @abstractmethod
    def _pause_after(self, response: Response) -> float: ...

    @abstractmethod
    def _remedy(self, refusal: Response) -> str | None:
        """What the user can do about a refusal, or None if it may pass."""

    async def _get(self, **parameters: object) -> object:
        for attempt in range(1, ATTEMPTS + 1):
            response = await self._send(f"{self._url}?{urlencode(parameters)}")
            self._pause = max(self._pause_after(response), retry_after(response) or 0)
            if (code := response.status) < 300:
                try:
                    return json.loads(response.body)
                except (ValueError, RecursionError):
                    fault = f"did not answer in {self.name}'s JSON: check its URL"
                    raise NamesakesError(f"{urlsplit(self._url).netloc} {fault}") from None
            if (remedy := self._remedy(response)) or (code != 429 and code < 500):
                break
            self._pause = max(self._pause, attempt * PAUSE_SECONDS)
        raise NamesakesError(f"{self.name} answered HTTP {code}: {remedy or 'try again later'}")

    async def _send(self, url: str) -> Response:
        if self._pause > _MAX_WAIT_SECONDS:
            raise NamesakesError(
                f"{self.name}'s rate limit or quota is used up:"
                f" try again in {self._pause / 60:,.0f} minutes"
            )
        if self._pause:
            await sleep(self._pause)
        headers = {"Accept": "application/json", **self._secrets}
        meta = _META | {"secret_headers": tuple(self._secrets)}
        try:
            return await self._download(Request(url, headers=headers, meta=meta))
        except (*NETWORK_ERRORS, IgnoreRequest) as error:
            cause = str(error) or "a downloader middleware left the request out"
            where = f"{self.name} at {urlsplit(url).netloc}"
            raise NamesakesError(f"{where} did not answer: {cause}") from None


def _plain(words: str) -> str:
    """SearXNG obeys words that start with these marks, even between quotes."""
    return " ".join(filter(None, (word.lstrip("!:<") for word in words.split())))
