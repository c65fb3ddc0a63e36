from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256

import pytest

from crawler.store.captures import load_capture
from crawler.store.cases import load_case, load_changes, load_versions, save_case
from crawler.store.pages import save_pages
from crawler.store.records import Capture, Change, Page, Seed, Status

A, B, HOME = "http://a.test/story", "http://b.test/story", "http://a.test/"
ARTICLE = "Ann Lee, an oboist of Tromsø, was fined 5,000 kroner for playing at night."
NOTICE = "This article has been removed."


def day(number):
    return datetime(2020, 1, number, tzinfo=UTC)


def read(number, *blocks, url=A, truncated=False):
    capture = Capture("\n".join(blocks).encode(), "text/plain", truncated)
    return Page(url, Status.OK, fetched_at=day(number), blocks=blocks, capture=capture)


def save(store, *pages):
    for page in pages:
        save_pages(store, [page])


def result(store):
    return load_case(store, "Ann Lee").results[0]


@pytest.fixture(autouse=True)
def _case(store):
    save_case(store, "Ann Lee", [Seed(A)])


def test_the_person_keeps_an_article_that_a_notice_replaced(store, sql):
    save(store, read(1, ARTICLE), read(2, NOTICE), read(3, NOTICE))

    assert result(store).page.blocks == (ARTICLE,)
    assert load_changes(store, "Ann Lee") == {1: Change(changed_at=day(2), withdrawn=True)}
    assert sql("SELECT status, detail FROM search_results") == [("ok", "changed on 2020-01-02")]
    assert sql("SELECT url, sha256, text FROM page_versions ORDER BY fetched_at") == [
        (A, sha256(text.encode()).hexdigest(), text) for text in (ARTICLE, NOTICE)
    ]
    assert [
        (load_capture(store, one).body.decode(), one.captured_at, one.page.fetched_at)
        for one in load_versions(store, "Ann Lee")[1]
    ] == [(ARTICLE, day(1), day(1)), (NOTICE, day(2), day(3))]


@pytest.mark.parametrize("status", [Status.GONE, Status.BLOCKED])
def test_a_page_that_goes_keeps_its_text_and_says_since_when(store, sql, status):
    save(store, read(1, ARTICLE), *(Page(A, status, "HTTP 40x", day(n)) for n in (2, 3)))

    assert result(store).page.blocks == (ARTICLE,)
    assert result(store).change == Change(gone_since=day(2), gone_detail="HTTP 40x")
    assert sql("SELECT detail FROM search_results") == [("gone since 2020-01-02 (HTTP 40x)",)]

    save(store, read(4, ARTICLE))
    assert result(store).change is None
    assert sql("SELECT detail FROM search_results") == [("",)]


def test_content_is_the_text_less_the_frame(store, sql):
    blocks = ("Menu", 'C:\\new "folder"\\', "Cookies", "Tromsø\t☃")
    save(store, replace(read(1, *blocks), frame_blocks=frozenset({0, 2}), language="no"))
    assert sql("SELECT content, language FROM page_text") == [(f"{blocks[1]}\n{blocks[3]}", "no")]
