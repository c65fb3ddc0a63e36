"""Signs, short of facts that conflict, that a page tells of several bearers of the name."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.facts.references import Reference

_POSTS = (FactKind.ROLE, FactKind.EMPLOYER, FactKind.PLACE)
#: In characters: the longest entry in a list of namesakes.
_LONGEST_ENTRY = 120


class Statement(NamedTuple):
    """What a page states at one reference."""

    reference: Reference
    in_prose: list[Fact]
    in_record: list[Fact]


def lists_namesakes(text: str, statements: Sequence[Statement]) -> bool:
    """Facts come under two middle names, three headings differ in work, or a list's entries do."""
    middles = {one.reference.middle for one in statements if one.in_prose or one.in_record}
    headed = {_post(one.in_record) for one in statements}
    listed = {
        _post(one.in_prose)
        for pair in pairwise(statements)
        if _are_entries(text, pair[0].reference, pair[1].reference)
        for one in pair
    }
    return len(middles - {""}) > 1 or len(headed - {""}) > 2 or len(listed - {""}) > 1


def _post(facts: Sequence[Fact]) -> str:
    return next((fact.value for fact in facts if fact.kind in _POSTS), "")


def _are_entries(text: str, one: Reference, following: Reference) -> bool:
    """Each opens a line, the two lines are neighbours, and the first is short and no sentence."""
    between = text[one.end : following.start] if following.start - one.end < _LONGEST_ENTRY else ""
    return (
        text.endswith("\n", 0, one.start)
        and between.count("\n") == 1
        and between.endswith("\n")
        and not between.endswith(".\n")
        and not text.startswith((" is ", " was "), following.end)
    )
