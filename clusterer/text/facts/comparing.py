"""Whether the facts of two pages can be those of one person.

Each dated fact bounds both ends of a life: someone who married in 1990 was born between 1880 and
1985, and did not die before 1990. Two facts conflict when their bounds leave no day in common.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from clusterer.text.facts.records import Fact, FactKind, Facts
from clusterer.text.names import fold

_YEAR = 366
_LONGEST_LIFE, _YOUNGEST_ACTOR = 115 * _YEAR, 3 * _YEAR
#: Before this year calendars differed and baptisms stood for births, so sources may be a year out.
_RELIABLE_SINCE = 1920
_NEVER = 10**7

#: As ordinals of days: the earliest and latest birth, and the earliest and latest death.
_Bounds = tuple[int, int, int, int]
_UNBOUNDED = (-_NEVER, _NEVER, -_NEVER, _NEVER)


def conflicts(a: Facts, b: Facts) -> list[tuple[Fact, Fact]]:
    """The pairs of facts that cannot both be true of one person, those of one kind first."""
    pairs = [pair for pair in product(a.facts, b.facts) if in_conflict(*pair)]
    return sorted(pairs, key=lambda pair: pair[0].kind is not pair[1].kind)


def agreements(a: Facts, b: Facts) -> list[tuple[Fact, Fact]]:
    """The pairs of facts that say the same, identifiers first. Only an identifier is proof."""
    pairs = [pair for pair in product(a.facts, b.facts) if _agree(*pair)]
    return sorted(pairs, key=lambda pair: pair[0].kind is not FactKind.IDENTIFIER)


def conflict_matrix(facts: Sequence[Facts]) -> NDArray[np.bool_]:
    """For each pair of pages, whether they have any `conflicts`."""
    matrix = np.zeros((len(facts), len(facts)), np.bool_)
    dated = [at for at, page in enumerate(facts) if any(fact.period for fact in page.facts)]
    if dated:
        bounds = [np.array([_bounds(fact) for fact in facts[at].facts]) for at in dated]
        earliest = np.array([page[:, ::2].max(axis=0) for page in bounds])
        latest = np.array([page[:, 1::2].min(axis=0) for page in bounds])
        later = (earliest[:, :1] > latest[:, 0]) | (earliest[:, 1:] > latest[:, 1])
        matrix[np.ix_(dated, dated)] = later | later.T
    schemes = defaultdict[str, dict[int, str]](dict)
    for at, page in enumerate(facts):
        for fact in page.facts:
            if fact.single:
                schemes[fact.scheme][at] = fact.value
    for holders in schemes.values():
        codes = np.unique(list(holders.values()), return_inverse=True)[1]
        matrix[np.ix_(list(holders), list(holders))] |= codes[:, None] != codes
    return matrix


def in_conflict(a: Fact, b: Fact) -> bool:
    if a.period and b.period:
        one, other = _bounds(a), _bounds(b)
        return any(one[at] > other[at + 1] or other[at] > one[at + 1] for at in (0, 2))
    return a.single and b.single and a.scheme == b.scheme and a.value != b.value


def _agree(a: Fact, b: Fact) -> bool:
    if a.kind is not b.kind or a.kind in (FactKind.ACT, FactKind.AGE):
        return False
    if a.period and b.period:
        return a.period.overlaps(b.period)
    return fold(a.value) == fold(b.value)


def _bounds(fact: Fact) -> _Bounds:
    if not fact.period:
        return _UNBOUNDED
    slack = _YEAR // 2 * (fact.period.first.year < _RELIABLE_SINCE)
    first, last = fact.period.first.toordinal() - slack, fact.period.last.toordinal() + slack
    if fact.kind is FactKind.BIRTH:
        return first, last, first, last + _LONGEST_LIFE
    if fact.kind is FactKind.DEATH:
        return first - _LONGEST_LIFE, last, first, last
    # An act may be reported in the year after it.
    return first - _LONGEST_LIFE, last - _YOUNGEST_ACTOR, first - _YEAR, last + _LONGEST_LIFE
