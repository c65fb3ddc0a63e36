"""Fitting perceptrons with scikit-learn, and keeping their weights as a `Network`."""

from collections.abc import Sequence

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor

from clusterer.methods.learned.network import Array, Features, Mask, Network, as_rows

_BATCH = 512
#: This share of the values at each end of a column is taken to be out of its range.
_RARE = 0.0003
#: Few rows are gone over often enough to make at least this many steps.
_FEWEST_STEPS = 300


def classifier(
    features: Sequence[Features],
    labels: Mask,
    weights: Array,
    *,
    hidden: tuple[int, ...],
    members: int,
    passes: int = 3,
    decay: float = 0.15,
) -> Network:
    """Perceptrons that give the log odds of the label. `features` come a few rows at a time."""
    rows = np.vstack([as_rows(part) for part in features])
    scaler = Standardiser(rows[:: len(rows) // 100_000 + 1])
    rows = scaler.transform(rows)
    batch = min(_BATCH, len(rows))
    passes = max(passes, _FEWEST_STEPS * batch // len(rows))
    weights = (weights / weights.mean()).astype(np.float32)
    fitted = []
    for seed in range(members):
        perceptron = MLPClassifier(
            hidden, alpha=decay, batch_size=batch, learning_rate_init=0.002, random_state=seed
        )
        for _ in range(passes):
            perceptron.partial_fit(rows, labels, classes=[False, True], sample_weight=weights)
        fitted.append(perceptron)
    return scaler.network(tuple(features[0]), fitted)


class Standardiser:
    """Brings each column to about one scale for fitting. The fitted network takes it unscaled."""

    def __init__(self, sample: Array) -> None:
        self._centre, self._scale = sample.mean(axis=0), sample.std(axis=0) + np.float32(0.2)
        self._bounds = np.quantile(sample, [_RARE, 1 - _RARE], axis=0).astype(np.float32)

    def transform(self, rows: Array) -> Array:
        return np.ascontiguousarray((rows.clip(*self._bounds) - self._centre) / self._scale)

    def network(
        self, features: tuple[str, ...], fitted: Sequence[MLPClassifier | MLPRegressor]
    ) -> Network:
        weights = [np.array(layer) for layer in zip(*(p.coefs_ for p in fitted), strict=True)]
        biases = [np.array(layer) for layer in zip(*(p.intercepts_ for p in fitted), strict=True)]
        weights[0] = weights[0] / self._scale[:, None]
        biases[0] = biases[0] - self._centre @ weights[0]
        return Network(features, self._bounds, tuple(weights), tuple(biases))
