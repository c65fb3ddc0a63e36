"""Correcting a stored case, and undoing it. Each call is one correction, with one number."""

from collections.abc import Callable, Sequence
from functools import partial

from clusterer.findings import Findings, Ruling
from clusterer.people.corrections import admit_answer, admit_undo, rulings
from clusterer.people.moves import plan_merge, plan_move, plan_split, urls_of
from clusterer.people.result_index import ResultIndex
from crawler.store.cases import load_seeds
from crawler.store.corrections import (
    Correction,
    GivenName,
    add_correction,
    add_name,
    load_feedback,
    remove_corrections,
)
from crawler.store.database import Store
from namesakes.errors import BadInputError

_LONGEST_NAME = 200


def same(store: Store, name: str, rank: int, other: int, *more: int) -> Ruling | None:
    """Record that results are about one person. None if that was recorded already."""
    return _record(store, name, partial(admit_answer, same=True, ranks=(rank, other, *more)))


def different(store: Store, name: str, rank: int, other: int) -> Ruling | None:
    """Record that two results are about two people. None if that was recorded already."""
    return _record(store, name, partial(admit_answer, same=False, ranks=(rank, other)))


def move(store: Store, findings: Findings, ranks: Sequence[int], person_id: int | None) -> Ruling:
    """Move results and their copies to one of the people found or, with None, to someone else."""
    return _record_move(store, findings, plan_move(findings, ranks, person_id))


def split(store: Store, findings: Findings, ranks: Sequence[int]) -> Ruling:
    """Make a new person of some of one person's results, and their copies."""
    return _record_move(store, findings, plan_split(findings, ranks))


def merge(store: Store, findings: Findings, person_id: int, into: int) -> Ruling:
    """Give all of one person's results to another, who keeps their id."""
    return _record_move(store, findings, plan_merge(findings, person_id, into))


def name_person(store: Store, findings: Findings, person_id: int, given_name: str) -> int:
    """Give one of the people found a name of the user's own. An empty name takes it away.

    Returns the number of the naming.
    """
    given_name = " ".join(given_name.split())
    if len(given_name) > _LONGEST_NAME:
        raise BadInputError(f"a person's name has at most {_LONGEST_NAME} characters")
    urls = urls_of(findings, findings.person(person_id).ranks)
    return add_name(store, findings.name, GivenName(given_name, urls))


def list_corrections(store: Store, name: str) -> list[Ruling]:
    """A case's corrections, oldest first."""
    return list(rulings(_index(store, name), load_feedback(store, name).corrections))


def undo(store: Store, name: str, *numbers: int) -> list[Ruling]:
    """Remove the corrections with these numbers, all or none, and return them."""
    index = _index(store, name)
    before = remove_corrections(store, name, partial(admit_undo, index, numbers=numbers))
    by_number = {ruling.number: ruling for ruling in rulings(index, before)}
    return [by_number[number] for number in dict.fromkeys(numbers)]


def _index(store: Store, name: str) -> ResultIndex:
    return ResultIndex(name, load_seeds(store, name))


def _record(
    store: Store,
    name: str,
    decide: Callable[[ResultIndex, Sequence[Correction]], Correction | None],
) -> Ruling | None:
    index = _index(store, name)
    after = add_correction(store, name, partial(decide, index))
    return rulings(index, after)[-1] if after else None


def _record_move(store: Store, findings: Findings, planned: Correction) -> Ruling:
    def decide(index: ResultIndex, standing: Sequence[Correction]) -> Correction:
        same_results = index.ranks == list(findings.results)
        if not same_results or rulings(index, standing) != findings.corrections:
            raise BadInputError(f"{findings.name} has changed since: find its people again")
        return planned

    ruling = _record(store, findings.name, decide)
    assert ruling
    return ruling
