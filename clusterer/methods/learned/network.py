"""A network with one hidden layer. It is all the machinery that the method has."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

#: Single precision, wherever it is large.
Array = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]

#: Rows at a time, so that the hidden layer stays in the processor's cache.
_STRIDE = 2048


@dataclass(frozen=True, slots=True)
class Network:
    """`tanh(x @ inner + offset) @ outer + x @ direct + bias`, for each row x."""

    inner: Array
    offset: Array
    outer: Array
    direct: Array
    bias: Array

    def __call__(self, rows: Array) -> Array:
        outputs = rows @ self.direct + self.bias
        for start in range(0, len(rows), _STRIDE):
            hidden = rows[start : start + _STRIDE] @ self.inner
            hidden += self.offset
            outputs[start : start + _STRIDE] += np.tanh(hidden, out=hidden) @ self.outer
        return outputs


def averaged(networks: Sequence[Network]) -> Network:
    """One wider network that gives the mean of their outputs."""
    return Network(
        np.hstack([network.inner for network in networks]),
        np.hstack([network.offset for network in networks]),
        np.vstack([network.outer for network in networks]) / np.float32(len(networks)),
        np.mean([network.direct for network in networks], axis=0),
        np.mean([network.bias for network in networks], axis=0),
    )


def log_odds(probability: Array) -> Array:
    """Held back from infinity, so as to be fit for an input."""
    return np.asarray(np.log((probability + 0.005) / (1.005 - probability)))
