"""Each result's place with its person: how sure it is, what it rests on, and the reason."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from clusterer.findings import Certainty, Explanation, Flag, Member, Summary
from clusterer.methods.comparison import Floats
from clusterer.methods.linkage import clusters_of
from clusterer.people import reasons
from clusterer.people.confidence import (
    DOUBTFUL,
    EVEN,
    chances,
    firmly_joined,
    in_words,
    lookalikes,
    matching,
    spanning_tree,
    typicality,
)
from clusterer.people.grouping import Grouping
from clusterer.people.result_index import Positions

#: Above any chance, so that a correction is the first tie to be followed.
_VOUCHED = 2


class Assessor:
    """Judges the placements of one grouping."""

    def __init__(
        self, grouping: Grouping, summaries: Sequence[Summary], conflicts: NDArray[np.bool_]
    ) -> None:
        """`conflicts` says of each two results whether their facts cannot both be true."""
        self._conflicts = conflicts
        self._grouping = grouping
        self._comparison = grouping.comparison
        self._known = grouping.known
        self._ranks = grouping.index.ranks
        self._summaries = summaries
        self._cluster_sizes = np.bincount(list(grouping.origins.values()))
        # A directory matches everyone, so any other page makes a better reason.
        self._telling = np.array([1e-3 if Flag.DIRECTORY in one.flags else 1 for one in summaries])
        #: The doubts that corrections have raised about other results.
        self._doubts: dict[int, str] = {}
        #: By the number of a move: the ranks of the results left behind that look like those moved.
        self.lookalikes: dict[int, tuple[int, ...]] = {}
        self._doubt_followers()
        self._doubt_lookalikes()

    def members(self, group: Positions) -> tuple[int, tuple[Member, ...]]:
        """The rank of a group's most typical result, and all its results, surest first."""
        at = group.tolist()
        if len(at) == 1:
            return self._ranks[at[0]], (self._alone(at[0]),)
        typical = self._typicality(group)
        merit = typical * self._telling[group]
        core = max(range(len(at)), key=lambda i: (at[i] not in self._known.moved, merit[i]))
        within = chances(self._comparison, self._comparison.similarity[np.ix_(group, group)])
        vouched = np.array(list(map(self._vouched_group, at)))
        firm = firmly_joined(within, core, clusters_of(vouched))
        within *= np.outer(self._telling[group], self._telling[group])
        within[vouched[:, None] == vouched] = _VOUCHED
        members: dict[int, Member] = {}
        for new, anchor in spanning_tree(within, core):
            why = self._grouping.explain(at[new], at[anchor])
            corrected = vouched[new] == vouched[anchor]
            if not members:
                back = replace(why, rank=why.other, other=why.rank)
                members[core] = (
                    self._confirmed(at[core], back)
                    if corrected or at[core] in self._known.chosen
                    else self._joined(at[core], typical[core], back, firm=firm.sum() > 1)
                )
            if at[new] in self._known.chosen:
                members[new] = self._confirmed(at[new], why)
            elif corrected:
                # Two strangers may match each other, so a correction only passes on what is known.
                reason = reasons.vouched(why, members[anchor].certainty)
                members[new] = replace(members[anchor], rank=why.rank, why=why, reason=reason)
            else:
                members[new] = self._joined(at[new], typical[new], why, firm=firm[new])
        order = sorted(members, key=lambda i: (_surest(members[i]), -typical[i], i))
        return self._ranks[at[core]], tuple(members[i] for i in order)

    def _typicality(self, group: Positions) -> Floats:
        """As a chance, and within each of the method's clusters, which moves may have mixed."""
        typical = np.zeros(len(group))
        origins = np.array([self._grouping.origins[at] for at in group.tolist()])
        origins[[at not in self._known.moved for at in group.tolist()]] = -1
        for part in map(list, clusters_of(origins)):
            typical[part] = typicality(self._comparison.similarity, group[part])
        return chances(self._comparison, typical)

    def _vouched_group(self, at: int) -> int:
        obeyed = self._comparison.correctable or self._known.moved
        return self._known.vouched_group(at) if obeyed else at

    def _confirmed(self, at: int, why: Explanation | None) -> Member:
        if move := self._known.chosen.get(at):
            reason = reasons.moved(move)
        else:
            assert why
            host_of = self._known.chosen.get(self._grouping.index.position(why.other))
            reason = reasons.hosting(why) if host_of else reasons.vouched(why, Certainty.CONFIRMED)
        return Member(self._ranks[at], 1.0, Certainty.CONFIRMED, why, reason)

    def _joined(self, at: int, score: float, why: Explanation, *, firm: bool) -> Member:
        summary = self._summaries[at]
        doubt = reasons.inherent_doubt(summary, why) or self._doubts.get(at)
        doubt = doubt or (None if firm else reasons.WEAKLY_JOINED)
        confidence, certainty = self._rate(self._confidence(at, score, why), capped=bool(doubt))
        if certainty is not Certainty.DOUBTFUL:
            reason = reasons.tied(summary, why, certainty)
        else:
            reason = doubt or reasons.unsure(summary, why, self._rival(at))
        return Member(summary.rank, confidence, certainty, why, reason)

    def _alone(self, at: int) -> Member:
        order, summary = self._grouping.index.order, self._summaries[at]
        row = np.where(order == at, 0, self._comparison.similarity[at, order])
        nearest = self._closest(at, row * self._telling[order])
        why = self._grouping.explain(at, nearest) if row.any() else None
        if at in self._known.chosen:
            return self._confirmed(at, why)
        likeness = chances(self._comparison, self._comparison.similarity[at, nearest])
        if why and why.corrected is False:
            row[[self._known.verdict(at, other) is False for other in order.tolist()]] = 0
        score = 1 - float(chances(self._comparison, row.max()))
        # The method's confidence is in the company that it gave the page, which has been moved.
        deserted = self._cluster_sizes[self._grouping.origins[at]] > 1
        estimate = round(score, 3) if deserted else self._confidence(at, score, why)
        # Standing alone shows nothing of a page that says nothing of the name.
        silent = Flag.NO_NAME in summary.flags or Flag.NO_CONTENT in summary.flags
        confidence, certainty = self._rate(estimate, capped=silent)
        outvoted = bool(likeness >= EVEN) and len(self._grouping.group_of(nearest)) > 1
        reason = reasons.alone(summary, why, certainty, outvoted=outvoted)
        return Member(summary.rank, confidence, certainty, why, reason)

    def _closest(self, at: int, row: Floats) -> int:
        """`row` has the result's similarities, in the index's order.

        Facts that conflict sink a similarity. A page that only they keep apart is still the
        closest match, and shows the reader why.
        """
        order = self._grouping.index.order
        rows = row, row * self._conflicts[at, order]
        candidates = [int(order[each.argmax()]) for each in rows if each.any()]

        def support(other: int) -> float:
            evidence = self._grouping.explain(at, other).evidence
            return sum(max(piece.weight, 0) for piece in evidence)

        return max(candidates, key=support, default=at)

    def _confidence(self, at: int, score: float, why: Explanation | None) -> float | None:
        if (estimates := self._grouping.clustering.confidence) is not None:
            return round(float(estimates[at]), 3)
        return round(float(score), 3) if why and why.evidence else None

    def _rate(self, confidence: float | None, *, capped: bool) -> tuple[float | None, Certainty]:
        if confidence is not None and capped:
            confidence = min(confidence, DOUBTFUL)
        return confidence, in_words(confidence, calibrated=self._comparison.calibrated)

    def _rival(self, at: int) -> int | None:
        """The rank of another person's result that this one matches too."""
        order = self._grouping.index.order
        others = order[~np.isin(order, self._grouping.group_of(at))]
        likeness = chances(self._comparison, self._comparison.similarity[at, others])
        likeness *= self._telling[others]
        return self._ranks[others[likeness.argmax()]] if (likeness >= EVEN).any() else None

    def _doubt_followers(self) -> None:
        """Doubt the results that followed the smaller side of a `different`, but match the larger.

        The user spoke of two pages only, and the method had taken both sides for one person.
        """
        for pair in self._known.constraints().different if self._comparison.correctable else ():
            for named, other in (pair, pair[::-1]):
                side, rival = map(self._grouping.group_of, (named, other))
                if len(side) <= len(rival) and self._known.moved.keys().isdisjoint(pair):
                    doubt = reasons.followed(self._ranks[named], self._ranks[other])
                    followers = set(matching(self._comparison, side, rival)) - {named}
                    self._doubts |= dict.fromkeys(followers, doubt)

    def _doubt_lookalikes(self) -> None:
        moves = defaultdict(list)
        for at, move in self._known.chosen.items():
            moves[move].append(at)
        for move, moved in moves.items():
            left = self._grouping.index.positions(*move.from_urls)
            stayed = next((at for at in left if self._known.verdict(at, moved[0]) is False), None)
            if stayed is None or self._grouping.together(stayed, moved[0]):
                continue
            found = lookalikes(self._comparison, self._grouping.group_of(stayed), np.array(moved))
            if found := [at for at in found if at not in self._known.chosen]:
                self._doubts |= dict.fromkeys(found, reasons.left_behind(self._ranks[moved[0]]))
                self.lookalikes[move.number] = tuple(sorted(self._ranks[at] for at in found))


def _surest(member: Member) -> tuple[int, float]:
    return list(Certainty).index(member.certainty), -(member.confidence or 0)
