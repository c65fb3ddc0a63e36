"""Judging each name with a model that has seen neither it nor any copy of it."""

from collections.abc import Iterator, Sequence

from clusterer.evaluation.measures import Measures, measure
from clusterer.methods.comparison import Clusters, Constraints
from clusterer.methods.learned.method import compare_profiles
from clusterer.methods.learned.model import Model
from clusterer.methods.learned.training.examples import Example
from clusterer.methods.learned.training.fitting import fit


def held_out(examples: Sequence[Example], *, without: str = "") -> Iterator[tuple[Example, Model]]:
    """Each example, with a model of the other folds. `without` is a condition to leave out."""
    for fold in sorted({example.fold for example in examples}):
        model = fit(
            [e for e in examples if e.fold != fold and without not in e.labelled.conditions]
        )
        yield from ((example, model) for example in examples if example.fold == fold)


def score(example: Example, answer: Model | Clusters) -> Measures:
    """How well some clusters, or a model's, agree with the example's gold."""
    if isinstance(answer, Model):
        answer = compare_profiles(example.profiles, answer).cluster(Constraints()).clusters
    ranks = example.profiles.ranks
    return measure(example.labelled.gold, [[ranks[at] for at in cluster] for cluster in answer])
