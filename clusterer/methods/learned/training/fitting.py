"""Fitting the networks that judge pairs, each on what those before it give."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import squareform
from threadpoolctl import threadpool_limits

from clusterer.methods.learned.judging import judge, pass_features
from clusterer.methods.learned.model import PairModel
from clusterer.methods.learned.network import Array, Indices, Mask, Network
from clusterer.methods.learned.pairs import overlaps, pair_features
from clusterer.methods.learned.training.examples import Example, stakes
from clusterer.methods.learned.training.perceptrons import classifier
from clusterer.methods.learned.training.weighing import learn_weights
from clusterer.methods.learned.vectors import vectorise
from namesakes.errors import BadInputError

_PASSES = 3
_PAIRS_A_CASE = 300
#: A larger case is learned from by a sample of this many results.
_MOST_RESULTS = 320


@dataclass(frozen=True, slots=True)
class PairSample:
    """Some labelled pairs of one example."""

    left: Indices
    right: Indices
    same: Mask
    weights: Array


def fit_pairs(examples: Sequence[Example]) -> PairModel:
    """A model of these examples. The same examples always give the same one."""
    random = np.random.default_rng(0)
    examples = [_bounded(example, random) for example in examples if example.teaches]
    samples = [sample_pairs(example, random, by_stakes=0.5) for example in examples]
    same = np.concatenate([np.zeros(0, bool), *(sample.same for sample in samples)])
    if same.all() or not same.any():
        raise BadInputError(
            "too little to learn from: label names that each have results about one person and "
            "results about different people"
        )
    weights = np.concatenate([sample.weights for sample in samples])
    with threadpool_limits(1):
        terms = learn_weights([each for each in examples if not each.artificial] or examples)
        seen = [overlaps(vectorise(example.profiles, terms)) for example in examples]
        alone = [pair_features(s, p.left, p.right) for s, p in zip(seen, samples, strict=True)]
        earlier: list[Array | None] = [None] * len(examples)
        passes: list[Network] = []
        for _ in range(_PASSES):
            if passes:
                earlier = [judge(s, passes[-1:], e) for s, e in zip(seen, earlier, strict=True)]
            features = [
                pass_features(own, each, square, sample.left, sample.right)
                for own, each, square, sample in zip(alone, seen, earlier, samples, strict=True)
            ]
            passes.append(classifier(features, same, weights, hidden=(64,), members=2, passes=4))
    return PairModel(terms, tuple(passes))


def sample_pairs(example: Example, random: np.random.Generator, by_stakes: float = 0) -> PairSample:
    """Pairs drawn evenly, or as `by_stakes` nears 1, by how much each matters to B-cubed."""
    members = example.members
    at_stake = squareform(stakes(members), checks=False).astype(float)
    chances = at_stake**by_stakes * (at_stake > 0)
    size = min(_PAIRS_A_CASE * (1 if example.shape else 2), int(np.count_nonzero(chances)))
    drawn = random.choice(len(chances), size, p=chances / chances.sum())
    left, right = (side[drawn] for side in np.triu_indices(len(members), 1))
    weight = example.share * min(1, int(example.placed.sum()) / 25) ** 0.5 / size
    return PairSample(
        left, right, (members[left] * members[right]).sum(axis=1) > 0, np.full(size, weight)
    )


def _bounded(example: Example, random: np.random.Generator) -> Example:
    if len(example.profiles) <= _MOST_RESULTS:
        return example
    order = random.permutation(len(example.profiles))
    order = order[np.argsort(~example.placed[order], kind="stable")]
    return example.keeping(order[:_MOST_RESULTS].tolist())
