"""Three rules that outrank the networks, which on unfamiliar text err towards one person.

Results stay apart if no chain of evidence connects them, if they are on two sides of a settled
contradiction, or if they are in two tight groups with a far weaker bond between them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from clusterer.methods.comparison import Constraints, Pair
from clusterer.methods.learned.deciding import THRESHOLD
from clusterer.methods.learned.evidence.bags import Bag
from clusterer.methods.learned.network import Array, Indices
from clusterer.methods.learned.pairs import Overlaps
from clusterer.methods.learned.profiles import WEIGHED
from clusterer.methods.learned.traits import LENGTH, LISTS_NAMESAKES
from clusterer.methods.linkage import average_linkage

#: What is left of a probability after a veto.
_LEFT = 0.2
#: A score below this share of a bag's `faint` is no evidence.
_TRACE = 0.03
#: A result whose `LENGTH` is below this has no words.
_BLANK = 0.05
#: A middle name or date is settled if two results give it, and this share of all that give one.
_SETTLED = 0.2
#: A tight group has this mean cosine. The rule applies if such groups are this much of a cluster.
_TIGHT, _MOST = 0.1, 0.9
#: A bond is far weaker if it is below this share of the groups' own.
_WEAK = 0.12
#: A wide gap is one join being this many times the next, with this much of the case in groups.
_GAP, _GROUPED = 4, 0.75
#: A score under any one bag is as good as a cosine of this share of it.
_OTHER = 0.15
#: Fewer results than this make no two groups.
_FEWEST = 4


def apply_vetoes(square: Array, bags: Sequence[Bag], seen: Overlaps) -> None:
    """Lower the probabilities of the pairs that a rule parts."""
    matches = [seen.scores[at] > _TRACE * bag.faint for at, bag in enumerate(bags) if bag.sign > 0]
    # Two blank results have only their addresses, which match by chance.
    worded = seen.traits[:, LENGTH] > _BLANK
    chains = np.any(matches, axis=0) & (worded | worded[:, None])
    _part(square, np.arange(len(square)), connected_components(chains, directed=False)[1])

    # A directory would fill the space between any groups.
    results = np.flatnonzero(seen.traits[:, LISTS_NAMESAKES] == 0)
    if len(results) < _FEWEST:
        return
    others = [at for at, bag in enumerate(bags) if bag.sign > 0 and not bag.conflict]
    bonds = np.maximum(seen.scores[WEIGHED].mean(axis=0), _OTHER * seen.scores[others].max(axis=0))
    block = np.ix_(results, results)
    _part(square, results, _above_the_gap(bonds[block]))
    for places in average_linkage(square[block], threshold=THRESHOLD):
        if len(cluster := results[list(places)]) < _FEWEST:
            continue
        within = bonds[np.ix_(cluster, cluster)]
        if apart := (*_contradictions(cluster, bags, seen), *_weak_bonds(within)):
            parts = average_linkage(within, threshold=0, constraints=Constraints(different=apart))
            for part in map(list, parts):
                square[np.ix_(cluster[part], np.delete(cluster, part))] *= _LEFT


def _part(square: Array, results: Indices, labels: NDArray[np.integer[Any]]) -> None:
    square[np.ix_(results, results)] *= np.where(labels[:, None] == labels, 1, _LEFT)


def _above_the_gap(cosines: Array) -> Indices:
    """The groups of a case whose linkage tree has a wide gap, below most of its joins."""
    tree = linkage(1 - squareform(cosines, checks=False).astype(float).clip(0, 1), "average")
    levels = 1.002 - tree[:, 2]
    gaps = np.flatnonzero((levels[:-1] >= _TIGHT / 2) & (levels[:-1] >= _GAP * levels[1:]))
    if len(gaps):
        labels = fcluster(tree, tree[gaps[-1], 2], "distance").astype(np.intp)
        if np.mean(np.bincount(labels)[labels] > 1) >= _GROUPED:
            return labels
    return np.zeros(len(cosines), np.intp)


def _contradictions(cluster: Indices, bags: Sequence[Bag], seen: Overlaps) -> Iterator[Pair]:
    for at in (at for at, bag in enumerate(bags) if bag.conflict):
        agree = seen.scores[at][np.ix_(cluster, cluster)] > 0.99
        camps = defaultdict(list)
        for place in np.flatnonzero(agree.diagonal()).tolist():
            camps[agree[place].argmax()].append(place)
        least = max(2, _SETTLED * agree.trace())
        for ours, theirs in combinations([c for c in camps.values() if len(c) >= least], 2):
            yield from product(ours, theirs)


def _weak_bonds(cosines: Array) -> Iterator[Pair]:
    groups = [list(g) for g in average_linkage(cosines, threshold=_TIGHT) if len(g) > 1]
    if len(groups) < 2 or sum(map(len, groups)) < _MOST * len(cosines):
        return
    members = np.array([np.bincount(group, minlength=len(cosines)) for group in groups])
    sizes, sums = members.sum(axis=1), members @ (cosines - np.diag(cosines.diagonal())) @ members.T
    means = sums / (np.outer(sizes, sizes) - np.diag(sizes))
    bonds = means / np.sqrt(np.outer(means.diagonal(), means.diagonal()))
    labels = connected_components(bonds >= _WEAK, directed=False)[1]
    for ours, theirs in combinations(range(len(groups)), 2):
        if labels[ours] != labels[theirs]:
            yield groups[ours][0], groups[theirs][0]
