"""Why two results got their probability. Weights are in log odds."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import logit

from clusterer.findings import Evidence
from clusterer.methods.learned.evidence.bags import Bag
from clusterer.methods.learned.network import Array, Network
from clusterer.methods.learned.pairs import Overlaps, pair_inputs, pair_kinds

_MOST_DETAILS = 8
_SLIGHT = 0.01


class Explainer:
    """Runs the first pass again for a pair.

    A kind's weight is the mean of what is lost without it and what it gains by itself. The first
    alone would be nothing wherever the other kinds already settle the matter.
    """

    def __init__(
        self,
        bags: Sequence[Bag],
        traits: Array,
        pairs: Network,
        similarity: Array,
        ranks: Sequence[int],
    ) -> None:
        self._bags, self._traits, self._pairs = bags, traits, pairs
        self._similarity, self._ranks = similarity, ranks
        self._starts = np.cumsum([0, *(bag.weights.shape[1] for bag in bags)])
        inputs = pair_kinds(bags)
        self._kinds = list(dict.fromkeys(inputs))
        alone = np.array([[kind == each for each in inputs] for kind in [*self._kinds, ""]])
        self._masks = np.vstack([alone, ~alone])

    @cached_property
    def _weights(self) -> sparse.csr_array:
        return sparse.hstack([bag.weights for bag in self._bags], format="csr")

    @cached_property
    def _totals(self) -> Array:
        return np.array([bag.weights.sum(axis=1) for bag in self._bags], np.float32)

    def evidence(self, one: int, other: int) -> tuple[Evidence, ...]:
        """Strongest first."""
        pair = sorted((one, other))
        (left, left_weights), (right, right_weights) = map(self._row, pair)
        columns, here, there = np.intersect1d(left, right, assume_unique=True, return_indices=True)
        products = left_weights[here] * right_weights[there]
        owners = np.searchsorted(self._starts, columns, side="right") - 1
        scores = np.bincount(owners, products, len(self._bags)).astype(np.float32)
        seen = Overlaps(
            np.tile(scores[:, None, None], (2, 2)), self._totals[:, pair], self._traits[pair]
        )
        rows = pair_inputs(self._bags, seen).repeat(len(self._masks), 0)
        rows[:, : self._masks.shape[1]] *= self._masks
        alone, lacking = self._pairs(rows).reshape(2, -1)
        weights = (alone[:-1] - alone[-1] + lacking[-1] - lacking[:-1]) / 2

        details = defaultdict[str, list[str]](list)
        for at in np.flatnonzero(scores).tolist():
            bag, own = self._bags[at], np.flatnonzero(owners == at)
            best = own[np.argsort(-products[own], kind="stable")[:_MOST_DETAILS]]
            best = best[products[best] >= 0.05 * products[best[0]]]
            details[bag.kind] += map(bag.spell, (columns[best] - self._starts[at]).tolist())
        for at, bag in enumerate(self._bags):
            if bag.conflict and not scores[at] and seen.totals[at].all():
                details[bag.conflict] += (bag.spell(bag.weights[[r]].argmax()) for r in pair)
        found = [
            Evidence(kind, weight, tuple(dict.fromkeys(details[kind]))[:_MOST_DETAILS])
            for kind, weight in zip(self._kinds, weights.tolist(), strict=True)
            if abs(weight) >= _SLIGHT
        ]
        found += self._from_others(*pair, odds=float(lacking[-1]))
        return tuple(sorted(found, key=lambda evidence: -abs(evidence.weight)))

    def _row(self, result: int) -> tuple[NDArray[np.int32], Array]:
        span = slice(*self._weights.indptr[result : result + 2])
        return self._weights.indices[span], self._weights.data[span]

    def _from_others(self, one: int, other: int, *, odds: float) -> list[Evidence]:
        """What the second pass added, where other results account for it."""
        shift = float(logit(self._similarity[one, other].clip(1e-4, 1 - 1e-4))) - odds
        here, there = self._similarity[one], self._similarity[other]
        pull = np.minimum(here, there) if shift > 0 else np.abs(here - there)
        pull[[one, other]] = 0
        strong = np.flatnonzero(pull >= 0.5)
        best = heapq.nlargest(3, strong[:300].tolist(), key=pull.__getitem__)
        kind = "other results that match both" if shift > 0 else "other results that match only one"
        details = tuple(f"result {self._ranks[at]}" for at in best)
        return [Evidence(kind, shift, details)] if best and abs(shift) >= _SLIGHT else []
