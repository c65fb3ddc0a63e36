"""The graph that walkers move on: links that leave a site, weighted against in-degree."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Generator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from crawler.store.records import Page, Status
from crawler.urls import Scope, domain, site
from namesakes.hubs import HUBS


@dataclass(frozen=True, slots=True, weakref_slot=True)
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

    def __init__(self, scope: Scope, table: InDegreeTable | None = None) -> None:
        self._scope = scope
        self._table = table
        self._imported: dict[str, int | None] = {}
        self._linked: defaultdict[str, set[str]] = defaultdict(set)
        self._counted: Counter[str] = Counter()

    def count(self, result: Page) -> None:
        """Let a result's links count towards in-degrees. The order of results does not matter."""
        home = site(result.url, self._scope)
        new = {site(link, self._scope) for link in result.links} - self._linked[home] - {home}
        self._linked[home] |= new
        self._counted.update(new)

    def node(self, url: str, page: Page | None) -> Node:
        """The node of a URL, given the page where its redirects end."""
        if page is None or page.status != Status.OK:
            # It keeps its own URL: unrelated links often end at one login or error page.
            return Node(url)
        links = exits(page, self._scope)
        if self._table and (new := set(links.values()).difference(self._imported)):
            found = self._table(new | {domain(there) for there in new})
            self._imported |= {there: found.get(there, found.get(domain(there))) for there in new}
        weights = [1 / math.log(math.e + self._indegree(there)) for there in links.values()]
        total = sum(weights)
        return Node(page.url, tuple(links), tuple(weight / total for weight in weights))

    def _indegree(self, there: str) -> int:
        if (imported := self._imported.get(there)) is not None:
            return imported
        return max(self._counted.get(there, 0), HUBS.get(domain(there), 0))


def feed(walking: Walking[T], nodes: Callable[[list[str]], Mapping[str, Node]]) -> T:
    """Run a walk to its end, from a source that need not be waited for."""
    try:
        wanted = next(walking)
        while True:
            wanted = walking.send(nodes(wanted))
    except StopIteration as end:
        answer: T = end.value
        return answer
