"""What the server's own log shows of the crawler's manners."""

import gzip
import threading
import time
from datetime import UTC, datetime
from email.utils import formatdate

import pytest

from crawler.store.forgetting import forget
from crawler.store.pages import save_pages
from crawler.store.records import Page, Status
from namesakes import __version__
from tests.crawler.crawling.marks import on_both_databases
from tests.web import in_turn, page, redirect, reply

# Off Linux, the server may note a request late, which shortens the gap after it.
SLACK = 0.8


def rules(text, **how):
    return reply(text, kind="text/plain", **how)


def test_it_names_itself_sends_no_cookies_and_waits_a_second_by_default(web, walk, db):
    web["http://a.test/robots.txt"] = reply("", "Set-Cookie: id=1")
    web["http://a.test/"] = page()
    assert walk("--db", db, "--person", "A B", "--seeds", "http://a.test/").returncode == 0
    assert [hit.headers["User-Agent"] for hit in web.log] == [f"Namesakes/{__version__}"] * 2
    assert "Cookie" not in web.log[1].headers
    assert web.gaps("a.test")[0] >= SLACK


def test_robots_txt_is_obeyed_in_every_state(fetch, web):
    files = [
        rules("User-agent: *\nDisallow: /"),
        rules("\ufeffUser-agent: namesakes\nDisallow: /\n\nUser-agent: *\nAllow: /"),
        redirect("http://site0.test/robots.txt"),
        rules("User-agent: *\nDisallow: /\n" + "#\n" * 2**20),
        reply("Try later", status=503),
        reply("User-agent: *\nDisallow: /", status=404),
        reply(status=403),
        redirect("/robots.txt"),
        rules("User-agent: crawler\nDisallow: /"),
    ]
    web.replies |= {f"http://site{n}.test/robots.txt": file for n, file in enumerate(files)}
    pages = fetch(*[page()] * len(files))
    assert [found.status for found in pages] == [Status.ROBOTS] * 5 + [Status.OK] * 4
    assert len(web.pages_asked) == 4

    del web.replies["http://site4.test/robots.txt"]
    assert fetch(*[page()] * len(files))[4].status == Status.OK


def test_robots_txt_is_read_as_the_rfc_says(fetch, web):
    closed = "User-agent: *\nDisallow: /\n"
    padding = "#" * (500 * 1024 - len(closed) - len("\nAllow: /"))
    cut = f"{closed}{padding}\nAllow: /public/only\n"
    files = [
        rules(cut),
        reply(gzip.compress(cut.encode()), "Content-Encoding: gzip"),
        reply(gzip.compress(closed.encode()), "Content-Encoding: x-gzip"),
        rules("User-agent: Namesakes/1.0\nDisallow: /\n\nUser-agent: *\nAllow: /"),
        rules(f"User-agent: Name\nAllow: /\n\n{closed}"),
        rules("User-agent: Name\rUser-agent: NAMESAKES # us\rDisallow: /"),
        rules("User-agent: Name\nUser-agent: NamesakesBot\nDisallow: /"),
    ]
    web.replies |= {f"http://site{n}.test/robots.txt": file for n, file in enumerate(files)}
    pages = fetch(*[page()] * len(files))
    assert [found.status for found in pages] == [Status.ROBOTS] * 6 + [Status.OK]


def test_a_redirect_that_says_when_to_follow_it_is_waited_for(fetch, web):
    web["http://later.test/"] = page()
    (found,) = fetch(reply("", "Location: http://later.test/", "Retry-After: 0.4", status=302))
    assert found.status == Status.OK
    assert web.gaps(".test")[1] >= 0.4 * SLACK


def test_a_redirect_does_not_get_round_robots_txt(fetch, web):
    web["http://closed.test/robots.txt"] = rules("User-agent: *\nDisallow: /x")
    web["http://site1.test/robots.txt"] = rules("User-agent: *\nDisallow: /*utm_")
    pages = fetch(redirect("http://closed.test/x"), redirect("/?utm_source=x"))
    assert [found.status for found in pages] == [Status.ROBOTS] * 2
    assert sorted(web.pages_asked) == ["http://site0.test/", "http://site1.test/"]


def test_a_site_that_never_answers_is_asked_once_for_all_its_pages(crawl, web):
    web["http://dead.test/robots.txt"] = web.hang
    results = crawl(*(f"http://dead.test/{n}" for n in range(20)), DOWNLOAD_TIMEOUT=0.5)
    assert {result.page.status for result in results.values()} == {Status.FAILED}
    assert len(web.log) == 1


def test_a_site_whose_pages_all_hang_is_soon_left(crawl, web):
    web.replies |= {f"http://dead.test/{n}": web.hang for n in range(50)}
    results = crawl(*web.replies, DOWNLOAD_TIMEOUT=0.5)
    assert all(result.page.transient for result in results.values())
    assert len(web.pages_asked) <= 10


def test_crawl_delay_is_obeyed_within_a_cap(crawl, web):
    web["http://a.test/robots.txt"] = rules("User-agent: *\nCrawl-delay: 0.3")
    web["http://b.test/robots.txt"] = rules("User-agent: *\nCrawl-delay: 86400")
    crawl(*(f"http://{site}.test/{n}" for site in "ab" for n in range(2)), CRAWL_DELAY_MAX=0.5)
    assert len(web.log) == 6
    assert min(web.gaps("a.test")) >= 0.3 * SLACK
    assert min(web.gaps("b.test")) >= 0.5 * SLACK


def test_a_site_that_says_when_to_come_back_is_left_alone_until_then(crawl, web):
    now = time.time()
    dated = (
        f"Retry-After: {formatdate(now + 1, usegmt=True)}",
        f"Date: {formatdate(now, usegmt=True)}",
    )
    web["http://a.test/"] = in_turn(reply("", "Retry-After: 1", status=429), page())
    web["http://b.test/"] = in_turn(reply("", *dated, status=503), page())
    web["http://c.test/"] = in_turn(reply("", "Retry-After: 86400", status=429), page())
    web["http://a.test/2"] = page()
    results = crawl(*web.replies, RETRY_AFTER_MAX=1.2, DOWNLOAD_DELAY=0.2)
    assert {result.page.status for result in results.values()} == {Status.OK}
    assert min(web.gaps(f"{site}.test")[1] for site in "abc") >= 1


def test_a_site_that_keeps_refusing_is_left_for_a_later_crawl(crawl, web):
    urls = [f"http://a.test/{n}" for n in range(30)]
    web.replies |= dict.fromkeys(urls, reply("", "Retry-After: 3600", status=429))
    results = crawl(*urls, RETRY_AFTER_MAX=0.3, CONCURRENT_REQUESTS_PER_DOMAIN=1)
    assert all(result.page.transient for result in results.values())
    assert len(web.pages_asked) == 2


@on_both_databases
def test_the_rate_holds_through_redirects_retries_and_subdomains(crawl, web):
    web["http://www.example.co.uk/moved"] = redirect("/here")
    web["http://www.example.co.uk/flaky"] = in_turn(reply(status=500), b"", page())
    web["http://other.test/"] = redirect("http://blog.example.co.uk/")
    crawl(*web.replies, DOWNLOAD_DELAY=0.2)
    assert len(web.gaps("example.co.uk")) == 7
    assert min(web.gaps("example.co.uk")) >= 0.2 * SLACK


@pytest.mark.parametrize("setting", ["CONCURRENT_REQUESTS", "CONCURRENT_REQUESTS_PER_DOMAIN"])
def test_no_more_requests_are_open_than_the_settings_allow(crawl, web, setting):
    allowed, excess = threading.Semaphore(2), []

    def counted():
        if allowed.acquire(blocking=False):
            time.sleep(0.05)
            allowed.release()
        else:
            excess.append(1)
        yield reply("x", "Connection: close")

    web.replies |= {f"http://a.test/{n}": counted for n in range(8)}
    crawl(*web.replies, **{setting: 2})
    assert (len(web.pages_asked), excess) == (8, [])


@on_both_databases
def test_two_crawls_on_one_store_share_a_sites_rate_and_its_pages(web, db, start, sql):
    urls = [f"http://a.test/{n}" for n in range(7)]
    web.replies |= dict.fromkeys(urls, page())
    crawls = [
        start("--db", db, "--person", name, "--seeds", ",".join(seeds), "-s", "DOWNLOAD_DELAY=0.4")
        for name, seeds in [("A B", urls[:5]), ("C D", urls[2:][::-1])]
    ]
    assert [crawl.wait(120) for crawl in crawls] == [0, 0]
    # A process that stalls between taking its turn and sending shortens one gap.
    assert sorted(web.gaps("a.test"))[1] >= 0.4 * SLACK
    assert sorted(web.pages_asked) == urls
    assert sql("SELECT status, count(*) FROM search_results GROUP BY 1") == [("ok", 10)]
    assert sql("SELECT DISTINCT text FROM page_text") == [("Some words.",)]


def test_a_page_that_another_crawl_stores_first_is_neither_fetched_nor_spoilt(crawl, web, store):
    theirs = Page("http://a.test/", Status.OK, "", datetime.now(UTC), blocks=("Theirs.",))
    web["http://a.test/robots.txt"] = lambda: save_pages(store, [theirs]) or [rules("")]
    assert crawl(theirs.url, DOWNLOAD_DELAY=0.01)[theirs.url].page.blocks == theirs.blocks
    assert web.pages_asked == []
    assert "Asked the web for 0 pages" in crawl.said


@on_both_databases
def test_forgetting_a_case_leaves_no_trace_of_its_sites(fetch, store, sql):
    fetch(page(), DOWNLOAD_DELAY=0.01)
    assert sql("SELECT site FROM site_turns") == [("site0.test",)]
    forget(store, "Jane Hunter")
    assert sql("SELECT site FROM site_turns UNION SELECT recipe FROM crawls") == []
