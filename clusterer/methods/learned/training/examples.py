"""Labelled cases and their derived copies, read once and dealt into folds by name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from clusterer.methods.learned.network import Array
from clusterer.methods.learned.profiles import Profiles, read_profiles
from clusterer.methods.learned.training.conditions import derive, share
from clusterer.methods.learned.training.labelled import Labelled

#: Given this many pairs of one person and of two, the first should be more alike by this factor.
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


def read_examples(cases: Sequence[Labelled], *, folds: int) -> Iterator[Example]:
    """Each case and each derived copy. A copy is made from, and stays in, a single fold."""
    order = sorted(cases, key=lambda case: (not case.has_text, -len(case.placed), case.case.name))
    for fold in range(folds):
        given = [read_example(case, fold) for case in order[fold::folds]]
        given = [replace(each, share=0) if _is_unsound(each) else each for each in given]
        yield from given
        for case in derive([each.labelled for each in given if each.share]):
            yield read_example(case, fold)


def read_example(case: Labelled, fold: int) -> Example:
    """One case, read."""
    profiles = read_profiles(case.case)
    members = [[rank in person for person in case.gold] for rank in profiles.ranks]
    return Example(case, fold, profiles, np.array(members, np.float32), share(case))


def _is_unsound(example: Example) -> bool:
    """Its gold has nothing to do with its text, as when it was saved under the wrong name."""
    window, members = example.profiles.name_window.weights, example.members
    placed = np.flatnonzero(members.any(axis=1))
    pairs = tuple(placed[side] for side in np.triu_indices(len(placed), 1))
    cosines, same = (window @ window.T).toarray()[pairs], (members @ members.T > 0)[pairs]
    if min(same.sum(), (~same).sum()) < _PAIRS_TO_TELL:
        return False
    return bool(cosines[same].mean() < _LEAST_LIFT * cosines[~same].mean())
