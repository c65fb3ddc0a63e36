"""One clustering of a case: each result's place, how sure it is, and the reason for it."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from clusterer.findings import Certainty, Explanation, Flag, Member, Question
from clusterer.methods.comparison import Comparison
from clusterer.methods.linkage import clusters_of
from clusterer.people.confidence import (
    DOUBTFUL,
    Positions,
    chances,
    firmly_joined,
    in_words,
    positions,
    ties,
    torn,
    typicality,
)
from clusterer.people.corrections import Implications, ResultIndex
from clusterer.people.questions import choose_questions
from crawler.store.corrections import Correction

_QUESTIONS = 10
#: Above any chance, so that a correction is the first tie to be followed.
_CORRECTED = 2


class Grouping:
    """What a method makes of a case under the given corrections."""

    def __init__(
        self, comparison: Comparison, listing: ResultIndex, corrections: Sequence[Correction]
    ) -> None:
        self._comparison = comparison
        self._ranks = listing.ranks
        constraints = listing.constraints(corrections)
        self.known = Implications(constraints, len(self._ranks))
        self._clustering = self._comparison.cluster(constraints)
        #: Largest first.
        self.groups = sorted(
            map(positions, self._clustering.clusters), key=lambda g: (-len(g), g.tolist())
        )
        self._places = defaultdict[int, set[int]](set)
        for index, group in enumerate(self.groups):
            for at in group.tolist():
                self._places[at].add(index)
        parted = constraints.different if comparison.correctable else ()
        self._torn = {at for pair in parted for at in torn(comparison, self.groups, pair)}

    def together(self, first: int, second: int) -> bool:
        return not self._places[first].isdisjoint(self._places[second])

    def explain(self, first: int, second: int) -> Explanation:
        low, high = sorted((first, second))
        return Explanation(
            rank=self._ranks[first],
            other=self._ranks[second],
            similarity=round(float(self._comparison.similarity[low, high]), 4),
            calibrated=self._comparison.calibrated,
            evidence=tuple(
                replace(piece, weight=round(float(piece.weight), 4))
                for piece in self._comparison.evidence(low, high)
            ),
            together=self.together(first, second),
            corrected=self.known.verdict(first, second),
        )

    def questions(self) -> tuple[Question, ...]:
        chosen = choose_questions(self._comparison, self.groups, self.known)
        return tuple(
            Question(self.explain(*pair), sides) for pair, sides in islice(chosen, _QUESTIONS)
        )

    def members(self, group: Positions, mute: Container[int]) -> tuple[int, tuple[Member, ...]]:
        """The rank of a group's most typical result, and all its results, surest first.

        The `mute` results say nothing of the name, so their standing alone shows nothing.
        """
        if len(group) == 1:
            only = int(group[0])
            return self._ranks[only], (self._alone(only, firm=only not in mute),)
        comparison, at = self._comparison, group.tolist()
        typical = typicality(comparison.similarity, group)
        scores = chances(comparison, typical.clip(0, 1)).tolist()
        within = chances(comparison, comparison.similarity[np.ix_(group, group)].clip(0, 1))
        core = int(typical.argmax())
        joined = np.array([self.known.group(p) if comparison.correctable else p for p in at])
        firm = firmly_joined(within, core, clusters_of(joined))
        within[joined[:, None] == joined] = _CORRECTED
        members: dict[int, Member] = {}
        for index, anchor in ties(within, core):
            why = self.explain(at[index], at[anchor])
            corrected = joined[index] == joined[anchor]
            if not members:
                back = replace(why, rank=why.other, other=why.rank)
                members[core] = (
                    Member(back.rank, 1.0, Certainty.CONFIRMED, back)
                    if corrected
                    else self._member(at[core], scores[core], back, firm=int(firm.sum()) > 1)
                )
            # Two strangers may match each other, so a correction only passes on what is known.
            members[index] = (
                replace(members[anchor], rank=why.rank, why=why)
                if corrected
                else self._member(at[index], scores[index], why, firm=firm[index])
            )
        order = sorted(members, key=lambda i: (_surest(members[i]), -typical[i], i))
        return self._ranks[at[core]], tuple(members[index] for index in order)

    def _alone(self, at: int, *, firm: bool) -> Member:
        row = self._comparison.similarity[at].copy()
        row[at] = 0
        why = self.explain(at, int(row.argmax())) if row.any() else None
        if why and why.corrected is False:
            row[[self.known.verdict(at, other) is False for other in range(len(row))]] = 0
        return self._member(at, 1 - float(chances(self._comparison, row.max())), why, firm=firm)

    def _member(self, at: int, score: float, why: Explanation | None, *, firm: bool) -> Member:
        confidence: float | None = None
        if self._clustering.confidence is not None:
            confidence = round(float(self._clustering.confidence[at]), 3)
        elif why and why.evidence:
            confidence = round(score, 3)
        # Whoever else a directory lists, the page is not simply this person's.
        listing = why and why.together and Flag.DIRECTORY in self._comparison.flags.get(at, ())
        if confidence is not None and (listing or at in self._torn or not firm):
            confidence = min(confidence, DOUBTFUL)
        certainty = in_words(confidence, calibrated=self._comparison.calibrated)
        return Member(self._ranks[at], confidence, certainty, why)


def _surest(member: Member) -> tuple[int, float]:
    return list(Certainty).index(member.certainty), -(member.confidence or 0)
