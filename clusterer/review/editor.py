"""What a reviewer can do to a case, and what comes of it. Nothing here knows of HTTP."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from clusterer.findings import Findings, Reassignment, Ruling
from clusterer.methods.table import find_method
from clusterer.people.subjects.records import Match
from clusterer.review.actions import (
    Action,
    Answer,
    Merge,
    Move,
    Name,
    Note,
    Settle,
    Split,
    Undo,
    UndoName,
)
from clusterer.runs import corrections
from clusterer.runs.stored_case import Runner
from clusterer.runs.subjects import SubjectRunner, note_page, settle_page
from crawler.store.cases import choose_cases
from crawler.store.corrections import remove_name
from crawler.store.database import Store
from crawler.store.subjects import load_subjects
from namesakes.errors import BadInputError

#: Cases whose comparisons stay in memory.
_OPEN_CASES = 2
_SETTLED = {True: "is your subject’s", False: "is not your subject’s", None: "is not settled"}


@dataclass(frozen=True, slots=True)
class ShownCase:
    """A case as a tab shows it. An action is taken only on the version that the user saw."""

    findings: Findings
    #: One for each of the case's subjects.
    matches: tuple[Match, ...]
    version: str


@dataclass(frozen=True, slots=True)
class Receipt:
    """What an action did."""

    message: str
    #: The action that takes it back.
    undo: Action | None = None
    #: The pages that it moved. None for an action that never moves any.
    moved: tuple[Reassignment, ...] | None = None
    #: The move that would take along the pages which look like those.
    offer: Move | None = None


class StaleViewError(BadInputError):
    """The case is no longer as the user saw it."""


class Editor:
    """The cases under review. It is used by one thread at a time."""

    def __init__(self, store: Store, names: Collection[str], method: str | None) -> None:
        if method:
            find_method(method)
        self.names = choose_cases(store, names)
        self._store = store
        self._runner = lru_cache(_OPEN_CASES)(partial(Runner.as_last_run, store, method=method))
        self._subject_runner = lru_cache(_OPEN_CASES)(partial(SubjectRunner, store))

    def view(self, name: str) -> ShownCase:
        runner = self._runner(name)
        findings = runner.run()
        has_subjects = load_subjects(self._store, name)
        matches = self._subject_runner(name).current(runner.compared()) if has_subjects else ()
        return ShownCase(findings, matches, self.version(name))

    def version(self, name: str) -> str:
        """It changes with every action, here or elsewhere. It is quick, as it reads no page."""
        said = [
            (one.subject, sorted(one.marks.items())) for one in load_subjects(self._store, name)
        ]
        return self._runner(name).version(said)

    def prepare(self, name: str) -> None:
        """Do the costly work now, so that the first correction is as quick as the rest."""
        self._runner(name).compared().prepare()

    def act(self, name: str, action: Action, version: str) -> tuple[ShownCase, Receipt]:
        """Take an action on the case, if it still has this version."""
        # A run that finds new pages changes the version, so it comes first.
        before = self._runner(name).run()
        if self.version(name) != version:
            raise StaleViewError("the case was changed elsewhere")
        receipt = self._apply(before, action)
        after = self.view(name)
        found = after.findings
        if receipt.moved is not None:
            receipt = replace(receipt, moved=found.changes)
        if isinstance(action, Move | Split) and isinstance(receipt.undo, Undo):
            ranks = found.lookalikes.get(receipt.undo.number)
            moved = found.corrections[-1].rank
            offer = Move(list(ranks), found.person_of(moved).id) if ranks else None
            receipt = replace(receipt, offer=offer)
        if isinstance(action, Undo):
            # The page is to look as it did, with nothing marked as moved.
            after = replace(after, findings=replace(found, changes=()))
        return after, receipt

    def _apply(self, found: Findings, action: Action) -> Receipt:
        store, name = self._store, found.name
        match action:
            case Answer(same, [rank, other, *more]) if same or not more:
                answer = corrections.same if same else corrections.different
                return _corrected(answer(store, name, rank, other, *more))
            case Move(ranks, person):
                return _corrected(corrections.move(store, found, ranks, person))
            case Split(ranks):
                return _corrected(corrections.split(store, found, ranks))
            case Merge(person, into):
                return _corrected(corrections.merge(store, found, person, into))
            case Undo(number):
                corrections.undo(store, name, number)
                return Receipt(f"Undone: correction {number}.", moved=())
            case Name(person, given):
                number = corrections.name_person(store, found, person, given)
                called = f"is now “{given.strip()}”" if given.strip() else "has no given name now"
                return Receipt(f"Saved. Person {person} {called}.", UndoName(number))
            case UndoName(number):
                if all(naming.number != number for naming in found.namings):
                    raise BadInputError("that naming is undone already")
                remove_name(store, name, number)
                return Receipt("Undone: the naming.")
            case Settle(rank, theirs, subject):
                was = settle_page(store, name, rank, theirs, subject)
                said = f"Saved. Result {rank} {_SETTLED[theirs]}."
                return Receipt(said, Settle(rank, was, subject))
            case Note(rank, text, subject):
                earlier = note_page(store, name, rank, text, subject)
                said = f"Saved. Result {rank} has {'your' if text.strip() else 'no'} note."
                return Receipt(said, Note(rank, earlier, subject))
        raise BadInputError("only two results at a time can be called different people")


def _corrected(ruling: Ruling | None) -> Receipt:
    if not ruling:
        return Receipt("That is recorded already.")
    return Receipt(f"Saved as correction {ruling.number}.", Undo(ruling.number), moved=())
