"""Subjects made from labelled cases: a result is taken out, and describes its person."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from benchmarks.accuracy.corpora import WEPS, standard_cases
from benchmarks.accuracy.held_out import without
from benchmarks.accuracy.mentions import Labelled
from clusterer.methods.learned.training.degrading import as_snippets
from clusterer.methods.table import DEFAULT
from clusterer.people.compared_case import ComparedCase
from clusterer.people.subjects.case_view import CaseView, Mask
from clusterer.people.subjects.clues import Clues, read_clues
from clusterer.text.facts import FactKind, Facts, case_facts
from clusterer.text.names import proper_names
from crawler.store.records import Result
from crawler.store.subjects import StoredSubject
from namesakes.subjects import Subject

SNIPPET, KEYWORDS, KNOWN_PAGE = KINDS = ("title and snippet", "keywords", "known page")
#: Several people's results are taken out at once, since each round needs a comparison of its own.
_PRESENT, _ABSENT = 6, 3
_ROUNDS, _WEPS_ROUNDS = 2, 3
_TELLING_FACTS = (FactKind.ROLE, FactKind.EMPLOYER, FactKind.PLACE)


@dataclass(frozen=True, slots=True)
class SubjectTrial:
    """One subject, described in one way, in a case compared by a model that never saw it."""

    source: str
    fold: int
    kind: str
    #: The case was cut down to a few results. Such trials are learned from, but not scored.
    small: bool
    #: The numbers of the case and of the person.
    person: tuple[int, int]
    view: CaseView
    clues: Clues
    #: The probe's, where there is a description.
    similarity: np.ndarray | None
    #: The results that are the subject's, and those that count: labelled, and not given.
    theirs: Mask
    judged: Mask


def make_trials(source: str) -> list[SubjectTrial]:
    return [
        trial
        for number, (labelled, fold) in enumerate(standard_cases(source))
        for trial in _trials(source, number, labelled, fold)
    ]


def _trials(source: str, number: int, labelled: Labelled, fold: int) -> Iterator[SubjectTrial]:
    case, gold, random = labelled.case, labelled.gold, Random(f"{source} {number}")
    snippets = {result.rank: result for result in as_snippets(case, random).results}
    facts = dict(zip(snippets, case_facts(case), strict=True))
    roles = Counter(rank for person in gold for rank in person)
    usable = [
        [r for r in sorted(person) if roles[r] == 1 and snippets[r].snippet] for person in gold
    ]
    for small in [False] * (_WEPS_ROUNDS if source in WEPS else _ROUNDS) + [True]:
        present = [at for at, ranks in enumerate(usable) if ranks and len(gold[at]) > 1]
        absent = [at for at, ranks in enumerate(usable) if ranks and len(gold[at]) == 1]
        chosen = random.sample(present, min(len(present), _PRESENT))
        chosen += random.sample(absent, min(len(absent), _ABSENT))
        taken = {at: usable[at].pop(random.randrange(len(usable[at]))) for at in chosen}
        rest = tuple(result for result in case.results if result.rank not in taken.values())
        if small:
            rest = _few(rest, [gold[at] for at in random.sample(chosen, len(chosen) // 2)], random)
        if not (taken and rest):
            return
        compared = ComparedCase(replace(case, results=rest), DEFAULT, without(fold))
        view, ranks = CaseView.of(compared, ()), np.array([result.rank for result in rest])
        for person, rank in taken.items():
            theirs, judged = np.isin(ranks, list(gold[person])), np.isin(ranks, list(roles))
            own = [result for result in rest if result.rank in usable[person]]
            for kind, subject in _subjects(snippets[rank], facts[rank], own, random):
                clues = read_clues(compared.case, StoredSubject(replace(subject, name=case.name)))
                probe = clues.description and compared.comparison.probe(clues.description)
                counted = judged.copy()
                counted[list(clues.given)] = False
                yield SubjectTrial(
                    *(source, fold, kind, small, (number, person), view, clues),
                    *(probe.similarity if probe else None, theirs & counted, counted),
                )


def _few(
    results: tuple[Result, ...], people: list[frozenset[int]], random: Random
) -> tuple[Result, ...]:
    """Some pages of each of these people, and a few others."""
    ranks = {result.rank for result in random.sample(results, min(len(results), 3))}
    for person in people:
        ranks.update(random.sample(sorted(person), min(len(person), random.randint(2, 8))))
    return tuple(result for result in results if result.rank in ranks)


def _subjects(
    taken: Result, facts: Facts, own: list[Result], random: Random
) -> Iterator[tuple[str, Subject]]:
    yield SNIPPET, Subject("", about=f"{taken.title}\n{taken.snippet}")
    # As in a table of customers: a job, an employer and a town, or else a few proper names.
    stated = [fact.value for kind in _TELLING_FACTS for fact in facts.of(kind)[:1]]
    names = list(dict.fromkeys([*stated, *proper_names(taken.snippet)]))
    if names and (stated[1:] or random.random() < 0.3):
        yield KEYWORDS, Subject("", about="\n".join(names[:3]))
    if own:
        yield KNOWN_PAGE, Subject("", urls=(random.choice(own).url,))
