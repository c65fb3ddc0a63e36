"""The second pass: each pair in the light of what the first pass made of the whole case."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import squareform
from scipy.special import expit

from clusterer.learned.evidence.bags import Bag
from clusterer.learned.network import Array
from clusterer.learned.pairs import Overlaps
from clusterer.learned.traits import LISTS_NAMESAKES


def context_inputs(odds: Array, bags: Sequence[Bag], seen: Overlaps) -> tuple[Array, list[int]]:
    """A row for each pair, from the first pass's log odds for each; and each column's sign."""
    size = len(seen.traits)
    left, right = np.triu_indices(size, 1)
    # A directory resembles several people, and must not carry evidence between them.
    carries = 1 - seen.traits[:, LISTS_NAMESAKES]
    likely = squareform(expit(odds))
    through = likely * carries
    walls = squareform(through * carries[:, None], checks=False)
    heights = [1 - cophenet(linkage(1 - walls.astype(float), way)) for way in ("average", "single")]

    circle = through**2 + np.eye(size, dtype=np.float32)
    circle /= circle.sum(axis=1, keepdims=True)
    company = through + np.eye(size, dtype=np.float32)
    wide = [_cosines(company @ company.T), circle @ company @ circle.T]
    pooled = [circle @ seen.scores[at] @ circle.T for at in range(3)]
    rising = [
        odds,
        *(_odds(np.maximum(h, 0)) for h in heights),
        *(_odds(((square + square.T) / 2)[left, right]) for square in wide),
        *(np.log(_cosines(square)[left, right] + 0.01) for square in pooled),
    ]
    falling = []
    for at, bag in enumerate(bags):
        if bag.conflict:
            stated = circle @ seen.totals[at]
            agreed = (circle @ seen.scores[at] @ circle.T)[left, right]
            falling.append(np.sqrt((stated[left] * stated[right] - agreed).clip(0)))
    own = np.vstack(
        [
            _odds(likely.max(axis=1)),
            _odds(likely.sum(axis=1) / (size - 1)),
            np.log1p((likely**2).sum(axis=1)),
            seen.traits.T,
        ]
    )
    free = [
        *np.minimum(own[:, left], own[:, right]),
        *np.maximum(own[:, left], own[:, right]),
        np.full(len(odds), _odds(walls.mean())),
        np.full(len(odds), np.log(min(size, 100))),
    ]
    signs = [1] * len(rising) + [-1] * len(falling) + [0] * len(free)
    return np.array([*rising, *falling, *free], np.float32).T, signs


def _cosines(products: Array) -> Array:
    lengths = np.sqrt(products.diagonal() + np.float32(1e-6))
    return products / lengths / lengths[:, None]


def _odds(probability: Array) -> Array:
    return np.log((probability + 0.01) / (1.01 - probability))
