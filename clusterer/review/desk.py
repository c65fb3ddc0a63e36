"""What a reviewer can do to a case, and what comes of it. Nothing here knows of HTTP."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Annotated

from msgspec import Meta, Struct

from clusterer.corrections import Claim, admit, correct, undo
from clusterer.findings import Findings
from clusterer.methods import find_method
from clusterer.runs import Runner, name_person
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
    """A result belongs to the person with this id or, with none, not to the one it is with."""

    rank: int
    person: int | None


class Name(Struct, tag=True):
    person: int
    name: str


class Undo(Struct, tag=True):
    numbers: list[int]


Action = Verdict | Move | Name | Undo


@dataclass(frozen=True, slots=True)
class Outcome:
    findings: Findings
    message: str
    #: The numbers of the corrections that the action made.
    made: list[int] = field(default_factory=list)


class Desk:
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

    def act(self, name: str, action: Action) -> Outcome:
        made: list[int] = []
        match action:
            case Verdict(same, [first, *others]):
                made = correct(self._store, name, [(same, first, other) for other in others])
            case Move():
                made = correct(self._store, name, self._claims(name, action))
            case Undo(numbers):
                undo(self._store, name, *numbers)
            case Name(person, given):
                name_person(self._store, self.findings(name), person, given)
        findings = self.findings(name)
        moved = len(findings.changes)
        effect = f"{count(moved, 'page')} moved." if moved else "No page moved."
        return Outcome(
            findings, f"{'Undone' if isinstance(action, Undo) else 'Saved'}. {effect}", made
        )

    def _claims(self, name: str, move: Move) -> list[Claim]:
        """Few corrections that make a move, since each binds all that are made later."""
        findings = self.findings(name)
        home = findings.person_of(move.rank)
        if move.person == home.id:
            raise BadInputError(f"result {move.rank} is already with person {home.id}")
        if move.person is None and len(home.members) == 1:
            raise BadInputError(f"result {move.rank} already stands alone")
        claims: list[Claim] = []
        if move.person is not None:
            claims.append((True, move.rank, findings.person(move.person).core))
        analysis = self._runner(name).analysis()
        listing, known = analysis.listing, load_feedback(self._store, name).corrections
        moving = listing.position(move.rank)
        mates = [listing.position(one.rank) for one in home.members if one.rank != move.rank]
        # Setting the page apart from one of its person's pages may send that one away instead.
        for _ in range(_MOST_PARTINGS):
            trial = analysis.answer([*known, *admit(listing, known, claims)])
            staying = [mate for mate in mates if trial.together(moving, mate)]
            if not staying or 2 * len(staying) < len(mates):
                break
            free = [mate for mate in staying if not trial.known.verdict(moving, mate)]
            claims.append((False, move.rank, listing.ranks[(free or staying)[0]]))
        return claims
