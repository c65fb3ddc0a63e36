"""What the facts settle, whatever else two results share.

Facts that cannot be one person's part two results, and no chain through others rejoins them. A
personal identifier that both give joins them.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from clusterer.methods.comparison import Clusters
from clusterer.methods.learned.network import Array, Mask
from clusterer.text.facts import FactKind, Facts, conflict_matrix

#: The chance that a fact is misprinted, or misread.
_MISTAKEN = 0.002


@dataclass(frozen=True, slots=True)
class Certainties:
    """Of the results of one case."""

    #: A square.
    apart: Mask
    #: Groups that identifiers join. No two results of one are `apart`.
    joined: Clusters

    def imposed_on(self, probabilities: Array) -> Array:
        """The square itself, changed, and with 1 on its diagonal."""
        for group in self.joined:
            probabilities[np.ix_(group, group)] = 1 - _MISTAKEN
        probabilities[self.apart] *= _MISTAKEN
        np.fill_diagonal(probabilities, 1)
        return probabilities


def read_certainties(facts: Sequence[Facts]) -> Certainties:
    """From each result's facts."""
    apart = conflict_matrix(facts)
    holders = defaultdict(list)
    for at, each in enumerate(facts):
        for fact in each.of(FactKind.IDENTIFIER):
            holders[not fact.single, fact.scheme, fact.value].append(at)
    people = DisjointSet(range(len(facts)))
    for _, results in sorted(holders.items()):
        together = sorted(set[int]().union(*map(people.subset, {people[at] for at in results})))
        # An identifier that two people give, such as an office's address, is neither's.
        if not apart[np.ix_(together, together)].any():
            for at in results:
                people.merge(results[0], at)
    groups = (tuple(sorted(group)) for group in people.subsets() if len(group) > 1)
    return Certainties(apart, tuple(sorted(groups)))
