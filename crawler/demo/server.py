"""Serving the demo's sites from loopback. It acts as a proxy, so their names need no DNS."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from crawler.demo import WEB


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        # Looked up by URL, so that no request can name a file outside the demo.
        self.files: dict[str, Path] = {}
        for file in filter(Path.is_file, WEB.glob("*.test/**/*")):
            url = f"http://{file.relative_to(WEB).as_posix()}"
            aliases = (url, url.removesuffix("index.html"), url.removesuffix(".html"))
            self.files |= dict.fromkeys(aliases, file)


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        file = self.server.files.get(self.path.partition("?")[0])
        if file is None:
            self.send_error(404)
            return
        self.send_response(200)
        kind = "html" if file.suffix == ".html" else "plain"
        self.send_header("Content-Type", f"text/{kind}; charset=utf-8")
        self.end_headers()
        self.wfile.write(file.read_bytes())

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serving() -> Iterator[str]:
    """Yield the URL of the proxy."""
    with _Server() as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
