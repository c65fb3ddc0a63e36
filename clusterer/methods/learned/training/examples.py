"""A labelled case as training sees it."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from clusterer.evaluation.weps import RankClusters
from clusterer.methods.learned.network import Array, Mask
from clusterer.methods.learned.reading.profiles import Profile, read_profiles
from clusterer.text.copies import without_copies
from crawler.store.records import Case

#: The people whom a result is about. A result with none is clustered, but not learned from.
People = frozenset[Hashable]


@dataclass(frozen=True, slots=True)
class Example:
    """Profiles with their labels. Since no profile has the name, any can be put together."""

    profiles: Sequence[Profile]
    people: Sequence[People]
    #: The copies that were set aside: the position of each one's original, and its own people.
    copies: Sequence[tuple[int, People]] = ()
    #: The corpus that it is from.
    source: str = ""
    #: No person is in two folds.
    fold: int = 0
    #: How it was derived from the cases as they were given. Empty for one of those.
    shape: str = ""
    #: How much it counts in training.
    share: float = 1
    #: Its texts were pieced together, so they show nothing of which words count.
    artificial: bool = False

    @property
    def placed(self) -> Mask:
        return np.array([bool(people) for people in self.people])

    @property
    def teaches(self) -> bool:
        """It counts, and has a labelled pair and some words."""
        worded = any(len(profile.terms.keys) for profile in self.profiles)
        return bool(self.share and worded and self.placed.sum() > 1)

    @property
    def clusters(self) -> list[list[int]]:
        """The positions of each person's results, the largest person first."""
        positions: dict[Hashable, list[int]] = {}
        for at, people in enumerate(self.people):
            for person in people:
                positions.setdefault(person, []).append(at)
        return sorted(positions.values(), key=lambda cluster: (-len(cluster), cluster))

    @property
    def members(self) -> Array:
        """A row for each result and a column for each person: 1 where the gold puts it."""
        clusters = self.clusters
        members = np.zeros((len(self.people), len(clusters)), np.float32)
        for person, cluster in enumerate(clusters):
            members[cluster, person] = 1
        return members

    def keeping(self, positions: Iterable[int]) -> "Example":
        """With only these results."""
        kept = sorted(set(positions))
        profiles, people = [self.profiles[at] for at in kept], [self.people[at] for at in kept]
        return replace(self, profiles=profiles, people=people, copies=())


def read_example(case: Case, gold: RankClusters, ids: Sequence[Hashable] = ()) -> Example:
    """A case as the method reads it, with each set of copies as one result.

    `ids` says who each person of the gold is, where other cases may have them too.
    """
    distinct = without_copies(case)
    people = dict(zip(ids or [(case.name, at) for at in range(len(gold))], gold, strict=True))
    labels = [
        frozenset(who for who, theirs in people.items() if result.rank in theirs)
        for result in case.results
    ]
    return Example(
        read_profiles(distinct.case, copies=distinct.urls),
        [labels[group[0]] for group in distinct.groups],
        [(at, labels[copy]) for at, group in enumerate(distinct.groups) for copy in group[1:]],
    )


def stakes(members: Array) -> Array:
    """For each pair, about how much B-cubed loses if it is judged wrongly."""
    roles = members.sum(axis=1)
    sizes = (members @ members.T > 0).sum(axis=1).clip(1)
    # A page about several people is a poor example of any of them.
    both = np.outer(roles, roles)
    square = 2 / np.add.outer(sizes, sizes) * (both > 0) / both.clip(1)
    np.fill_diagonal(square, 0)
    return np.asarray(square, np.float32)
