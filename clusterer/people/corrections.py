"""Corrections: what follows from them, and refusing one that contradicts the others."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import pairwise

from scipy.cluster.hierarchy import DisjointSet

from clusterer.findings import Ruling
from clusterer.methods.comparison import Constraints, Pair
from crawler.store.cases import load_seeds
from crawler.store.corrections import (
    Correction,
    add_corrections,
    load_feedback,
    remove_corrections,
)
from crawler.store.database import Store
from crawler.store.records import Result, Seed
from crawler.urls import page_url
from namesakes.errors import BadInputError

#: That the results with two ranks are (True) or are not (False) about the same person.
Claim = tuple[bool, int, int]


class ResultIndex:
    """A case's results as users name them (rank), as methods do (position) and as stored (URL)."""

    def __init__(self, name: str, results: Sequence[Result | Seed]) -> None:
        self.name = name
        self.ranks = [result.rank or 0 for result in results]
        self.urls = [page_url(result.url) for result in results]
        self._by_rank = {rank: position for position, rank in enumerate(self.ranks)}
        self._by_url: dict[str, list[int]] = {}
        for position, url in enumerate(self.urls):
            self._by_url.setdefault(url, []).append(position)

    def position(self, rank: int) -> int:
        if rank not in self._by_rank:
            raise BadInputError(
                f"{self.name} has no result {rank}: "
                f"its ranks run from {min(self.ranks)} to {max(self.ranks)}"
            )
        return self._by_rank[rank]

    def pair(self, rank: int, other: int) -> tuple[int, int]:
        positions = self.position(rank), self.position(other)
        if rank == other:
            raise BadInputError(f"result {rank} was given twice: give two different ranks")
        return positions

    def positions(self, url: str) -> list[int]:
        """Usually one, but a list of results may give a URL twice."""
        return self._by_url.get(url, [])

    def ruling(self, correction: Correction) -> Ruling:
        first, second = self.positions(correction.url), self.positions(correction.other_url)
        other = second[-1] if first == second else second[0]
        return Ruling(correction.number, correction.same, self.ranks[first[0]], self.ranks[other])

    def constraints(self, corrections: Sequence[Correction]) -> Constraints:
        urls = sorted({url for one in corrections for url in (one.url, one.other_url)})
        same = [pair for url in urls for pair in pairwise(self.positions(url))]
        different: list[Pair] = []
        for one in corrections:
            pair = self.positions(one.url)[0], self.positions(one.other_url)[0]
            if one.url != one.other_url:
                (same if one.same else different).append(pair)
        return Constraints(tuple(same), tuple(different))


class Implications:
    """What constraints say of any two positions, transitively."""

    def __init__(self, constraints: Constraints, size: int) -> None:
        self._same = DisjointSet(range(size))
        for first, second in constraints.same:
            self._same.merge(first, second)
        self._apart = {(self._same[a], self._same[b]) for a, b in constraints.different}
        self._apart |= {(b, a) for a, b in self._apart}

    def verdict(self, first: int, second: int) -> bool | None:
        """True for the same person, False for different people, None if the user has not said."""
        if self._same.connected(first, second):
            return True
        return False if (self._same[first], self._same[second]) in self._apart else None

    def group(self, position: int) -> int:
        """A number that is shared by the positions that are corrected to be the same."""
        return self._same[position]

    def settles(self, first: Iterable[int], second: Iterable[int]) -> bool:
        """The user has said something of a result in one group and a result in the other."""
        ones, others = ({self._same[at] for at in group} for group in (first, second))
        return bool(ones & others) or any(a in ones and b in others for a, b in self._apart)


def admit(
    listing: ResultIndex, known: Sequence[Correction], claims: Iterable[Claim]
) -> list[Correction]:
    """The claims as corrections, less those already made. A contradiction refuses them all."""
    admitted: list[Correction] = []
    for same, rank, other in claims:
        url, other_url = (listing.urls[position] for position in listing.pair(rank, other))
        if url == other_url and not same:
            raise BadInputError(f"results {rank} and {other} are one page, so they cannot differ")
        standing = [*known, *admitted]
        if any(
            one.same == same and {one.url, one.other_url} == {url, other_url} for one in standing
        ):
            continue
        claim = Correction(same, url, other_url)
        if against := _contradicted(standing, claim):
            rulings = [listing.ruling(one) for one in against]
            named = " and ".join(
                f"correction {ruling.number} ({ruling})" if ruling.number else f"“{ruling}”"
                for ruling in rulings
            )
            raise BadInputError(
                f"“{Ruling(0, same, rank, other)}” contradicts {named}: "
                f"undo {'one of them' if against[1:] else 'that'} first"
            )
        admitted.append(claim)
    return admitted


def correct(store: Store, name: str, claims: Sequence[Claim]) -> list[int]:
    """Store the claims, all or none, and return the numbers of those that are new."""
    listing = ResultIndex(name, load_seeds(store, name))
    return add_corrections(store, name, lambda known: admit(listing, known, claims))


def same(store: Store, name: str, rank: int, other: int) -> Ruling | None:
    """Record that two results are about one person. None if that was recorded already."""
    return _record(store, name, (True, rank, other))


def different(store: Store, name: str, rank: int, other: int) -> Ruling | None:
    """Record that two results are about two people. None if that was recorded already."""
    return _record(store, name, (False, rank, other))


def list_corrections(store: Store, name: str) -> list[Ruling]:
    """A case's corrections, oldest first."""
    listing = ResultIndex(name, load_seeds(store, name))
    return [listing.ruling(one) for one in load_feedback(store, name).corrections]


def undo(store: Store, name: str, *numbers: int) -> list[Ruling]:
    """Remove the corrections with these numbers, and return them."""
    standing = {ruling.number: ruling for ruling in list_corrections(store, name)}
    for number in numbers:
        if number not in standing:
            raise BadInputError(
                f"{name} has no correction {number}: `python -m clusterer corrections` lists them"
            )
    remove_corrections(store, name, numbers)
    return [standing[number] for number in dict.fromkeys(numbers)]


def _record(store: Store, name: str, claim: Claim) -> Ruling | None:
    return next((Ruling(number, *claim) for number in correct(store, name, [claim])), None)


def _contradicted(standing: Sequence[Correction], claim: Correction) -> list[Correction]:
    """Corrections that together say the opposite of the claim. Empty if there are none."""
    from_first, from_second = _chains(standing, claim.url), _chains(standing, claim.other_url)
    if not claim.same:
        return from_first.get(claim.other_url, [])
    for one in standing:
        for near, far in ((one.url, one.other_url), (one.other_url, one.url)):
            if not one.same and near in from_first and far in from_second:
                return [*from_first[near], one, *reversed(from_second[far])]
    return []


def _chains(corrections: Sequence[Correction], start: str) -> dict[str, list[Correction]]:
    """For each URL that is the same person as `start`, the fewest corrections that say so."""
    steps = defaultdict(list)
    for one in corrections:
        if one.same:
            steps[one.url].append((one.other_url, one))
            steps[one.other_url].append((one.url, one))
    chains: dict[str, list[Correction]] = {start: []}
    waiting = deque([start])
    while waiting:
        url = waiting.popleft()
        for reached, step in steps[url]:
            if reached not in chains:
                chains[reached] = [*chains[url], step]
                waiting.append(reached)
    return chains
