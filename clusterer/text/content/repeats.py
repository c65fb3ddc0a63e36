"""What several results repeat, and whether those results have anything else in common."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

import numpy as np
from scipy import sparse

from clusterer.text.matrices import from_rows, incidence
from clusterer.text.names import NameFinder, fold
from clusterer.text.rarity import RAREST, WORDS, rarities

#: The mean cosine of results that have something in common, and of near copies.
_ALIKE = 0.05
_COPIES = 0.5
#: Results that hold a telling item are more alike than the case at large, by this factor.
_LIFT = 1.3
#: A word counts if it is rarer than the first, by how much it is rarer than the second.
_RARE, _COMMON = 3.7, 3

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

    def __init__(self, texts: Sequence[str], languages: Sequence[str], finder: NameFinder) -> None:
        columns: dict[str, int] = {}
        rows = []
        for text, language in zip(texts, languages, strict=True):
            rarity = rarities(language or "en")
            rows.append(
                {
                    columns.setdefault(word, len(columns)): rare - _COMMON
                    for word in dict.fromkeys(WORDS.findall(fold(text)))
                    if (rare := rarity.get(word, RAREST)) > _RARE
                    and word.isalpha()
                    and not finder.is_name_word(word)
                }
            )
        vectors = from_rows(rows, len(columns)).astype(float)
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
        # Rounded, since the last digits of a sum depend on the order of the results.
        return [round(float(mean), 9) for mean in total / np.maximum(sizes * (sizes - 1.0), 1)]
