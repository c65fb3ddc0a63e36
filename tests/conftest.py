import os
import runpy
import signal
import subprocess
import sys
import uuid
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import psycopg
import pytest
from hypothesis import settings

from benchmarks.data import MissingDataError, unpacked
from crawler.store.database import open_store
from namesakes.workers import cores
from tests.commands import run_here
from tests.servers import dask_servers, postgres_programs, postgres_server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """xdist would count cores that this process may not use, and each worker starts a Postgres."""
    return min(cores(), 8)


@pytest.fixture(scope="session", autouse=True)
def _no_dns():
    """No name reaches the machine's resolver, from this process or from one that a test starts."""
    offline = Path(__file__).parent / "offline"
    runpy.run_path(str(offline / "sitecustomize.py"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(offline), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session", autouse=True)
def _none_of_the_users_settings():
    with pytest.MonkeyPatch.context() as patch:
        for name in ("NAMESAKES_DB", "SEARXNG_URL", "BRAVE_API_KEY"):
            patch.delenv(name, raising=False)
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="session")
def postgres():
    if not postgres_programs():
        pytest.skip("Postgres is not installed")
    with postgres_server() as url:
        yield url


@pytest.fixture
def postgres_db(postgres):
    """The URL of an empty Postgres database."""
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(f"{postgres}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield f"{postgres}/{name}"
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    """Where to make a store, on each database in turn."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres_db")
    return str(tmp_path / "store.db")


@pytest.fixture
def store(db):
    with open_store(db, create=True) as opened:
        yield opened


@pytest.fixture
def sql(db):
    """Run a query on the store as a user would, and return its rows."""

    def rows(query):
        with open_store(db) as opened, opened.read() as connection:
            return [tuple(row) for row in connection.exec_driver_sql(query, execution_options=raw)]

    raw = {"no_parameters": True}
    return rows


@pytest.fixture
def cli(tmp_path):
    """Run `python -m PACKAGE ...` in a folder of its own."""

    def run(*arguments, env=None, cwd=None):
        return subprocess.run(
            [sys.executable, "-m", *map(str, arguments)],
            cwd=cwd or tmp_path,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=280,
        )

    return run


@pytest.fixture
def cli_here(tmp_path):
    """As `cli`, but in this process, which is much quicker."""
    return partial(run_here, tmp_path)


@pytest.fixture
def dask_cluster():
    """Call it, with any environment for the workers, for a scheduler with two worker processes."""
    with ExitStack() as stack:
        yield lambda env=None: stack.enter_context(dask_servers(env=env))


@pytest.fixture(scope="session")
def corpus():
    def path(name):
        try:
            return unpacked(name)
        except MissingDataError as missing:
            pytest.skip(str(missing))

    return path


def pytest_make_parametrize_id(val, argname):
    """Bytes may hold a time, as gzip's do, and every worker must give a test the same name."""
    return argname if isinstance(val, bytes) else None


def pytest_configure():
    """A background job ignores Ctrl-C, and so would every command that the tests interrupt."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
