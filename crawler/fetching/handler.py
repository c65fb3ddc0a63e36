"""Scrapy's download handler for HTTP: one request, on aiohttp, held to limits of time and size."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import aiohttp
from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.http import Response
from yarl import URL

from crawler.fetching.addresses import PublicResolver
from crawler.fetching.connections import on_sent, open_session, unread
from crawler.fetching.failures import TimedOutError, explain
from crawler.fetching.policy import Policy

_GLIMPSE_BYTES = 1024
_LARGE_BYTES = 2**20


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """How to download one request. It travels in `meta["terms"]`."""

    proxy: URL | None
    allow_private: bool
    #: Past this the download stops, and the response has the flag `too-large`.
    max_bytes: float
    #: Whether to go on, given the content type and the first bytes.
    wanted: Callable[[str, bytes], bool]
    sent: Callable[[], None]
    #: Waits until there is memory for a large body.
    make_room: Callable[[], Awaitable[object]]


class Handler(BaseDownloadHandler):
    """Raises `FetchError`. A body that broke off has the flag `partial`."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._policy = policy = Policy.of(crawler.settings)
        headers = crawler.settings.getdict("DEFAULT_REQUEST_HEADERS")
        headers["User-Agent"] = crawler.settings["USER_AGENT"]
        self._resolver = PublicResolver()
        self._guarded = open_session(headers, verify=policy.verify, resolver=self._resolver)
        self._unguarded = open_session(headers, verify=policy.verify)

    async def close(self) -> None:
        await self._guarded.close()
        await self._unguarded.close()
        await self._resolver.close()

    async def download_request(self, request: Request) -> Response:
        terms: Terms = request.meta["terms"]
        proxy = request.meta.get("proxy", terms.proxy)
        session = self._unguarded if proxy or terms.allow_private else self._guarded
        on_sent.set(terms.sent)
        clock = asyncio.get_running_loop().time
        began = clock()
        late = f"no answer in {self._policy.answer_timeout:g} s"
        try:
            async with (
                asyncio.timeout(self._policy.answer_timeout) as limit,
                session.get(
                    URL(request.url, encoded=True),
                    headers=[
                        (k.decode(), v.decode()) for k, vs in request.headers.items() for v in vs
                    ],
                    proxy=proxy,
                    allow_redirects=False,
                ) as reply,
            ):
                request.meta["download_latency"] = clock() - began
                late = f"not finished in the time limit of {self._policy.timeout:g} s"
                limit.reschedule(began + self._policy.timeout)
                body, flags = await _read(reply, terms, limit) if reply.status < 300 else (b"", [])
        except TimeoutError:
            raise TimedOutError(late) from None
        except (
            aiohttp.ClientError,
            aiohttp.http.HttpProcessingError,
            OSError,
            ValueError,
        ) as error:
            raise explain(error) from None
        return Response(request.url, reply.status, reply.raw_headers, body, flags)


async def _read(
    reply: aiohttp.ClientResponse, terms: Terms, limit: asyncio.Timeout
) -> tuple[bytes, list[str]]:
    chunks: list[bytes] = []
    size = 0
    flags = []
    try:
        while chunk := await reply.content.readany():
            chunks.append(chunk)
            before, size = size, size + len(chunk)
            glimpsed = before < _GLIMPSE_BYTES <= size
            if glimpsed and not terms.wanted(
                reply.headers.get("Content-Type", ""), b"".join(chunks)
            ):
                break
            if size > terms.max_bytes:
                flags.append("too-large")
                break
            if before < _LARGE_BYTES <= size:
                await _uncounted(terms.make_room(), limit)
    except (aiohttp.ClientPayloadError, aiohttp.http.HttpProcessingError):
        chunks.append(unread(reply))
        if not (size := sum(map(len, chunks))):
            raise
        flags.append("too-large" if size > terms.max_bytes else "partial")
    return b"".join(chunks), flags


async def _uncounted(wait: Awaitable[object], limit: asyncio.Timeout) -> None:
    """Wait with the clock stopped, as the delay is not the site's."""
    clock = asyncio.get_running_loop().time
    left = (limit.when() or 0) - clock()
    limit.reschedule(None)
    await wait
    limit.reschedule(clock() + left)
