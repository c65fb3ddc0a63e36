"""aiohttp sessions: one for each server, so that idle connections can be bounded."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from types import SimpleNamespace

import aiohttp
from scrapy.exceptions import DownloadCancelledError

from crawler.download.addresses import SystemResolver

_MAX_HEADER_BYTES = 64 * 1024
_MAX_HEADERS = 256
# Each holds a file descriptor or more, and macOS allows a process 256.
_MAX_IDLE_SERVERS = 64


class SessionPool:
    """Its sessions keep no cookies, set no time limit, decompress nothing and never retry.

    A request's `trace_request_ctx` is a function, which is called when the request has been sent.
    """

    def __init__(self, *, verify: bool) -> None:
        self._verify = verify
        self._sessions: dict[tuple[str, bool], aiohttp.ClientSession] = {}
        self._users: Counter[tuple[str, bool]] = Counter()
        self._idle: OrderedDict[tuple[str, bool], None] = OrderedDict()
        self._closed = False
        self._tracing = aiohttp.TraceConfig()
        self._tracing.on_request_headers_sent.append(_report_sent)

    @asynccontextmanager
    async def session(
        self, server: str, *, allow_private: bool
    ) -> AsyncIterator[aiohttp.ClientSession]:
        if self._closed:
            raise DownloadCancelledError("the crawl has ended")
        if (key := (server, allow_private)) not in self._sessions:
            self._sessions[key] = self._open(allow_private)
        self._idle.pop(key, None)
        self._users[key] += 1
        try:
            yield self._sessions[key]
        finally:
            self._users[key] -= 1
            if not self._users[key]:
                del self._users[key]
                self._idle[key] = None
            if len(self._idle) > _MAX_IDLE_SERVERS:
                await self._sessions.pop(self._idle.popitem(last=False)[0]).close()

    async def close(self) -> None:
        self._closed = True
        await asyncio.gather(*(session.close() for session in self._sessions.values()))

    def _open(self, allow_private: bool) -> aiohttp.ClientSession:
        resolver = SystemResolver(allow_private=allow_private)
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=self._verify, resolver=resolver),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),
            auto_decompress=False,
            skip_auto_headers=("Accept-Encoding", "Content-Type", "User-Agent"),
            max_line_size=_MAX_HEADER_BYTES,
            max_field_size=_MAX_HEADER_BYTES,
            max_headers=_MAX_HEADERS,
            middlewares=(_send_once,),
            trace_configs=[self._tracing],
        )


async def _report_sent(_: object, context: SimpleNamespace, __: object) -> None:
    report: Callable[[], None] | None = context.trace_request_ctx
    if report:
        report()


async def _send_once(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp would repeat a request after these errors, and not wait for the site's rate limit."""
    try:
        return await send(request)
    except aiohttp.ClientConnectorError:
        raise
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
        raise aiohttp.ClientConnectionError from error
