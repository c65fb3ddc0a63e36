"""A fitted multi-layer perceptron, as plain arrays. Running one needs only NumPy."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

#: Single precision, wherever it is large.
Array = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
#: Each feature's name, with its value for each example.
Features = Mapping[str, NDArray[Any]]

#: Rows at a time, so that the hidden layers stay in the processor's cache.
_STRIDE = 2048


@dataclass(frozen=True, slots=True)
class Network:
    """Several perceptrons of one shape, with rectified hidden layers. It gives their mean."""

    features: tuple[str, ...]
    #: Two rows: how low and how high each feature went in training. A value beyond is held to
    #: these, as a network's guesses grow wilder the farther it is from what it has seen.
    bounds: Array
    #: For each layer, a matrix and a row of biases from each perceptron.
    weights: tuple[Array, ...]
    biases: tuple[Array, ...]

    def __call__(self, features: Features) -> Array:
        """A row of outputs for each example."""
        return self.of_rows(as_rows({name: features[name] for name in self.features}))

    def of_rows(self, rows: Array) -> Array:
        """The same, from a table with a column for each of its features."""
        outputs = np.empty((len(rows), self.biases[-1].shape[-1]), np.float32)
        for start in range(0, len(rows), _STRIDE):
            values = rows[start : start + _STRIDE].clip(*self.bounds)
            for layer, (weights, biases) in enumerate(zip(self.weights, self.biases, strict=True)):
                values = (np.maximum(values, 0, out=values) if layer else values) @ weights
                values += biases[:, None]
            outputs[start : start + _STRIDE] = values.mean(axis=0)
        return outputs


def as_rows(features: Features) -> Array:
    """A table with a row for each example and a column for each feature."""
    return np.array(list(features.values()), np.float32).T


def log_odds(probability: Array) -> Array:
    """Held back from infinity, so as to be fit for a feature."""
    return np.asarray(np.log((probability + 0.005) / (1.005 - probability)))
