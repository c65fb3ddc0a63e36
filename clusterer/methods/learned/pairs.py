"""The first pass: the features of a pair of results, taken by itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import squareform

from clusterer.methods.learned.network import Array, Features, Indices
from clusterer.methods.learned.reading.profiles import Profile
from clusterer.methods.learned.similarities import SIMILARITIES, Similarity
from clusterer.methods.learned.vectors import Vectors

#: With more than these, such as how dense the mentions are, a network learns to know the corpus.
_TRAITS = (
    *("length", "named in full", "named in the title", "has a middle name"),
    *("lists namesakes", "only a byline"),
)
#: How much a result has in one of these bags says how much its silence means.
_TELLING_AMOUNTS = ("close words", "near words", "words", "near topics", "links", "related words")
_EXCLUSIVE = tuple(each.bag for each in SIMILARITIES if each.conflict)


@dataclass(frozen=True, slots=True)
class Overlaps:
    """Some results of a case, each compared with each."""

    #: By the name of a similarity: a square of scores, less its background.
    scores: dict[str, Array]
    #: By the name of a similarity: what any two results of the case have in common.
    backgrounds: Mapping[str, float]
    #: By the name of a bag whose things may conflict: 1 for each result that has any.
    stated: dict[str, Array]
    #: By name: a value for each result.
    traits: dict[str, Array]
    #: A number for each result's language.
    languages: Indices

    @property
    def size(self) -> int:
        return len(self.languages)

    def conflicts(self, bag: str) -> Array:
        """A square with 1 where both results have things of this bag, and share none."""
        return np.asarray(np.outer(self.stated[bag], self.stated[bag]) * (self.scores[bag] == 0))


def overlaps(vectors: Vectors, results: Indices | None = None) -> Overlaps:
    """Compare each of these results, or else of all, with each."""
    weights = {bag: matrix for bag, matrix in vectors.weights.items() if matrix.nnz}
    if results is None or len(results) == len(vectors.profiles):
        results = np.arange(len(vectors.profiles))
    else:
        weights = {bag: matrix[results] for bag, matrix in weights.items()}
    turned = {bag: matrix.T.tocsr() for bag, matrix in weights.items()}
    scores = {}
    for each in SIMILARITIES:
        square = np.zeros((len(results), len(results)), np.float32)
        other = each.other or each.bag
        if each.topic:
            square = (vectors.topics[each.bag][results] @ vectors.topics[other][results].T).clip(0)
        elif each.bag in weights and other in weights:
            square = (weights[each.bag] @ turned[other]).toarray()
        scores[each.name] = (square + square.T) / 2 if each.other else square
    backgrounds = {each.name: _background(scores[each.name]) for each in SIMILARITIES if each.broad}
    return with_scores(vectors, results, scores, backgrounds)


def with_scores(
    vectors: Vectors, results: Indices, scores: dict[str, Array], backgrounds: Mapping[str, float]
) -> Overlaps:
    """The overlaps of results whose plain scores are known."""
    profiles = [vectors.profiles[at] for at in results.tolist()]
    traits = {name: values for name, values in traits_of(profiles).items() if name in _TRAITS}
    for bag in _TELLING_AMOUNTS:
        traits[f"amount of {bag}"] = np.log1p(vectors.amounts[bag][results])
    above = {
        each.name: _above(scores[each.name], backgrounds.get(each.name, 0), each)
        for each in SIMILARITIES
    }
    stated = {bag: (vectors.amounts[bag][results] > 0).astype(np.float32) for bag in _EXCLUSIVE}
    languages = np.unique([profile.language for profile in profiles], return_inverse=True)[1]
    return Overlaps(above, backgrounds, stated, traits, languages)


def traits_of(profiles: Sequence[Profile]) -> dict[str, Array]:
    """Each trait's value for each result."""
    table = np.array([list(profile.traits.values()) for profile in profiles], np.float32)
    return dict(zip(profiles[0].traits, table.T, strict=True))


def pair_features(seen: Overlaps, left: Indices, right: Indices) -> Features:
    """For each pair: what the two share, where they conflict, and what each is like."""
    features: dict[str, Array] = {}
    cells = left * seen.size + right
    for each in SIMILARITIES:
        score = seen.scores[each.name].take(cells)
        features[each.name] = np.log1p(score / each.faint)
        if each.conflict:
            features[f"conflict of {each.name}"] = seen.conflicts(each.bag).take(cells)
    other_language = seen.languages[left] != seen.languages[right]
    return {**features, "other language": other_language, **of_both(seen.traits, left, right)}


def of_both(of_each: Features, left: Indices, right: Indices) -> Features:
    """Features of single results as features of pairs, the same whichever of the two is first."""
    features = {}
    for name, values in of_each.items():
        one, other = values[left], values[right]
        features[f"least {name}"] = np.minimum(one, other)
        features[f"most {name}"] = np.maximum(one, other)
    return features


def _background(square: Array) -> float:
    """The median score. A case of very few results cannot show that a likeness is common."""
    size = len(square)
    if size < 3 or not square.any():
        return 0
    return float(np.median(squareform(square, checks=False))) * (size - 2) / size


def _above(square: Array, background: float, similarity: Similarity) -> Array:
    if not background:
        return square
    fading = 1 / (1 + (background / similarity.one_field) ** 4)
    return np.asarray((square - background).clip(0) * fading)
