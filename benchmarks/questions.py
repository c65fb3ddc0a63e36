"""`python -m benchmarks.questions [CORPUS]...`: what answering "Worth a look" gains.

The gold answers. A pair with a result that the gold does not place is skipped, as a user would
skip a page that tells them nothing, and does not count as an answer.
"""

import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import combinations
from statistics import fmean

from benchmarks.data import imported, unpacked
from clusterer.answer import Answer
from clusterer.comparison import Comparison, Pair
from clusterer.corrections import Listing, admit
from clusterer.measures import measure
from clusterer.methods import DEFAULT, compare
from clusterer.weps import RankClusters, read_gold
from crawler.store.cases import case_names, load_case
from crawler.store.corrections import Correction
from crawler.store.database import open_store
from crawler.store.records import Case
from namesakes.errors import BadInputError
from namesakes.naming import name_key

_COUNTS = (0, 5, 10)
_RANDOM_TRIES = 5

Asker = Callable[[Answer], Iterable[Pair]]


def main(corpus: str) -> None:
    rows: dict[str, list[list[float]]] = {}
    for case, gold, comparison in _cases(corpus):
        listing = Listing(case.name, case.results)
        printed = list(_worth_a_look(Answer(comparison, listing, ())))
        askers: list[tuple[str, Asker]] = [
            ("worth a look, chosen again after each answer", _worth_a_look),
            ("worth a look, the ten of the first report", lambda _, pairs=printed: pairs),
        ]
        for seed in range(_RANDOM_TRIES):
            pairs = list(combinations(listing.ranks, 2))
            random.Random(f"{seed} {case.name}").shuffle(pairs)
            askers.append(("random pairs", lambda _, pairs=pairs: pairs))
        for title, ask in askers:
            rows.setdefault(title, []).append(_scores(comparison, listing, gold, ask))
    print(f"{corpus}, B³ F with the shipped model, which was trained on the shared corpora\n")
    print(f"| questions | {' | '.join(f'{n} answers' for n in _COUNTS)} | error removed |")
    print("|---" * (len(_COUNTS) + 2) + "|")
    for title, scores in rows.items():
        means = [fmean(each[count] for each in scores) for count in _COUNTS]
        removed = (means[-1] - means[0]) / (1 - means[0])
        print(f"| {title} | {' | '.join(f'{mean:.3f}' for mean in means)} | {removed:.1%} |")


def _cases(corpus: str) -> Iterator[tuple[Case, RankClusters, Comparison]]:
    golds = read_gold(unpacked(corpus))
    with open_store(imported(corpus)) as store:
        for name in case_names(store):
            if gold := golds.get(name_key(name)):
                case = load_case(store, name)
                yield case, gold, compare(case, DEFAULT)


def _worth_a_look(answer: Answer) -> Iterable[Pair]:
    return ((question.pair.rank, question.pair.other) for question in answer.questions())


def _scores(
    comparison: Comparison, listing: Listing, gold: RankClusters, ask: Asker
) -> list[float]:
    """B-cubed F before any answer, and after each."""
    corrections: list[Correction] = []
    scores = []
    for _ in range(max(_COUNTS) + 1):
        answer = Answer(comparison, listing, corrections)
        people = [[listing.ranks[at] for at in group] for group in answer.groups]
        scores.append(measure(gold, people).bcubed_f)
        for pair in ask(answer):
            first, second = ({person for person in gold if rank in person} for rank in pair)
            if first and second and answer.known.verdict(*listing.pair(*pair)) is None:
                # The gold may part two copies of one URL, which no correction can.
                with suppress(BadInputError):
                    corrections += admit(listing, corrections, [(bool(first & second), *pair)])
                    break
    return scores


if __name__ == "__main__":
    for name in sys.argv[1:] or ["weps1-snippets"]:
        main(name)
