"""Training with parts left out, so that a model is calibrated and judged on what it never saw."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from joblib import Parallel, delayed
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


def train(
    examples: Sequence[Example], *, jobs: int = 1, done: Callable[[], object] = lambda: None
) -> dict[Part, Model]:
    """A model of everything, one without each fold and, if there are several, without each source.

    It fits `jobs` of them at once, and calls `done` after each.
    """
    sources = sorted({example.source for example in examples})
    parts: list[Part] = [None, *sorted({example.fold for example in examples})]
    parts += sources if sources[1:] else []
    trained: list[Trained] = []
    parallel = Parallel(jobs, return_as="generator", max_nbytes=None)
    for each in parallel(delayed(train_without)(examples, part) for part in parts):
        trained.append(each)
        done()
    predictions = [Prediction(examples[at], odds) for t in trained for at, odds in t.odds.items()]
    return {
        part: calibrated(each.pairs, [p for p in predictions if not _is_in(p.example, part)])
        for part, each in zip(parts, trained, strict=True)
    }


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
