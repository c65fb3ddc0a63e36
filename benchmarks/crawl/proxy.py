"""A proxy on loopback that plays a whole web, and running a crawl against it."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from aiohttp import web

from benchmarks.running import Cost, cost_of
from crawler.urls import page_url

# Old pages link to hosts that the server refuses, with a traceback each.
_QUIET = logging.Logger(__name__, logging.CRITICAL)


@dataclass
class Proxy:
    #: A canonical URL's page, or None for a 404.
    pages: Callable[[str], bytes | None]
    #: Seconds before a URL is answered.
    latency: Callable[[str], float] = lambda url: 0
    url: str = ""
    log: list[tuple[float, str]] = field(default_factory=list)

    @property
    def fetched(self) -> list[str]:
        return [url for _, url in self.log if not url.endswith("/robots.txt")]

    def run(self, *arguments: object) -> Cost:
        """Run `python -m ...` with this as its only way out."""
        self.log.clear()
        proxies = {"http_proxy": self.url, "https_proxy": self.url, "no_proxy": ""}
        return cost_of(*arguments, env=proxies)

    async def answer(self, request: web.BaseRequest) -> web.Response:
        url = page_url(request.raw_path)
        self.log.append((time.monotonic(), url))
        await asyncio.sleep(self.latency(url))
        body = self.pages(url)
        return web.Response(
            body=body, status=404 if body is None else 200, content_type="text/html"
        )


@contextmanager
def serving(proxy: Proxy) -> Iterator[Proxy]:
    async def start() -> web.ServerRunner:
        server = web.Server(proxy.answer, handler_cancellation=True, access_log=None, logger=_QUIET)
        runner = web.ServerRunner(server)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        return runner

    loop = asyncio.new_event_loop()
    runner = loop.run_until_complete(start())
    proxy.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield proxy
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.run_until_complete(runner.cleanup())
        loop.close()
