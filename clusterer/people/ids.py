"""Recognising, in a new clustering, the people of earlier ones. People are sets of ranks."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from clusterer.findings import Reassignment

People = Mapping[int, Collection[int]]


def carry_ids(
    groups: Sequence[Collection[int]], earlier: Iterable[People], last_id: int
) -> list[int]:
    """An id for each group: that of the person it shares most with, else one never yet used.

    Each of the `earlier` clusterings gives ids to the groups that those before it left without.
    """
    ids: dict[int, int] = {}
    taken: set[int] = set()
    for owners in map(_owners, earlier):
        shared = Counter(
            (index, person)
            for index, group in enumerate(groups)
            for rank in group
            for person in owners[rank]
        )
        # Where the overlap is equal, the smaller group has changed less.
        for _, _, index, person in sorted((-n, len(groups[m[0]]), *m) for m, n in shared.items()):
            if index not in ids and person not in taken:
                ids[index] = person
                taken.add(person)
    fresh = iter(range(last_id + 1, last_id + len(groups) + 1))
    return [ids.get(index) or next(fresh) for index in range(len(groups))]


def changes(before: People, after: People) -> tuple[Reassignment, ...]:
    """The results that are new or have moved. A first run has no changes."""
    if not before:
        return ()
    old, new = _owners(before), _owners(after)
    return tuple(
        Reassignment(rank, tuple(sorted(old[rank])), tuple(sorted(new[rank])))
        for rank in sorted(new)
        if set(old[rank]) != set(new[rank])
    )


def _owners(people: People) -> dict[int, list[int]]:
    owners = defaultdict(list)
    for person, ranks in people.items():
        for rank in ranks:
            owners[rank].append(person)
    return owners
