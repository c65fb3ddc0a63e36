"""Walks over the pages that are in the store, with no network."""

from collections.abc import Sequence
from functools import partial

from crawler.store.cases import load_seeds
from crawler.store.crawls import has_indegrees
from crawler.store.database import Store
from crawler.store.pages import load_links, save_pages
from crawler.store.records import Page
from crawler.store.related import load_indegrees, save_related
from crawler.urls import page_url
from crawler.walk.graph import Graph, Node, exits, feed
from crawler.walk.parameters import PPR8, PPR16, Walk
from crawler.walk.related import related_pages


def walk_stored(store: Store, name: str, walks: Sequence[Walk] = (PPR8, PPR16)) -> None:
    """Find and save a case's related pages. A walker stops at a page that is not stored."""
    starts = {seed.rank or 0: page_url(seed.url) for seed in load_seeds(store, name)}
    ends: dict[str, Page | None] = {}
    visited: set[str] = set()

    def load(urls: Sequence[str]) -> None:
        if new := set(urls).difference(ends):
            found = load_links(store, new)
            moved = {page.redirect for page in found.values() if page.redirect}
            found |= load_links(store, moved) if moved else {}
            for url in new:
                ends[url] = found.get(found[url].redirect or url) if url in found else None

    def nodes(graph: Graph, urls: list[str]) -> dict[str, Node]:
        load(urls)
        visited.update(urls)
        return {url: graph.node(url, ends[url]) for url in urls}

    load(list(starts.values()))
    results = [page for page in ends.values() if page]
    table = partial(load_indegrees, store) if has_indegrees(store) else None
    graphs = {walk.scope: Graph(walk.scope, table) for walk in walks}
    for scope, graph in graphs.items():
        # In one query, as most walks on a corpus end after their first step.
        load([link for page in results for link in exits(page, scope)])
        for page in results:
            graph.count(page)
    for walk in walks:
        source = partial(nodes, graphs[walk.scope])
        lists = {rank: feed(related_pages(url, walk), source) for rank, url in starts.items()}
        save_related(store, name, walk.kind, lists)
    save_pages(store, [], ((name, url) for url in visited if ends[url]))
