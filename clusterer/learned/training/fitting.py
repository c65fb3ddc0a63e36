"""Fitting each part of a model in turn, on what the parts before it give."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from clusterer.comparison import Clusters, Constraints
from clusterer.learned.batches import WHOLE
from clusterer.learned.context import context_inputs
from clusterer.learned.deciding import PLACING_SIGNS, people, placing_inputs
from clusterer.learned.judging import judge
from clusterer.learned.model import Model
from clusterer.learned.network import Array
from clusterer.learned.pairs import overlaps, pair_inputs, pair_kinds
from clusterer.learned.training.descent import classifier
from clusterer.learned.training.examples import Example
from clusterer.learned.training.weighing import learn_weights
from clusterer.learned.vocabulary import Vocabulary

_PAIRS_A_CASE = 700
_THRESHOLD = 0.35


def fit(examples: Sequence[Example], vocabulary: Vocabulary) -> Model:
    """A model of these examples. The same examples always give the same model."""
    examples = [
        e for e in examples if e.share and len(e.labelled.placed) > 1 and len(e.members) <= WHOLE
    ]
    shares = np.array([example.share for example in examples])
    wordings = [example.profiles.wording for example in examples]
    terms = learn_weights(wordings, [e.members for e in examples], shares / shares.sum())
    bags = [example.profiles.weighed(terms) for example in examples]
    seen = [
        overlaps(b, e.profiles.traits, np.arange(len(e.members))) for b, e in zip(bags, examples)
    ]
    drawn = [_draw(example) for example in examples]
    labels, weights = (np.concatenate([d[k] for d in drawn]) for k in (1, 2))
    inputs = [pair_inputs(b, s, *np.triu_indices(len(s.traits), 1)) for b, s in zip(bags, seen)]
    signs = [sign for _, sign in pair_kinds(bags[0])]
    signs += [0] * (inputs[0].shape[1] - len(signs))
    rows = np.vstack([x[d[0]] for x, d in zip(inputs, drawn)])
    pairs = classifier(rows, labels, weights, signs=signs, members=3)
    wider = [context_inputs(pairs(x)[:, 0], b, s) for x, b, s in zip(inputs, bags, seen)]
    rows = np.vstack([x[0][d[0]] for x, d in zip(wider, drawn)])
    context = classifier(rows, labels, weights, signs=wider[0][1], members=3)
    model = Model(vocabulary, terms, pairs, context, _THRESHOLD, context)
    rows, right, counts = [], [], []
    for example, own in zip(examples, bags):
        similarity, directories = (
            judge(own, example.profiles.traits, model),
            example.profiles.directories,
        )
        clusters = people(similarity, directories, model.threshold, Constraints())
        placed = example.members.any(axis=1)
        rows.append(placing_inputs(similarity, directories, clusters)[placed])
        right.append(rightly_placed(example.members, clusters)[placed])
        counts.append(np.full(placed.sum(), example.share / placed.sum()))
    placing = classifier(
        np.vstack(rows),
        np.concatenate(right).astype(np.float32),
        np.concatenate(counts),
        signs=PLACING_SIGNS,
        members=1,
        hidden=4,
    )
    return replace(model, placing=placing)


def rightly_placed(members: Array, clusters: Clusters) -> NDArray[np.bool_]:
    """A result is of its cluster's main person. One that stands alone is its person's only one."""
    right = np.zeros(len(members), bool)
    sizes = members.sum(axis=0)
    for cluster in map(list, clusters):
        own = members[cluster]
        counts = own.sum(axis=0)
        if own.any(axis=1).sum() > 1:
            right[cluster] = own[:, counts.argmax()] * (counts.max() > 1)
        else:
            right[cluster] = own @ (sizes == 1)
    return right


def _draw(example: Example):
    members = example.members
    roles = members.sum(axis=1)
    left, right = np.triu_indices(len(members), 1)
    same = members @ members.T > 0
    sizes = same.sum(axis=1).clip(1)
    both = roles[left] * roles[right]
    stakes = 2 / (sizes[left] + sizes[right]) * (both > 0) / both.clip(1)
    mass = example.share * min(stakes.sum() / (roles > 0).sum(), 4) ** 0.5
    size = min(_PAIRS_A_CASE, 2 * len(stakes))
    chosen = np.random.default_rng(0).choice(len(stakes), size, p=stakes / stakes.sum())
    return chosen, same[left[chosen], right[chosen]].astype(np.float32), np.full(size, mass / size)
