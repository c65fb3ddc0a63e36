"""`python -m benchmarks.accuracy.sources`: how `learned` does on each source, as users run it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random
from statistics import fmean

import click
import numpy as np

from benchmarks.accuracy.corpora import LINKED, MODERN, SOURCES, WEPS, changed, standard_cases
from benchmarks.accuracy.forking import forked_map
from benchmarks.accuracy.held_out import without
from benchmarks.accuracy.mentions import Labelled
from clusterer.evaluation.measures import measure
from clusterer.findings import Certainty, Findings
from clusterer.methods.learned.training.calibration import rightly_placed
from clusterer.methods.table import Parameters
from clusterer.people.compared_case import ComparedCase
from crawler.store.corrections import Feedback
from crawler.store.people import LastRun
from crawler.store.records import Case, Result
from namesakes.cli import main

_UNSEEN, _LEFT_OUT, _NO_WALK, _FRAMED = "unseen people", "source left out", "no walk", "framed"
_BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01)


@dataclass
class Scorecard:
    """Of one source under one condition."""

    precision: list[float] = field(default_factory=list)
    f: list[float] = field(default_factory=list)
    #: Labelled results, and those that are rightly placed, by the certainty that they were given.
    given: Counter[Certainty] = field(default_factory=Counter)
    right: Counter[Certainty] = field(default_factory=Counter)
    #: The same for results that were put with others.
    joined: Counter[Certainty] = field(default_factory=Counter)
    joined_rightly: Counter[Certainty] = field(default_factory=Counter)
    #: For each band of probability: pairs, the sum of their probabilities, and those of one person.
    pairs: np.ndarray = field(default_factory=lambda: np.zeros((3, len(_BANDS) - 1)))

    def add(self, labelled: Labelled, parameters: Parameters) -> Findings:
        compared = ComparedCase(labelled.case, "learned", parameters)
        findings = compared.findings(Feedback(), LastRun())
        scores = measure(labelled.gold, _people(findings))
        self.precision.append(scores.bcubed_precision)
        self.f.append(scores.bcubed_f)
        ranks = [result.rank for result in labelled.case.results]
        members = np.array([[rank in who for who in labelled.gold] for rank in ranks], np.float32)
        clusters = tuple(tuple(map(ranks.index, person)) for person in _people(findings))
        right, placed = rightly_placed(members, clusters), members.any(axis=1)
        for person, cluster in zip(findings.people, clusters, strict=True):
            company = placed[list(cluster)].sum() > 1
            # The gold cannot judge a result that was put only with unlabelled ones.
            for member in person.members if company or len(cluster) == 1 else ():
                at = ranks.index(member.rank)
                self.given[member.certainty] += placed[at]
                self.right[member.certainty] += right[at]
                self.joined[member.certainty] += placed[at] & company
                self.joined_rightly[member.certainty] += right[at] & company
        pairs = np.triu(np.outer(placed, placed), 1)
        stated, same = compared.comparison.similarity[pairs], (members @ members.T > 0)[pairs]
        for row, weights in zip(self.pairs, (None, stated, same * 1.0), strict=True):
            row += np.histogram(stated, _BANDS, weights=weights)[0] / max(len(stated), 500)
        return findings


@click.command()
@click.argument("sources", nargs=-1, type=click.Choice(SOURCES))
@click.option("--jobs", default=2, help="Processes.")
def command(sources: Sequence[str], jobs: int) -> None:
    """Judge each source with models that never saw its people, or any of it."""
    sources = sources or SOURCES
    judged = dict(zip(sources, forked_map(_judge, sources, jobs=jobs), strict=True))
    rows = [(s, c, card) for s, (cards, _) in judged.items() for c, card in cards.items()]
    _table(
        "source|condition|cases|P|F|alone|very likely|right|if joined|likely|right|if joined",
        ([f"`{source}`", condition, *_cells(card)] for source, condition, card in rows),
    )
    _table(
        "|".join(["source", "condition", *(f"{a} to {min(b, 1)}" for a, b in pairwise(_BANDS))]),
        (
            [
                f"`{source}`",
                condition,
                *(f"{p / n:.2f}: {s / n:.2f}" if n else "" for n, p, s in card.pairs.T),
            ]
            for source, condition, card in rows
            if condition in (_UNSEEN, _LEFT_OUT) and source != MODERN
        ),
    )
    _table(
        "source|agreement after mirroring half|after shuffling",
        (
            [f"`{source}`", *(f"{mean:.3f}" for mean in np.mean(agreements, axis=0))]
            for source, (_, agreements) in judged.items()
        ),
    )


def _judge(source: str) -> tuple[dict[str, Scorecard], list[tuple[float, float]]]:
    cards, agreements = defaultdict[str, Scorecard](Scorecard), []
    for number, (labelled, fold) in enumerate(standard_cases(source)):
        case, random = labelled.case, Random(number)
        people = _people(cards[_UNSEEN].add(labelled, without(fold)))
        cards[_LEFT_OUT].add(labelled, without(source))
        if source in LINKED:
            unwalked = replace(case, results=tuple(replace(r, related={}) for r in case.results))
            cards[_NO_WALK].add(replace(labelled, case=unwalked), without(fold))
        if source == WEPS[0]:
            framed = changed(labelled, "framed", fold, random)
            cards[_FRAMED].add(replace(labelled, case=framed), without(fold))
        if number % 4 == 0:
            shuffled = replace(case, results=tuple(random.sample(case.results, len(case.results))))
            mirrored, reordered = (
                measure(people, _people(_findings(each, without(fold)))).bcubed_f
                for each in (_mirrored(case, random), shuffled)
            )
            agreements.append((mirrored, reordered))
    return dict(cards), agreements


def _mirrored(case: Case, random: Random) -> Case:
    """Half of the results are also on other sites."""
    copies = []
    for rank, result in enumerate(random.sample(case.results, len(case.results) // 2), 10_000):
        url = f"http://mirror{rank}.test/{rank}"
        page = replace(result.page, url=url)
        copies.append(Result(rank, url, result.title, result.snippet, page, result.related))
    return replace(case, results=(*case.results, *copies))


def _findings(case: Case, parameters: Parameters) -> Findings:
    return ComparedCase(case, "learned", parameters).findings(Feedback(), LastRun())


def _people(findings: Findings) -> list[tuple[int, ...]]:
    return [person.ranks for person in findings.people]


def _cells(card: Scorecard) -> list[object]:
    def share(part: int, whole: int) -> str:
        return f"{part / whole:.1%}" if whole else ""

    total = card.given.total()
    cells = [len(card.f), f"{fmean(card.precision):.3f}", f"{fmean(card.f):.3f}"]
    cells.append(share(total - card.joined.total(), total))
    for word in Certainty.VERY_LIKELY, Certainty.LIKELY:
        cells += [share(card.given[word], total), share(card.right[word], card.given[word])]
        cells.append(share(card.joined_rightly[word], card.joined[word]))
    return cells


def _table(heading: str, rows: Iterable[Sequence[object]]) -> None:
    names = heading.split("|")
    print(f"\n| {' | '.join(names)} |\n{'|---' * len(names)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |")


if __name__ == "__main__":
    main(command)
