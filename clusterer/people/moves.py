"""Turning a move, a split or a merge of the people that a user sees into a correction."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from clusterer.findings import Findings, Person, name_results
from crawler.store.corrections import Correction, CorrectionKind
from crawler.urls import page_url
from namesakes.errors import BadInputError

#: Pages kept to stand for a person, in case the first is forgotten.
_ANCHORS = 5


def plan_move(findings: Findings, ranks: Sequence[int], person_id: int | None) -> Correction:
    """Move results, and their copies, to a person or else to someone who is not listed."""
    moving = _with_copies(findings, ranks)
    with_urls: tuple[str, ...] = ()
    if person_id is not None:
        host = findings.person(person_id)
        there = set(host.ranks)
        if not (moving := [rank for rank in moving if rank not in there]):
            raise BadInputError(f"person {host.id} has {name_results(ranks)} already")
        if not (with_urls := _anchors(findings, host, moving)):
            raise BadInputError(f"person {host.id} has only another listing of the same page")
    from_urls = _anchors(findings, findings.person_of(moving[0]), moving)
    if not (with_urls or from_urls):
        raise BadInputError(
            f"result {ranks[0]} already stands alone{', with its copies' * (len(moving) > 1)}"
            if len(ranks) == 1
            else f"person {findings.person_of(ranks[0]).id} would have no page left: leave one"
        )
    return Correction(CorrectionKind.MOVE, urls_of(findings, moving), with_urls, from_urls)


def plan_split(findings: Findings, ranks: Sequence[int]) -> Correction:
    """Make a new person of some of one person's results, and their copies."""
    if not any(set(ranks) <= set(person.ranks) for person in findings.people):
        raise BadInputError(f"only one person can be split, and nobody has {name_results(ranks)}")
    move = plan_move(findings, ranks, None)
    return Correction(CorrectionKind.SPLIT, move.urls, from_urls=move.from_urls)


def plan_merge(findings: Findings, person_id: int, into: int) -> Correction:
    """Give all of one person's results to another."""
    if person_id == into:
        raise BadInputError(f"person {into} was given twice: give two different people")
    person = findings.person(person_id)
    move = plan_move(findings, (person.core, *person.ranks), into)
    return Correction(CorrectionKind.MERGE, move.urls, move.with_urls)


def urls_of(findings: Findings, ranks: Iterable[int]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(page_url(findings.results[rank].url) for rank in ranks))


def _with_copies(findings: Findings, ranks: Sequence[int]) -> list[int]:
    """A copy that the user has placed with someone else stays there."""
    if not ranks:
        raise BadInputError("give at least one result to move")
    moving = dict.fromkeys(ranks)
    for rank in ranks:
        if rank not in findings.results or findings.results[rank].copies:
            mates = findings.person_of(rank).ranks
            moving |= dict.fromkeys(c for c in findings.results[rank].copies if c in mates)
    return list(moving)


def _anchors(findings: Findings, person: Person, moving: Collection[int]) -> tuple[str, ...]:
    """The pages that best stand for a person: theirs alone, never moved, and the surest."""
    homes = Counter(url for one in findings.people for url in urls_of(findings, one.ranks))
    moved = (one.ranks for one in findings.corrections if one.kind.moves)
    unsteady = set(urls_of(findings, (rank for ranks in moved for rank in ranks)))
    leaving = set(urls_of(findings, moving))
    urls = urls_of(findings, (person.core, *(member.rank for member in person.members)))
    staying = (url for url in urls if url not in leaving)
    return tuple(sorted(staying, key=lambda url: (homes[url] > 1, url in unsteady))[:_ANCHORS])
