import random
import shutil
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from crawler.commands.walk import command
from crawler.store.cases import load_case
from crawler.store.database import open_store
from tests.web import page, serving

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def empty_store(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "store.db"
    open_store(path, create=True).close()
    return path


@pytest.fixture
def db(request, tmp_path, empty_store):
    """SQLite alone, unless a test that depends on the database is marked `on_both_databases`."""
    if getattr(request, "param", None) == "postgres":
        return request.getfixturevalue("postgres_db")
    return str(shutil.copy(empty_store, tmp_path / "store.db"))


@pytest.fixture
def web(monkeypatch):
    """A server that every request reaches, as it is the proxy."""
    with serving() as server:
        for name, value in server.proxy.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def crawl(db, web):
    """Run `walk` in this process, and return each result by URL. Capitals are settings."""

    def run(*urls, person="Jane Hunter", **options):
        arguments = ["--db", db, "--person", person, "--seeds", ",".join(urls)]
        for name, value in ({"k": 0, "DOWNLOAD_DELAY": 0} | options).items():
            option = f"--{name.replace('_', '-')}"
            if name.isupper():
                arguments += ["-s", f"{name}={value}"]
            else:
                arguments += [option] if value is True else [option, str(value)]
        done = CliRunner().invoke(command, arguments)
        run.said, run.error = done.output, done.exception
        if done.exception and not str(done.exception).startswith("no result could be fetched"):
            raise done.exception
        with open_store(db) as store:
            return {result.url: result for result in load_case(store, person).results}

    return run


@pytest.fixture
def fetch(crawl, web):
    """Serve one reply at each of several sites, and return what is stored for each."""

    def run(*replies, **options):
        urls = [f"http://site{number}.test/" for number in range(len(replies))]
        web.replies |= dict(zip(urls, replies, strict=True))
        results = crawl(*urls, **options)
        return [results[url].page for url in urls]

    return run


@pytest.fixture
def start(tmp_path):
    """Start `python -m crawler walk` or `scrapy crawl walker`, and leave it running."""

    def run(*arguments, with_scrapy=False, **more):
        program = ["scrapy", "crawl", "walker"] if with_scrapy else ["crawler", "walk"]
        process = subprocess.Popen(
            [sys.executable, "-m", *program, *map(str, arguments)],
            cwd=ROOT if with_scrapy else tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **more,
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield run


@pytest.fixture
def walk(cli_here):
    """Run `python -m crawler walk` in this process, as far as its exit."""
    return partial(cli_here, "crawler", "walk")


@pytest.fixture(params=["python -m crawler walk", "scrapy crawl walker"])
def either(request, cli, walk):
    """Run one of the two crawl commands, with its own way of giving options."""

    def run(*rest, **options):
        if request.param.startswith("scrapy"):
            given = [word for name, value in options.items() for word in ("-a", f"{name}={value}")]
            return cli("scrapy", "crawl", "walker", *given, *rest, cwd=ROOT)
        given = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        # The log belongs to the whole process.
        is_logged = any(word.startswith("LOG_") for word in rest)
        return cli("crawler", "walk", *given, *rest) if is_logged else walk(*given, *rest)

    return run


@pytest.fixture
def blogs(web):
    """Sixty sites that link to each other at random. Returns their URLs."""
    urls = [f"http://n{number}.test/" for number in range(60)]
    lots = random.Random(0)
    web.replies |= {url: page(url, *lots.sample(urls, lots.randint(2, 12))) for url in urls}
    return urls
