"""From a case and a method to findings. It touches no store."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from clusterer.findings import (
    Certainty,
    Evidence,
    Findings,
    Flag,
    Member,
    Naming,
    Person,
    Ruling,
    Summary,
    Tie,
)
from clusterer.methods.table import Parameters, caveats, compare
from clusterer.people.corrections import rulings
from clusterer.people.given_names import assign_names
from clusterer.people.grouping import Grouping
from clusterer.people.ids import People, carry_ids, changes
from clusterer.people.labels import Describer
from clusterer.people.members import Assessor
from clusterer.people.quotes import Quoter
from clusterer.people.result_index import ResultIndex
from clusterer.people.summaries import summarise, ties
from clusterer.text.facts import case_facts, conflict_matrix
from clusterer.text.names import missing_name_caveats
from crawler.store.corrections import Correction, Feedback
from crawler.store.people import LastRun
from crawler.store.records import Case

_MOST_TIES = 30


class ComparedCase:
    """The costly work on a case. It holds whatever the user goes on to correct."""

    def __init__(self, case: Case, method: str, parameters: Parameters) -> None:
        self.case = case
        self.method = method
        self._parameters = parameters
        self.index = ResultIndex(case.name, case.results)
        comparison, quoter = compare(case, method, parameters), Quoter(case)

        # Most of the reasons are the same after a correction as before it.
        @cache
        def evidence(low: int, high: int) -> tuple[Evidence, ...]:
            return quoter.quoted(low, high, comparison.evidence(low, high))

        self.comparison = replace(comparison, evidence=evidence)

    @cached_property
    def describer(self) -> Describer:
        return Describer(self.case)

    @cached_property
    def summaries(self) -> list[Summary]:
        return summarise(self.case, self.comparison.flags, self.comparison.copies)

    @cached_property
    def ties(self) -> tuple[Tie, ...]:
        return ties(self.case)

    @cached_property
    def _conflicts(self) -> NDArray[np.bool_]:
        return conflict_matrix(case_facts(self.case))

    def prepare(self) -> None:
        """Do now the reading that the first findings would wait for."""
        self.findings(Feedback(), LastRun())

    def group(self, corrections: Sequence[Correction]) -> Grouping:
        return Grouping(self.comparison, self.index, corrections)

    def findings(self, feedback: Feedback, last: LastRun) -> Findings:
        """The people, under the user's corrections and with the ids that they last had."""
        grouping = self.group(feedback.corrections)
        corrections = rulings(self.index, feedback.corrections)
        groups = grouping.ranks()
        ids = carry_ids(groups, _earlier_people(last, corrections), last.last_id)
        urls = [{self.index.urls[at] for at in group} for group in grouping.groups]
        names, named = assign_names(urls, feedback)
        assessor = Assessor(grouping, self.summaries, self._conflicts)
        placed = [assessor.members(group) for group in grouping.groups]
        descriptions = self.describer.describe([self._surer(members) for _, members in placed])
        return Findings(
            name=self.case.name,
            method=self.method,
            people=tuple(
                Person(ids[index], names.get(index, ""), descriptions[index], members, core)
                for index, (core, members) in enumerate(placed)
            ),
            results={summary.rank: summary for summary in self.summaries},
            questions=grouping.questions(),
            ties=_telling(self.ties, groups),
            corrections=corrections,
            changes=changes(last.numbering.people, dict(zip(ids, groups, strict=True))),
            caveats=self._caveats(),
            calibrated=self.comparison.calibrated,
            correctable=self.comparison.correctable,
            namings=tuple(
                Naming(one.number, one.name, None if index is None else ids[index])
                for one, index in zip(feedback.names, named, strict=True)
            ),
            lookalikes=assessor.lookalikes,
        )

    def _caveats(self) -> tuple[str, ...]:
        read = [summary for summary in self.summaries if not summary.unread]
        nameless = sum(Flag.NO_NAME in summary.flags for summary in read)
        return (
            *caveats(self.case, self.method, self._parameters),
            *missing_name_caveats(self.case.name, read=len(read), without_name=nameless),
        )

    def _surer(self, members: Sequence[Member]) -> list[int]:
        """The pages to describe a person by: a doubtful one may give a stranger's employer."""
        sure = [member for member in members if member.certainty is not Certainty.DOUBTFUL]
        return [self.index.position(member.rank) for member in (sure if sure[1:] else members)]


def _earlier_people(last: LastRun, corrections: Sequence[Ruling]) -> Iterator[People]:
    """Each less the pages that the user has moved since, which must not take an id with them."""
    for numbering in filter(None, (last.restored, last.numbering)):
        since = (one for one in corrections if one.number not in numbering.corrections)
        moved = {rank for one in since if one.kind.moves for rank in one.ranks}
        yield {person: set(ranks) - moved for person, ranks in numbering.people.items()}


def _telling(ties: Sequence[Tie], groups: Sequence[Sequence[int]]) -> tuple[Tie, ...]:
    """The related pages that mostly one person's results lead to. The rest are the web's hubs."""
    homes = {rank: index for index, group in enumerate(groups) for rank in group}
    telling = (
        tie
        for tie in ties
        if 2 * max(Counter(homes[rank] for rank in tie.ranks).values()) >= len(tie.ranks)
    )
    return tuple(islice(telling, _MOST_TIES))
