"""However a crawl is cut short or run again, nothing is lost and little is fetched twice."""

import signal
import sqlite3
import sys
from collections import Counter
from contextlib import closing

import psycopg
import pytest

from crawler.commands.walk import command
from crawler.store.records import Kind, Status
from crawler.store.related import save_indegrees
from tests.crawler.crawling.marks import on_both_databases
from tests.servers import wait_until
from tests.web import page, redirect, reply

RELATED = "SELECT rank, kind, position, related_url, score FROM related_pages ORDER BY 1, 2, 3"
OK = "SELECT url FROM page_text WHERE status = 'ok'"


def arguments(db, seeds, *more):
    return [
        "--db",
        db,
        "--person",
        "Jane Hunter",
        "--seeds",
        ",".join(seeds),
        "-s",
        "DOWNLOAD_DELAY=0",
        *more,
    ]


@pytest.fixture
def unbroken(web, tmp_path):
    """The related pages from a crawl into another store, which leaves no mark on the log."""

    def run(seeds, *more):
        command(arguments(str(tmp_path / "unbroken.db"), seeds, *more), standalone_mode=False)
        web.log.clear()
        with closing(sqlite3.connect(tmp_path / "unbroken.db")) as connection:
            return connection.execute(RELATED).fetchall()

    return run


@pytest.mark.parametrize("walk", ["frugal", "paper"])
def test_after_a_kill_it_carries_on_to_the_same_answer(web, blogs, db, start, sql, unbroken, walk):
    seeds, slowly = blogs[:6], ["--walk", walk, "-s", "CONCURRENT_REQUESTS=2"]
    expected = unbroken(seeds, "--walk", walk)
    whole = dict(web.replies)
    web.replies |= {url: web.slowly(0.05, answer) for url, answer in whole.items()}
    killed = start(*arguments(db, seeds, *slowly))
    wait_until(lambda: len(web.pages_asked) >= 20)
    killed.kill()
    killed.wait()
    saved = {url for (url,) in sql(OK)}
    assert len(web.pages_asked) - 10 <= len(saved) < 35

    web.replies |= whole
    web.log.clear()
    command(arguments(db, seeds, *slowly), standalone_mode=False)
    assert saved.isdisjoint(web.pages_asked)
    assert sql(RELATED) == expected


def test_a_slow_result_holds_up_no_other_walk_and_changes_no_answer(
    web, blogs, crawl, sql, unbroken
):
    # The first result seems to need f0 until the last links to that site too, which demotes it.
    favoured = [f"http://f{number}.test/" for number in range(9)]
    seeds = ["http://first.test/", "http://last.test/"]
    web[seeds[0]] = page("x", *favoured)
    web[seeds[1]] = last = page("x", "http://f0.test/other")
    web[favoured[0]] = page("x", seeds[0], *blogs)
    expected = unbroken(seeds)

    web[seeds[1]] = lambda: (
        wait_until(lambda: favoured[0] in web.pages_asked) and web.slowly(0.5, last)()
    )
    results = crawl(*seeds, k=8)
    assert results["http://last.test/"].page.status == Status.OK
    assert sql(RELATED) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("with_scrapy", [False, True])
def test_ctrl_c_does_not_wait_for_slow_sites_and_keeps_what_arrived(
    web, db, start, sql, with_scrapy
):
    web["http://a.test/"], web["http://b.test/"] = page(), web.hang
    seeds = [*web.replies, "http://c.test/"]
    web["http://c.test/robots.txt"] = web.hang
    given = arguments(db, seeds, "-s", "DOWNLOAD_TIMEOUT=100")
    if with_scrapy:
        given = ["-a", f"db={db}", "-a", "person=A B", "-a", f"seeds={given[5]}", *given[6:]]
    interrupted = start(*given, with_scrapy=with_scrapy)
    wait_until(lambda: len(web.pages_asked) == 2 and sql(OK))
    interrupted.send_signal(signal.SIGINT)
    said, complained = interrupted.communicate(timeout=20)
    assert (interrupted.returncode, complained.strip()) == (130, "error: interrupted")
    assert "carries on" in said
    assert sql("SELECT status FROM search_results ORDER BY rank") == [
        ("ok",),
        ("pending",),
        ("pending",),
    ]


def test_a_page_budget_goes_on_results_first_and_adds_up_to_a_whole_crawl(
    web, blogs, crawl, sql, unbroken
):
    seeds = blogs[:12]
    expected = unbroken(seeds)
    crawl(*seeds, k=8, max_pages=10)
    assert sorted(web.pages_asked) == sorted(seeds[:10])
    assert "Left: 2 results to fetch and 12 walks to finish" in crawl.said
    for spent in range(20, 70, 10):
        crawl(*seeds, k=8, max_pages=10)
        assert len(web.pages_asked) <= spent
    assert sql(RELATED) == expected
    assert max(Counter(web.pages_asked).values()) == 1


def test_dead_results_cannot_use_up_every_budget(web, crawl):
    urls = [f"http://n{number}.test/" for number in range(4)]
    web.replies |= dict(zip(urls, [reply(status=500)] * 2 + [page()] * 2, strict=True))
    for _ in range(3):
        results = crawl(*urls, max_pages=2)
    assert [result.page.status.value for result in results.values()][2:] == ["ok", "ok"]


def test_a_time_budget_stops_it_cleanly(fetch, crawl, web):
    pages = fetch(page(), web.hang, max_time=1.5, DOWNLOAD_TIMEOUT=100)
    assert [found.status for found in pages] == [Status.OK, Status.PENDING]
    assert crawl.error is None
    assert "time budget is spent. Left: 1 result to fetch" in crawl.said


@on_both_databases
def test_a_later_crawl_tries_again_only_what_may_have_passed(fetch, web):
    web["http://site3.test/back-soon"] = reply(status=503)
    fetch(page(), reply(status=404), reply(status=500), redirect("/back-soon"))
    web.log.clear()
    pages = fetch(*[page()] * 4)
    assert [found.status.value for found in pages] == ["ok", "gone", "ok", "ok"]
    assert sorted(web.pages_asked) == ["http://site2.test/", "http://site3.test/"]


@on_both_databases
def test_stale_pages_are_refreshed_but_a_failure_never_replaces_good_text(crawl, web):
    seeds = [f"http://{name}.test/" for name in "abcdef"]
    web.replies |= dict.fromkeys(seeds, page("Old.", "http://x.test/"))
    crawl(*seeds, k=8)
    now = [
        page("New, on Jane Hunter."),
        reply(status=500),
        redirect("http://gone.test/"),
        redirect("/"),
        reply(),
    ]
    now.append(lambda: [reply("<p>Cut", "Content-Length: 999", length=False)])
    web.replies |= dict(zip(seeds, now, strict=True))
    results = crawl(*seeds, k=8, max_age=0).values()
    assert [result.page.blocks[0] for result in results] == ["New, on Jane Hunter."] + ["Old."] * 5
    assert [len(result.related.get(Kind.PPR8, ())) for result in results] == [0] + [1] * 5
    assert "Kept the older text of 5 pages" in crawl.said


def test_a_crawl_that_dies_just_before_co_citation_is_not_taken_for_finished(
    crawl, blogs, sql, unbroken, monkeypatch
):
    seeds = blogs[:5]
    expected = unbroken(seeds)
    crawl(*seeds, k=0)
    with monkeypatch.context() as patch:
        patch.setattr("crawler.crawling.workers.save_cocited", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            crawl(*seeds, k=8)
    crawl(*seeds, k=8)
    assert sql(RELATED) == expected


@on_both_databases
def test_a_changed_list_keeps_known_ranks_and_fetches_only_what_is_new(crawl, web, blogs):
    crawl(*blogs[:3])
    results = crawl(blogs[3], blogs[2], blogs[0])
    assert [results[url].rank for url in blogs[:4]] == [1, 2, 3, 4]
    assert sorted(web.pages_asked) == blogs[:4]


@on_both_databases
def test_a_finished_case_is_skipped_until_something_that_it_depends_on_changes(crawl, blogs, store):
    def skipped(*seeds, **options):
        crawl(*seeds, **{"k": 8} | options)
        return "1 case had nothing left" in crawl.said

    assert [skipped(blogs[0]), skipped(blogs[0]), skipped(*blogs[:2])] == [False, True, False]
    save_indegrees(store, [("n5.test", 10)])
    assert [skipped(blogs[0]), skipped(*blogs[:2])] == [False, True]
    assert [skipped(blogs[0], max_age=0), skipped(blogs[0], scope="host")] == [False, False]


def test_a_full_disk_is_named_and_the_same_command_resumes(web, start, walk, tmp_path):
    resource = pytest.importorskip("resource")
    web.replies |= {f"http://n{n}.test/": page("word " * 20_000) for n in range(30)}

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))

    full = start(*arguments("full.db", web.replies), preexec_fn=limit)
    (line,) = full.communicate(timeout=120)[1].splitlines()
    assert full.returncode == 1
    assert line.startswith("error: the store full.db cannot be used: ")
    assert "(30 ok)" in walk(*arguments(tmp_path / "full.db", web.replies)).stdout
    with closing(sqlite3.connect(tmp_path / "full.db")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_the_database_going_away_is_named_and_the_same_command_resumes(
    web, postgres, postgres_db, start, walk
):
    name = postgres_db.rpartition("/")[2]

    def allow_connections(allowed):
        with psycopg.connect(f"{postgres}/postgres", autocommit=True) as connection:
            connection.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS {allowed}")
            sessions = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
            connection.execute(sessions, [name])
        return [page()]

    web["http://a.test/"], web["http://b.test/"] = lambda: allow_connections(False), web.hang
    cut_off = start(*arguments(postgres_db, web.replies, "-s", "DOWNLOAD_TIMEOUT=100"))
    (line,) = cut_off.communicate(timeout=60)[1].splitlines()
    assert (cut_off.returncode, "cannot be used" in line) == (1, True)
    allow_connections(True)
    web["http://a.test/"] = web["http://b.test/"] = page()
    assert "(2 ok)" in walk(*arguments(postgres_db, web.replies)).stdout
