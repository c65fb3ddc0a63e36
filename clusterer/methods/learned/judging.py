"""The passes: from what results share to the probability that each two are one person."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import squareform
from scipy.special import expit

from clusterer.methods.learned.context import context_features
from clusterer.methods.learned.network import Array, Features, Indices, Network
from clusterer.methods.learned.pairs import Overlaps, pair_features


def pass_features(seen: Overlaps, earlier: Array | None, left: Indices, right: Indices) -> Features:
    """What a pass reads of these pairs. `earlier` is the square that the pass before it gave."""
    alone = pair_features(seen, left, right)
    return alone if earlier is None else {**alone, **context_features(earlier, seen, left, right)}


def judge(seen: Overlaps, passes: Sequence[Network], earlier: Array | None = None) -> Array:
    """A square of probabilities, with 0 on its diagonal."""
    if seen.size < 2:
        return np.zeros((seen.size, seen.size), np.float32)
    left, right = np.triu_indices(seen.size, 1)
    for network in passes:
        earlier = squareform(expit(network(pass_features(seen, earlier, left, right))[:, 0]))
    return np.asarray(earlier)


def judge_last(seen: Overlaps, passes: Sequence[Network], among_others: Array) -> Array:
    """The probability for the last result with each other one, given theirs with each other."""
    others = np.arange(seen.size - 1)
    square = np.pad(among_others, (0, 1))
    np.fill_diagonal(square, 0)
    for number, network in enumerate(passes):
        features = pass_features(seen, square if number else None, others, others * 0 + len(others))
        square[-1, :-1] = square[:-1, -1] = expit(network(features)[:, 0])
    return square[-1, :-1]
