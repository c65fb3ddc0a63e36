import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.crawl.exact import exact_visits, indegrees
from crawler.store.cases import load_case, save_case
from crawler.store.pages import save_pages
from crawler.store.records import Kind, Page, Seed, Status
from crawler.store.related import save_indegrees
from crawler.urls import site
from crawler.walk import walk_stored
from crawler.walk.graph import Graph, feed
from crawler.walk.parameters import PPR8, PPR16
from crawler.walk.related import related_pages


def url(number):
    return f"http://n{number}.test/"


START = url(0)
webs = st.lists(st.sets(st.integers(0, 7)), min_size=8, max_size=8).map(
    lambda lists: {url(n): [url(m) for m in sorted(links)] for n, links in enumerate(lists)}
)


def linking(source, *links, **more):
    return Page(source, Status.OK, links=links, **more)


def walk_on(links, walk=PPR8, *, start=START, graph=None, ends=None):
    """The related pages with their scores, and the URLs that the walk asked for."""
    graph, asked = graph or Graph(walk.scope), []

    def nodes(urls):
        asked.extend(urls)
        moved = {u: (ends or {}).get(u, u) for u in urls}
        return {u: graph.node(u, linking(end, *links.get(end, ()))) for u, end in moved.items()}

    return {page.url: page.score for page in feed(related_pages(start, walk), nodes)}, asked


def with_true_indegrees(links):
    return Graph("domain", lambda _: {site(u): n for u, n in indegrees(links).items()})


@given(webs)
def test_frugal_scores_are_personalised_pagerank_when_the_top_is_the_whole_web(links):
    scores, _ = walk_on(links, graph=with_true_indegrees(links))
    assert scores == pytest.approx(exact_visits(links, [START], PPR8.c)[START], abs=1e-9)


@given(webs)
def test_the_papers_visits_are_within_sampling_error_of_personalised_pagerank(links):
    walk = replace(PPR16, mode="paper", walkers=100_000)
    scores, _ = walk_on(links, walk, graph=with_true_indegrees(links))
    for page, share in exact_visits(links, [START], walk.c)[START].items():
        assert abs(scores.get(page, 0) - share) < 6 * math.sqrt(share / walk.walkers) + 1e-4


def test_the_papers_walk_depends_on_its_random_seed_and_nothing_else():
    links = {START: [url(n) for n in range(1, 30)]}
    first, again, other = (
        walk_on(links, replace(PPR8, mode="paper", random_seed=seed)) for seed in (0, 0, 1)
    )
    assert first == again != other


def test_frugal_asks_for_little_more_than_the_pages_that_it_reports():
    links = {url(n): [url(n * 50 + m) for m in range(1, 51)] for n in range(51)}
    scores, asked = walk_on(links)
    assert asked == [START, *scores]
    assert len(scores) == 8
    assert len(walk_on(links, replace(PPR8, mode="paper"))[1]) > 30


def test_scope_decides_which_links_leave_a_site():
    start, sibling, neighbour = "http://a.x.org/", "http://b.x.org/", "http://b.github.io/"
    links = {start: [f"{start}cv", sibling, neighbour], neighbour: ["http://c.github.io/"]}
    assert set(walk_on(links, start=start)[0]) == {neighbour, "http://c.github.io/"}
    assert sibling in walk_on(links, replace(PPR8, scope="host"), start=start)[0]


def test_hubs_and_sites_that_many_results_link_to_are_followed_less():
    hub, popular, rare = "https://www.facebook.com/x", url(1), url(2)
    graph = Graph("domain")
    for number in range(10, 20):
        graph.count(linking(url(number), popular))
    scores, _ = walk_on({START: [hub, popular, rare]}, graph=graph)
    assert list(scores) == [rare, popular, hub]


def test_urls_that_redirect_to_one_page_are_one_related_page_and_never_the_result():
    ends = {url(1): url(3), url(2): url(3), url(4): START}
    scores, _ = walk_on({START: [url(1), url(2), url(4)]}, ends=ends)
    assert list(scores) == [url(3)]


def test_stored_pages_are_walked_through_redirects_past_frames_and_by_imported_indegree(store):
    save_case(store, "A B", [Seed(url(9)), Seed("http://unsaved.test/")])
    moved = Page(url(9), Status.OK, redirect=START)
    start = linking(START, url(1), url(2), url(3), frame_links=frozenset({2}))
    save_pages(store, [moved, start, linking(url(1), url(4))])
    save_indegrees(store, [("n1.test", 1000)])
    walk_stored(store, "A B")
    first, second = load_case(store, "A B").results
    for kind in (Kind.PPR8, Kind.PPR16):
        assert [page.url for page in first.related[kind]] == [url(2), url(1), url(4)]
    assert second.related == {}
