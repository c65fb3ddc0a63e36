"""A crawl keeps the evidence of its results, says what changed, and respects `forget`."""

import hashlib

from crawler.store.forgetting import forget
from tests.crawler.crawling.marks import on_both_databases
from tests.servers import wait_until
from tests.web import page, redirect, reply

ARTICLE = "<p>Jane Hunter was fined for fraud.</p><a href='http://related.test/'>more</a>"
VERSIONS = "SELECT url, sha256 FROM page_versions"


def test_only_a_results_page_is_kept_with_its_bytes_even_if_it_was_related_first(crawl, web, sql):
    web["http://a.test/"] = redirect("/article")
    web["http://a.test/article"], web["http://related.test/"] = reply(ARTICLE), reply("Other.")
    crawl("http://a.test/", k=8)
    assert [sha for _, sha in sql(VERSIONS)] == [hashlib.sha256(ARTICLE.encode()).hexdigest()]

    crawl("http://related.test/", person="A B")
    assert dict(sql(VERSIONS))["http://related.test/"] == hashlib.sha256(b"Other.").hexdigest()


def test_the_summary_lists_what_changed_or_went_in_this_crawl_only(crawl, web):
    urls = [f"http://{name}.test/" for name in "abc"]
    web.replies |= dict.fromkeys(urls, reply(ARTICLE))
    crawl(*urls)
    assert "changed" not in crawl.said
    web[urls[0]], web[urls[1]] = page("This article has been removed."), reply(status=404)
    crawl(*urls, max_age=0)
    assert "2 results changed or went away" in crawl.said
    assert "result 1, http://a.test/: changed on " in crawl.said
    assert "result 2, http://b.test/: gone since " in crawl.said
    crawl(*urls, max_age=0)
    assert "went away" not in crawl.said


@on_both_databases
def test_a_case_that_is_forgotten_in_mid_crawl_stops_and_leaves_nothing(
    walk, web, db, store, sql, tmp_path
):
    mine = [f"http://secret.test/{n}" for n in range(200)]
    web.replies |= dict.fromkeys([*mine, "http://other.test/"], page())
    web[mine[2]] = lambda: forget(store, "A B") and [page()]
    web["http://other.test/"] = lambda: wait_until(lambda: web.sent[mine[2]]) and [page()]
    rows = ["person,url", *(f"A B,{url}" for url in mine), "C D,http://other.test/"]
    (tmp_path / "seeds.csv").write_text("\n".join(rows))
    done = walk("--db", db, "--seeds", tmp_path / "seeds.csv", "-s", "DOWNLOAD_DELAY=0.1")
    assert done.returncode == 1
    assert '"A B" was forgotten while it was being crawled' in done.stderr
    assert "C D: 1 result (1 ok)" in done.stdout
    assert len(web.pages_asked) < 100
    assert sql("SELECT url FROM pages") == [("http://other.test/",)]
    assert ("secret.test",) not in sql("SELECT site FROM site_turns")
