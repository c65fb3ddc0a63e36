import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Thread

import pytest
from aiohttp import web

import clusterer
from clusterer.review.editor import Editor
from clusterer.review.server import ReviewSite
from tests.clusterer import hunters
from tests.clusterer.report.conftest import browser, tab  # noqa: F401


@contextmanager
def serving(store, names=(), port=0):
    """A review in this process. Yields its address, and the thread that does its work."""
    loop = asyncio.new_event_loop()
    with socket.create_server(("127.0.0.1", port)) as listener, ThreadPoolExecutor(1) as worker:
        site = ReviewSite(Editor(store, names, "hac"), worker, listener.getsockname()[1])
        runner = web.AppRunner(site.application(), shutdown_timeout=1)
        thread = Thread(target=loop.run_forever)
        thread.start()

        def run(job):
            asyncio.run_coroutine_threadsafe(job, loop).result(30)

        try:
            run(runner.setup())
            run(web.SockSite(runner, listener).start())
            yield site.url, worker
        finally:
            run(runner.cleanup())
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()


@pytest.fixture
def case(tmp_path):
    """A SQLite store with the Hunters."""
    with clusterer.open_store(tmp_path / "hunters.db", create=True) as store:
        hunters.fill(store)
        yield store


@pytest.fixture
def serve(tab):  # noqa: F811
    """Call it with a store to open its review in the tab."""

    def start(store, *names):
        url, worker = stack.enter_context(serving(store, names))
        tab.goto(url)
        stack.callback(tab.goto, "about:blank")
        return worker

    with ExitStack() as stack:
        yield start
