"""Getting seeds from a search service. Its key goes into one header, and nowhere else."""

import base64
import json
import os
import re
import time
import urllib.request
from collections.abc import Iterator, Mapping
from email.message import Message
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import unquote, urlencode, urlsplit

from scrapy.http import Response

from crawler.fetching.headers import retry_after
from crawler.seeds.raw import RawSeed, gather
from crawler.seeds.replies import dig, reply_seeds
from crawler.seeds.seed_list import SeedList
from crawler.seeds.typed_urls import seed_url
from crawler.settings import USER_AGENT
from crawler.urls import canonical
from namesakes.errors import BadInputError, NamesakesError
from namesakes.terminal import count, warn

MAX_RESULTS = 200

_BRAVE = "https://api.search.brave.com/res/v1/web/search"
_BRAVE_PAGES, _SEARXNG_PAGES = 10, 30
_PAUSE_SECONDS, _MAX_WAIT_SECONDS, _TIMEOUT_SECONDS = 1, 60, 30
_ATTEMPTS = 3
_MAX_REPLY_BYTES = 10 * 2**20


def search(service: str, person: str) -> SeedList:
    """The results for a name. If the service fails midway, those so far, with a warning."""
    services = {"searxng": _searxng, "brave": _brave}
    if service not in services:
        raise BadInputError(f"search is searxng or brave, not {service!r}")
    # SearXNG obeys words that start with these marks, even between quotes.
    words = [word.lstrip("!:<") for word in person.replace('"', " ").split()]
    if not any(words):
        raise BadInputError("a search needs a name: give the person")
    entries: dict[str, RawSeed] = {}
    try:
        for reply in services[service](f'"{" ".join(words)}"'):
            for url, entry in _by_url(reply).items():
                entries.setdefault(url, entry)
            if len(entries) >= MAX_RESULTS:
                break
    except NamesakesError as error:
        if not entries:
            raise
        warn(
            f"The search failed after {count(len(entries), 'result')}, so some are missing: {error}"
        )
    seeds = gather(entries.values())[0].seeds[:MAX_RESULTS]
    if not seeds:
        raise NamesakesError(f'{service} found no results for "{person}": check the spelling')
    return SeedList(" ".join(person.split()), seeds)


def _by_url(reply: object) -> dict[str, RawSeed]:
    found: dict[str, RawSeed] = {}
    for entry in reply_seeds(reply, "the reply"):
        if url := entry.fields.get("url"):
            found.setdefault(url, entry)
    return found


def _searxng(query: str) -> Iterator[object]:
    given = os.environ.get("SEARXNG_URL", "").strip()
    given = seed_url(given) or given
    if not (server := canonical(given)):
        raise BadInputError("set SEARXNG_URL to a SearXNG server, such as http://localhost:8080")
    url = server.partition("?")[0].rstrip("/").removesuffix("/search") + "/search"
    headers = {}
    if "@" in (authority := urlsplit(given).netloc):
        login = unquote(authority.rpartition("@")[0]).encode()
        headers["Authorization"] = f"Basic {base64.b64encode(login).decode()}"
    advice = {
        401: "put the user and password in SEARXNG_URL",
        403: "JSON is switched off there; add json to search.formats in its settings.yml",
        404: "check SEARXNG_URL",
    }
    # Past its last page a server gives none, or repeats one. Other overlaps come from its engines.
    seen: list[set[str]] = [set()]
    for page in range(1, _SEARXNG_PAGES + 1):
        for _ in range(_ATTEMPTS):
            parameters = {"q": query, "format": "json", "pageno": page}
            reply, _ = _get("SearXNG", f"{url}?{urlencode(parameters)}", headers, advice)
            silent = dig(reply, "unresponsive_engines")
            if dig(reply, "results") or not silent:
                break
            time.sleep(_PAUSE_SECONDS)
        else:
            engines = re.sub(r"""[\[\]"]""", "", json.dumps(silent))[:200]
            raise NamesakesError(f"SearXNG's engines are unresponsive ({engines}): try again later")
        if (urls := set(_by_url(reply))) in seen:
            return
        seen.append(urls)
        yield reply
        time.sleep(_PAUSE_SECONDS)


def _brave(query: str) -> Iterator[object]:
    key = os.environ.get("BRAVE_API_KEY", "").strip()
    if not re.fullmatch("[!-~]+", key):
        raise BadInputError("set BRAVE_API_KEY to a key for the Brave Search API")
    if not (url := canonical(os.environ.get("BRAVE_API_URL") or _BRAVE)):
        raise BadInputError("BRAVE_API_URL is not an http or https URL")
    if urlsplit(url).path == "/":
        url += urlsplit(_BRAVE).path[1:]
    advice = dict.fromkeys([401, 403, 422], "check BRAVE_API_KEY") | {
        402: "check the plan's credit"
    }
    fixed = {"q": query, "count": 20, "spellcheck": "false", "text_decorations": "false"}
    for page in range(_BRAVE_PAGES):
        address = f"{url}?{urlencode(fixed | {'offset': page})}"
        reply, headers = _get("Brave", address, {"X-Subscription-Token": key}, advice)
        yield reply
        if not dig(reply, "query.more_results_available") or page == _BRAVE_PAGES - 1:
            return
        _wait("Brave", _asked_wait(headers))


def _get(
    service: str, url: str, secrets: Mapping[str, str], advice: Mapping[int, str]
) -> tuple[object, Message]:
    """A reply and its headers. A refusal that may pass is tried again."""
    request = urllib.request.Request(
        url, headers={"Accept": "application/json", "User-Agent": USER_AGENT}
    )
    for name, value in secrets.items():
        request.add_unredirected_header(name, value)
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            return _read(request)
        except HTTPError as error:
            error.close()
            if attempt == _ATTEMPTS or (error.code != 429 and error.code < 500):
                remedy = advice.get(error.code, "try again later")
                raise NamesakesError(f"{service} answered HTTP {error.code}: {remedy}") from None
            _wait(service, max(_asked_wait(error.headers), attempt * _PAUSE_SECONDS))
        except (OSError, HTTPException) as error:
            cause = getattr(
                error, "reason", error if isinstance(error, OSError) else "a broken reply"
            )
            raise NamesakesError(
                f"{service} at {urlsplit(url).netloc} did not answer: {cause}"
            ) from None
        except (ValueError, RecursionError):
            break
    raise NamesakesError(
        f"{urlsplit(url).netloc} did not answer in {service}'s JSON: check its URL"
    )


def _read(request: urllib.request.Request) -> tuple[object, Message]:
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    body = bytearray()
    # A new opener, since the shared one keeps the proxies of the moment when it was made.
    with urllib.request.build_opener().open(request, timeout=_TIMEOUT_SECONDS) as response:
        while len(body) <= _MAX_REPLY_BYTES and (chunk := response.read1(1 << 16)):
            body += chunk
            if time.monotonic() > deadline:
                raise TimeoutError("timed out")
        return json.loads(body), response.headers


def _asked_wait(headers: Message) -> float:
    """The seconds until a request is welcome, by `Retry-After` and Brave's own headers.

    Those list one number for each window, such as a second and a month. A limit of 0 is none.
    """
    limits, left, resets = (
        [float(number) for number in re.findall(r"[0-9]+(?:\.[0-9]+)?", headers.get(name, ""))]
        for name in ("X-RateLimit-Limit", "X-RateLimit-Remaining", "X-RateLimit-Reset")
    )
    windows = enumerate(zip(left, resets, strict=False))
    waits = [reset for n, (spare, reset) in windows if not spare and limits[n : n + 1] != [0]]
    return max([retry_after(Response("", headers=headers.items())) or 0, *waits])


def _wait(service: str, seconds: float) -> None:
    if seconds > _MAX_WAIT_SECONDS:
        raise NamesakesError(
            f"{service}'s rate limit or quota is used up: try again in {seconds / 60:,.0f} minutes"
        )
    time.sleep(seconds)
