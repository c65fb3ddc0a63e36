"""Both passes: from the profiles to the probability that each two results are one person."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import squareform
from scipy.special import expit

from clusterer.learned.batches import in_batches
from clusterer.learned.context import context_inputs
from clusterer.learned.evidence.bags import Bag
from clusterer.learned.model import Model
from clusterer.learned.network import Array
from clusterer.learned.pairs import overlaps, pair_inputs

#: A result has no evidence if its best match, summed over the bags, is below this.
_TRACE = 0.05
#: The most that is then granted to any pair that it is in.
_UNFOUNDED = 0.02


def judge(bags: Sequence[Bag], traits: Array, model: Model) -> Array:
    """A square of probabilities."""

    def probabilities(results: NDArray[np.intp]) -> Array:
        if len(results) < 2:
            return np.ones((1, 1), np.float32)
        seen = overlaps(bags, traits, results)
        inputs = pair_inputs(bags, seen, *np.triu_indices(len(results), 1))
        odds = model.context(context_inputs(model.pairs(inputs)[:, 0], bags, seen)[0])
        square: Array = squareform(expit(odds[:, 0]))
        # Where most results are one person, the odds favour that person for any other result.
        founded = squareform(inputs[:, : len(bags)].sum(axis=1)).max(axis=1) >= _TRACE
        square = np.where(founded & founded[:, None], square, square.clip(max=_UNFOUNDED))
        np.fill_diagonal(square, 1)
        return square

    return in_batches(bags, probabilities)
