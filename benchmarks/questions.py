"""`python -m benchmarks.questions`: what answering "Worth a look" gains.

Each name is judged by a model that has not seen it, and the gold answers. A pair with a result that
the gold does not place is skipped, as a user would skip a page that tells them nothing.
"""

import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import combinations
from statistics import fmean

from benchmarks.accuracy.held_out import held_out_comparisons
from clusterer.evaluation.measures import measure
from clusterer.evaluation.weps import RankClusters
from clusterer.methods.comparison import Comparison, Pair
from clusterer.people.corrections import admit
from clusterer.people.grouping import Grouping
from clusterer.people.result_index import ResultIndex
from crawler.store.corrections import Correction
from namesakes.errors import BadInputError

_COUNTS = (0, 5, 10)
_RANDOM_TRIES = 5

Asker = Callable[[Grouping], Iterable[Pair]]


def main() -> None:
    rows: dict[tuple[str, str], list[list[float]]] = {}
    for source, labelled, comparison in held_out_comparisons():
        case, gold = labelled.case, labelled.gold
        index = ResultIndex(case.name, case.results)
        printed = list(_worth_a_look(Grouping(comparison, index, ())))
        askers: list[tuple[str, Asker]] = [
            ("worth a look, chosen again after each answer", _worth_a_look),
            ("worth a look, the ten of the first report", lambda _, pairs=printed: pairs),
        ]
        for seed in range(_RANDOM_TRIES):
            pairs = list(combinations(index.ranks, 2))
            random.Random(f"{seed} {case.name}").shuffle(pairs)
            askers.append(("random pairs", lambda _, pairs=pairs: pairs))
        for title, ask in askers:
            scores = _scores(comparison, index, gold, ask)
            rows.setdefault((source, title), []).append(scores)
    print(f"| corpus | questions | {' | '.join(f'{n} answers' for n in _COUNTS)} | error removed |")
    print("|---" * (len(_COUNTS) + 3) + "|")
    for (corpus, title), cases in rows.items():
        means = [fmean(each[count] for each in cases) for count in _COUNTS]
        removed = (means[-1] - means[0]) / (1 - means[0])
        cells = " | ".join(f"{mean:.3f}" for mean in means)
        print(f"| {corpus} | {title} | {cells} | {removed:.1%} |")


def _worth_a_look(grouping: Grouping) -> Iterable[Pair]:
    return ((question.pair.rank, question.pair.other) for question in grouping.questions())


def _scores(
    comparison: Comparison, index: ResultIndex, gold: RankClusters, ask: Asker
) -> list[float]:
    """B-cubed F before any answer, and after each."""
    corrections: list[Correction] = []
    scores = []
    for _ in range(max(_COUNTS) + 1):
        grouping = Grouping(comparison, index, corrections)
        people = [[index.ranks[at] for at in group] for group in grouping.groups]
        scores.append(measure(gold, people).bcubed_f)
        for pair in ask(grouping):
            first, second = ({person for person in gold if rank in person} for rank in pair)
            if first and second and grouping.known.verdict(*index.pair(*pair)) is None:
                # The gold may part two copies of one URL, which no correction can.
                with suppress(BadInputError):
                    corrections += admit(index, corrections, [(bool(first & second), *pair)])
                    break
    return scores


if __name__ == "__main__":
    main()
