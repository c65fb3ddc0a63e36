"""Training with parts left out, so that a model is calibrated and judged on what it never saw."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from scipy.special import logit

from clusterer.evaluation.measures import Measures, measure
from clusterer.methods.comparison import Constraints
from clusterer.methods.learned.deciding import people
from clusterer.methods.learned.method import probabilities, settled
from clusterer.methods.learned.model import Model, PairModel
from clusterer.methods.learned.network import Array
from clusterer.methods.learned.training.calibration import Prediction, calibrated
from clusterer.methods.learned.training.examples import Example
from clusterer.methods.learned.training.fitting import fit_pairs
from clusterer.methods.learned.training.shapes import reshaped
from clusterer.methods.learned.vectors import vectorise

#: What is left out of training: a fold's number, a source's name, or None for nothing.
Part = int | str | None
Mapper = Callable[[Callable[[Part], Any], list[Part]], Iterable[Any]]
#: What a dealt case counts for, if the one that it came from counts for 1.
_DERIVED_SHARE = 0.3


@dataclass(frozen=True, slots=True)
class Trained:
    """What one training gives."""

    pairs: PairModel
    #: Its log odds for each example that was left out, by the example's position.
    odds: dict[int, Array]


def with_shapes(given: Sequence[Example], weights: Mapping[str, float]) -> list[Example]:
    """The cases and those dealt from them. Sources count alike, unless `weights` says otherwise."""
    examples = [*given, *(replace(e, share=_DERIVED_SHARE * e.share**0.5) for e in reshaped(given))]
    totals = defaultdict[str, float](float)
    for each in examples:
        totals[each.source] += each.share
    return [
        replace(each, share=each.share * weights.get(each.source, 1) / (totals[each.source] or 1))
        for each in examples
    ]


def train(examples: Sequence[Example], each_part: Mapper = map) -> dict[Part, Model]:
    """A model of everything, one without each fold and, if there are several, without each source.

    `each_part` is `map`, or something like it that shows progress or works in parallel.
    """
    sources = sorted({example.source for example in examples})
    parts: list[Part] = [None, *sorted({example.fold for example in examples})]
    parts += sources if sources[1:] else []
    trained = dict(zip(parts, each_part(partial(train_without, examples), parts), strict=True))
    predictions = [
        Prediction(examples[at], odds)
        for each in trained.values()
        for at, odds in each.odds.items()
    ]

    def whole_model(part: Part) -> Model:
        unseen = [each for each in predictions if not _is_in(each.example, part)]
        return calibrated(trained[part].pairs, unseen)

    return dict(zip(parts, each_part(whole_model, parts), strict=True))


def train_without(examples: Sequence[Example], part: Part) -> Trained:
    """Fit the networks for pairs, and judge what was left out."""
    pairs = fit_pairs([example for example in examples if not _is_in(example, part)])
    odds = {
        at: logit(probabilities(vectorise(each.profiles, pairs.terms), pairs).clip(1e-6, 1 - 1e-6))
        for at, each in enumerate(examples)
        if _is_in(each, part)
    }
    return Trained(pairs, odds)


def score(example: Example, model: Model) -> Measures:
    """How well a model's people agree with the gold, with every copy counted."""
    vectors = vectorise(example.profiles, model.pairs.terms)
    clusters = people(settled(probabilities(vectors, model.pairs), example.profiles), Constraints())
    originals = [*range(len(example.people)), *(original for original, _ in example.copies)]
    labels = [*example.people, *(labelled for _, labelled in example.copies)]
    answer = [[at for at, one in enumerate(originals) if one in cluster] for cluster in clusters]
    return measure(replace(example, people=labels).clusters, answer)


def _is_in(example: Example, part: Part) -> bool:
    return part in (example.fold, example.source)
