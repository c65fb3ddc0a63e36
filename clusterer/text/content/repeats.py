"""Frames that no markup gives away: what is repeated among results with nothing else in common."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import numpy as np
from scipy import sparse

from clusterer.text.matrices import incidence
from clusterer.text.names import fold
from clusterer.text.rarity import RAREST, WORDS, rarities

#: The mean cosine of results that have something in common, and of near copies.
_ALIKE = 0.05
_COPIES = 0.5
#: Results that hold a telling item are more alike than the case at large, by this factor.
_LIFT = 1.3

Holders = tuple[int, ...]


def repeated(items: Iterable[Collection[str]]) -> dict[str, Holders]:
    """Each item that several results hold, with those results."""
    holders = defaultdict(list)
    for result, held in enumerate(items):
        for item in set(held):
            holders[item].append(result)
    return {item: tuple(results) for item, results in holders.items() if len(results) > 1}


class Likeness:
    """How alike any group of results is, by the rare words that are beyond suspicion."""

    def __init__(self, texts: Sequence[str], ignored: Collection[str]) -> None:
        rarity = rarities()
        columns: dict[str, int] = {}
        rows = [
            [
                columns.setdefault(word, len(columns))
                for word in dict.fromkeys(WORDS.findall(fold(text)))
                if rarity.get(word, RAREST) > 3.7 and word not in ignored and word.isalpha()
            ]
            for text in texts
        ]
        weights = np.array([rarity.get(word, RAREST) - 3 for word in columns])
        vectors = incidence(rows, len(columns)) * weights
        lengths = np.sqrt((vectors**2).sum(axis=1))
        self._filled = (lengths > 0).astype(float)
        self._vectors = sparse.csr_array(vectors / np.maximum(lengths, 1e-9)[:, None])
        self._overall = self._mean_cosines([range(len(texts))])[0]

    def unrelated(self, groups: Iterable[Holders]) -> set[Holders]:
        """The groups whose results have no more in common than any others."""
        return self._below(groups, min(_COPIES, max(_ALIKE, _LIFT * self._overall)))

    def distinct(self, groups: Iterable[Holders]) -> set[Holders]:
        """The groups whose results are not copies of one text."""
        return self._below(groups, _COPIES)

    def _below(self, groups: Iterable[Holders], limit: float) -> set[Holders]:
        unique = list(set(groups))
        cosines = self._mean_cosines(unique)
        return {group for group, cosine in zip(unique, cosines, strict=True) if cosine < limit}

    def _mean_cosines(self, groups: Sequence[Sequence[int]]) -> list[float]:
        members = incidence(groups, len(self._filled))
        sizes = np.diff(members.indptr)
        total = ((members @ self._vectors) ** 2).sum(axis=1) - members @ self._filled
        return [float(mean) for mean in total / np.maximum(sizes * (sizes - 1.0), 1)]
