"""A result's related pages: the K that its walkers visit most."""

import heapq
from collections import defaultdict
from collections.abc import Mapping

from crawler.store.records import Related
from crawler.walk.graph import Node, Walking
from crawler.walk.parameters import Walk
from crawler.walk.visits import expected_visits, sampled_visits


def related_pages(start: str, walk: Walk) -> Walking[list[Related]]:
    """Walk from a result. Each related page is asked for, and is scored by visits a walker.

    `paper` ranks by the visits of walkers followed to their end. `frugal` ranks by expected
    visits over the pages that it has asked for, and asks only for those in its top K, until the
    walkers that they pass on leave the top K as it is.
    """
    known = dict((yield [start]))
    if not known[start].targets:
        return []
    sampled = (yield from sampled_visits(start, known, walk)) if walk.mode == "paper" else None
    while True:
        visits = expected_visits(start, known, walk) if sampled is None else sampled
        top = _most_visited(visits, start, known, walk.k)
        read = {node.url for node in known.values()}
        wanted = [url for url in top if url not in read]
        if not wanted:
            return [Related(url, round(count / walk.walkers, 12)) for url, count in top.items()]
        known.update((yield wanted))


def _most_visited(
    visits: Mapping[str, float], start: str, known: Mapping[str, Node], k: int
) -> dict[str, float]:
    """The top pages, with URLs that redirect to one page counted as one, and the result aside."""
    pages: defaultdict[str, float] = defaultdict(float)
    for url, count in visits.items():
        pages[known[url].url if url in known else url] += count
    del pages[known[start].url]
    # Rounded, so that a tie goes to the link met first and not to an error in the last digit.
    return dict(heapq.nlargest(k, pages.items(), key=lambda page: round(page[1], 9)))
