"""Asking a search service for a name's results, through Scrapy's downloader.

A key or password goes into one header, which follows no redirect and is never cached.
"""

import base64
import json
import os
import re
from abc import ABC, abstractmethod
from asyncio import sleep
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from urllib.parse import unquote, urlencode, urlsplit

from scrapy import Request
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from crawler.download.errors import NETWORK_ERRORS
from crawler.download.headers import header, retry_after
from crawler.limits import MAX_PAGE_BYTES
from crawler.seeds.raw import RawSeed
from crawler.seeds.replies import dig, reply_seeds
from crawler.seeds.typed_urls import seed_url
from crawler.urls import canonical
from namesakes.errors import BadInputError, NamesakesError

Download = Callable[[Request], Awaitable[Response]]

_RESULTS_PER_QUERY = 200
_BRAVE = "https://api.search.brave.com/res/v1/web/search"
_BRAVE_PAGES, _SEARXNG_PAGES = 10, 30
_PAUSE_SECONDS, _MAX_WAIT_SECONDS = 1, 60
_ATTEMPTS = 3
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
        for attempt in range(1, _ATTEMPTS + 1):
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
            self._pause = max(self._pause, attempt * _PAUSE_SECONDS)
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


class SearXNG(SearchService):
    """The server at `SEARXNG_URL`."""

    name = "SearXNG"

    def __init__(self, download: Download) -> None:
        given = os.environ.get("SEARXNG_URL", "").strip()
        if not (server := canonical(seed_url(given) or given)):
            raise BadInputError(
                "set SEARXNG_URL to a SearXNG server, such as http://localhost:8080"
            )
        secrets = {}
        if login := re.match(r"(?:\w+://)?([^/?#]*)@", given):
            encoded = base64.b64encode(unquote(login[1]).encode()).decode()
            secrets["Authorization"] = f"Basic {encoded}"
        url = server.partition("?")[0].rstrip("/").removesuffix("/search") + "/search"
        super().__init__(download, url, secrets)

    async def _pages(self, query: str) -> AsyncIterator[dict[str, RawSeed]]:
        # Past its last page a server gives none, or repeats one. Other overlaps are its engines'.
        seen: list[set[str]] = [set()]
        for page in range(1, _SEARXNG_PAGES + 1):
            results = _by_url(await self._page(query, page))
            if set(results) in seen:
                return
            seen.append(set(results))
            yield results

    async def _page(self, query: str, number: int) -> object:
        for _ in range(_ATTEMPTS):
            reply = await self._get(q=query, format="json", pageno=number)
            if dig(reply, "results") or not (silent := dig(reply, "unresponsive_engines")):
                return reply
        engines = re.sub(r"""[\[\]"]""", "", json.dumps(silent))[:200]
        raise NamesakesError(f"SearXNG's engines are unresponsive ({engines}): try again later")

    def _pause_after(self, response: Response) -> float:
        return _PAUSE_SECONDS

    def _remedy(self, refusal: Response) -> str | None:
        if refusal.status == 429 and retry_after(refusal) is None:
            return (
                "its limiter turns programs away; set server.limiter: false in its settings.yml,"
                " or add this machine to pass_ip in its limiter.toml"
            )
        return {
            401: "put the user and password in SEARXNG_URL",
            403: "JSON is switched off there; add json to search.formats in its settings.yml",
            404: "check SEARXNG_URL",
        }.get(refusal.status)


class Brave(SearchService):
    """The Brave Search API, with the key in `BRAVE_API_KEY`."""

    name = "Brave"

    def __init__(self, download: Download) -> None:
        key = os.environ.get("BRAVE_API_KEY", "").strip()
        if not re.fullmatch("[!-~]+", key):
            raise BadInputError("set BRAVE_API_KEY to a key for the Brave Search API")
        if not (url := canonical(os.environ.get("BRAVE_API_URL") or _BRAVE)):
            raise BadInputError("BRAVE_API_URL is not an http or https URL")
        if urlsplit(url).path == "/":
            url += urlsplit(_BRAVE).path[1:]
        super().__init__(download, url, {"X-Subscription-Token": key})

    async def _pages(self, query: str) -> AsyncIterator[dict[str, RawSeed]]:
        for page in range(_BRAVE_PAGES):
            reply = await self._get(
                q=query, count=20, spellcheck="false", text_decorations="false", offset=page
            )
            yield _by_url(reply)
            if not dig(reply, "query.more_results_available"):
                return

    def _pause_after(self, response: Response) -> float:
        """Its headers list one number for each window, such as a second and a month."""
        limits, left, resets = (
            [float(n) for n in re.findall(r"[0-9]+(?:\.[0-9]+)?", header(response, name))]
            for name in ("X-RateLimit-Limit", "X-RateLimit-Remaining", "X-RateLimit-Reset")
        )
        windows = enumerate(zip(left, resets, strict=False))
        # A limit of 0 is no limit.
        spent = [reset for n, (spare, reset) in windows if not spare and limits[n : n + 1] != [0]]
        return max(spent, default=0)

    def _remedy(self, refusal: Response) -> str | None:
        # It answers 422 to a bad key and to a bad query alike, and only the body says which.
        about_key = re.search(rb"(?i)subscription.token", refusal.body)
        if refusal.status == 401 or (refusal.status in (403, 422) and about_key):
            return "check BRAVE_API_KEY"
        return {
            402: "check the plan's credit",
            403: "the plan does not allow this, or something on the way blocks it",
            404: "check BRAVE_API_URL",
            422: "it does not accept the query, which may be too long",
        }.get(refusal.status)


SERVICES: dict[str, Callable[[Download], SearchService]] = {"searxng": SearXNG, "brave": Brave}


def _plain(words: str) -> str:
    """SearXNG obeys words that start with these marks, even between quotes."""
    return " ".join(filter(None, (word.lstrip("!:<") for word in words.split())))


def _by_url(reply: object) -> dict[str, RawSeed]:
    """A result's own rank and name, if it has such fields, mean nothing across queries."""
    found: dict[str, RawSeed] = {}
    for result in reply_seeds(reply, "the reply"):
        if url := result.fields.get("url"):
            fields = {key: result.fields.get(key, "") for key in ("url", "title", "snippet")}
            found.setdefault(url, RawSeed(result.place, fields))
    return found
