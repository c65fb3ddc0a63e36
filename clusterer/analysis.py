"""From a case and a method to findings. It touches no store."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from clusterer import identity
from clusterer.comparison import Clustering
from clusterer.confidence import (
    Positions,
    anchors,
    chances,
    in_words,
    nearest,
    positions,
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

QUESTIONS = 10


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
        chosen = choose_questions(self._comparison, self.groups, self.known, QUESTIONS)
        return tuple(
            Question(self.explain(first, second), (len(doubt.first), len(doubt.second)))
            for first, second, doubt in chosen
        )

    def members(self, group: Positions) -> tuple[int, tuple[Member, ...]]:
        """The rank of a group's most typical result, and all its results, surest first."""
        similarity = self._comparison.similarity
        if len(group) == 1:
            return self._ranks[group[0]], (self._alone(int(group[0])),)
        typical = typicality(similarity, group)
        core = int(group[typical.argmax()])
        ties = anchors(similarity, group, core)
        scores = chances(self._comparison, typical.clip(0, 1))
        members = {
            at: self._member(at, score, self.explain(at, ties[at]))
            for at, score in zip(group.tolist(), scores.tolist(), strict=True)
        }
        order = group[np.argsort(-typical, kind="stable")].tolist()
        if self._comparison.correctable:
            self._vouch(members, order)
        ordered = sorted((members[at] for at in order), key=lambda one: -(one.confidence or 0))
        return self._ranks[core], tuple(ordered)

    def _vouch(self, members: dict[int, Member], order: Sequence[int]) -> None:
        """Results that the user has joined are as sure as the most typical of them.

        Only those joined to the core are confirmed: two strangers may match each other.
        """
        leaders: dict[int, int] = {}
        for at in order:
            leader = leaders.setdefault(self.known.group(at), at)
            if leader == at:
                continue
            if leader == order[0] and members[leader].certainty is not Certainty.CONFIRMED:
                why = self.explain(leader, at)
                members[leader] = Member(why.rank, 1.0, Certainty.CONFIRMED, why)
            members[at] = replace(
                members[leader], rank=self._ranks[at], why=self.explain(at, leader)
            )

    def _alone(self, at: int) -> Member:
        similarity = self._comparison.similarity
        other = nearest(similarity, at, np.arange(len(similarity)))
        why = None if other is None or not similarity[at, other] else self.explain(at, other)
        doubt = 0.0
        if why and why.corrected is None:
            doubt = float(chances(self._comparison, np.array(why.similarity)))
        return self._member(at, 1 - doubt, why)

    def _member(self, at: int, score: float | None, why: Explanation | None) -> Member:
        if self._clustering.confidence is not None:
            score = float(self._clustering.confidence[at])
        elif not (why and why.evidence):
            score = None
        score = score if score is None else round(score, 3)
        certainty = in_words(score, calibrated=self._comparison.calibrated)
        return Member(self._ranks[at], score, certainty, why)
