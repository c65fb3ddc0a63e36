from crawler.store.cases import load_case, save_case
from crawler.store.pages import save_pages
from crawler.store.records import Kind, Page, Seed, Status
from crawler.store.related import load_indegrees, save_cocited, save_imported, save_indegrees

A, B, C, D = (f"http://{site}.test/" for site in "abcd")
RELATED = "SELECT rank, url, kind, position, related_url, score FROM related_pages ORDER BY 1, 4"


def test_cocited_pages_are_those_that_most_other_sites_link_beside_a_result(store, sql):
    save_case(store, "Ann Lee", [Seed(A)])
    save_pages(
        store,
        [
            Page("http://x.test/1", Status.OK, links=(A, B, "http://x.test/menu", C)),
            Page("http://x.test/2", Status.OK, links=(A, B)),
            Page("http://y.test/", Status.OK, links=(D, C, A), frame_links=frozenset({0})),
            Page(f"{A}own", Status.OK, links=(A, D)),
        ],
    )
    save_cocited(store, "Ann Lee")
    assert sql(RELATED) == [(1, A, "cocited", 1, C, 2), (1, A, "cocited", 2, B, 1)]


def test_a_link_that_a_page_has_dropped_no_longer_counts(store, sql):
    save_case(store, "Ann Lee", [Seed(A)])
    for links in ((A, B), (B, C)):
        save_pages(store, [Page(D, Status.OK, links=links)])
        save_cocited(store, "Ann Lee")
    assert sql(RELATED) == []


def test_an_imported_list_reaches_only_the_cases_that_have_its_urls(store, sql):
    save_case(store, "Ann Lee", [Seed(A)])
    save_case(store, "Bo Chen", [Seed(B)])
    assert save_imported(store, {A: [C, D], C: [D]}) == 1
    assert sql(RELATED) == [(1, A, "imported", 1, C, 1), (1, A, "imported", 2, D, 0.5)]
    assert load_case(store, "Ann Lee").kinds == {Kind.IMPORTED}
    assert load_case(store, "Bo Chen").kinds == set()


def test_a_later_indegree_replaces_an_earlier_one(store):
    save_indegrees(store, [("a.test", 5), ("b.test", 6)])
    save_indegrees(store, [("a.test", 7)])
    assert load_indegrees(store, ["a.test", "b.test", "c.test"]) == {"a.test": 7, "b.test": 6}
