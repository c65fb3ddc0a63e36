"""What a reviewer can do to a case, and what comes of it. Nothing here knows of HTTP."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Annotated

from msgspec import Meta, Struct

from clusterer.findings import Findings
from clusterer.methods.table import find_method
from clusterer.people.corrections import Claim, Implications, admit, correct, undo
from clusterer.runs.stored_case import Runner, keep_names_with, name_person
from crawler.store.cases import choose_cases
from crawler.store.corrections import load_feedback
from crawler.store.database import Store
from namesakes.errors import BadInputError
from namesakes.terminal import count

#: Cases whose comparisons stay in memory.
_OPEN_CASES = 2
_MOST_PARTINGS = 6


class Verdict(Struct, tag=True):
    """The first result and each of the others are, or are not, about one person."""

    same: bool
    ranks: Annotated[list[int], Meta(min_length=2)]


class Move(Struct, tag=True):
    """A result belongs to the person with this id or, with none, to nobody who is listed."""

    rank: int
    person: int | None


class Name(Struct, tag=True):
    person: int
    name: str


class Undo(Struct, tag=True):
    numbers: list[int]


Action = Verdict | Move | Name | Undo


@dataclass(frozen=True, slots=True)
class EditResult:
    findings: Findings
    message: str
    #: The numbers of the corrections that the action made.
    made: list[int] = field(default_factory=list)


class Editor:
    """The cases under review. It is used by one thread at a time."""

    def __init__(self, store: Store, names: Collection[str], method: str | None) -> None:
        if method:
            find_method(method)
        self.names = choose_cases(store, names)
        self._store = store
        self._runner = lru_cache(_OPEN_CASES)(partial(Runner.as_last_run, store, method=method))

    def findings(self, name: str) -> Findings:
        return self._runner(name).run()

    def prepare(self, name: str) -> None:
        """Do the costly work now, so that the first correction is as quick as the rest."""
        self._runner(name).analysis().describer  # noqa: B018

    def act(self, name: str, action: Action) -> EditResult:
        made: list[int] = []
        match action:
            case Verdict(same, [first, *others]):
                made = correct(self._store, name, [(same, first, other) for other in others])
            case Move():
                made = self._move(name, action)
            case Undo(numbers):
                undo(self._store, name, *numbers)
            case Name(person, given):
                name_person(self._store, self.findings(name), person, given)
        findings = self.findings(name)
        moved = len(findings.changes)
        effect = f"{count(moved, 'page')} moved." if moved else "No page moved."
        return EditResult(
            findings, f"{'Undone' if isinstance(action, Undo) else 'Saved'}. {effect}", made
        )

    def _move(self, name: str, move: Move) -> list[int]:
        """Make a move with few corrections, since each binds all that are made later."""
        findings = self.findings(name)
        home = findings.person_of(move.rank)
        analysis = self._runner(name).analysis()
        listing, known = analysis.listing, load_feedback(self._store, name).corrections
        moving = listing.position(move.rank)
        positions = (listing.position(member.rank) for member in home.members)
        mates = [at for at in positions if listing.urls[at] != listing.urls[moving]]
        if move.person == home.id:
            raise BadInputError(f"result {move.rank} is already with person {home.id}")
        if move.person is None and not mates:
            raise BadInputError(f"result {move.rank} already stands alone")
        # A page that an earlier correction ties to this one would be dragged along unasked.
        # To claim that they differ gets the move refused, with that correction's number.
        implied = Implications(listing.constraints(known), len(listing.ranks))
        claims: list[Claim] = [
            (False, move.rank, listing.ranks[at]) for at in mates if implied.verdict(moving, at)
        ]
        if move.person is not None:
            claims.append((True, move.rank, findings.person(move.person).core))
        # "Someone not listed" rules out the next most alike person as well.
        listed = findings.people if move.person is None else ()
        others = [listing.position(person.core) for person in listed if person is not home]
        # Setting the page apart from one of its person's pages may send that one away instead.
        while True:
            trial = analysis.answer([*known, *admit(listing, known, claims)])
            following = [at for at in mates if trial.together(moving, at)]
            unwanted = following if 2 * len(following) >= len(mates) else []
            unwanted = unwanted or [at for at in others if trial.together(moving, at)]
            if not unwanted or len(claims) > _MOST_PARTINGS:
                break
            claims.append((False, move.rank, listing.ranks[unwanted[0]]))
        made = correct(self._store, name, claims)
        if staying := [listing.urls[at] for at in mates if at not in following]:
            keep_names_with(self._store, findings, home.id, staying)
        return made
