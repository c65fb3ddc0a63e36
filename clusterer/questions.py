"""Choosing the pairs of results whose answers would change the clustering most.

Joining or parting groups of a and b results moves B-cubed by about ab / (a + b), so that, times the
chance that the method has it wrong, is what a question is worth.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from clusterer.comparison import Comparison
from clusterer.confidence import Positions, chances, typicality
from clusterer.corrections import Implications

_CANDIDATES = 200
_LEAST_DOUBT = 0.03


@dataclass(frozen=True, slots=True)
class Doubt:
    """Two groups of results that may be wrongly joined, or wrongly apart."""

    worth: float
    first: Positions
    second: Positions


def choose_questions(
    comparison: Comparison, groups: Sequence[Positions], known: Implications, limit: int
) -> list[tuple[int, int, Doubt]]:
    """A pair of positions for each of the weightiest doubts that corrections have not settled."""
    doubts = [*_near_misses(comparison, groups)]
    doubts += (doubt for group in groups for doubt in _weak_joins(comparison, group))
    chosen: list[tuple[int, int, Doubt]] = []
    asked = Counter[int]()
    for doubt in sorted(doubts, key=lambda doubt: -doubt.worth):
        smaller, larger = sorted((doubt.first, doubt.second), key=len)
        if known.settles(smaller.tolist(), larger.tolist()):
            continue
        first, second = _spokesman(comparison, smaller), _spokesman(comparison, larger)
        # One answer about a result often settles the next, so the list moves on to others.
        if not asked[first]:
            asked[first] += 1
            chosen.append((first, second, Doubt(doubt.worth, smaller, larger)))
        if len(chosen) == limit:
            break
    return chosen


def _spokesman(comparison: Comparison, group: Positions) -> int:
    return int(group[typicality(comparison.similarity, group).argmax()])


def _near_misses(comparison: Comparison, groups: Sequence[Positions]) -> Iterator[Doubt]:
    if len(groups) < 2:
        return
    sizes = np.array([len(group) for group in groups], dtype=np.float32)
    averaging = sparse.csr_array(
        (
            np.repeat(1 / sizes, sizes.astype(int)),
            np.concatenate(groups),
            np.cumsum([0, *map(len, groups)]),
        ),
        shape=(len(groups), len(comparison.similarity)),
    )
    means = averaging @ (averaging @ comparison.similarity).T
    for index, row in enumerate(means[:-1]):
        later = slice(index + 1, None)
        doubt = chances(comparison, row[later].clip(0, 1))
        worth = doubt * sizes[index] * sizes[later] / (sizes[index] + sizes[later])
        for other in np.argsort(-worth, kind="stable")[:3]:
            if doubt[other] >= _LEAST_DOUBT:
                yield Doubt(float(worth[other]), groups[index], groups[index + 1 + other])


def _weak_joins(comparison: Comparison, group: Positions) -> Iterator[Doubt]:
    if len(group) < 2:
        return
    within = squareform(comparison.similarity[np.ix_(group, group)], checks=False)
    tree = linkage(1 - within.clip(0, 1), method="average")
    doubts = 1 - chances(comparison, 1 - tree[:, 2])
    branches = {index: group[index : index + 1] for index in range(len(group))}
    for step, (left, right) in enumerate(tree[:, :2].astype(int).tolist()):
        first, second = branches.pop(left), branches.pop(right)
        branches[len(group) + step] = np.concatenate([first, second])
        if doubts[step] >= _LEAST_DOUBT and step >= len(tree) - _CANDIDATES:
            worth = doubts[step] * len(first) * len(second) / (len(first) + len(second))
            yield Doubt(float(worth), first, second)
