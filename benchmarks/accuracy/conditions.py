"""`python -m benchmarks.accuracy.conditions`: `learned` on each kind of case, cross-validated."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import fmean

import click
import numpy as np
from scipy import sparse

from benchmarks.accuracy.corpora import CORPORA, corpus_of, shared_examples
from benchmarks.accuracy.frames import framed
from clusterer.evaluation.measures import Measures, mean
from clusterer.methods.comparison import Clusters, Constraints
from clusterer.methods.learned.deciding import people
from clusterer.methods.learned.judging import judge
from clusterer.methods.learned.method import compare_profiles
from clusterer.methods.learned.model import Model
from clusterer.methods.learned.training.conditions import CONDITIONS, MERGED
from clusterer.methods.learned.training.examples import Example, read_example
from clusterer.methods.learned.training.fitting import rightly_placed
from clusterer.methods.learned.training.labelled import merged
from clusterer.methods.learned.training.validation import held_out, score
from clusterer.methods.linkage import average_linkage
from clusterer.methods.table import compare
from namesakes.cli import main
from namesakes.terminal import say

#: No model is ever trained on these two.
FRAMES, LARGE = "modern frames added", "500 results"
#: The simple name window's best threshold on the two corpora.
_WINDOW_THRESHOLD = 0.03
_PEERS = ("ppr-hac", "one-in-one", "all-in-one")
_BANDS = (0, 0.5, 0.7, 0.8, 0.9, 0.95, 1.01)

Judged = Sequence[tuple[Example, Model]]


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--leave-out", is_flag=True, help="Judge each condition by models that lack it.")
def command(leave_out: bool) -> None:
    """Print the tables of docs/accuracy.md."""
    examples = shared_examples()
    if leave_out:
        _table(("condition", "left out", "name window"), _left_out(examples))
        return
    judged = list(held_out([*examples, *_untrained(examples)]))
    given = [(example, model) for example, model in judged if not example.labelled.conditions]
    _table(("condition", "cases", "P", "R", "F", "name window", *_PEERS), _conditions(judged))
    _table(
        ("confidence", *(f"{c} {h}" for c in CORPORA for h in ("results", "right"))),
        _reliability(given),
    )
    _table(("probability", "pairs", "mean", "one person"), _calibration(given))
    _table(("withheld", *CORPORA, MERGED), _withheld(judged))


def _condition(example: Example) -> str:
    """The last step by which it was derived, or its corpus."""
    case = example.labelled
    return case.conditions[-1] if case.conditions else corpus_of(case)


def _untrained(examples: Sequence[Example]) -> Iterator[Example]:
    groups = defaultdict(list)
    for example in (example for example in examples if not example.labelled.conditions):
        case = example.labelled
        if example.share:
            groups[example.fold, corpus_of(case)].append(case)
        if case.has_text:
            copy = framed(case, Random(case.case.name)).under(FRAMES)
            yield replace(read_example(copy, example.fold), share=0)
    for (fold, _), cases in groups.items():
        yield replace(read_example(merged(cases).keeping(range(500)).under(LARGE), fold), share=0)


def _conditions(judged: Judged) -> Iterator[Sequence[object]]:
    for condition in (*CORPORA, FRAMES, *CONDITIONS, LARGE):
        own = [(example, model) for example, model in judged if _condition(example) == condition]
        ours = mean(score(example, model) for example, model in own)
        peers = [
            _f(
                score(e, compare(e.labelled.case, peer).cluster(Constraints()).clusters)
                for e, _ in own
            )
            for peer in _PEERS
        ]
        window = _f(score(example, _name_window(example)) for example, _ in own)
        yield (
            condition,
            len(own),
            ours.bcubed_precision,
            ours.bcubed_recall,
            ours.bcubed_f,
            window,
            *peers,
        )


def _left_out(examples: Sequence[Example]) -> Iterator[Sequence[object]]:
    """In two folds, not five: it takes a model for each condition and fold."""
    halves = [replace(example, fold=example.fold % 2) for example in examples]
    for condition in CONDITIONS:
        own = [(e, m) for e, m in held_out(halves, without=condition) if _condition(e) == condition]
        window = _f(score(example, _name_window(example)) for example, _ in own)
        yield condition, _f(score(example, model) for example, model in own), window


def _reliability(given: Judged) -> Iterator[Sequence[object]]:
    placed = defaultdict(list)
    for example, model in given:
        answer = compare_profiles(example.profiles, model).cluster(Constraints())
        both = np.column_stack(
            [answer.confidence, rightly_placed(example.members, answer.clusters)]
        )
        placed[corpus_of(example.labelled)].append(both[example.members.any(axis=1)])
    columns = [np.vstack(placed[corpus]).T for corpus in CORPORA]
    for low, high in pairwise(_BANDS):
        bands = [right[(low <= sure) & (sure < high)] for sure, right in columns]
        yield (
            _band(low, high),
            *(cell for band in bands for cell in (len(band), float(band.mean()))),
        )


def _calibration(given: Judged) -> Iterator[Sequence[object]]:
    columns = []
    for example, model in (pair for pair in given if pair[0].share):
        placed = np.flatnonzero(example.members.any(axis=1))
        pairs = tuple(placed[side] for side in np.triu_indices(len(placed), 1))
        same = example.members @ example.members.T > 0
        columns.append([compare_profiles(example.profiles, model).similarity[pairs], same[pairs]])
    likely, same = np.hstack(columns)
    for low, high in pairwise((0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01)):
        band = (low <= likely) & (likely < high)
        yield (
            _band(low, high),
            int(band.sum()),
            float(likely[band].mean()),
            float(same[band].mean()),
        )


def _withheld(judged: Judged) -> Iterator[Sequence[object]]:
    """The change in F when a kind of evidence is kept from the same models."""
    scores = defaultdict(lambda: defaultdict(list))
    for example, model in (pair for pair in judged if _condition(pair[0]) in (*CORPORA, MERGED)):
        profiles = example.profiles
        bags = profiles.weighed(model.terms)
        for kind in dict.fromkeys(["", *(bag.kind for bag in bags)]):
            rest = [
                replace(bag, weights=sparse.csr_array(bag.weights.shape))
                if bag.kind == kind
                else bag
                for bag in bags
            ]
            clusters = people(
                judge(rest, profiles.traits, model), profiles.directories, Constraints()
            )
            scores[kind][_condition(example)].append(score(example, clusters))
    whole = scores.pop("")
    for kind, lacking in scores.items():
        yield kind, *(f"{_f(lacking[c]) - _f(whole[c]):+.3f}" for c in (*CORPORA, MERGED))


def _name_window(example: Example) -> Clusters:
    weights = example.profiles.name_window.weights
    return average_linkage((weights @ weights.T).toarray(), threshold=_WINDOW_THRESHOLD)


def _f(scores: Iterable[Measures]) -> float:
    return fmean(each.bcubed_f for each in scores)


def _band(low: float, high: float) -> str:
    return f"{low} to {min(high, 1)}"


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    say(f"| {' | '.join(headings)} |")
    say("|---" * len(headings) + "|")
    for row in rows:
        say(f"| {' | '.join(f'{c:.3f}' if isinstance(c, float) else str(c) for c in row)} |")
    say()


if __name__ == "__main__":
    main(command)
