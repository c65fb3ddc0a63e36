"""From a case and a method to findings. It touches no store."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np

from clusterer import identity
from clusterer.comparison import Clustering
from clusterer.confidence import (
    Positions,
    chances,
    in_words,
    positions,
    ties,
    typicality,
)
from clusterer.corrections import Implications, Listing
from clusterer.describing import Describer
from clusterer.findings import Certainty, Explanation, Findings, Member, Person, Question
from clusterer.methods import Parameters, caveats, compare
from clusterer.questions import choose_questions
from crawler.store.corrections import Correction, Feedback, GivenName
from crawler.store.people import LastRun
from crawler.store.records import Case

_QUESTIONS = 10
#: Above any chance, so that a correction is the first tie to be followed.
_CORRECTED = 2


class Analysis:
    """The costly work on a case. It holds whatever the user goes on to correct."""

    def __init__(self, case: Case, method: str, parameters: Parameters) -> None:
        self.case = case
        self.method = method
        self._parameters = parameters
        self.listing = Listing(case.name, case.results)
        self.comparison = compare(case, method, parameters)

    @cached_property
    def describer(self) -> Describer:
        return Describer(self.case, self.comparison.flags)

    def findings(self, feedback: Feedback, last: LastRun) -> Findings:
        """The people, under the user's corrections and with the ids that they last had."""
        answer = Answer(self, feedback.corrections)
        groups = [[self.listing.ranks[at] for at in group] for group in answer.groups]
        ids = identity.carry_ids(groups, last.people, last.last_id)
        names = self._given_names(answer.groups, feedback.names)
        placed = [answer.members(group) for group in answer.groups]
        descriptions = self.describer.describe(
            [[self.listing.position(member.rank) for member in members] for _, members in placed]
        )
        return Findings(
            name=self.case.name,
            method=self.method,
            people=tuple(
                Person(ids[index], names.get(index, ""), descriptions[index], members, core)
                for index, (core, members) in enumerate(placed)
            ),
            results={summary.rank: summary for summary in self.describer.summaries},
            questions=answer.questions() if self.comparison.correctable else (),
            ties=self.describer.ties,
            corrections=tuple(map(self.listing.ruling, feedback.corrections)),
            changes=identity.changes(last.people, dict(zip(ids, groups, strict=True))),
            caveats=caveats(self.case, self.method, self._parameters),
            calibrated=self.comparison.calibrated,
            correctable=self.comparison.correctable,
        )

    def _given_names(
        self, groups: Sequence[Positions], names: Sequence[GivenName]
    ) -> Mapping[int, str]:
        urls = [[self.listing.urls[at] for at in group] for group in groups]
        borne = defaultdict(list)
        for one, index in zip(names, identity.bearers(urls, (n.urls for n in names)), strict=True):
            if index is not None:
                borne[index].append(one.name)
        # Two named people who are now one show both names, so that the join is not missed.
        return {index: " / ".join(dict.fromkeys(all_)) for index, all_ in borne.items()}


class Answer:
    """One clustering of a case, and what can be said for it."""

    def __init__(self, analysis: Analysis, corrections: Sequence[Correction]) -> None:
        self._comparison = analysis.comparison
        self._ranks = analysis.listing.ranks
        constraints = analysis.listing.constraints(corrections)
        self.known = Implications(constraints, len(self._ranks))
        self._clustering: Clustering = self._comparison.cluster(constraints)
        #: Largest first.
        self.groups = sorted(
            map(positions, self._clustering.clusters), key=lambda g: (-len(g), g.tolist())
        )
        self._places = defaultdict[int, set[int]](set)
        for index, group in enumerate(self.groups):
            for at in group.tolist():
                self._places[at].add(index)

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

    def members(self, group: Positions) -> tuple[int, tuple[Member, ...]]:
        """The rank of a group's most typical result, and all its results, surest first."""
        if len(group) == 1:
            return self._ranks[group[0]], (self._alone(int(group[0])),)
        comparison, at = self._comparison, group.tolist()
        typical = typicality(comparison.similarity, group)
        scores = chances(comparison, typical.clip(0, 1)).tolist()
        within = chances(comparison, comparison.similarity[np.ix_(group, group)].clip(0, 1))
        if comparison.correctable:
            joined = np.array([self.known.group(position) for position in at])
            within[joined[:, None] == joined] = _CORRECTED
        core = int(typical.argmax())
        members: dict[int, Member] = {}
        for index, anchor, weakest in ties(within, core):
            why = self.explain(at[index], at[anchor])
            corrected = within[index, anchor] == _CORRECTED
            if not members:
                back = replace(why, rank=why.other, other=why.rank)
                confirmed = Member(back.rank, 1.0, Certainty.CONFIRMED, back)
                members[core] = (
                    confirmed if corrected else self._member(at[core], scores[core], back, weakest)
                )
            # Two strangers may match each other, so a correction only passes on what is known.
            members[index] = (
                replace(members[anchor], rank=why.rank, why=why)
                if corrected
                else self._member(at[index], scores[index], why, weakest)
            )
        order = sorted(members, key=lambda i: (_surest(members[i]), -typical[i], i))
        return self._ranks[at[core]], tuple(members[index] for index in order)

    def _alone(self, at: int) -> Member:
        row = self._comparison.similarity[at].copy()
        row[at] = 0
        why = self.explain(at, int(row.argmax())) if row.any() else None
        doubt = chances(self._comparison, row.max()) if why and why.corrected is None else 0
        return self._member(at, 1 - float(doubt), why, weakest=1)

    def _member(self, at: int, score: float, why: Explanation | None, weakest: float) -> Member:
        confidence: float | None = None
        if self._clustering.confidence is not None:
            confidence = round(float(self._clustering.confidence[at]), 3)
        elif why and why.evidence:
            confidence = round(score, 3)
        certainty = in_words(confidence, weakest, calibrated=self._comparison.calibrated)
        return Member(self._ranks[at], confidence, certainty, why)


def _surest(member: Member) -> tuple[int, float]:
    return list(Certainty).index(member.certainty), -(member.confidence or 0)
