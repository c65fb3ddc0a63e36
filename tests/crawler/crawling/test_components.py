"""A user's own Scrapy components work as Scrapy documents them, beside the project's."""

import gzip
import json
import stat
import sys

import pytest
from itemadapter import ItemAdapter
from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import CloseSpider, DropItem, IgnoreRequest
from scrapy.http import HtmlResponse

from crawler.spiders.walker import WalkerSpider
from crawler.store.records import Status
from namesakes.errors import NamesakesError
from tests.web import in_turn, page, redirect, reply, serving

#: What the components of the running test have seen or been told.
shared = {}


@pytest.fixture(autouse=True)
def _nothing_shared():
    shared.clear()


def using(*classes):
    return json.dumps({f"{__name__}.{one.__name__}": 543 + n for n, one in enumerate(classes)})


class Proxying:
    def process_request(self, request):
        request.meta["proxy"] = shared["proxy"]
        request.headers["From"] = "me@example.org"


@pytest.mark.parametrize("order", [543, 950])
def test_every_request_takes_the_proxy_that_a_middleware_chose(crawl, web, order):
    with serving() as chosen:
        shared["proxy"] = f"http://me:pass@{chosen.address}"
        chosen["http://a.test/"] = redirect("http://b.test/")
        chosen["http://b.test/robots.txt"] = redirect("/rules.txt")
        chosen["http://b.test/"] = in_turn(reply(status=500), page())
        middlewares = json.dumps({f"{__name__}.Proxying": order})
        (result,) = crawl("http://a.test/", DOWNLOADER_MIDDLEWARES=middlewares).values()
    assert (result.page.status, web.log, len(chosen.log)) == (Status.OK, [], 6)
    sent = {(hit.headers["Proxy-Authorization"], hit.headers["From"]) for hit in chosen.log}
    assert sent == {("Basic bWU6cGFzcw==", "me@example.org")}


@pytest.mark.parametrize("proxy", ["socks5://127.0.0.1:1", "http://127.0.0.1:1"])
def test_a_proxy_that_cannot_be_used_fails_the_page_and_nothing_goes_another_way(fetch, web, proxy):
    shared["proxy"] = proxy
    (found,) = fetch(page(), DOWNLOADER_MIDDLEWARES=using(Proxying))
    assert (found.status, web.log) == (Status.FAILED, [])
    assert "proxy" in found.detail


class Choosy:
    def process_request(self, request):
        if "site1" in request.url:
            raise IgnoreRequest("not that site")
        if request.url == "http://site3.test/":
            return HtmlResponse(request.url, body="<p>Zoë, from a cache.</p>", encoding="cp1252")
        if request.url == "http://site4.test/":
            raise KeyError("secret")
        return None

    def process_response(self, request, response):
        shared.setdefault("statuses", set()).add(response.status)
        if response.css(".paywall"):
            raise IgnoreRequest
        return response


def test_a_middleware_may_read_ignore_or_answer_and_its_bug_costs_one_page(fetch, web):
    web["http://site0.test/here"] = page()
    pages = fetch(
        redirect("/here"),
        page(),
        reply("<p class=paywall>Pay.</p>"),
        page(),
        page(),
        DOWNLOADER_MIDDLEWARES=using(Choosy),
    )
    assert [found.status.value for found in pages] == ["ok", "failed", "failed", "ok", "failed"]
    assert pages[1].detail == "left out by a downloader middleware: not that site"
    assert pages[3].blocks == ("Zoë, from a cache.",)
    assert pages[4].detail.startswith("unforeseen KeyError")
    assert not any("site1" in hit.url for hit in web.log)
    assert shared["statuses"] == {200, 404}


class Closing:
    def process_request(self, request):
        raise CloseSpider("enough")


def test_a_middleware_may_close_the_spider(fetch, crawl):
    (found,) = fetch(page(), DOWNLOADER_MIDDLEWARES=using(Closing))
    assert found.status == Status.PENDING
    assert "Scrapy closed the spider (enough)" in crawl.said


class Editing:
    def process_item(self, item):
        if "drop" in item["text"]:
            raise DropItem("unwanted")
        edited = json.loads(json.dumps(ItemAdapter(item).asdict()))
        return edited | {"text": item["text"].replace("555", "***"), "links": item["links"][:1]}


def test_the_store_keeps_what_a_pipeline_edited_and_not_what_it_dropped(fetch, crawl, web):
    replies = page("Call 555.", "http://b.test/", "http://c.test/"), page("drop", "http://d.test/")
    edited, dropped = fetch(*replies, k=8, ITEM_PIPELINES=using(Editing))
    assert (edited.blocks[0], edited.links) == ("Call ***.", ("http://b.test/",))
    assert dropped.status == Status.PENDING
    assert "A pipeline kept 1 page from the store" in crawl.said
    assert web.pages_asked[2:] == ["http://b.test/"]
    assert fetch(*replies, k=8)[1].status == Status.OK


class Careless:
    def process_item(self, item):
        return {"0": None, "1": {"link": item["url"]}, "2": item}[item["url"][11]]


def test_a_careless_pipeline_cannot_switch_off_the_store_and_its_error_is_named(walk, web, db, sql):
    web.replies |= {f"http://site{n}.test/": page() for n in range(4)}
    options = ["--db", db, "--person", "A B", "--seeds", ",".join(web.replies)]
    done = walk(*options, "-s", "DOWNLOAD_DELAY=0", "-s", f"ITEM_PIPELINES={using(Careless)}")
    assert (done.returncode, "3 ok, 1 pending" in done.stdout) == (1, True)
    assert "an item pipeline failed: KeyError" in done.stderr
    assert sql("SELECT DISTINCT text FROM page_text WHERE status = 'ok'") == [("Some words.",)]


class Filtering:
    async def process_start(self, start):
        async for item in start:
            if "site0" not in item["url"]:
                yield item


def test_a_spider_middleware_that_swallows_an_item_does_not_stall_the_crawl(fetch, web):
    pages = fetch(web.slowly(0.2, page()), page(), SPIDER_MIDDLEWARES=using(Filtering))
    assert [found.status for found in pages] == [Status.PENDING, Status.OK]


class KeepingStats:
    @classmethod
    def from_crawler(cls, crawler):
        shared["stats"] = crawler.stats
        crawler.signals.connect((extension := cls()).scraped, signals.item_scraped)
        return extension

    def scraped(self, item):
        shared.setdefault("scraped", []).append(item["url"])


def test_the_guards_stay_on_beside_a_users_components_and_each_policy_is_counted(fetch, web):
    web["http://site1.test/robots.txt"] = reply("User-agent: *\nDisallow: /")
    pages = fetch(
        redirect(f"http://{web.address}/"),
        page(),
        in_turn(reply("", "Retry-After: 0", status=429), page()),
        DOWNLOADER_MIDDLEWARES="{}",
        ITEM_PIPELINES="{}",
        EXTENSIONS=using(KeepingStats),
    )
    assert [found.status for found in pages] == [Status.PRIVATE, Status.ROBOTS, Status.OK]
    expected = {
        "private_address/refused": 1,
        "robotstxt/forbidden": 1,
        "robotstxt/request_count": 3,
        "redirect/count": 1,
        "retry/count": 1,
        "rate_limit/retry_after_count": 1,
        **dict.fromkeys(["rate_limit/request_count", "downloader/request_count"], len(web.log)),
        "proxy/request_count": len(web.log),
        "store/status_count/ok": 1,
        "item_scraped_count": len(shared["scraped"]),
        "finish_reason": "finished",
    }
    assert {name: shared["stats"].get_value(name) for name in expected} == expected


def test_a_feed_is_private_and_holds_no_formula(fetch, tmp_path):
    feed = tmp_path / "out/items.csv"
    fetch(
        page("=1+1"),
        FEEDS=json.dumps({str(feed): {"format": "csv", "fields": ["text"], "mode": "create"}}),
    )
    assert feed.read_text().split() == ["text", "'=1+1"]
    assert sys.platform == "win32" or stat.S_IMODE(feed.stat().st_mode) == 0o600


@pytest.mark.parametrize("name", ["exists.jsonl", "exists.jsonl/under-a-file.jsonl"])
def test_a_feed_that_cannot_be_written_fails_the_command(fetch, tmp_path, name):
    (tmp_path / "exists.jsonl").touch()
    feeds = {str(tmp_path / name): {"format": "jsonl", "mode": "create"}}
    with pytest.raises(NamesakesError, match="a feed or an extension failed"):
        fetch(page(), FEEDS=json.dumps(feeds))


def test_scrapys_cache_and_its_own_download_handler_can_be_used(fetch, web, tmp_path):
    web["http://site0.test/robots.txt"] = reply("User-agent: *\nDisallow: /private")
    web["http://site0.test/here"] = reply(gzip.compress(b"Here."), "Content-Encoding: gzip")
    stock = "scrapy.core.downloader.handlers._aiohttp.AiohttpDownloadHandler"
    handler = {"DOWNLOAD_HANDLERS": json.dumps({"http": stock})}
    cache = {"HTTPCACHE_ENABLED": True, "HTTPCACHE_DIR": tmp_path / "cache", "max_age": 0}
    for _ in range(2):
        moved, closed = fetch(
            redirect("/here"), redirect("//site0.test/private"), **handler, **cache
        )
        assert (moved.blocks, closed.status) == (("Here.",), Status.ROBOTS)
    assert len(web.pages_asked) == 3


def test_a_subclass_has_its_own_arguments_and_the_guards_whatever_its_settings():
    class Tagging(WalkerSpider):
        tag = None

    crawler = Crawler(Tagging, {"DOWNLOAD_DELAY": 3})
    spider = Tagging.from_crawler(crawler, tag="mine", seeds="http://a.test/", k="0")
    assert (spider.tag, spider.job.options.k) == ("mine", 0)
    assert (crawler.settings["DOWNLOAD_DELAY"], crawler.settings["ROBOTSTXT_OBEY"]) == (3, True)
    assert "crawler.pipelines.StorePipeline" in crawler.settings.getwithbase("ITEM_PIPELINES")
