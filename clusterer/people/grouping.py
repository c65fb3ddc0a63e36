"""Who is who in a case: the method's clusters under the user's answers, and then their moves."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from clusterer.findings import Explanation, Question
from clusterer.methods.comparison import Clustering, Comparison, Constraints
from clusterer.people.implications import Implications
from clusterer.people.questions import choose_questions
from clusterer.people.result_index import Positions, ResultIndex
from crawler.store.corrections import Correction

_QUESTIONS = 10


class Grouping:
    """What a method makes of a case under the given corrections. Results go by position."""

    def __init__(
        self, comparison: Comparison, index: ResultIndex, corrections: Sequence[Correction]
    ) -> None:
        self.comparison = comparison
        self.index = index
        self.known = Implications(index, corrections)
        #: The method's own answer, before any page is moved.
        self.clustering = _cluster(comparison, self.known)
        clusters = index.arrange(self.clustering.clusters)
        #: For each result, the number of the largest of the method's clusters that has it.
        self.origins = {at: homes[0] for at, homes in _homes(clusters).items()}
        #: Largest first.
        self.groups = index.arrange(self._after_moves(clusters))
        self._homes = _homes(self.groups)

    def ranks(self) -> list[list[int]]:
        """The groups, by rank."""
        return [[self.index.ranks[at] for at in group] for group in self.groups]

    def together(self, first: int, second: int) -> bool:
        return not set(self._homes[first]).isdisjoint(self._homes[second])

    def group_of(self, position: int) -> Positions:
        """Where people overlap, the largest."""
        return self.groups[self._homes[position][0]]

    def explain(self, first: int, second: int) -> Explanation:
        low, high = sorted((first, second))
        return Explanation(
            rank=self.index.ranks[first],
            other=self.index.ranks[second],
            similarity=round(float(self.comparison.similarity[low, high]), 4),
            calibrated=self.comparison.calibrated,
            evidence=self.comparison.evidence(low, high),
            together=self.together(first, second),
            corrected=self.known.verdict(first, second),
        )

    def questions(self) -> tuple[Question, ...]:
        if not self.comparison.correctable:
            return ()
        chosen = choose_questions(self.comparison, self.groups, self.known)
        return tuple(
            Question(self.explain(*pair), sides) for pair, sides in islice(chosen, _QUESTIONS)
        )

    def _after_moves(self, clusters: Sequence[Positions]) -> list[list[int]]:
        moved = self.known.moved
        groups = {
            number: [at for at in cluster.tolist() if at not in moved]
            for number, cluster in enumerate(clusters)
        }
        for at in moved:
            destination = self.known.destination(at)
            groups.setdefault(self.origins.get(destination, destination), []).append(at)
        return list(groups.values())


def _cluster(comparison: Comparison, known: Implications) -> Clustering:
    """The method hears of a move only if it would join the person left and the person joined.

    That can happen on other pages or by another method, but never at the time of the move.
    """
    if not comparison.correctable:
        return comparison.cluster(Constraints())
    constraints, unsaid = known.constraints(), known.partings_by_moves()
    while True:
        clustering = comparison.cluster(constraints)
        labels = {at: label for label, cluster in enumerate(clustering.clusters) for at in cluster}
        if not (broken := next(((a, b) for a, b in unsaid if labels[a] == labels[b]), None)):
            return clustering
        unsaid.remove(broken)
        constraints = replace(constraints, different=(*constraints.different, broken))


def _homes(groups: Sequence[Positions]) -> dict[int, list[int]]:
    homes = defaultdict(list)
    for number, group in enumerate(groups):
        for at in group.tolist():
            homes[at].append(number)
    return homes
