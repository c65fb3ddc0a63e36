"""The search services, each as its own manual describes it."""

import base64
import json
import os
import re
from collections.abc import AsyncIterator, Callable
from urllib.parse import unquote, urlsplit

from scrapy.http import Response

from crawler.download.headers import header, retry_after
from crawler.seeds.raw import RawSeed
from crawler.seeds.replies import dig, reply_seeds
from crawler.seeds.search import ATTEMPTS, PAUSE_SECONDS, Download, SearchService
from crawler.seeds.typed_urls import seed_url
from crawler.urls import canonical
from namesakes.errors import BadInputError, NamesakesError

_BRAVE = "https://api.search.brave.com/res/v1/web/search"
_BRAVE_PAGES, _SEARXNG_PAGES = 10, 30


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
        for _ in range(ATTEMPTS):
            reply = await self._get(q=query, format="json", pageno=number)
            if dig(reply, "results") or not (silent := dig(reply, "unresponsive_engines")):
                return reply
        engines = re.sub(r"""[\[\]"]""", "", json.dumps(silent))[:200]
        raise NamesakesError(f"SearXNG's engines are unresponsive ({engines}): try again later")

    def _pause_after(self, response: Response) -> float:
        return PAUSE_SECONDS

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


def _by_url(reply: object) -> dict[str, RawSeed]:
    """A result's own rank and name, if it has such fields, mean nothing across queries."""
    found: dict[str, RawSeed] = {}
    for result in reply_seeds(reply, "the reply"):
        if url := result.fields.get("url"):
            fields = {key: result.fields.get(key, "") for key in ("url", "title", "snippet")}
            found.setdefault(url, RawSeed(result.place, fields))
    return found
