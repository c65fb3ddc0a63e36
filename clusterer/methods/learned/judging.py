"""Both passes: from the bags to the probability that each two results are one person."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import squareform
from scipy.special import expit

from clusterer.methods.learned.batches import in_batches
from clusterer.methods.learned.context import context_inputs
from clusterer.methods.learned.evidence.bags import Bag
from clusterer.methods.learned.model import Model
from clusterer.methods.learned.network import Array, Indices, Network
from clusterer.methods.learned.pairs import Overlaps, overlaps, pair_inputs
from clusterer.methods.learned.vetoes import apply_vetoes


def judge(bags: Sequence[Bag], traits: Array, model: Model) -> Array:
    """A square of probabilities for the whole case."""

    def batch(results: Indices) -> Array:
        return probabilities(bags, overlaps(bags, traits, results), model.pairs, model.context)

    return in_batches(bags, batch)


def probabilities(bags: Sequence[Bag], seen: Overlaps, pairs: Network, context: Network) -> Array:
    """A square of probabilities for the results that were compared."""
    if len(seen.traits) == 1:
        return np.ones((1, 1), np.float32)
    odds = context(context_inputs(pairs(pair_inputs(bags, seen))[:, 0], bags, seen)[0])
    square: Array = squareform(expit(odds[:, 0]))
    apply_vetoes(square, bags, seen)
    np.fill_diagonal(square, 1)
    return square
