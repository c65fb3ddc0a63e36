"""aiohttp, made to put up with what browsers put up with.

This is the only module that reaches past aiohttp's public interface. Each use has a test.
"""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import partial
from typing import Any

import aiohttp
from aiohttp.abc import AbstractResolver
from aiohttp.client_proto import ResponseHandler
from aiohttp.client_reqrep import ConnectionKey
from aiohttp.connector import Connection
from aiohttp.http_parser import HttpResponseParserPy

#: Called when the current task's request has been written to its connection.
on_sent: ContextVar[Callable[[], None]] = ContextVar("on_sent")

_MAX_HEADER_BYTES = 64 * 1024
_MAX_HEADERS = 256
# Each takes a file descriptor, and macOS allows 256.
_MAX_IDLE_HOSTS = 64


def open_session(
    headers: Mapping[str, str], *, verify: bool, resolver: AbstractResolver | None = None
) -> aiohttp.ClientSession:
    """A session with no cookies and no time limit, which sends each request once."""
    connector = _Connector(limit=0, ssl=verify, resolver=resolver)
    protocol: type[ResponseHandler] = _Protocol
    connector._factory = partial(protocol, loop=connector._loop)
    session = aiohttp.ClientSession(
        connector=connector,
        headers=headers,
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
        request_class=_Request,
        response_class=_Response,
    )
    # Its own retry would not wait for the site's turn.
    session._retry_connection = False
    return session


def unread(reply: aiohttp.ClientResponse) -> bytes:
    """What arrived before a body broke off, which aiohttp's reader withholds."""
    return b"".join(reply.content._buffer)


class _Protocol(ResponseHandler):
    def set_response_params(self, **given: Any) -> None:
        super().set_response_params(**given)
        # The parser in C refuses a repeated Content-Length.
        self._parser = HttpResponseParserPy(
            self,
            self._loop,
            self._read_bufsize,
            timer=given.get("timer"),
            payload_exception=aiohttp.ClientPayloadError,
            response_with_body=not given.get("skip_payload"),
            read_until_eof=given.get("read_until_eof", False),
            max_line_size=_MAX_HEADER_BYTES,
            max_field_size=_MAX_HEADER_BYTES,
            max_headers=_MAX_HEADERS,
        )


class _Connector(aiohttp.TCPConnector):
    def _release(
        self, key: ConnectionKey, protocol: ResponseHandler, *, should_close: bool = False
    ) -> None:
        super()._release(key, protocol, should_close=should_close)
        if len(self._conns) > _MAX_IDLE_HOSTS:
            for idle, _ in self._conns.pop(next(iter(self._conns))):
                idle.close()


class _Request(aiohttp.ClientRequest):
    @property
    def connection_key(self) -> ConnectionKey:
        key = super().connection_key
        # Without a tunnel, one connection to a proxy serves every site.
        return key._replace(host="", port=None) if key.proxy and not key.is_ssl else key


class _Response(aiohttp.ClientResponse):
    async def start(self, connection: Connection) -> aiohttp.ClientResponse:
        if self.method != "CONNECT":
            on_sent.get()()
        return await super().start(connection)
