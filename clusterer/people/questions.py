"""Choosing the pairs of results whose answers would change the clustering most.

Joining or parting groups of a and b results moves B-cubed by about ab / (a + b), so that, times the
chance that the method has it wrong, is what a question is worth.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from clusterer.findings import Flag
from clusterer.methods.comparison import Comparison, Pair
from clusterer.methods.linkage import group_means
from clusterer.people.confidence import chances, typicality
from clusterer.people.implications import Implications
from clusterer.people.result_index import Positions

#: Below these chances of a mistake, a near miss and a join are not worth a look.
_LEAST_MISS, _LEAST_JOIN = 0.02, 0.15
#: The near misses kept for each group, and the last joins kept within one.
_MISSES, _JOINS = 3, 200
_UNANSWERABLE = frozenset({Flag.DIRECTORY, Flag.NO_CONTENT})


@dataclass(frozen=True, slots=True)
class _Doubt:
    """Two groups of results that may be wrongly joined, or wrongly apart."""

    worth: float
    first: Positions
    second: Positions


def choose_questions(
    comparison: Comparison, groups: Sequence[Positions], known: Implications
) -> Iterator[tuple[Pair, tuple[int, int]]]:
    """For each doubt not yet settled, weightiest first: a pair to ask about, and the two sizes."""
    doubts = [*_near_misses(comparison, groups)]
    doubts += (doubt for group in groups for doubt in _weak_joins(comparison, group))
    # The answer about a group often settles its other doubts, so the list moves on.
    asked = set[int]()
    for doubt in sorted(doubts, key=lambda doubt: -doubt.worth):
        smaller, larger = sorted((doubt.first, doubt.second), key=len)
        if smaller[0] in asked or known.settles(smaller.tolist(), larger.tolist()):
            continue
        first, second = _representative(comparison, smaller), _representative(comparison, larger)
        if first is not None and second is not None:
            asked.add(smaller[0])
            yield (first, second), (len(smaller), len(larger))


def _representative(comparison: Comparison, group: Positions) -> int | None:
    """The most typical result that is about somebody, as a directory or an error page is not."""
    order = group[np.argsort(-typicality(comparison.similarity, group), kind="stable")].tolist()
    return next(
        (at for at in order if _UNANSWERABLE.isdisjoint(comparison.flags.get(at, ()))), None
    )


def _near_misses(comparison: Comparison, groups: Sequence[Positions]) -> Iterator[_Doubt]:
    if len(groups) < 2:
        return
    sizes = np.array([len(group) for group in groups], dtype=np.float32)
    means = group_means(comparison.similarity, [group.tolist() for group in groups])
    for index, row in enumerate(means[:-1]):
        later = slice(index + 1, None)
        doubt = chances(comparison, row[later].round(5))
        # Groups as alike as this are held apart by a fact, which an answer about others leaves be.
        doubt[row[later] > comparison.threshold] = 0
        worth = doubt * sizes[index] * sizes[later] / (sizes[index] + sizes[later])
        for other in np.argsort(-worth, kind="stable")[:_MISSES]:
            if doubt[other] >= _LEAST_MISS:
                yield _Doubt(worth[other], groups[index], groups[index + 1 + other])


def _weak_joins(comparison: Comparison, group: Positions) -> Iterator[_Doubt]:
    if len(group) < 2:
        return
    within = squareform(comparison.similarity[np.ix_(group, group)], checks=False)
    tree = linkage(1 - within.clip(0, 1), method="average")
    doubts = 1 - chances(comparison, 1 - tree[:, 2])
    branches = {index: group[index : index + 1] for index in range(len(group))}
    for step, (left, right) in enumerate(tree[:, :2].astype(int).tolist()):
        first, second = branches.pop(left), branches.pop(right)
        branches[len(group) + step] = np.concatenate([first, second])
        if doubts[step] >= _LEAST_JOIN and step >= len(tree) - _JOINS:
            worth = doubts[step] * len(first) * len(second) / (len(first) + len(second))
            yield _Doubt(worth, first, second)
