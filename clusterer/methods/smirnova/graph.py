"""Graph clustering (section 3.2): results that share a related page belong together."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order

from clusterer.findings import Evidence
from clusterer.methods.table import RelatedSource
from crawler.store.records import Case, Page, Related, Result, Status
from crawler.urls import page_url, site

#: For each result, its related pages by URL, best first.
RelatedPages = Sequence[dict[str, Page | None]]

_FEWEST_SITES_OF_A_HUB = 8


def related_pages(case: Case, sources: Sequence[RelatedSource], k: int) -> RelatedPages:
    """The top `k` related pages of each result from each source, merged."""
    return [
        {_identity(each): each.page for source in sources for each in _listed(result, source)[:k]}
        for result in case.results
    ]


class SharedPages:
    """The pages that tie results: related to two, or related to one and itself another."""

    def __init__(self, case: Case, related: RelatedPages) -> None:
        self._ranks = [result.rank for result in case.results]
        holders = defaultdict[str, set[int]](set)
        for position, pages in enumerate(related):
            for url in pages:
                holders[url].add(position)
        self._own = [{page_url(result.url), _own_identity(result)} for result in case.results]
        for url in _hubs(case, holders).difference(*self._own):
            del holders[url]
        for position, urls in enumerate(self._own):
            for url in urls & holders.keys():
                holders[url].add(position)
        # A page that few results share says more, so it is cited first.
        self._urls = sorted(
            (url for url in holders if len(holders[url]) > 1),
            key=lambda url: (len(holders[url]), url),
        )
        #: For each shared page, the results that it ties.
        self.links = [sorted(holders[url]) for url in self._urls]

        self._held = [set[int]() for _ in related]
        for number, link in enumerate(self.links):
            for position in link:
                self._held[position].add(number)
        size = len(related)
        edges = [(each, size + number) for number, link in enumerate(self.links) for each in link]
        rows, columns = np.array(edges, np.int32).reshape(-1, 2).T
        nodes = size + len(self.links)
        graph = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(nodes, nodes))
        self._graph = graph + graph.T

    def linked(self) -> NDArray[np.bool_]:
        """For each pair of results, whether one page ties them."""
        linked = np.eye(len(self._held), dtype=bool)
        for link in set(map(tuple, self.links)):
            linked[np.ix_(link, link)] = True
        return linked

    def evidence(self, first: int, second: int) -> tuple[Evidence, ...]:
        """The pages that tie two results, or else the shortest chain of results between them."""
        urls = [self._urls[number] for number in sorted(self._held[first] & self._held[second])]
        if not urls:
            return self._chain(first, second)
        own = self._own[first] | self._own[second]
        kinds = {
            "one is a related page of the other": tuple(url for url in urls if url in own),
            "shared related pages": tuple(url for url in urls if url not in own),
        }
        return tuple(Evidence(kind, 1.0, details) for kind, details in kinds.items() if details)

    def _chain(self, first: int, second: int) -> tuple[Evidence, ...]:
        if not (self._held[first] and self._held[second]):
            return ()
        onward = breadth_first_order(self._graph, second, return_predecessors=True)[1]
        steps = []
        while (page := onward[first]) >= 0:
            url, following = self._urls[page - len(self._ranks)], onward[page]
            steps.append(f"{url} (results {self._ranks[first]} and {self._ranks[following]})")
            first = following
        return (Evidence("a chain of related pages", 1.0, tuple(steps)),) if steps else ()


def _hubs(case: Case, holders: Mapping[str, set[int]]) -> set[str]:
    """Pages that most of the case's sites lead to, which would join everyone.

    The walk's penalty cannot keep a hub out of the top K of a result with fewer than K links.
    """
    sites = [site(page_url(result.url)) for result in case.results]
    most = max(len(set(sites)) // 2 + 1, _FEWEST_SITES_OF_A_HUB)
    return {url for url, held in holders.items() if len({sites[at] for at in held}) >= most}


def _listed(result: Result, source: RelatedSource) -> tuple[Related, ...]:
    return next(filter(None, map(result.related.get, source.kinds)), ())


def _identity(related: Related) -> str:
    """Redirects count only if they end well: many unrelated links end at one login wall."""
    page = related.page
    return page.url if page and page.status is Status.OK else related.url


def _own_identity(result: Result) -> str:
    return _identity(Related(page_url(result.url), 0, result.page))
