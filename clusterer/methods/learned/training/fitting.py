"""Fitting each part of a model in turn, on what the parts before it give."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.spatial.distance import squareform
from threadpoolctl import threadpool_limits

from clusterer.methods.comparison import Clusters, Constraints
from clusterer.methods.learned.context import context_inputs
from clusterer.methods.learned.deciding import PLACING_SIGNS, people, placing_inputs
from clusterer.methods.learned.evidence.bags import Bag
from clusterer.methods.learned.judging import probabilities
from clusterer.methods.learned.model import Model
from clusterer.methods.learned.network import Array, Indices, Network
from clusterer.methods.learned.pairs import Overlaps, overlaps, pair_inputs, pair_signs
from clusterer.methods.learned.training.conditions import ONE, is_cramped, is_typical
from clusterer.methods.learned.training.descent import classifier
from clusterer.methods.learned.training.distortions import with_background, with_tight_groups
from clusterer.methods.learned.training.examples import Example
from clusterer.methods.learned.training.weighing import learn_weights, stakes
from namesakes.errors import BadInputError

_PAIRS_A_CASE = 600
#: Each pass is the mean of this many networks.
_MEMBERS = 3


@dataclass(frozen=True, slots=True)
class _TrainingSet:
    """An example's overlaps, perhaps distorted, and a sample of its pairs."""

    bags: list[Bag]
    seen: Overlaps
    #: Positions in the condensed list of pairs.
    drawn: Indices
    same: Array
    weights: Array


def fit(examples: Sequence[Example]) -> Model:
    """A model of these examples. The same examples always give the same one."""
    examples = [
        example
        for example in examples
        if example.share
        and len(example.labelled.placed) > 1
        and example.profiles.wording.inputs.size
    ]
    if not examples:
        raise BadInputError("too little to learn from: label at least two results with text a name")
    with threadpool_limits(1):
        terms = learn_weights(examples)
        random = np.random.default_rng(0)
        lessons = [list(_lessons(example, terms, random)) for example in examples]
        plain = [(example, own[0]) for example, own in zip(examples, lessons, strict=True)]
        pairs = _pairs([lesson for e, lesson in plain if not is_cramped(e.labelled)])
        context = _context(pairs, [lesson for own in lessons for lesson in own])
        context = _calibrated(context, pairs, plain)
        return Model(terms, pairs, context, _placing(pairs, context, plain))


def rightly_placed(members: Array, clusters: Clusters) -> NDArray[np.bool_]:
    """A result is about its cluster's main person; or it stands alone, and rightly so."""
    right = np.zeros(len(members), bool)
    for cluster in clusters:
        own = members[list(cluster)]
        counts = own.sum(axis=0)
        if own.any(axis=1).sum() > 1:
            right[list(cluster)] = own[:, counts.argmax()] * (counts.max() > 1)
        else:
            right[list(cluster)] = own @ (members.sum(axis=0) == 1)
    return right


def _lessons(
    example: Example, terms: Network, random: np.random.Generator
) -> Iterator[_TrainingSet]:
    bags = example.profiles.weighed(terms)
    seen = overlaps(bags, example.profiles.traits, np.arange(len(example.members)))
    at_stake = squareform(stakes(example.members), checks=False).astype(float)
    drawn = random.choice(len(at_stake), _PAIRS_A_CASE, p=at_stake / at_stake.sum())
    same = _same(example)[drawn]
    mass = example.share * min(at_stake.sum() / len(example.labelled.placed), 4) ** 0.5
    weights = np.full(len(drawn), mass, np.float32)
    yield _TrainingSet(bags, seen, drawn, same, weights)
    if is_typical(example.labelled):
        yield _TrainingSet(bags, with_background(seen, random), drawn, same, weights * 0.2)
    is_alone = example.labelled.conditions == (ONE,)
    if example.labelled.has_text and (is_alone or is_typical(example.labelled)):
        tight = with_tight_groups(seen, example.members, random)
        yield _TrainingSet(bags, tight, drawn, same, weights * (1 if is_alone else 0.4))


def _same(example: Example) -> Array:
    return squareform(example.members @ example.members.T, checks=False).clip(max=1)


def _pairs(lessons: Sequence[_TrainingSet]) -> Network:
    rows = [pair_inputs(lesson.bags, lesson.seen)[lesson.drawn] for lesson in lessons]
    signs = pair_signs(lessons[0].bags, lessons[0].seen)
    return classifier(np.vstack(rows), *_targets(lessons), signs=signs, hidden=24, members=_MEMBERS)


def _context(pairs: Network, lessons: Sequence[_TrainingSet]) -> Network:
    rows = [_context_inputs(pairs, lesson)[0][lesson.drawn] for lesson in lessons]
    signs = _context_inputs(pairs, lessons[0])[1]
    return classifier(np.vstack(rows), *_targets(lessons), signs=signs, hidden=32, members=_MEMBERS)


def _targets(lessons: Sequence[_TrainingSet]) -> tuple[Array, Array]:
    same = np.concatenate([lesson.same for lesson in lessons])
    return same, np.concatenate([lesson.weights for lesson in lessons])


def _context_inputs(pairs: Network, lesson: _TrainingSet) -> tuple[Array, list[int]]:
    odds = pairs(pair_inputs(lesson.bags, lesson.seen))[:, 0]
    return context_inputs(odds, lesson.bags, lesson.seen)


def _calibrated(
    context: Network, pairs: Network, plain: Sequence[tuple[Example, _TrainingSet]]
) -> Network:
    """The passes were fitted to the pairs that matter most. Rescale them to fit any pair."""
    columns = []
    for example, lesson in plain:
        if is_typical(example.labelled):
            labelled = squareform(stakes(example.members), checks=False) > 0
            odds = context(_context_inputs(pairs, lesson)[0][labelled])[:, 0]
            columns.append(
                [odds, _same(example)[labelled], np.full(len(odds), example.share / len(odds))]
            )
    odds, same, weights = (np.concatenate(column) for column in zip(*columns, strict=True))

    def loss(line: NDArray[np.float64]) -> float:
        scaled = line[0] * odds + line[1]
        return float(np.average(np.logaddexp(0, scaled) - same * scaled, weights=weights))

    slope, shift = minimize(loss, np.array([1.0, 0.0]), bounds=[(0.5, 2), (-2, 2)]).x.astype(
        np.float32
    )
    return replace(
        context,
        outer=context.outer * slope,
        direct=context.direct * slope,
        bias=context.bias * slope + shift,
    )


def _placing(
    pairs: Network, context: Network, plain: Sequence[tuple[Example, _TrainingSet]]
) -> Network:
    columns = []
    for example, lesson in plain:
        similarity = probabilities(lesson.bags, lesson.seen, pairs, context)
        directories, placed = example.profiles.directories, example.members.any(axis=1)
        clusters = people(similarity, directories, Constraints())
        weights = np.full(len(similarity), example.share / placed.sum())
        inputs = placing_inputs(similarity, directories, clusters)
        columns.append(
            [c[placed] for c in (inputs, rightly_placed(example.members, clusters), weights)]
        )
    rows, right, weights = (np.concatenate(column) for column in zip(*columns, strict=True))
    return classifier(rows, right, weights, signs=PLACING_SIGNS, hidden=4, members=1)
