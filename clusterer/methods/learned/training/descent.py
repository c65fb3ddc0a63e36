"""Fitting a network by gradient descent (Adam), with the signs of its weights held."""

from collections.abc import Callable, Iterable

import numpy as np
from scipy.special import expit

from clusterer.methods.learned.network import Array, Network, averaged

#: Rows of input, and a function from the network's outputs for them to the gradient of the loss.
Step = tuple[Array, Callable[[Array], Array]]

_RATE = 0.01
_BATCH = 512
_STEPS = 2000


def descend(
    steps: Callable[[np.random.Generator], Step],
    sample: Array,
    *,
    count: int,
    hidden: int,
    outputs: int = 1,
    signs: Iterable[int] | None = None,
    decay: float = 1e-3,
    seed: int = 0,
) -> Network:
    """A network after `count` steps. `sample` shows the inputs' scale.

    Its output never falls as an input of sign 1 rises, and never rises with one of sign -1.
    """
    random = np.random.default_rng(seed)
    centre, scale = sample.mean(axis=0), sample.std(axis=0) + np.float32(0.1)
    width = len(centre)
    shapes = [(width, hidden), (hidden,), (hidden, outputs), (width, outputs), (outputs,)]
    spreads = [0.7 / width**0.5, 0.5, 0.1, 0, 0]
    start = [random.normal(0, spread, shape) for spread, shape in zip(spreads, shapes, strict=True)]
    flat = np.concatenate([part.ravel() for part in start]).astype(np.float32)
    parts = np.split(flat, np.cumsum([part.size for part in start])[:-1])
    inner, offset, outer, direct, bias = map(np.reshape, parts, shapes)
    held = None if signs is None else np.array(list(signs), np.float32)[:, None]
    if held is not None:
        np.abs(outer, out=outer)
    mean, square = np.zeros_like(flat), np.zeros_like(flat)
    for step in range(1, count + 1):
        rows, loss_gradient = steps(random)
        rows = (rows - centre) / scale
        active = np.tanh(rows @ inner + offset)
        error = loss_gradient(active @ outer + rows @ direct + bias)
        back = (error @ outer.T) * (1 - active * active)
        gradients = (
            rows.T @ back + decay * inner,
            back.sum(axis=0),
            active.T @ error + decay * outer,
            rows.T @ error + decay * direct,
            error.sum(axis=0),
        )
        gradient = np.concatenate([part.ravel() for part in gradients])
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient * gradient - square)
        pace = _RATE * min(1, 2 * (1 - step / count)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        flat -= pace * mean / (np.sqrt(square) + 1e-8)
        if held is not None:
            inner[inner * held < 0] = 0
            direct[direct * held < 0] = 0
            np.maximum(outer, 0, out=outer)
    inner, direct = inner / scale[:, None], direct / scale[:, None]
    return Network(inner, offset - centre @ inner, outer, direct, bias - centre @ direct)


def classifier(
    rows: Array,
    labels: Array,
    weights: Array,
    *,
    signs: Iterable[int],
    members: int,
    hidden: int,
) -> Network:
    """The mean of several networks that each give the log odds of the label."""
    signs = list(signs)
    draws = np.random.default_rng(0).choice(
        len(rows), _STEPS * _BATCH // 2, p=weights.astype(float) / weights.sum(dtype=float)
    )

    def step(random: np.random.Generator) -> Step:
        chosen = draws[random.integers(len(draws), size=_BATCH)]
        return rows[chosen], lambda odds: (expit(odds) - labels[chosen, None]) / _BATCH

    sample = rows[draws[:20_000]]
    return averaged(
        [
            descend(step, sample, count=_STEPS, hidden=hidden, signs=signs, decay=3e-4, seed=seed)
            for seed in range(members)
        ]
    )
