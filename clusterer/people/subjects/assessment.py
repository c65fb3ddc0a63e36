"""From the clues to the probability that each result is the subject's, and the ground for it.

The steps run from the weakest kind of evidence to the strongest, and each may overrule those before
it: the description, facts that agree, known pages, contradictions, corrections, the user's word.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

import numpy as np

from clusterer.methods.comparison import Floats
from clusterer.people.subjects.case_view import CaseView, Mask
from clusterer.people.subjects.clues import Clues
from clusterer.people.subjects.features import find_terms
from clusterer.people.subjects.records import Verdict
from clusterer.text.facts import Fact, FactKind, Facts, agreements, conflicts

Probability = TypeVar("Probability", float, Floats)

#: The least probability for `subject`, and the least where the evidence is direct.
SURE, _SURE_IF_DIRECT = 0.9, 0.8
#: The least for `check`: where the subject has one page at most, and where they have many.
_LONG_SHOT, _WORTH_READING = 0.02, 0.1
#: Only the user's own word is certain.
_ALMOST = 0.999
#: The most that a page is given when there is a reason to doubt it that the model cannot see.
_IN_DOUBT = 0.5
#: The most that a page is given on no evidence. A year of birth does not make that sure.
_MOST_PRIOR = 0.2
#: In days: two namesakes' births fall within about this long of each other.
_GENERATION = 20 * 365
#: What a shared identifier multiplies the odds by, and a likeness to a contradicted page.
_SAME_IDENTIFIER, _NEAR_CONTRADICTION = 10_000, 0.5


class Basis(Enum):
    """What a probability rests on."""

    NOTHING = auto()
    DESCRIPTION = auto()
    AGREEMENT = auto()
    LIKE_THEIRS = auto()
    LIKE_STRANGERS = auto()
    CONTRADICTION = auto()
    #: A fact is contradicted, but all else fits and no page bears the fact out.
    DOUBTED_FACT = auto()
    JOINED = auto()
    PARTED = auto()
    GIVEN = auto()
    SETTLED = auto()


@dataclass(frozen=True, slots=True)
class Ground:
    basis: Basis
    #: The position of the result that it rests on.
    other: int | None = None
    #: The page's own fact that it rests on.
    fact: Fact | None = None


class Assessment:
    """`probability` and `grounds` for each result of a case, for one subject."""

    def __init__(
        self, view: CaseView, clues: Clues, described: Floats | None, like: Callable[[int], Floats]
    ) -> None:
        """The model gives `described` from the description, and `like` from a result."""
        self._view, self._clues, self._like = view, clues, like
        facts = self._facts = view.facts
        self.probability: Floats = np.zeros(len(facts))
        self.grounds = [Ground(Basis.NOTHING)] * len(facts)
        if described is not None:
            self._raise(described, Ground(Basis.DESCRIPTION))
        self._direct = self._directly_supported()
        self._bar = np.where(self._direct, _SURE_IF_DIRECT, SURE)
        contradicted, agreed = self._contradicted(), self._agreed()
        by_facts = self._weigh_agreements(agreed, prior=described is None)
        anchors = [*clues.theirs, *(at for at in by_facts if at not in contradicted)]
        anchors = [at for at in anchors if at not in clues.rejected]
        if described is None and not anchors:
            self._raise(np.full(len(facts), self._prior()), Ground(Basis.NOTHING))
        self.probability[clues.theirs] = 1
        for at in anchors:
            self._raise(self.probability[at] * like(at), Ground(Basis.LIKE_THEIRS, at))
        strangers = self._rule_out(contradicted, {known for known, _ in agreed.values()})
        self._doubt_those_like([*map(self._like_rejected, clues.rejected), *map(like, strangers)])
        self._obey_user()
        self._obey_corrections()
        self._obey_user()
        # To miss one page matters more for a subject who has few.
        self._least = min(_LONG_SHOT * max(self.probability.sum(), 1) ** 0.5, _WORTH_READING)

    def verdict(self, at: int) -> Verdict:
        probability, view = self.probability[at], self._view
        # Whoever else a directory lists, the page is not simply the subject's.
        if probability == 1 or (probability >= self._bar[at] and not view.directories[at]):
            return Verdict.SUBJECT
        said = self.grounds[at].basis in (Basis.SETTLED, Basis.JOINED, Basis.PARTED)
        # A page of which nothing is known could be anyone's.
        unjudged = view.blank[at] and not said
        return Verdict.CHECK if probability >= self._least or unjudged else Verdict.OTHER

    def _directly_supported(self) -> Mask:
        """The pages that have half the description, or are all but tied to a known page.

        The rest owe their probability to the company they keep, and colleagues may be mixed up.
        """
        held, weights = find_terms(self._view.texts, self._clues.words)
        tied = self._view.similarity[self._clues.theirs].max(axis=0, initial=0) >= SURE
        return np.asarray(tied | (2 * held @ weights > weights.sum()))

    def _prior(self) -> float:
        """With nothing to go on, any of the people may be the subject, and no page is ruled out."""
        return min(max(1 / (self._view.people.max() + 2), _WORTH_READING), _MOST_PRIOR)

    def _contradicted(self) -> dict[int, tuple[Fact, Fact]]:
        """For each page that contradicts something known: the known fact, and the page's."""
        theirs = self._clues.theirs
        stated = (*self._clues.facts.facts, *(f for at in theirs for f in self._facts[at].facts))
        known = Facts(tuple(dict.fromkeys(f for f in stated if f.period or f.single)))
        pages = enumerate(self._facts if known.facts else ())
        return {at: found[0] for at, page in pages if (found := conflicts(known, page))}

    def _agreed(self) -> dict[int, tuple[Fact, Fact]]:
        """The same for a page that shares an identifier or the birth."""
        telling = (FactKind.IDENTIFIER, FactKind.BIRTH)
        known = Facts(tuple(fact for fact in self._clues.facts.facts if fact.kind in telling))
        pages = enumerate(self._facts if known.facts else ())
        return {at: found[0] for at, page in pages if (found := agreements(known, page))}

    def _weigh_agreements(self, agreed: dict[int, tuple[Fact, Fact]], *, prior: bool) -> list[int]:
        """Raise each page by how unlikely its agreement is by chance. Returns those made sure."""
        sure = []
        for at, (known, stated) in agreed.items():
            before = self._prior() if prior else float(self.probability[at])
            if not (known.period and stated.period):
                after = _scaled(max(before, _WORTH_READING), _SAME_IDENTIFIER)
            elif known is self._clues.birth or prior:
                after = _scaled(before, _GENERATION / max(known.period.days, stated.period.days))
            else:
                # The model has weighed a birth that is in the description.
                continue
            self.probability[at] = min(after, _ALMOST)
            self.grounds[at] = Ground(Basis.AGREEMENT, fact=stated)
            sure += [at] * (after >= SURE)
        return sure

    def _rule_out(
        self, contradicted: dict[int, tuple[Fact, Fact]], borne_out: set[Fact]
    ) -> list[int]:
        """Returns the pages that are surely a stranger's. The user may have one fact wrong."""
        doubted = [
            at
            for at, (known, _) in contradicted.items()
            if known in self._clues.facts.facts and known not in borne_out
            if self.probability[at] >= (_IN_DOUBT if self._direct[at] else SURE)
        ]
        if doubted:
            near = np.max([self._like(at) for at in doubted], axis=0) >= _IN_DOUBT
            self.probability[near] = _scaled(self.probability[near], _NEAR_CONTRADICTION)
        wrong = {contradicted[at][0] for at in doubted}
        strangers = []
        for at, (known, stated) in contradicted.items():
            if known in wrong and near[at]:
                self.probability[at] = min(max(self.probability[at], _WORTH_READING), _IN_DOUBT)
                self.grounds[at] = Ground(Basis.DOUBTED_FACT, fact=stated)
            elif at not in self._clues.theirs:
                self.probability[at] = 0
                self.grounds[at] = Ground(Basis.CONTRADICTION, fact=stated)
                strangers += [at] * (known not in wrong)
        return strangers

    def _like_rejected(self, at: int) -> Floats:
        """One page among a person's many may be a stray. Half of them speak for the whole."""
        people = self._view.after_moves
        share = np.sum(people[self._clues.rejected] == people[at]) / np.sum(people == people[at])
        return np.where(self._view.similarity[at] >= _ALMOST, 1, min(2 * share, 1)) * self._like(at)

    def _doubt_those_like(self, strangers: Sequence[Floats]) -> None:
        """A page that is nearer to a known page than to any stranger's stays as it is."""
        if not strangers:
            return
        rival = np.max(strangers, axis=0)
        anchored = np.array([ground.basis is Basis.LIKE_THEIRS for ground in self.grounds])
        rival[anchored & (self.probability >= rival)] = 0
        lowered = _unless(self.probability, rival)
        for at in np.flatnonzero((rival >= _IN_DOUBT) & (lowered < self._bar) & (lowered > 0)):
            self.grounds[at] = Ground(Basis.LIKE_STRANGERS)
        self.probability = lowered

    def _obey_corrections(self) -> None:
        """Pages that the user has joined share a verdict, and two people are never both theirs."""
        known = self._view.corrections
        people = defaultdict(list)
        for at in range(len(self.probability)):
            people[known.person(at)].append(at)
        for pages in (pages for pages in people.values() if pages[1:]):
            self._join(pages)
        before = self.probability.copy()
        for one, other in sorted(known.parted()):
            if one in people and other in people:
                self._part(people[one], people[other][0], before)

    def _join(self, pages: Sequence[int]) -> None:
        """One page speaks for all: one that the user settled, or else the likeliest not moved."""
        hosts = [at for at in pages if at not in self._view.corrections.moved] or pages
        settled = [at for at in (*self._clues.theirs, *self._clues.rejected) if at in pages]
        best = settled[0] if settled else max(hosts, key=lambda at: self.probability[at])
        for at in pages:
            if self._tier(at, self.probability[at]) != self._tier(best, self.probability[best]):
                self.grounds[at] = Ground(Basis.JOINED, best)
        self.probability[list(pages)] = self.probability[best]
        self._bar[list(pages)] = self._bar[best]

    def _part(self, pages: Sequence[int], other: int, before: Floats) -> None:
        """Of two people who both fit, one with far more such pages is taken for the subject."""
        people = self._view.after_moves
        own, rival = (before[people == people[at]].sum() for at in (pages[0], other))
        if before[other] < 1 and (before[pages[0]] == 1 or own > 2 * rival):
            return
        lowered = float(_unless(before[pages[0]], before[other]))
        if before[other] >= self._bar[other]:
            lowered = min(lowered, _IN_DOUBT)
        for at in pages:
            if self._tier(at, lowered) < self._tier(at, self.probability[at]):
                self.grounds[at] = Ground(Basis.PARTED, other)
            self.probability[at] = min(lowered, self.probability[at])

    def _obey_user(self) -> None:
        self._set(self._clues.given, 1, Basis.GIVEN)
        for at, theirs in self._clues.settled.items():
            self._set([at], theirs, Basis.SETTLED)

    def _set(self, positions: Iterable[int], probability: float, basis: Basis) -> None:
        for at in positions:
            self.probability[at], self.grounds[at] = probability, Ground(basis)

    def _raise(self, probability: Floats, ground: Ground) -> None:
        probability = probability.clip(max=_ALMOST)
        for at in np.flatnonzero(probability > self.probability).tolist():
            self.probability[at], self.grounds[at] = probability[at], ground

    def _tier(self, at: int, probability: float) -> int:
        return int(probability >= _WORTH_READING) + int(probability >= self._bar[at])


def _scaled(probability: Probability, ratio: float) -> Probability:
    """With its odds multiplied by a likelihood ratio."""
    return probability * ratio / (probability * ratio + 1 - probability)


def _unless(probability: Floats, rival: Floats) -> Floats:
    """The chance of the one, given that it and its rival cannot both be true."""
    return probability * (1 - rival) / np.maximum(1 - probability * rival, 1e-9)
