from datetime import UTC, datetime, timedelta, timezone

import pytest

from crawler.store.cases import load_case, save_case
from crawler.store.pages import load_links, load_pages, save_pages
from crawler.store.records import Page, Seed, Status

A, B, C = (f"http://{site}.test/" for site in "abc")
READ = Page(
    A,
    Status.OK,
    fetched_at=datetime(2020, 1, 2, 3, tzinfo=timezone(timedelta(hours=2))),
    title="Tromsø",
    description="About",
    metadata="oboist",
    blocks=("Menu", "Ann Lee plays the oboe."),
    frame_blocks=frozenset({0}),
    links=(B, C),
    frame_links=frozenset({1}),
    emails=("ann@a.test",),
)


def test_a_page_comes_back_as_it_was_saved(store):
    save_pages(store, [READ])
    assert load_pages(store, [A, B]) == {A: READ}
    light = load_links(store, [A])[A]
    assert (light.links, light.blocks) == ((B, C), ())
    assert light.fetched_at == datetime(2020, 1, 2, 1, tzinfo=UTC)


@pytest.mark.parametrize("status", [Status.FAILED, Status.GONE, Status.PENDING])
def test_a_failed_refetch_never_replaces_good_text(store, status):
    save_pages(store, [READ, Page(A, status)])
    save_pages(store, [Page(A, status, redirect=B)])
    assert load_pages(store, [A]) == {A: READ}


def test_nul_broken_characters_and_a_very_long_url_are_stored(store):
    url = A + "".join(f"{n * 7919:x}" for n in range(900))
    save_case(store, "Ann Lee", [Seed(url, "a\x00b")])
    save_pages(store, [Page(url, Status.OK, blocks=("x\x00y\ud800",), links=(url + "2",))])
    result = load_case(store, "Ann Lee").results[0]
    assert len(url) > 4000
    assert (result.title, result.page.url, result.page.blocks) == ("ab", url, ("xy?",))


def test_a_result_follows_a_page_that_moves_again(store, sql):
    save_case(store, "Ann Lee", [Seed(A)])
    save_pages(store, [Page(A, Status.OK, redirect=B), Page(B, Status.OK)])
    save_pages(store, [Page(B, Status.OK, redirect=C), Page(C, Status.OK, title="End")])
    assert sql("SELECT url, page_url, title FROM search_results") == [(A, C, "End")]
    assert sql("SELECT url FROM page_text") == [(C,)]


def test_the_views_show_results_as_given_and_pages_with_their_links(store, sql):
    save_case(store, "Ann Lee", [Seed("HTTP://A.TEST/?utm_source=x", "T", "S")])
    save_pages(store, [READ])
    assert sql("SELECT person, rank, url, title, snippet, status, detail FROM search_results") == [
        ("Ann Lee", 1, "HTTP://A.TEST/?utm_source=x", "T", "S", "ok", "")
    ]
    assert sql("SELECT url, status, title, text FROM page_text WHERE fetched_at IS NOT NULL") == [
        (A, "ok", "Tromsø", "Menu\nAnn Lee plays the oboe.")
    ]
    assert sql("SELECT source_url, target_url FROM link_graph ORDER BY 2") == [(A, B), (A, C)]
