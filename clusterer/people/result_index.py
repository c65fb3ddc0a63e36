"""A case's results as users name them (rank), as methods do (position) and as stored (URL)."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from crawler.store.records import Result, Seed
from crawler.urls import page_url
from namesakes.errors import BadInputError

Positions = NDArray[np.intp]


class ResultIndex:
    """Turns each way of naming a result into the others."""

    def __init__(self, name: str, results: Sequence[Result | Seed]) -> None:
        self.name = name
        self.ranks = [result.rank or 0 for result in results]
        self.urls = [page_url(result.url) for result in results]
        self._by_rank = {rank: position for position, rank in enumerate(self.ranks)}
        #: Every position, by URL and content. Ties are broken in this order, and never by rank.
        self.order = np.array(
            sorted(range(len(results)), key=lambda at: (self.urls[at], _content(results[at]))),
            np.intp,
        )
        self._turns = np.argsort(self.order)
        self._by_url: dict[str, list[int]] = {}
        for position in self.order.tolist():
            self._by_url.setdefault(self.urls[position], []).append(position)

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

    def positions(self, *urls: str) -> list[int]:
        """Usually one for each URL, but a list of results may give a URL twice."""
        return [at for url in dict.fromkeys(urls) for at in self._by_url.get(url, ())]

    def arrange(self, groups: Iterable[Iterable[int]]) -> list[Positions]:
        """The groups that are not empty, largest first, and otherwise in `order`."""
        turns = (sorted(self._turns[list(group)].tolist()) for group in groups)
        return [self.order[group] for group in sorted(turns, key=lambda g: (-len(g), g)) if group]


def _content(result: Result | Seed) -> tuple[str, ...]:
    blocks = result.page.blocks if isinstance(result, Result) else ()
    return result.title, result.snippet, *blocks
