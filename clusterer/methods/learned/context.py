"""The second pass: each pair in the light of the whole case."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import squareform
from scipy.special import expit

from clusterer.methods.learned.evidence.bags import Bag
from clusterer.methods.learned.network import Array, log_odds
from clusterer.methods.learned.pairs import Overlaps
from clusterer.methods.learned.profiles import NAME_WINDOW, WEIGHED
from clusterer.methods.learned.traits import LISTS_NAMESAKES


def context_inputs(odds: Array, bags: Sequence[Bag], seen: Overlaps) -> tuple[Array, list[int]]:
    """A row for each pair, from the first pass's log odds for each; and each column's sign."""
    size = len(seen.traits)
    left, right = np.triu_indices(size, 1)
    likely = squareform(expit(odds))
    # A directory resembles several people, and must not carry evidence between them.
    carries = 1 - seen.traits[:, LISTS_NAMESAKES]
    company = likely * carries + np.eye(size, dtype=np.float32)
    direct = (company * carries[:, None])[left, right]
    # Each result's circle: itself and those that are likely to be the same person.
    circle = company**2 / (company**2).sum(axis=1, keepdims=True)

    def pooled(square: Array) -> Array:
        return np.asarray(circle @ square @ circle.T)

    between = pooled(company)
    rising = [
        odds,
        log_odds(_joined_at(direct, "average")),
        log_odds(_joined_at(direct, "single")),
        log_odds(_cosines(company @ company.T)[left, right]),
        log_odds((between[left, right] + between[right, left]) / 2),
        *(np.log(_cosines(pooled(square))[left, right] + 0.01) for square in seen.scores[WEIGHED]),
    ]
    falling = []
    for at, bag in enumerate(bags):
        if bag.conflict:
            # A result that is silent takes after its circle.
            source = np.where(seen.totals[at, :, None] > 0, np.eye(size, dtype=np.float32), circle)
            stated = source @ seen.totals[at]
            agreed = (source @ seen.scores[at] @ source.T)[left, right]
            falling.append(np.sqrt((stated[left] * stated[right] - agreed).clip(0)))
    of_result = [
        log_odds(likely.max(axis=1)),
        log_odds(likely.sum(axis=1) / (size - 1)),
        np.log1p((likely**2).sum(axis=1)),
        *seen.traits.T,
    ]
    of_case = [log_odds(direct.mean(keepdims=True))[0], np.log(min(size, 100))]
    # In some kinds of text any two results are alike, and the first pass joins them all. What
    # counts then is a pair's cosine beside those of the nearest neighbours, and of the whole case.
    for square in (seen.scores[WEIGHED].mean(axis=0), seen.scores[NAME_WINDOW]):
        cosines = square[left, right]
        nearest = np.log(np.sort(squareform(cosines))[:, -min(3, size - 1) :].mean(axis=1) + 0.01)
        rising.append(np.log(_joined_at(cosines, "average") + 0.003))
        of_result.append(nearest)
        of_case += [np.median(nearest), *np.log(np.percentile(cosines, [15, 50]) + 0.003)]
    cliffs = _cliffs(seen.scores[WEIGHED].mean(axis=0))
    falling += [
        np.minimum(cliffs, cliffs.T)[left, right],
        np.maximum(cliffs, cliffs.T)[left, right],
    ]
    falling.append(np.full(len(odds), np.median(cliffs.max(axis=1))))
    own = np.array(of_result, np.float32)
    one, other = own[:, left], own[:, right]
    whole = np.broadcast_to(np.array(of_case)[:, None], (len(of_case), len(odds)))
    columns = [*rising, *falling, np.minimum(one, other), np.maximum(one, other), whole]
    inputs = np.vstack(columns, dtype=np.float32)
    signs = [1] * len(rising) + [-1] * len(falling)
    return inputs.T, signs + [0] * (len(inputs) - len(signs))


def _cliffs(cosines: Array) -> Array:
    """Going down a row's neighbours from the nearest to a column, the steepest fall in cosine."""
    levels = np.log(cosines + 0.02)
    np.fill_diagonal(levels, -np.inf)
    np.fill_diagonal(levels, levels.max(axis=1))
    order = np.argsort(-levels, axis=1)
    ranked = np.take_along_axis(levels, order, axis=1)
    falls = np.maximum.accumulate(-np.diff(ranked, prepend=ranked[:, :1]), axis=1)
    cliffs = np.empty_like(falls)
    np.put_along_axis(cliffs, order, falls, axis=1)
    return cliffs


def _joined_at(similarities: Array, way: Literal["average", "single"]) -> Array:
    """For each pair, the similarity at which a linkage tree brings the two together."""
    tree = linkage(1 - similarities.astype(float).clip(0, 1), way)
    return np.asarray(1 - cophenet(tree), np.float32).clip(0)


def _cosines(products: Array) -> Array:
    lengths = np.sqrt(products.diagonal() + np.float32(1e-6))
    return np.asarray(products / lengths / lengths[:, None])
