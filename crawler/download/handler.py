"""The download handler for HTTP: one request, on aiohttp, held to limits of time and size.

It obeys Scrapy's meta keys `proxy`, `download_timeout` and `download_maxsize`, and these:

- `allow_private`: a name may resolve to a private address.
- `pages_only`: stop early if the body is no page. The response has the flag `download_stopped`.
- `truncate_at`: keep this many bytes of a longer body. The response has the same flag.
- `on_sent`: called when the request has been written to its connection.
- `reserve_memory`: awaited before a body is let grow large.
"""

import asyncio

import aiohttp
from scrapy import Request
from scrapy.core.downloader.handlers.base import BaseDownloadHandler
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadTimeoutError
from scrapy.http import Response
from scrapy.responsetypes import responsetypes

from crawler.download.errors import as_scrapy_error, too_large
from crawler.download.proxying import route_of
from crawler.download.sessions import SessionPool
from crawler.extraction import readable

#: The flags of a response whose body broke off, and of one whose body was not wanted in full.
DATALOSS, STOPPED = "dataloss", "download_stopped"
LARGE_BYTES = 2**20
#: Enough of a body to tell its format.
SNIFF_BYTES = 1024
# The body of a redirect or an error is read for other middlewares, and nothing here waits for it.
_ERROR_BYTES, _ERROR_SECONDS = 256 * 1024, 1.0
_BROKEN = (aiohttp.ClientError, aiohttp.http.HttpProcessingError)


class HttpDownloadHandler(BaseDownloadHandler):
    """Gives the body as it was sent, and follows no redirect."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        settings = crawler.settings
        self._timeout = settings.getfloat("DOWNLOAD_TIMEOUT")
        self._answer_timeout = settings.getfloat("ANSWER_TIMEOUT")
        self._maxsize = settings.getint("DOWNLOAD_MAXSIZE")
        self._pool = SessionPool(verify=settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES"))

    async def close(self) -> None:
        await self._pool.close()

    async def download_request(self, request: Request) -> Response:
        meta = request.meta
        timeout = meta.get("download_timeout", self._timeout) or None
        # Whoever gives one request a time limit of its own means that it has that long to answer.
        patience = self._answer_timeout if timeout == (self._timeout or None) else None
        patience = min(filter(None, (patience, timeout)), default=None)
        clock = asyncio.get_running_loop().time
        began, late = clock(), f"no answer in {patience or 0:g} s"
        try:
            route = route_of(request)
            allow_private = bool(meta.get("proxy") or meta.get("allow_private"))
            async with (
                self._pool.session(route.server, allow_private=allow_private) as session,
                asyncio.timeout(patience) as limit,
                session.request(
                    request.method,
                    route.url,
                    headers=route.headers,
                    data=request.body or None,
                    proxy=route.tunnel,
                    proxy_headers=route.tunnel_headers,
                    allow_redirects=False,
                    trace_request_ctx=meta.get("on_sent"),
                ) as reply,
            ):
                meta["download_latency"] = clock() - began
                late = f"not finished in the time limit of {timeout or 0:g} s"
                limit.reschedule(timeout and began + timeout)
                if reply.status < 300:
                    body, flags = await self._read_body(request, reply, limit)
                else:
                    body, flags = await _read_error_body(reply)
        except TimeoutError:
            raise DownloadTimeoutError(f"timed out: {late}") from None
        except (*_BROKEN, OSError, ValueError) as error:
            raise as_scrapy_error(error, proxied=bool(meta.get("proxy"))) from None
        # Not Scrapy's `Headers`, which are slow to build, and which the response builds anew.
        headers = {name.title(): value for name, value in reply.raw_headers}
        kind = responsetypes.from_args(headers=headers, url=request.url, body=body)
        protocol = reply.version and f"HTTP/{reply.version.major}.{reply.version.minor}"
        return kind(request.url, reply.status, reply.raw_headers, body, flags, protocol=protocol)

    async def _read_body(
        self, request: Request, reply: aiohttp.ClientResponse, limit: asyncio.Timeout
    ) -> tuple[bytes, list[str]]:
        meta = request.meta
        maxsize = meta.get("truncate_at") or meta.get("download_maxsize", self._maxsize)
        chunks: list[bytes] = []
        size = 0
        try:
            while chunk := await reply.content.readany():
                chunks.append(chunk)
                before, size = size, size + len(chunk)
                sniff = before < SNIFF_BYTES <= size and meta.get("pages_only")
                if sniff and not _may_be_a_page(reply, b"".join(chunks)):
                    return b"".join(chunks), [STOPPED]
                if maxsize and size > maxsize:
                    if "truncate_at" not in meta:
                        raise too_large(maxsize)
                    return b"".join(chunks)[:maxsize], [STOPPED]
                if before < LARGE_BYTES <= size and "reserve_memory" in meta:
                    await _reserve_memory(request, limit)
            return b"".join(chunks), []
        except _BROKEN:
            if not chunks:
                raise
            return b"".join(chunks), [DATALOSS]
        finally:
            # An exception's traceback would keep them for as long as the collector rests.
            chunks.clear()


def _may_be_a_page(reply: aiohttp.ClientResponse, start: bytes) -> bool:
    compressed = "Content-Encoding" in reply.headers
    return readable(reply.headers.get("Content-Type", ""), b"" if compressed else start)


async def _reserve_memory(request: Request, limit: asyncio.Timeout) -> None:
    """Wait with the clock stopped, as the delay is not the site's."""
    clock = asyncio.get_running_loop().time
    began, deadline = clock(), limit.when()
    limit.reschedule(None)
    await request.meta["reserve_memory"]()
    limit.reschedule(deadline and deadline + clock() - began)


async def _read_error_body(reply: aiohttp.ClientResponse) -> tuple[bytes, list[str]]:
    if reply.content.is_eof():
        return reply.content.read_nowait(), []
    body = b""
    try:
        async with asyncio.timeout(_ERROR_SECONDS):
            while len(body) < _ERROR_BYTES and (chunk := await reply.content.readany()):
                body += chunk
    except (TimeoutError, *_BROKEN):
        return body, [STOPPED]
    return body, [] if reply.content.at_eof() else [STOPPED]
