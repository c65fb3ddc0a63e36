"""Learning how much each term counts, from how well the cosines then tell people apart."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit
from sklearn.neural_network import MLPRegressor

from clusterer.methods.learned.network import Array, Indices, Mask, Network
from clusterer.methods.learned.training.examples import Example, stakes
from clusterer.methods.learned.training.perceptrons import Standardiser
from clusterer.methods.learned.weighing import (
    LEARNED_BAGS,
    WEIGHING_FEATURES,
    case_terms,
    priors,
    scaled,
)

_MOST_STEPS, _STEPS_AN_EXAMPLE = 1500, 3
#: Results of one case in each step.
_RESULTS = 32
#: A pair's log odds are taken to be `_SLOPE * log((cosine + _FLOOR) / _EVEN)`.
_SLOPE, _FLOOR, _EVEN = 2.0, 0.007, 0.025


def learn_weights(examples: Sequence[Example]) -> Network:
    """A small network, briefly trained: with more of either it learns the corpus.

    The loss is on pairs of results, which scikit-learn cannot express. So each step asks the
    regressor for its own outputs less the gradient of that loss, which gives the same descent.
    """
    random = np.random.default_rng(0)
    shares = np.array([example.share * (len(example.profiles) > 8 or 0.01) for example in examples])
    steps = min(_MOST_STEPS, _STEPS_AN_EXAMPLE * len(examples))
    drawn = [examples[at] for at in random.choice(len(examples), steps, p=shares / shares.sum())]
    sample = np.vstack([case_terms(example.profiles).rows()[::20] for example in drawn[:40]])
    scaler = Standardiser(sample)
    regressor = MLPRegressor(
        hidden_layer_sizes=(16,), learning_rate_init=0.006, shuffle=False, random_state=0
    )
    start = scaler.transform(sample)
    regressor.set_params(batch_size=min(len(start), 200))
    regressor.partial_fit(start, np.zeros((len(start), len(LEARNED_BAGS)), np.float32))
    history = []
    for example in drawn:
        terms = case_terms(example.profiles)
        chosen = np.sort(random.permutation(np.flatnonzero(example.placed))[:_RESULTS])
        entries = np.flatnonzero(np.isin(terms.result, chosen))
        if len(entries):
            rows = scaler.transform(terms.rows(entries))
            outputs = regressor.predict(rows)
            gradient = _gradient(
                scaled(priors(terms.entries)[entries], outputs),
                np.searchsorted(chosen, terms.result[entries]),
                terms.term[entries],
                example.members[chosen],
            )
            regressor.set_params(batch_size=len(rows), alpha=1e-3 * len(rows))
            regressor.partial_fit(rows, outputs - len(rows) * gradient)
            history.append(scaler.network(WEIGHING_FEATURES, [regressor]))
    return _mean(history[len(history) * 3 // 4 :])


def _mean(networks: Sequence[Network]) -> Network:
    """The mean of the last steps' weights is steadier than any one of them."""
    weights = zip(*(network.weights for network in networks), strict=True)
    biases = zip(*(network.biases for network in networks), strict=True)
    return Network(
        networks[0].features,
        networks[0].bounds,
        tuple(np.mean(layer, axis=0) for layer in weights),
        tuple(np.mean(layer, axis=0) for layer in biases),
    )


def _gradient(weights: Array, rows: Indices, terms: Indices, members: Array) -> Array:
    """The gradient of the loss by the logarithm of each entry's weight in each bag."""
    size = len(members)
    same, at_stake = members @ members.T > 0, stakes(members)
    at_stake /= at_stake.sum() + 1e-9
    bags = []
    for bag in weights.T:
        held = np.flatnonzero(bag)
        units = bag[held] / np.sqrt(np.bincount(rows[held], bag[held] ** 2, size) + 1)[rows[held]]
        is_shared = np.bincount(terms[held]) > 1
        shared = is_shared[terms[held]]
        cells = rows[held][shared], (np.cumsum(is_shared) - 1)[terms[held][shared]]
        vectors = np.zeros((size, is_shared.sum()), np.float32)
        vectors[cells] = units[shared]
        bags.append((held, units, shared, cells, vectors, vectors @ vectors.T))
    together = _pull(np.mean([bag[-1] for bag in bags], axis=0), same, at_stake) / len(bags)
    gradient = np.zeros_like(weights)
    for column, (held, units, shared, cells, vectors, cosines) in zip(
        gradient.T, bags, strict=True
    ):
        pull = (together + 0.15 * _pull(cosines, same, at_stake)).astype(np.float32)
        along = np.zeros_like(units)
        along[shared] = 2 * (pull @ vectors)[cells] * units[shared]
        column[held] = along - units**2 * np.bincount(rows[held], along, size)[rows[held]]
    return gradient


def _pull(cosines: Array, same: Mask, at_stake: Array) -> Array:
    """The gradient of the log loss by the cosines, mostly at the threshold that suits the case."""
    odds = _SLOPE * np.log((cosines + _FLOOR) / _EVEN)
    shift = 0.0
    for _ in range(4):
        likely = expit(odds + shift)
        slope = (at_stake * (likely - same)).sum() + 0.01 * shift
        shift -= np.clip(slope / ((at_stake * likely * (1 - likely)).sum() + 0.01), -1.5, 1.5)
    error = 0.2 * expit(odds) + 0.8 * expit(odds + shift) - same
    return np.asarray(at_stake * error * _SLOPE / (cosines + _FLOOR))
