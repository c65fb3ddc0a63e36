"""Many cases in one crawl: in one process, in several, and on Dask workers."""

import sqlite3
from collections import Counter
from contextlib import closing

import psycopg
import pytest
from click.testing import CliRunner
from distributed import Client

from crawler.commands.walk import command
from crawler.crawling import workers
from tests.crawler.crawling.marks import on_both_databases
from tests.servers import wait_until

RELATED = "SELECT person, rank, kind, position, related_url FROM related_pages ORDER BY 1, 2, 3, 4"


@pytest.fixture
def seeds(tmp_path, blogs):
    """Six cases of five results, each sharing two with the next."""
    rows = [f"Person {case},{url}" for case in range(6) for url in blogs[3 * case : 3 * case + 5]]
    (tmp_path / "seeds.csv").write_text("\n".join(["person,url", *rows]))
    return tmp_path / "seeds.csv"


def walk(db, seeds, *more):
    options = ["--db", db, "--seeds", seeds, "-s", "DOWNLOAD_DELAY=0", *more]
    return CliRunner().invoke(command, list(map(str, options)))


@pytest.fixture
def in_one_process(seeds, tmp_path, web):
    assert walk(tmp_path / "one.db", seeds).exception is None
    assert max(Counter(web.pages_asked).values()) == 1
    web.log.clear()
    with closing(sqlite3.connect(tmp_path / "one.db")) as connection:
        return connection.execute(RELATED).fetchall()


def test_several_processes_give_the_same_answer_as_one(
    db, seeds, sql, in_one_process, monkeypatch, web
):
    monkeypatch.setattr(workers, "_BATCH", 10)
    monkeypatch.setenv("NAMESAKES_WORKERS", "2")
    assert "6 cases: 30 results (30 ok)" in walk(db, seeds).output
    assert sql(RELATED) == in_one_process
    web.log.clear()
    assert "6 cases had nothing left" in walk(db, seeds).output
    assert web.log == []


@on_both_databases
def test_a_page_budget_is_for_all_batches_together(db, seeds, web, monkeypatch):
    monkeypatch.setattr(workers, "_BATCH", 10)
    assert "page budget" in walk(db, seeds, "--max-pages", 15).output
    assert len(web.pages_asked) == 15


def test_a_bad_case_is_reported_and_the_rest_are_crawled(db, seeds, blogs, sql):
    with seeds.open("a") as file:
        file.write(f"\nPerson 2,{blogs[-1]}")
    done = walk(db, seeds, "-s", "MAX_RESULTS=5")
    assert (done.exception.exit_status, str(done.exception)[:19]) == (1, "1 of 6 cases failed")
    assert "Person 2: there are more results than the limit of 5" in done.stderr
    assert len(sql("SELECT DISTINCT person FROM related_pages")) == 5


def test_workers_keep_a_sites_rate_and_finish_a_killed_ones_cases(
    postgres_db, seeds, web, blogs, in_one_process, dask_cluster, start
):
    cluster = dask_cluster()
    options = ["--db", postgres_db, "--seeds", seeds, "--scheduler", cluster.address]
    crawl = start(*options, "-s", "DOWNLOAD_DELAY=0.3")
    wait_until(lambda: len(web.pages_asked) >= 15)
    cluster.workers[0].kill()
    said, complained = crawl.communicate(timeout=200)
    assert (crawl.returncode, complained) == (0, "")
    assert "6 cases: 30 results (30 ok)" in said
    with psycopg.connect(postgres_db) as connection:
        assert connection.execute(RELATED).fetchall() == in_one_process
    gaps = sorted(gap for n in range(len(blogs)) for gap in web.gaps(f"n{n}.test"))
    # A worker that stalls between taking its turn and sending shortens one gap.
    assert gaps[2] >= 0.3 * 0.8


def test_workers_stop_when_their_command_is_killed(
    postgres_db, seeds, web, blogs, dask_cluster, start
):
    web.replies |= {f"{url}robots.txt": web.hang for url in blogs}
    cluster = dask_cluster()
    options = ["--db", postgres_db, "--seeds", seeds, "--scheduler", cluster.address]
    crawl = start(*options, "-s", "DOWNLOAD_TIMEOUT=200")
    wait_until(lambda: web.log)
    crawl.kill()
    with Client(cluster.address, set_as_default=False) as client:
        wait_until(
            lambda: not any(client.run(lambda dask_worker: dask_worker.active_keys).values())
        )
