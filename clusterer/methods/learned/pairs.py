"""The first pass: what two results share, as inputs to a network."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clusterer.methods.learned.evidence.bags import Bag
from clusterer.methods.learned.network import Array, Indices


@dataclass(frozen=True, slots=True)
class Overlaps:
    """Some results of a case, compared under each bag."""

    #: A square for each bag.
    scores: Array
    #: For each bag and result, the sum of its weights.
    totals: Array
    traits: Array


def overlaps(bags: Sequence[Bag], traits: Array, results: Indices) -> Overlaps:
    """Compare each of these results with each."""
    scores = np.zeros((len(bags), len(results), len(results)), np.float32)
    totals = np.zeros((len(bags), len(results)), np.float32)
    for at, bag in enumerate(bags):
        if bag.weights.nnz:
            weights = bag.weights if len(results) == len(traits) else bag.weights[results]
            scores[at], totals[at] = (weights @ weights.T).toarray(), weights.sum(axis=1)
    return Overlaps(scores, totals, traits[results])


def pair_inputs(bags: Sequence[Bag], seen: Overlaps) -> Array:
    """A row for each pair: a match for each bag, then conflicts, then the two results' traits."""
    left, right = np.triu_indices(len(seen.traits), 1)
    scores = seen.scores[:, left, right]
    faint = np.array([bag.faint for bag in bags], np.float32)[:, None]
    exclusive = [at for at, bag in enumerate(bags) if bag.conflict]
    stated = seen.totals[exclusive] > 0
    conflicts = stated[:, left] & stated[:, right] & (scores[exclusive] == 0)
    one, other = seen.traits.T[:, left], seen.traits.T[:, right]
    columns = [np.log1p(scores / faint), conflicts, np.minimum(one, other), np.maximum(one, other)]
    return np.vstack(columns).T


def pair_kinds(bags: Sequence[Bag]) -> list[str]:
    """The kind of evidence in each input but the traits."""
    return [bag.kind for bag in bags] + [bag.conflict for bag in bags if bag.conflict]


def pair_signs(bags: Sequence[Bag], seen: Overlaps) -> list[int]:
    """For each input: 1 if it can only speak for a join, -1 if only against, else 0."""
    conflicts = [-1 for bag in bags if bag.conflict]
    return [bag.sign for bag in bags] + conflicts + [0] * 2 * len(seen.traits.T)
