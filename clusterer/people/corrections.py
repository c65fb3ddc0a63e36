"""Checking an answer or an undo against the other corrections, and reading them back by rank."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from clusterer.findings import Ruling
from clusterer.people.implications import Implications
from clusterer.people.result_index import ResultIndex
from crawler.store.corrections import Correction, CorrectionKind
from namesakes.errors import BadInputError

#: That the results with two ranks are (True) or are not (False) about the same person.
Claim = tuple[bool, int, int]


def admit_answer(
    index: ResultIndex, standing: Sequence[Correction], same: bool, ranks: Sequence[int]
) -> Correction | None:
    """That two results are different people, or that two or more are one. None if it was said.

    An answer that contradicts the standing corrections is refused.
    """
    if len(ranks) < 2 or (ranks[2:] and not same):
        raise BadInputError(f"give two results{', or more' * same}, not {len(ranks)}")
    pairs = [index.pair(*pair) for pair in combinations(ranks, 2)]
    *urls, last = (index.urls[index.position(rank)] for rank in ranks)
    if same:
        new = Correction(CorrectionKind.SAME, tuple(urls), with_urls=(last,))
    elif urls == [last]:
        raise BadInputError(
            f"results {ranks[0]} and {ranks[1]} are one page, so they cannot differ"
        )
    else:
        new = Correction(CorrectionKind.DIFFERENT, tuple(urls), from_urls=(last,))
    known = Implications(index, standing)
    twins = {at: index.positions(index.urls[at]) for pair in pairs for at in pair}
    for first, second in ((a, b) for x, y in pairs for a in twins[x] for b in twins[y]):
        if against := known.contradicting(same, first, second):
            raise BadInputError(
                f"“{_ruling(index, new)}” contradicts {_named(index, against)}: "
                f"undo {'one of them' if against[1:] else 'that'} first"
            )
    said = any(old.kind is new.kind and _pages(old) == _pages(new) for old in standing)
    return None if said and all(known.verdict(*pair) is same for pair in pairs) else new


def admit(
    index: ResultIndex, standing: Sequence[Correction], claims: Iterable[Claim]
) -> list[Correction]:
    """The claims as corrections, less those already made. A contradiction refuses them all."""
    admitted: list[Correction] = []
    for same, *ranks in claims:
        if new := admit_answer(index, [*standing, *admitted], same, ranks):
            admitted.append(new)
    return admitted


def admit_undo(
    index: ResultIndex, standing: Sequence[Correction], numbers: Collection[int]
) -> list[Correction]:
    """The corrections with these numbers. A move that a later correction builds on is refused."""
    if missing := set(numbers).difference(one.number for one in standing):
        raise BadInputError(
            f"{index.name} has no correction {min(missing)}: "
            "`python -m clusterer corrections` lists them"
        )
    known = Implications(index, standing)
    undone = [one for one in standing if one.number in numbers]
    for one in undone:
        if later := [other for other in known.dependants(one) if other.number not in numbers]:
            raise BadInputError(
                f"correction {one.number} is what {_named(index, later)} "
                f"{'build on: undo those' if later[1:] else 'builds on: undo that'} first"
            )
    return undone


def rulings(index: ResultIndex, corrections: Sequence[Correction]) -> tuple[Ruling, ...]:
    """The corrections as a user reads them."""
    known = Implications(index, corrections)
    return tuple(_ruling(index, one, _overridden(index, known, one)) for one in corrections)


def _ruling(index: ResultIndex, correction: Correction, overridden: bool = False) -> Ruling:
    pages = index.positions(*correction.urls)
    others = index.positions((correction.with_urls or correction.from_urls)[0])
    if not correction.kind.moves:
        pages = [min(index.positions(url)) for url in correction.urls]
    other = min(others, key=lambda at: (at in pages, at))
    ranks = tuple(index.ranks[at] for at in pages)
    same = bool(correction.with_urls)
    return Ruling(
        correction.number, same, ranks[0], index.ranks[other], correction.kind, ranks, overridden
    )


def _overridden(index: ResultIndex, known: Implications, correction: Correction) -> bool:
    if correction.kind.moves:
        return all(known.moved[at] is not correction for at in index.positions(*correction.urls))
    other = index.positions(*correction.with_urls, *correction.from_urls)[0]
    same = correction.kind is CorrectionKind.SAME
    return any(known.verdict(at, other) is not same for at in index.positions(*correction.urls))


def _pages(answer: Correction) -> set[str]:
    return {*answer.urls, *answer.with_urls, *answer.from_urls}


def _named(index: ResultIndex, corrections: Sequence[Correction]) -> str:
    return " and ".join(
        f"correction {ruling.number} ({ruling})" if ruling.number else f"“{ruling}”"
        for ruling in (_ruling(index, one) for one in corrections)
    )
