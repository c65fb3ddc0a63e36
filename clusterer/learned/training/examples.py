"""Labelled cases and their derived copies, read once and dealt into folds by name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from clusterer.learned.network import Array
from clusterer.learned.profiles import Profiles, read_profiles
from clusterer.learned.training.conditions import derive
from clusterer.learned.training.labelled import Labelled
from clusterer.learned.vocabulary import Vocabulary

#: With this many pairs of one person and of two, the first should be more alike by this factor.
_PAIRS_TO_TELL = 500
_LEAST_LIFT = 1.1


@dataclass(frozen=True, slots=True)
class Example:
    """A case as training sees it."""

    labelled: Labelled
    fold: int
    profiles: Profiles
    #: A row for each result and a column for each person: 1 where the gold puts it.
    members: Array
    #: How much it counts in training.
    share: float


def deal(cases: Sequence[Labelled], folds: int) -> list[list[Labelled]]:
    """Folds that are alike in the kind and size of their cases."""
    order = sorted(cases, key=lambda case: (not case.has_text, -len(case.placed), case.case.name))
    return [order[fold::folds] for fold in range(folds)]


def read_examples(
    cases: Sequence[Labelled], vocabulary: Vocabulary, folds: int
) -> Iterator[Example]:
    """Each case and each derived copy. A copy is made from, and stays in, a single fold."""
    given = [
        _example(case, fold, vocabulary)
        for fold, dealt in enumerate(deal(cases, folds))
        for case in dealt
    ]
    unsound = {e.labelled.case.name for e in given if _is_unsound(e)}
    for example in given:
        yield replace(example, share=0) if example.labelled.case.name in unsound else example
    for fold in range(folds):
        sound = [
            e.labelled for e in given if e.fold == fold and e.labelled.case.name not in unsound
        ]
        yield from (_example(case, fold, vocabulary) for case in derive(sound))


def _example(case: Labelled, fold: int, vocabulary: Vocabulary) -> Example:
    profiles = read_profiles(case.case, vocabulary)
    members = np.array(
        [[rank in person for person in case.gold] for rank in profiles.ranks], np.float32
    )
    share = (1 if case.conditions else 3) * min(1, len(case.placed) / 40)
    return Example(case, fold, profiles, members, share)


def _is_unsound(example: Example) -> bool:
    """Its gold has nothing to do with its text, as when it was saved under the wrong name."""
    window, members = example.profiles.bags[0].weights, example.members
    placed = np.flatnonzero(members.any(axis=1))
    pairs = tuple(placed[side] for side in np.triu_indices(len(placed), 1))
    cosines, same = (window @ window.T).toarray()[pairs], (members @ members.T > 0)[pairs]
    if min(same.sum(), (~same).sum()) < _PAIRS_TO_TELL:
        return False
    return bool(cosines[same].mean() < _LEAST_LIFT * cosines[~same].mean())
