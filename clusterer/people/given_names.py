"""Finding the people to whom the user's own names belong.

A name follows the pages that the user saw rather than an id, so it holds under every method, and
comes back when a merge is undone.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from crawler.store.corrections import Correction, CorrectionKind, Feedback, GivenName


def bearers(
    groups: Sequence[Collection[str]], named: Iterable[Collection[str]]
) -> list[int | None]:
    """For each set of URLs that the user named, the group that now holds most of them.

    Of two groups that hold as many, the smaller has fewer pages that the user never named.
    """
    owners = defaultdict(list)
    for index, group in enumerate(groups):
        for url in group:
            owners[url].append(index)
    counts = (Counter(index for url in urls for index in owners[url]) for urls in named)
    return [
        min(count, key=lambda index: (-count[index], len(groups[index]), index), default=None)
        for count in counts
    ]


def assign_names(
    groups: Sequence[set[str]], feedback: Feedback
) -> tuple[dict[int, str], list[int | None]]:
    """The given name of each group that has one, and the group that each naming concerns.

    A later name for most of the same pages replaces an earlier one. Two named people who are now
    one show both names, so that the join is not missed.
    """
    pages = [_named_pages(one, feedback.corrections) for one in feedback.names]
    concerned = bearers(groups, pages)
    shown = defaultdict[int, list[tuple[str, set[str]]]](list)
    for one, urls, index in zip(feedback.names, pages, concerned, strict=True):
        if index is not None:
            kept = [(name, old) for name, old in shown[index] if 2 * len(old & urls) <= len(old)]
            shown[index] = [*kept, (one.name, urls & groups[index])]
    names = {
        index: " / ".join(dict.fromkeys(name for name, _ in borne if name))
        for index, borne in shown.items()
    }
    return names, concerned


def _named_pages(given: GivenName, corrections: Sequence[Correction]) -> set[str]:
    """A name stays with its person: it gains the pages moved in, and loses those moved out."""
    urls = set(given.urls)
    for one in corrections:
        by_page = one.kind in (CorrectionKind.MOVE, CorrectionKind.SPLIT)
        if by_page and one.number > given.after_correction:
            urls = (
                urls.difference(one.urls) if urls.isdisjoint(one.with_urls) else {*urls, *one.urls}
            )
    return urls
