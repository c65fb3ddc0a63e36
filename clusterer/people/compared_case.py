"""From a case and a method to findings. It touches no store."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice

from clusterer.findings import Certainty, Findings, Flag, Member, Person, Summary, Tie
from clusterer.methods.table import Parameters, caveats, compare
from clusterer.people.confidence import Positions
from clusterer.people.corrections import ResultIndex
from clusterer.people.grouping import Grouping
from clusterer.people.ids import bearers, carry_ids, changes
from clusterer.people.labels import Describer
from clusterer.people.summaries import summarise, ties
from crawler.store.corrections import Correction, Feedback, GivenName
from crawler.store.people import LastRun
from crawler.store.records import Case

_MOST_TIES = 30
_MUTE = frozenset({Flag.NO_NAME, Flag.NO_CONTENT})


class ComparedCase:
    """The costly work on a case. It holds whatever the user goes on to correct."""

    def __init__(self, case: Case, method: str, parameters: Parameters) -> None:
        self.case = case
        self.method = method
        self._parameters = parameters
        self.listing = ResultIndex(case.name, case.results)
        comparison = compare(case, method, parameters)
        # Most of the reasons are the same after a correction as before it.
        self.comparison = replace(comparison, evidence=cache(comparison.evidence))

    @cached_property
    def describer(self) -> Describer:
        return Describer(self.case)

    @cached_property
    def summaries(self) -> list[Summary]:
        return summarise(self.case, self.comparison.flags)

    @cached_property
    def ties(self) -> tuple[Tie, ...]:
        return ties(self.case)

    def answer(self, corrections: Sequence[Correction]) -> Grouping:
        return Grouping(self.comparison, self.listing, corrections)

    def findings(self, feedback: Feedback, last: LastRun) -> Findings:
        """The people, under the user's corrections and with the ids that they last had."""
        answer = self.answer(feedback.corrections)
        groups = [[self.listing.ranks[at] for at in group] for group in answer.groups]
        ids = carry_ids(groups, last.people, last.last_id)
        names = self._given_names(answer.groups, feedback.names)
        mute = {at for at, one in enumerate(self.summaries) if _MUTE & set(one.flags)}
        placed = [answer.members(group, mute) for group in answer.groups]
        descriptions = self.describer.describe([self._surer(members) for _, members in placed])
        return Findings(
            name=self.case.name,
            method=self.method,
            people=tuple(
                Person(ids[index], names.get(index, ""), descriptions[index], members, core)
                for index, (core, members) in enumerate(placed)
            ),
            results={summary.rank: summary for summary in self.summaries},
            questions=answer.questions() if self.comparison.correctable else (),
            ties=_telling(self.ties, groups),
            corrections=tuple(map(self.listing.ruling, feedback.corrections)),
            changes=changes(last.people, dict(zip(ids, groups, strict=True))),
            caveats=caveats(self.case, self.method, self._parameters),
            calibrated=self.comparison.calibrated,
            correctable=self.comparison.correctable,
        )

    def _surer(self, members: Sequence[Member]) -> list[int]:
        """The pages to describe a person by: a doubtful one may give a stranger's employer."""
        sure = [member for member in members if member.certainty is not Certainty.DOUBTFUL]
        return [self.listing.position(member.rank) for member in (sure if sure[1:] else members)]

    def _given_names(
        self, groups: Sequence[Positions], names: Sequence[GivenName]
    ) -> Mapping[int, str]:
        urls = [[self.listing.urls[at] for at in group] for group in groups]
        borne = defaultdict(list)
        for one, index in zip(names, bearers(urls, (n.urls for n in names)), strict=True):
            if index is not None:
                borne[index].append(one.name)
        # Two named people who are now one show both names, so that the join is not missed.
        return {index: " / ".join(dict.fromkeys(all_)) for index, all_ in borne.items()}


def _telling(ties: Sequence[Tie], groups: Sequence[Sequence[int]]) -> tuple[Tie, ...]:
    """The related pages that mostly one person's results lead to. The rest are the web's hubs."""
    homes = {rank: index for index, group in enumerate(groups) for rank in group}
    telling = (
        tie
        for tie in ties
        if 2 * max(Counter(homes[rank] for rank in tie.ranks).values()) >= len(tie.ranks)
    )
    return tuple(islice(telling, _MOST_TIES))
