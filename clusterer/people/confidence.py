"""The measures that say how sure a placement is, and which other result it rests on."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from clusterer.findings import Certainty
from clusterer.methods.comparison import Comparison, Constraints, Floats, Pair
from clusterer.methods.linkage import Link, average_linkage, link_clusters
from clusterer.people.result_index import Positions

_VERY_LIKELY = 0.9
_LIKELY = 0.7
EVEN = 0.5
#: The most that a page is given when there is a reason to doubt it that its own score misses.
DOUBTFUL = 0.69
#: How much more similar a page must be to the pages that were moved than to those that stayed.
_MARGIN = 0.1


def chances(comparison: Comparison, similarity: Floats) -> Floats:
    """Similarities as the chance of one person. For a cosine, the threshold is an even chance."""
    similarity = np.clip(similarity, 0, 1)
    if comparison.calibrated:
        return similarity
    threshold = min(max(comparison.threshold, 1e-6), 1 - 1e-6)
    odds = similarity * (1 - threshold)
    return np.asarray(odds / (odds + (1 - similarity) * threshold))


def typicality(similarity: Floats, group: Positions) -> Floats:
    """Each result's mean similarity to the others of its group."""
    others = max(1, len(group) - 1)
    return np.array([(similarity[at, group].sum() - similarity[at, at]) / others for at in group])


def spanning_tree(within: Floats, core: int) -> Iterator[Pair]:
    """Each result but the core, with the one that ties it in, outwards from the core.

    They form the strongest tree. Nearest neighbours alone would let two copies of a page vouch
    for each other, and never say why they are with this person.
    """
    best, source = within[core].copy(), np.full(len(within), core)
    outside = np.arange(len(within)) != core
    for _ in range(len(within) - 1):
        at = int(np.where(outside, best, -1).argmax())
        yield at, int(source[at])
        outside[at] = False
        closer = outside & (within[at] > best)
        best[closer], source[closer] = within[at, closer], at


def firmly_joined(within: Floats, core: int, corrected: Iterable[Link]) -> NDArray[np.bool_]:
    """Which results would stay with the core if no join were made on less than an even chance.

    A stranger's pages are each sure of one another, however weakly they are joined to the person.
    """
    parts = average_linkage(within, threshold=EVEN)
    labels = link_clusters(within, [*parts, *corrected], Constraints())
    return np.asarray(labels == labels[core])


def matching(comparison: Comparison, group: Positions, others: Positions) -> list[int]:
    """The results of a group that have at least an even chance of going with the others."""
    means = comparison.similarity[np.ix_(group, others)].mean(axis=1)
    return list(map(int, group[chances(comparison, means) >= EVEN]))


def lookalikes(comparison: Comparison, group: Positions, moved: Positions) -> list[int]:
    """The results of a group that are clearly more like those moved out than like the rest."""
    if len(group) == 1:
        return []
    going = comparison.similarity[np.ix_(group, moved)].mean(axis=1)
    drawn = group[going >= typicality(comparison.similarity, group) + _MARGIN]
    return matching(comparison, drawn, moved)


def in_words(confidence: float | None, *, calibrated: bool) -> Certainty:
    """Only a probability earns "very likely"."""
    if confidence is None:
        return Certainty.UNRATED
    if confidence < _LIKELY:
        return Certainty.DOUBTFUL
    return Certainty.VERY_LIKELY if confidence >= _VERY_LIKELY and calibrated else Certainty.LIKELY
