"""Both crawl commands, as a user meets them."""

import pytest

from crawler.commands.walk import options_from_arguments
from crawler.crawling.options import CrawlOptions
from crawler.store.records import Kind
from namesakes.errors import BadInputError
from tests.crawler.crawling.marks import on_both_databases
from tests.servers import wait_until
from tests.web import page, reply

PROJECT = {"SCRAPY_SETTINGS_MODULE": "crawler.settings"}
QUICK = ("-s", "DOWNLOAD_DELAY=0")


def test_a_crawl_prints_a_short_summary_and_the_next_command(either, web, tmp_path):
    web["http://a.test/"] = page("x", "http://b.test/")
    db = tmp_path / "my store.db"
    options = {"person": "A B", "seeds": "http://a.test/,http://c.test/", "db": db, "k": 16}
    done = either(*QUICK, "-s", "USER_AGENT=Mine/1", **options)
    assert (done.returncode, done.stderr) == (0, "")
    summary, asked, following = done.stdout.splitlines()
    assert (summary, asked) == ("A B: 2 results (1 ok, 1 gone)", "Asked the web for 3 pages.")
    assert following.startswith("Next: python -m clusterer run --db '")
    assert {hit.headers["User-Agent"] for hit in web.log} == {"Mine/1"}


def refused(done, web):
    (line,) = done.stderr.splitlines()
    assert (done.returncode, web.log) == (2, [])
    return line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--seeds", ""], "no seeds"),
        (["--k", 7], "'7'"),
        (["--name", "A B"], "name"),
        (["--db", __file__], "not a Namesakes store"),
        (["--query", "fraud"], "need --search"),
        (["-s", "DOWNLOAD_DELAY=soon"], "DOWNLOAD_DELAY"),
        (["-s", "LOG_LEVEL=LOUD"], "LOG_LEVEL"),
        (["-s", "MAX_RESULTS=1"], "limit"),
        (["-s", "ITEM_PIPELINES=mine.Pipeline"], "JSON object"),
        (["-s", 'ITEM_PIPELINES={"no.Such": 1}'], "no.Such"),
        (["-s", 'ITEM_PIPELINES={"crawler.pipelines.StorePipeline": null}'], "not remove"),
        (["-s", 'DOWNLOAD_HANDLERS={"https": "no.Such"}'], "no.Such"),
        (["-s", 'PROXIES={"all": "socks5://127.0.0.1:1"}'], "not an HTTP proxy"),
    ],
)
def test_bad_input_exits_2_in_one_line_with_nothing_requested(walk, web, db, arguments, cause):
    usual = ["--person", "A B", "--seeds", "http://a.test/,http://b.test/", "--db", db]
    assert cause in refused(walk(*usual, *arguments), web)


@pytest.mark.parametrize(
    ("arguments", "cause"), [([], "no seeds"), (["-s", "DOWNLOAD_DELAY=soon"], "DOWNLOAD_DELAY")]
)
def test_scrapy_refuses_bad_input_likewise_before_or_after_the_spider_opens(
    cli, web, arguments, cause
):
    done = cli("scrapy", "crawl", "walker", *arguments, env=PROJECT)
    assert cause in refused(done, web)


@pytest.mark.parametrize(("arguments", "cause"), [({"k": "7"}, "'7'"), ({"name": "A B"}, "name")])
def test_the_spider_refuses_a_bad_argument(arguments, cause):
    with pytest.raises(BadInputError, match=cause):
        options_from_arguments(arguments)


def test_the_spider_takes_arguments_as_text_or_as_python_values(tmp_path):
    typed = {"k": "16", "max-time": "2", "allow_private": "true", "query": "x", "seeds": "a,b"}
    values = {"k": 16, "max_time": 2, "allow_private": True, "query": ["x"], "seeds": ["a", "b"]}
    expected = CrawlOptions(k=16, max_time=2, allow_private=True, query=("x",), seeds="a,b")
    assert options_from_arguments(typed) == options_from_arguments(values) == expected
    assert options_from_arguments({"db": tmp_path}).db == str(tmp_path)


def test_a_crawl_that_reads_no_result_exits_1_with_the_cause(either, web, tmp_path):
    web["http://a.test/"] = reply(status=403)
    done = either(*QUICK, person="A B", seeds="http://a.test/", db=tmp_path / "s.db")
    assert done.returncode == 1
    assert done.stderr == "error: no result could be fetched: HTTP 403 Forbidden\n"


def test_with_no_name_given_the_one_that_results_share_is_used(web, db, walk, sql):
    for trade in ("oboist", "welder", "judge"):
        web[f"http://{trade}.test/"] = page(f"We spoke to Jane Hunter, the {trade}, on Monday.")
    done = walk("--db", db, "--seeds", ",".join(web.replies), *QUICK)
    assert done.stdout.startswith("Most results name Jane Hunter.")
    assert sql("SELECT DISTINCT person FROM search_results") == [("Jane Hunter",)]
    assert len(web.pages_asked) == 3


def test_scrapys_own_limits_stop_a_crawl_as_a_budget_does(crawl, blogs):
    results = crawl(*blogs, CLOSESPIDER_PAGECOUNT=10, CONCURRENT_REQUESTS=1)
    assert "closespider_pagecount" in crawl.said
    assert {result.page.status.value for result in results.values()} == {"ok", "pending"}


@on_both_databases
def test_results_come_first_and_related_pages_are_stored_with_their_text(crawl, web, blogs):
    results = crawl(*blogs[:5], k=8)
    assert sorted(web.pages_asked[:5]) == blogs[:5]
    for result in results.values():
        related = result.related[Kind.PPR8]
        assert [found.page.blocks[0] for found in related] == [found.url for found in related]
        assert len(related) == 8
    assert any(Kind.COCITED in result.related for result in results.values())


def test_the_demo_is_crawled_on_this_machine_whatever_proxy_is_set(web, db, cli, sql):
    done = cli("crawler", "demo", "--db", db, env={"NO_PROXY": "*"})
    assert (done.returncode, done.stderr, web.log) == (0, "", [])
    assert set(sql("SELECT status FROM search_results")) == {("ok",), ("robots",), ("gone",)}
    assert set(sql("SELECT kind FROM related_pages")) >= {("ppr8",), ("ppr16",)}


def test_the_clusterer_can_read_during_a_crawl_and_shared_walls_join_nothing(
    web, db, start, cli, sql
):
    walls = [
        "<title>Page not found</title><p>Sorry, the page you asked for could not be found.</p>",
        "<title>Sign in</title><p>Sign in with your email and password to see this profile.</p>",
        "<title>For sale</title><p>This domain is for sale. Buy this domain from its owner.</p>",
    ]
    web.replies |= {f"http://n{n}.test/": reply(wall) for n, wall in enumerate(walls * 3)}
    web["http://slow.test/"] = web.hang
    seeds = ",".join(web.replies)
    crawl = start("--db", db, "--person", "A B", "--seeds", seeds, "-s", "DOWNLOAD_TIMEOUT=200")
    wait_until(
        lambda: web.log and len(sql("SELECT 1 FROM page_text WHERE status != 'pending'")) == 9
    )
    assert cli("clusterer", "run", "--db", db).returncode == 0
    assert crawl.poll() is None
    assert sql("SELECT count(DISTINCT cluster) FROM people") == [(10,)]
