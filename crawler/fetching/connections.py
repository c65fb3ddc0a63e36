"""aiohttp, made to put up with what browsers put up with.

This is the only module that reaches past aiohttp's public interface. Each use has a test.
"""

import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import partial
from typing import Any

import aiohttp
from aiohttp.abc import AbstractResolver
from aiohttp.client_proto import ResponseHandler
from aiohttp.client_reqrep import ConnectionKey
from aiohttp.connector import Connection
from aiohttp.http_exceptions import BadHttpMessage
from aiohttp.http_parser import HttpResponseParserPy, RawResponseMessage

#: Called when the current task's request has been written to its connection.
on_sent: ContextVar[Callable[[], None]] = ContextVar("on_sent")

_MAX_HEADER_BYTES = 64 * 1024
_MAX_HEADERS = 256
# Replies such as 103 Early Hints, of which a flood would starve every other download.
_MAX_INTERIM = 20
# Each takes a file descriptor, and macOS allows 256.
_MAX_IDLE_HOSTS = 64
# A header, or a line that continues one.
_FIELD = re.compile(rb"(?:[\w!#$%&'*+.^`|~-]+:|[ \t])[^\r\0]*")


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


class _Parser(HttpResponseParserPy):
    """Reads one reply, passing over malformed headers and whatever follows the body."""

    _interim = 0

    def parse_message(self, lines: list[bytes]) -> RawResponseMessage:
        if self._interim > _MAX_INTERIM:
            raise BadHttpMessage("no final reply")
        kept = [lines[0]]
        framed = b"\ntransfer-encoding:" in b"\n".join(lines).lower()
        for line in filter(_FIELD.fullmatch, lines[1:]):
            if line[:15].lower() != b"content-length:":
                kept.append(line)
            elif not framed:
                # A proxy may have folded two into one.
                kept.append(line.partition(b",")[0])
        message = super().parse_message([*kept, b""])
        if message.code < 200:
            self._interim += 1
        else:
            # The parser then leaves what follows the body in `_tail`.
            self._max_msg_queue_size = 1
        return message

    def feed_data(self, data: bytes, *rest: Any, **named: Any) -> Any:
        parsed = super().feed_data(data, *rest, **named)
        if self._max_msg_queue_size and self._tail and self.protocol.transport:
            # Or the next request on this connection would take the rest for its reply.
            self._tail = b""
            self.protocol.transport.close()
        return parsed


class _Protocol(ResponseHandler):
    def set_response_params(self, **given: Any) -> None:
        super().set_response_params(**given)
        # The parser in C refuses a repeated Content-Length.
        self._parser = _Parser(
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
