from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256

import pytest

from crawler.store.captures import load_capture
from crawler.store.cases import load_case, load_changes, load_versions, save_case
from crawler.store.forgetting import sweep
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


def test_an_old_truncated_copy_is_an_older_version_and_no_change(store, sql):
    save(store, read(5, ARTICLE, "More."), read(1, ARTICLE[:30], truncated=True))

    assert (result(store).page.blocks, result(store).change) == ((ARTICLE, "More."), None)
    assert sql("SELECT text FROM page_text") == [(f"{ARTICLE}\nMore.",)]
    old, new = load_versions(store, "Ann Lee")[1]
    assert (load_capture(store, old).truncated, load_capture(store, new).truncated) == (True, False)


def test_an_archived_copy_of_a_page_that_is_gone_is_used_and_says_so(store):
    save(store, Page(A, Status.GONE, "HTTP 404", day(5)), read(1, ARTICLE))
    assert result(store).page.blocks == (ARTICLE,)
    assert result(store).change == Change(gone_since=day(5), gone_detail="HTTP 404")


def test_an_edit_is_a_new_version_that_is_used(store):
    edited = ARTICLE.replace("5,000", "50,000")
    save_pages(store, [read(2, edited), read(1, ARTICLE)])
    assert (result(store).page.blocks, result(store).change) == ((edited,), Change(day(2)))


def test_a_clock_adds_no_version_and_no_bytes(store, sql):
    save(store, *(read(n, ARTICLE, f"Generated at 12:0{n}") for n in (1, 2, 3)))
    ((version,),) = load_versions(store, "Ann Lee").values()
    assert (version.first_read_at, version.page.fetched_at) == (day(1), day(3))
    assert load_capture(store, version).body.decode() == "\n".join(version.page.blocks)
    assert sql("SELECT count(*) FROM captures") == [(1,)]


def moved(number, url, end):
    return Page(url, Status.OK, fetched_at=day(number), redirect=end)


@pytest.mark.parametrize(
    "readings",
    [
        [read(1, ARTICLE), moved(2, A, HOME)],
        [read(1, ARTICLE, url=B), moved(1, A, B), moved(2, A, HOME)],
        [read(1, ARTICLE, url=B), moved(1, A, B), moved(2, B, HOME)],
    ],
)
def test_the_person_keeps_an_article_that_now_leads_to_the_front_page(store, sql, readings):
    save(store, read(2, "Today's news. " * 90, url=HOME), *readings)
    sweep(store)
    assert result(store).page.blocks == (ARTICLE,)
    assert result(store).change == Change(day(2), withdrawn=True)
    assert (ARTICLE,) in sql("SELECT text FROM page_versions")
    assert sql("SELECT detail, page_url FROM search_results") == [("moved on 2020-01-02", HOME)]


def test_a_page_that_only_moves_has_not_changed(store):
    save(store, read(1, ARTICLE), read(2, ARTICLE, url=B), moved(2, A, B))
    assert (result(store).page.url, result(store).change) == (B, None)


def test_a_page_that_a_walk_only_passes_keeps_no_earlier_version(store, sql):
    save(store, *(replace(read(n, f"News {n}", url=B), capture=None) for n in (1, 2)))
    assert sql(f"SELECT text FROM page_text WHERE url = '{B}'") == [("News 2",)]
    assert sql("SELECT url FROM earlier_versions") == []


def test_writers_at_once_lose_no_version(store, sql):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda n: save(store, read(n, f"Ann Lee, take {n}")), range(1, 9)))
    assert sql("SELECT count(*), count(sha256) FROM page_versions") == [(8, 8)]
    assert sql("SELECT text FROM page_text") == [("Ann Lee, take 8",)]
