"""Why two results got their probability. Weights are in log odds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from clusterer.findings import Evidence
from clusterer.methods.learned.network import Array, Indices, Network, as_rows
from clusterer.methods.learned.pairs import overlaps, pair_features, with_scores
from clusterer.methods.learned.reading.bags import Keys
from clusterer.methods.learned.reading.profiles import Profile
from clusterer.methods.learned.similarities import FACT_KINDS, SIMILARITIES, Similarity
from clusterer.methods.learned.vectors import Vectors
from clusterer.text.facts import Fact, FactKind, agreements, conflicts

_MOST_DETAILS = 8
_SLIGHT = 0.05
#: What is usual in a larger case is taken from at most this many of its results.
_SAMPLE = 150
#: The weight that is shown for what settles the matter.
DECISIVE = 9.0
_CONFLICTS = {
    FactKind.BIRTH: "different dates of birth",
    FactKind.DEATH: "different dates of death",
    FactKind.IDENTIFIER: "different identifiers",
    FactKind.SUFFIX: "different suffixes",
}
#: The kind of evidence in each feature that is evidence.
_KINDS = {each.name: each.kind for each in SIMILARITIES} | {
    f"conflict of {each.name}": each.conflict for each in SIMILARITIES if each.conflict
}
_SHARING = {each.kind for each in SIMILARITIES}
_OF_BAGS = [each for each in SIMILARITIES if not each.topic]

Spellings = list[tuple[str, str]]


class Explainer:
    """Runs the first pass again for a pair.

    A kind's weight is the mean of what is lost without it and what it gains by itself. The first
    alone would be nothing wherever the other kinds already settle the matter.
    """

    def __init__(self, vectors: Vectors, first_pass: Network) -> None:
        self._vectors, self._network = vectors, first_pass
        self._kinds = list(dict.fromkeys(_KINDS.values()))
        kinds = np.array([_KINDS.get(feature, "") for feature in first_pass.features])
        alone = np.array([kinds == kind for kind in [*self._kinds, "none"]])
        self._masks = np.vstack([alone | (kinds == ""), ~alone])

    def evidence(self, one: int, other: int) -> tuple[Evidence, ...]:
        """Facts first, and then the strongest first."""
        profiles = self._vectors.profiles[one], self._vectors.profiles[other]
        scores, shared = self._compare(one, other)
        squares = {name: np.full((2, 2), score, np.float32) for name, score in scores.items()}
        seen = with_scores(self._vectors, np.array([one, other]), squares, self._backgrounds)
        features = pair_features(seen, np.array([0]), np.array([1]))
        row = as_rows({name: features[name] for name in self._network.features})
        alone, lacking = self._network.of_rows(row * self._masks).reshape(2, -1)
        gains = (alone[:-1] - alone[-1] + lacking[-1] - lacking[:-1]) / 2
        weights = dict(zip(self._kinds, gains.tolist(), strict=True))

        spellings = defaultdict[str, Spellings](list)
        for each in _OF_BAGS:
            if each.conflict and each.quoted and features[f"conflict of {each.name}"][0]:
                bags = [profile.bags[each.bag] for profile in profiles]
                first, second = (bag.spellings[int(bag.weights.argmax())] for bag in bags)
                spellings[each.conflict].append((first, second))
            elif each.kind not in FACT_KINDS.values() and weights[each.kind] >= _SLIGHT:
                spellings[each.kind] += self._spelt(each, shared[each.name], *profiles)
        quoted = {each.kind for each in SIMILARITIES if each.quoted}
        found = list(_of_facts(*profiles, weights))
        for kind, weight in weights.items():
            if kind not in _SHARING and weight <= -_SLIGHT and spellings[kind]:
                found.append(
                    Evidence(kind, weight, spellings[kind][0], (spellings[kind][0],), True)
                )
            elif kind in _SHARING and weight >= _SLIGHT and kind not in FACT_KINDS.values():
                pairs = list({a.casefold(): (a, b) for a, b in spellings[kind]}.values())
                details = tuple(first for first, _ in pairs[:_MOST_DETAILS])
                written = tuple(pairs[:_MOST_DETAILS]) if kind in quoted else ()
                found.append(Evidence(kind, weight, details, written))
        return tuple(sorted(found, key=lambda each: (not each.fact, -abs(each.weight))))

    @cached_property
    def _backgrounds(self) -> Mapping[str, float]:
        size = len(self._vectors.profiles)
        return overlaps(self._vectors, np.arange(0, size, size // _SAMPLE + 1)).backgrounds

    @cached_property
    def _sides(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The bags of all similarities side by side, so that one product gives every score."""
        weights = self._vectors.weights
        return (
            sparse.hstack([weights[each.bag] for each in _OF_BAGS], format="csr"),
            sparse.hstack([weights[each.other or each.bag] for each in _OF_BAGS], format="csr"),
        )

    def _compare(self, one: int, other: int) -> tuple[dict[str, float], dict[str, Keys]]:
        """By similarity: its score, and the keys of the things that give most of it."""
        parts = []
        for first, second in (one, other), (other, one):
            (here, ours), (there, theirs) = (
                _row(self._sides[0], first),
                _row(self._sides[1], second),
            )
            both, left, right = np.intersect1d(here, there, return_indices=True)
            parts.append((both, ours[left] * theirs[right] / 2))
        cells, products = map(np.concatenate, zip(*parts, strict=True))
        owners, columns = np.divmod(cells, max(len(self._vectors.keys), 1))
        order = np.lexsort((-products, owners))
        bounds = np.searchsorted(owners[order], np.arange(len(_OF_BAGS) + 1)).tolist()
        totals = np.bincount(owners, products, len(_OF_BAGS)).tolist()
        keys = self._vectors.keys[columns[order]]
        scores = {each.name: total for each, total in zip(_OF_BAGS, totals, strict=True)}
        topics = self._vectors.topics
        for each in (each for each in SIMILARITIES if each.topic):
            ours, theirs = topics[each.bag], topics[each.other or each.bag]
            scores[each.name] = (
                max(ours[one] @ theirs[other], 0) + max(ours[other] @ theirs[one], 0)
            ) / 2
        return scores, {
            each.name: keys[start:end][: 2 * _MOST_DETAILS]
            for each, start, end in zip(_OF_BAGS, bounds, bounds[1:], strict=False)
        }

    @staticmethod
    def _spelt(similarity: Similarity, keys: Keys, one: Profile, other: Profile) -> Spellings:
        bags = (similarity.bag, similarity.other)
        pairs = (
            (one.spell(key, bags), other.spell(key, bags)) for key in dict.fromkeys(keys.tolist())
        )
        return [(first, second) for first, second in pairs if first and second]


def _row(matrix: sparse.csr_array, result: int) -> tuple[Indices, Array]:
    span = slice(*matrix.indptr[result : result + 2])
    return matrix.indices[span].astype(np.intp), matrix.data[span]


def _of_facts(one: Profile, other: Profile, weights: dict[str, float]) -> Iterator[Evidence]:
    for pair in conflicts(one.facts, other.facts)[:1]:
        alike = pair[0].kind is pair[1].kind and pair[0].kind in _CONFLICTS
        yield _fact(
            _CONFLICTS[pair[0].kind] if alike else "dates that fit no one life", -DECISIVE, pair
        )
    given = set()
    for pair in agreements(one.facts, other.facts):
        if pair[0].kind is FactKind.IDENTIFIER:
            yield _fact("one personal identifier", DECISIVE, pair)
        elif (kind := FACT_KINDS.get(pair[0].kind)) and kind not in given:
            given.add(kind)
            yield _fact(kind, max(weights[kind], _SLIGHT), pair)


def _fact(kind: str, weight: float, pair: Sequence[Fact]) -> Evidence:
    details = tuple(dict.fromkeys(map(str, pair)))
    return Evidence(kind, weight, details, ((pair[0].quote, pair[1].quote),), fact=True)
