"""The graph that walkers move on: links that leave a site, weighted against in-degree."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from crawler.store.records import Page, Status
from crawler.urls import Scope, domain, site
from crawler.walk.hubs import HUBS


@dataclass(frozen=True, slots=True)
class Node:
    """A page as a walker sees it. `url` is where the redirects of the URL asked for end."""

    url: str
    targets: tuple[str, ...] = ()
    #: For each target, the chance that a walker who goes on goes there.
    chances: tuple[float, ...] = ()


T = TypeVar("T")

#: Yields the URLs that it needs, and is sent a node for each.
Walking = Generator[list[str], Mapping[str, Node], T]
#: Gives the imported in-degree of those of the sites that have one.
InDegreeTable = Callable[[Collection[str]], Mapping[str, int]]


def exits(page: Page, scope: Scope) -> dict[str, str]:
    """The links that leave the page's site, each with the site that it leads to.

    The paper drops links within a site because they only navigate. So do those of a page's frame
    (share buttons, footers), which would make the same pages related to every result.
    """
    home = site(page.url, scope)
    return {
        link: there
        for position, link in enumerate(page.links)
        if position not in page.frame_links and (there := site(link, scope)) != home
    }


class Graph:
    """Turns pages into nodes, for one case.

    A site's in-degree comes from the imported table, else from the number of sites among the
    results that link there, or the prior for hubs. Pages met later do not count, since the order
    of their arrival would then change the answer.
    """

    def __init__(self, results: Iterable[Page], scope: Scope, table: InDegreeTable) -> None:
        self._scope = scope
        self._table = table
        site_links = {
            (site(page.url, scope), there)
            for page in results
            for there in {site(link, scope) for link in page.links}
        }
        self._counted = Counter(there for home, there in site_links if home != there)
        self._weights: dict[str, float] = {}
        self._weigh(set(self._counted))

    def node(self, url: str, page: Page | None) -> Node:
        """The node of a URL, given the page where its redirects end."""
        if page is None or page.status != Status.OK:
            # It keeps its own URL: unrelated links often end at one login or error page.
            return Node(url)
        links = exits(page, self._scope)
        self._weigh(set(links.values()).difference(self._weights))
        weights = [self._weights[there] for there in links.values()]
        total = sum(weights)
        return Node(page.url, tuple(links), tuple(weight / total for weight in weights))

    def _weigh(self, sites: set[str]) -> None:
        imported = self._table(sites | {domain(there) for there in sites}) if sites else {}
        for there in sites:
            indegree = imported.get(there, imported.get(domain(there)))
            if indegree is None:
                indegree = max(self._counted[there], HUBS.get(domain(there), 0))
            self._weights[there] = 1 / math.log(math.e + indegree)


def feed(walking: Walking[T], nodes: Callable[[list[str]], Mapping[str, Node]]) -> T:
    """Run a walk to its end, from a source that need not be waited for."""
    try:
        wanted = next(walking)
        while True:
            wanted = walking.send(nodes(wanted))
    except StopIteration as end:
        answer: T = end.value
        return answer
