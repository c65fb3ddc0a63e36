"""Findings as lines for the terminal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from clusterer.findings import Explanation, Findings, Ruling, name_results
from clusterer.people.ids import carry_ids
from clusterer.report import wording
from crawler.store.records import Result
from namesakes.terminal import count

_PEOPLE = 20
_RANKS = 12


def case_lines(findings: Findings, *, brief: bool = False) -> Iterator[str]:
    """The people of a case and what has changed; if `brief`, its first line and any caveats."""
    new = sum(not change.before for change in findings.changes)
    moved = len(findings.changes) - new
    changed = f" ({new:,} new, {moved:,} moved)" if findings.changes else ""
    yield f"{findings.name}, {wording.overview(findings)}{changed}"
    if not brief:
        yield from _people(findings)
        yield from _changes(findings)
        if findings.unread:
            yield f"  Could not be read: {_results([result.rank for result in findings.unread])}"
        for change, results in wording.by_change(findings).items():
            yield f"  {_results(results).capitalize()}: {change}"
    if wording.ignores_answers(findings):
        yield f"  Note: {findings.method} does not follow corrections made with same or different"
    yield from (f"  Note: {caveat}" for caveat in findings.caveats)


def recorded_line(ruling: Ruling | None) -> str:
    if not ruling:
        return "That is recorded already."
    return f"Correction {ruling.number}: {ruling}. `python -m clusterer run` updates the report."


def regrouped_lines(before: Sequence[list[int]], after: Sequence[list[int]]) -> Iterator[str]:
    """Which results went where between two groupings, whose people are lists of ranks."""
    people = dict(enumerate(before, 1))
    moves = []
    for person, ranks in zip(carry_ids(after, [people], len(before)), after, strict=True):
        stayed = set(people.get(person, ())).intersection(ranks)
        if moved := sorted(set(ranks) - stayed):
            where = f"with {name_results(sorted(stayed), 3)}" if stayed else "a separate person"
            moves.append(f"  Moved: {name_results(moved, len(moved))}, now {where}")
    yield from moves or ["  No page moved."]


def result_line(result: Result) -> str:
    words = result.title[:100], result.url, f"({result.change})" if result.change else ""
    return f"Result {result.rank}: {' '.join(filter(None, words))}"


def explanation_lines(pair: Explanation) -> Iterator[str]:
    yield wording.verdict(pair)
    for piece in pair.evidence:
        details = f": {wording.details(piece, pair)}" if piece.details else ""
        yield f"  {wording.side(piece):<7} {piece.weight:+6.2f}  {piece.kind}{details}"
        for quote in sorted(piece.quotes, key=lambda quote: quote.rank != pair.rank):
            text = "".join(f"[{part}]" if mark else part for part, mark in wording.marked(quote))
            yield f"{quote.rank:>20}: {'…' * quote.cut_before}{text}{'…' * quote.cut_after}"
    if not pair.evidence:
        yield "  The method found no evidence either way."


def _people(findings: Findings) -> Iterator[str]:
    listed = [one for one in findings.people if len(one.members) > 1 or one.given_name]
    for person in listed[:_PEOPLE]:
        yield f"  Person {person.id}: {person.label}"
        doubtful = sorted(member.rank for member in person.doubtful)
        doubts = f"; doubtful: {_ranks(doubtful)}" if doubtful else ""
        yield f"    {count(len(person.members), 'page')}: {_ranks(person.ranks)}{doubts}"
    if listed[_PEOPLE:]:
        yield f"  and {count(len(listed) - _PEOPLE, 'more person', 'more people')}, in the report"
    if alone := sorted(one.core for one in findings.people if len(one.members) == 1):
        yield f"  Standing alone: {_results(alone)}"


def _changes(findings: Findings) -> Iterator[str]:
    moves = defaultdict(list)
    for change in findings.changes:
        moves[change.before, change.after].append(change.rank)
    for (before, after), ranks in list(moves.items())[:_PEOPLE]:
        if before:
            yield f"  Moved: {_results(ranks)}, from person {_ranks(before)} to {_ranks(after)}"
        else:
            yield f"  New: {_results(ranks)}, with person {_ranks(after)}"
    if len(moves) > _PEOPLE:
        yield "  The other changes are marked in the report"


def _results(ranks: Sequence[int]) -> str:
    return f"result{'s' * (len(ranks) > 1)} {_ranks(ranks)}"


def _ranks(ranks: Sequence[int]) -> str:
    more = f" and {len(ranks) - _RANKS:,} more" if len(ranks) > _RANKS else ""
    return ", ".join(map(str, ranks[:_RANKS])) + more
