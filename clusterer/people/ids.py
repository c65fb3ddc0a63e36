"""Recognising, in a new clustering, the people of the last one. People are sets of ranks."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from clusterer.findings import Change

Key = TypeVar("Key", int, str)
People = Mapping[int, Collection[int]]


def carry_ids(groups: Sequence[Collection[int]], before: People, last_id: int) -> list[int]:
    """An id for each group: that of the person it shares most with, else one never yet used."""
    owners = _owners(before.items())
    shared = Counter(
        (index, person)
        for index, group in enumerate(groups)
        for rank in group
        for person in owners[rank]
    )
    ids: dict[int, int] = {}
    taken: set[int] = set()
    # Where the overlap is equal, the smaller group has changed less.
    for index, person in sorted(shared, key=lambda m: (-shared[m], len(groups[m[0]]), m)):
        if index not in ids and person not in taken:
            ids[index] = person
            taken.add(person)
    fresh = iter(range(last_id + 1, last_id + len(groups) + 1))
    return [ids.get(index) or next(fresh) for index in range(len(groups))]


def bearers(
    groups: Sequence[Collection[str]], named: Iterable[Collection[str]]
) -> list[int | None]:
    """For each set of URLs that the user named, the group that now holds most of them.

    A name follows the pages that the user saw rather than an id, so it holds under every method,
    and comes back when a join is undone. Of two groups that hold as many, the smaller has fewer
    pages that the user never named.
    """
    owners = _owners(enumerate(groups))
    counts = (Counter(index for url in urls for index in owners[url]) for urls in named)
    return [
        min(count, key=lambda index: (-count[index], len(groups[index]), index), default=None)
        for count in counts
    ]


def changes(before: People, after: People) -> tuple[Change, ...]:
    """The results that are new or have moved. A first run has no changes."""
    if not before:
        return ()
    old, new = _owners(before.items()), _owners(after.items())
    return tuple(
        Change(rank, tuple(sorted(old[rank])), tuple(sorted(new[rank])))
        for rank in sorted(new)
        if set(old[rank]) != set(new[rank])
    )


def _owners(people: Iterable[tuple[int, Collection[Key]]]) -> dict[Key, list[int]]:
    owners = defaultdict(list)
    for person, results in people:
        for result in results:
            owners[result].append(person)
    return owners
