"""A real HTTP server on loopback, which sends exactly the bytes that a test gives it.

It answers as a proxy too, tunnels included, so it can be any number of `.test` sites.
"""

import socket
import struct
import sys
import threading
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from urllib.parse import urlsplit

_CLOSING = b"\r\nConnection: close\r\n"
# Linux can say when a request arrived, which a thread on a busy machine would note late.
_SO_TIMESTAMP = 29 if sys.platform == "linux" else None


def reply(body=b"", *headers, status=200, kind="text/html", length=True):
    body = body.encode() if isinstance(body, str) else body
    lines = [f"HTTP/1.1 {status} X", f"Content-Type: {kind}", *headers]
    lines += [f"Content-Length: {len(body)}"] * length
    return "\r\n".join([*lines, "", ""]).encode("latin-1") + body


def page(text="Some words.", *links):
    return reply(f"<p>{text}</p>" + "".join(f'<a href="{link}">link</a> ' for link in links))


def redirect(location, status=302):
    return reply(b"", f"Location: {location}", status=status)


def in_turn(*replies):
    """Each reply once, and the last from then on."""
    left = list(replies)
    return lambda: [(left.pop(0) if len(left) > 1 else left[0]).replace(b"\r\n", _CLOSING, 1)]


@dataclass(frozen=True)
class Hit:
    at: float
    url: str
    headers: Message


class Web(ThreadingHTTPServer):
    """`web[url]` is a reply, or a function that yields its parts and then hangs up."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        if _SO_TIMESTAMP:
            self.socket.setsockopt(socket.SOL_SOCKET, _SO_TIMESTAMP, 1)
        self.address = f"127.0.0.1:{self.server_port}"
        self.proxy = {
            "http_proxy": f"http://{self.address}",
            "https_proxy": f"http://{self.address}",
        }
        self.replies = {}
        self.log = []
        self.sent = Counter()
        self.connections = set()
        self.most_connections = 0
        self.tls = None
        self.speaks_tls = False
        self.ended = threading.Event()

    def __setitem__(self, url, answer):
        self.replies[url] = answer

    def hang(self):
        self.ended.wait(120)
        return []

    def slowly(self, seconds, answer):
        return lambda: [] if self.ended.wait(seconds) else [answer]

    @property
    def pages_asked(self):
        return [hit.url for hit in self.log if not hit.url.endswith("/robots.txt")]

    def gaps(self, site):
        """The seconds between one request to a site and the next."""
        times = sorted(hit.at for hit in self.log if urlsplit(hit.url).hostname.endswith(site))
        return [later - earlier for earlier, later in pairwise(times)]

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    scheme = "http"

    def handle(self):
        self.server.connections.add(self)
        self.server.most_connections = max(
            self.server.most_connections, len(self.server.connections)
        )
        if self.server.speaks_tls:
            self._start_tls()
        super().handle()

    def handle_one_request(self):
        self.arrived = None
        if _SO_TIMESTAMP and self.scheme == "http":
            for _, _, stamp in self.request.recvmsg(1, 64, socket.MSG_PEEK)[1]:
                seconds, microseconds = struct.unpack("ll", stamp)
                self.arrived = seconds + microseconds / 1e6
        super().handle_one_request()

    def do_CONNECT(self):
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        self._start_tls()
        self.close_connection = False

    def do_GET(self):
        web = self.server
        url = self.path
        if url.startswith("/"):
            url = f"{self.scheme}://{self.headers['Host']}{url}"
        web.log.append(Hit(self.arrived or time.time(), url, self.headers))
        answer = web.replies.get(url, reply("<h1>Not found</h1>", status=404))
        self.close_connection = callable(answer)
        for part in answer() if callable(answer) else [answer]:
            self.wfile.write(part)
            web.sent[url] += len(part)

    def _start_tls(self):
        self.request = self.server.tls.wrap_socket(self.request, server_side=True)
        self.scheme = "https"
        self.setup()

    def finish(self):
        self.server.connections.discard(self)
        super().finish()
        self.request.close()


@contextmanager
def serving():
    with Web() as web:
        threading.Thread(target=web.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield web
        finally:
            web.ended.set()
            web.shutdown()
