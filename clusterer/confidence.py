"""How sure each placement is, and which other result it rests on."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from clusterer.comparison import Comparison, Floats
from clusterer.findings import Certainty

Positions = NDArray[np.intp]

_VERY_LIKELY = 0.9
_LIKELY = 0.7


def chances(comparison: Comparison, similarity: Floats) -> Floats:
    """Similarities as the chance of one person. For a cosine, the threshold is an even chance."""
    if comparison.calibrated:
        return similarity
    threshold = min(max(comparison.threshold, 1e-6), 1 - 1e-6)
    odds = similarity * (1 - threshold)
    return np.asarray(odds / (odds + (1 - similarity) * threshold))


def typicality(similarity: Floats, group: Positions) -> Floats:
    """Each result's mean similarity to the others of its group."""
    others = max(1, len(group) - 1)
    return np.array([(similarity[at, group].sum() - similarity[at, at]) / others for at in group])


def nearest(similarity: Floats, at: int, candidates: Positions) -> int | None:
    """The candidate that is most like the result, itself aside."""
    others = candidates[candidates != at]
    return int(others[similarity[at, others].argmax()]) if len(others) else None


def anchors(similarity: Floats, group: Positions, core: int) -> dict[int, int]:
    """For each result of a group, the one that ties it in.

    They form the strongest tree that leads to the core. Nearest neighbours alone would let two
    copies of a page vouch for each other, and never say why they are with this person.
    """
    best, source = similarity[core, group].astype(float), np.full(len(group), core)
    outside = group != core
    ties = {}
    for _ in range(len(group) - 1):
        index = int(np.where(outside, best, -1).argmax())
        at = int(group[index])
        ties[at] = int(source[index])
        ties.setdefault(core, at)
        outside[index] = False
        closer = outside & (similarity[at, group] > best)
        best[closer], source[closer] = similarity[at, group[closer]], at
    return ties


def in_words(confidence: float | None, *, calibrated: bool) -> Certainty:
    """A score that is no probability never earns "very likely"."""
    if confidence is None:
        return Certainty.UNRATED
    if confidence >= _VERY_LIKELY and calibrated:
        return Certainty.VERY_LIKELY
    return Certainty.LIKELY if confidence >= _LIKELY else Certainty.DOUBTFUL


def positions(cluster: Sequence[int]) -> Positions:
    return np.array(sorted(cluster), dtype=np.intp)
