"""The passes: from what results share to the probability that each two are one person."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import squareform
from scipy.special import expit

from clusterer.methods.learned.context import context_features
from clusterer.methods.learned.network import Array, Features, Indices, Network
from clusterer.methods.learned.pairs import Overlaps, pair_features


def pass_features(
    alone: Features, seen: Overlaps, earlier: Array | None, left: Indices, right: Indices
) -> Features:
    """What a pass reads of these pairs: their features `alone`, and the last pass's square."""
    return alone if earlier is None else {**alone, **context_features(earlier, seen, left, right)}


def judge(seen: Overlaps, passes: Sequence[Network], earlier: Array | None = None) -> Array:
    """A square of probabilities, with 0 on its diagonal."""
    if seen.size < 2:
        return np.zeros((seen.size, seen.size), np.float32)
    left, right = np.triu_indices(seen.size, 1)
    alone = pair_features(seen, left, right)
    for network in passes:
        odds = network(pass_features(alone, seen, earlier, left, right))
        earlier = squareform(expit(odds[:, 0]))
    return np.asarray(earlier)


def judge_last(seen: Overlaps, passes: Sequence[Network], among_others: Array) -> Array:
    """The probability for the last result with each other one, given theirs with each other."""
    others = np.arange(seen.size - 1)
    last = np.full(len(others), len(others))
    alone = pair_features(seen, others, last)
    square = np.pad(among_others, (0, 1))
    np.fill_diagonal(square, 0)
    for number, network in enumerate(passes):
        features = pass_features(alone, seen, square if number else None, others, last)
        square[-1, :-1] = square[:-1, -1] = expit(network(features)[:, 0])
    return square[-1, :-1]
