"""What follows from a case's corrections, taken together.

The corrections form a graph. Each result starts as the node with its own position, and an answer is
an edge between two nodes. A move gives each of its pages a new node, with an edge to the person it
joins and one to the person it leaves. The method goes on clustering the original nodes and never
hears of the move. That is why no other page follows, and why a page can be moved again.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from scipy.cluster.hierarchy import DisjointSet

from clusterer.methods.comparison import Constraints, Pair
from clusterer.people.result_index import ResultIndex
from crawler.store.corrections import Correction, CorrectionKind


@dataclass(frozen=True, slots=True)
class _Edge:
    same: bool
    nodes: Pair
    correction: Correction


class Implications:
    """What the corrections say of any results, transitively. Results are named by position."""

    def __init__(self, index: ResultIndex, corrections: Iterable[Correction] = ()) -> None:
        self._index = index
        self._size = len(index.ranks)
        self._nodes = list(range(self._size))
        self._edges: list[_Edge] = []
        self._same = DisjointSet(self._nodes)
        # As `_same`, but a merge vouches only for the two people, and not for each of their pages.
        self._vouched = DisjointSet(self._nodes)
        self._apart: set[Pair] | None = None
        #: For each new node: the move that made it, and the node that it joined, if any.
        self._origins: dict[int, tuple[Correction, int | None]] = {}
        #: The latest move, split or merge of each result that has had one.
        self.moved: dict[int, Correction] = {}
        #: The same, less the pages that were only carried along by a merge.
        self.chosen: dict[int, Correction] = {}
        for correction in corrections:
            self.add(correction)

    def add(self, correction: Correction) -> None:
        self._apart = None
        pages = self._index.positions(*correction.urls)
        joined = self._index.positions(*correction.with_urls[:1])
        left = self._index.positions(*correction.from_urls[:1])
        if correction.kind.moves:
            self._move(correction, pages, self._nodes[joined[0]] if joined else None)
        else:
            for group in (list(dict.fromkeys(pages + joined)), left):
                for first, second in pairwise(group):
                    self._join(self._nodes[first], self._nodes[second], correction)
                    self._vouched.merge(self._nodes[first], self._nodes[second])
        if pages and left:
            ends = self._nodes[pages[0]], self._nodes[left[0]]
            self._edges.append(_Edge(False, ends, correction))

    def verdict(self, first: int, second: int) -> bool | None:
        """True for the same person, False for different people, None if the user has not said."""
        pair = self.person(first), self.person(second)
        return True if pair[0] == pair[1] else False if pair in self.parted() else None

    def settles(self, first: Iterable[int], second: Iterable[int]) -> bool:
        """The user has said something of a result in one group and a result in the other."""
        ones, others = set(map(self.person, first)), set(map(self.person, second))
        return bool(ones & others) or any(a in ones and b in others for a, b in self.parted())

    def person(self, position: int) -> int:
        """A number that is shared by the results that the corrections make one person."""
        return int(self._same[self._nodes[position]])

    def parted(self) -> set[Pair]:
        """The pairs of such numbers that the corrections make different people, both ways round."""
        if self._apart is None:
            ends = (edge.nodes for edge in self._edges if not edge.same)
            self._apart = {(self._same[a], self._same[b]) for a, b in ends}
            self._apart |= {(b, a) for a, b in self._apart}
        return self._apart

    def vouched_group(self, position: int) -> int:
        """As `person`, but a merge ties only the two pages that stood for its people."""
        return int(self._vouched[self._nodes[position]])

    def constraints(self) -> Constraints:
        """The answers, for the method."""
        originals = [
            node for edge in self._edges if edge.same for node in edge.nodes if node < self._size
        ]
        groups = defaultdict(list)
        for node in dict.fromkeys(originals):
            groups[self._same[node]].append(node)
        same = tuple(pair for group in groups.values() for pair in pairwise(group))
        return Constraints(same, tuple(self._partings(by_moves=False)))

    def partings_by_moves(self) -> list[Pair]:
        """The people that a move took a page from and to, oldest first."""
        return list(self._partings(by_moves=True))

    def destination(self, position: int) -> int:
        """For a moved result: the position whose cluster it joins, or else a negative number.

        That number is shared by the pages of a person whom the user has made.
        """
        original = self._original(self._nodes[position])
        return -1 - self.person(position) if original is None else original

    def contradicting(self, same: bool, first: int, second: int) -> list[Correction]:
        """Corrections that together say the opposite of this. Empty if there are none."""
        if self.verdict(first, second) in (same, None):
            return []
        from_first, from_second = (self._chains(self._nodes[at]) for at in (first, second))
        chains = (
            [*from_first[near], edge.correction, *reversed(from_second[far])]
            for edge in self._edges
            for near, far in (edge.nodes, edge.nodes[::-1])
            if not edge.same and near in from_first and far in from_second
        )
        return list(dict.fromkeys(next(chains) if same else from_first[self._nodes[second]]))

    def dependants(self, move: Correction) -> list[Correction]:
        """The later corrections that would mean something else if this move were undone."""
        made = {node for node, (origin, _) in self._origins.items() if origin is move}
        resting = (
            edge.correction
            for edge in self._edges
            if (edge.same or not edge.correction.kind.moves) and not made.isdisjoint(edge.nodes)
        )
        return [correction for correction in dict.fromkeys(resting) if correction is not move]

    def _move(self, move: Correction, pages: Sequence[int], host: int | None) -> None:
        for at in pages:
            node = self._size + len(self._origins)
            self._origins[node] = move, host
            self._same.add(node)
            self._vouched.add(node)
            if host is not None:
                self._join(node, host, move)
            if move.kind is CorrectionKind.MERGE:
                self._vouched.merge(node, self._nodes[at])
            if move.kind is not CorrectionKind.MERGE or at == pages[0]:
                self.chosen[at] = move
                self._vouched.merge(node, node if host is None else host)
            self._nodes[at], self.moved[at] = node, move
            host = node if host is None else host

    def _join(self, first: int, second: int, correction: Correction) -> None:
        self._edges.append(_Edge(True, (first, second), correction))
        self._same.merge(first, second)

    def _partings(self, *, by_moves: bool) -> Iterator[Pair]:
        for edge in self._edges:
            if not edge.same and edge.correction.kind.moves == by_moves:
                first, second = map(self._original, edge.nodes)
                if not (first is None or second is None or self._same.connected(first, second)):
                    yield first, second

    def _original(self, node: int) -> int | None:
        """The node that stands for this one before the method."""
        while node >= self._size and (host := self._origins[node][1]) is not None:
            node = host
        if node < self._size:
            return node
        joined = (
            end for edge in self._edges if edge.same for end in edge.nodes if end < self._size
        )
        return next((end for end in joined if self._same.connected(end, node)), None)

    def _chains(self, start: int) -> dict[int, list[Correction]]:
        """For each node that is the same person as `start`, the fewest corrections that say so."""
        steps = defaultdict(list)
        for edge in self._edges:
            if edge.same:
                for near, far in (edge.nodes, edge.nodes[::-1]):
                    steps[near].append((far, edge.correction))
        chains: dict[int, list[Correction]] = {start: []}
        waiting = deque([start])
        while waiting:
            node = waiting.popleft()
            for reached, step in steps[node]:
                if reached not in chains:
                    chains[reached] = [*chains[node], step]
                    waiting.append(reached)
        return chains
