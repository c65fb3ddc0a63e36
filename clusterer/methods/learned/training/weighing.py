"""Learning how much each term counts, from how well the cosines then tell people apart."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from clusterer.methods.learned.evidence.words import KINDS, term_weights
from clusterer.methods.learned.network import Array, Indices, Network
from clusterer.methods.learned.training.descent import Step, descend
from clusterer.methods.learned.training.examples import Example

#: Results of one case in each step.
_RESULTS = 40
#: A pair's log odds are taken to be `_SLOPE * log((cosine + _FLOOR) / _EVEN)`.
_SLOPE, _FLOOR, _EVEN = 2.0, 0.007, 0.025


def learn_weights(examples: Sequence[Example]) -> Network:
    """A small network, briefly trained: with more of either it learns the corpus."""
    shares = np.array([example.share for example in examples])

    def step(random: np.random.Generator) -> Step:
        example = examples[random.choice(len(examples), p=shares / shares.sum())]
        wording, terms = example.profiles.wording, example.profiles.wording.terms
        chosen = np.sort(random.permutation(np.flatnonzero(example.members.any(axis=1)))[:_RESULTS])
        starts, ends = (np.searchsorted(terms.result, chosen, side) for side in ("left", "right"))
        entries = np.concatenate(list(map(np.arange, starts, ends)))
        rows = np.repeat(np.arange(len(chosen)), ends - starts)

        def gradient(outputs: Array) -> Array:
            weights = term_weights(outputs, wording.priors[entries])
            return weights_gradient(weights, rows, terms.term[entries], example.members[chosen])

        return wording.inputs[entries].astype(np.float32), gradient

    sample = np.vstack([example.profiles.wording.inputs[::200] for example in examples])
    return descend(step, sample.astype(np.float32), count=1200, hidden=8, outputs=len(KINDS))


def stakes(members: Array) -> Array:
    """For each pair, about how much B-cubed loses if it is judged wrongly."""
    roles = members.sum(axis=1)
    sizes = (members @ members.T > 0).sum(axis=1).clip(1)
    # A page about several people is a poor example of any of them.
    both = np.outer(roles, roles)
    square = 2 / np.add.outer(sizes, sizes) * (both > 0) / both.clip(1)
    np.fill_diagonal(square, 0)
    return np.asarray(square, np.float32)


def weights_gradient(weights: Array, rows: Indices, terms: Indices, members: Array) -> Array:
    """The gradient of the loss by the logarithm of each weight, for each kind of bag."""
    size = len(members)
    is_shared = np.bincount(terms) > 1
    shared = np.flatnonzero(is_shared[terms])
    cells = (slice(None), rows[shared], (np.cumsum(is_shared) - 1)[terms[shared]])

    def by_result(values: Array) -> Array:
        return np.array([np.bincount(rows, kind, size) for kind in values], np.float32)[:, rows]

    units = weights.T / np.sqrt(by_result(weights.T**2) + 1)
    vectors = np.zeros((len(units), size, is_shared.sum()), np.float32)
    vectors[cells] = units[:, shared]
    cosines = vectors @ vectors.transpose(0, 2, 1)
    same, at_stake = members @ members.T > 0, stakes(members)
    at_stake /= at_stake.sum() + 1e-9
    together = _pull(cosines.mean(axis=0), same, at_stake) / len(cosines)
    pulls = np.array([together + 0.15 * _pull(kind, same, at_stake) for kind in cosines])
    along = np.zeros_like(units)
    along[:, shared] = 2 * (pulls.astype(np.float32) @ vectors)[cells] * units[:, shared]
    return np.asarray(along - units**2 * by_result(along)).T


def _pull(cosines: Array, same: NDArray[np.bool_], at_stake: Array) -> Array:
    """The gradient of the log loss by the cosines, mostly at the threshold that suits the case."""
    odds = _SLOPE * np.log((cosines + _FLOOR) / _EVEN)
    shift = 0.0
    for _ in range(4):
        likely = expit(odds + shift)
        slope = (at_stake * (likely - same)).sum() + 0.01 * shift
        shift -= np.clip(slope / ((at_stake * likely * (1 - likely)).sum() + 0.01), -1.5, 1.5)
    error = 0.2 * expit(odds) + 0.8 * expit(odds + shift) - same
    return np.asarray(at_stake * error * _SLOPE / (cosines + _FLOOR))
