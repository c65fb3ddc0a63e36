"""Results that are one page, or nearly one text with the same mention of the name.

Only one of each set is compared. They are put in an order that the pages alone decide, so that
neither ranks nor copies can change the answer.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from zlib import crc32

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from clusterer.text.facts import Facts, case_facts, conflict_matrix
from clusterer.text.names import NameFinder
from crawler.store.records import Case, Result
from crawler.urls import page_url, site

_WORD = re.compile(r"\w+")
#: In characters: what is compared of a page, and what follows the name as part of a mention.
_COMPARED, _AFTER_THE_NAME = 20_000, 250
#: A shorter text says too little to be known for a copy. Without the name, it may be an error page.
_FEWEST_SHINGLES, _FEWEST_WITHOUT_THE_NAME = 10, 150
#: The share of a text that its copy has, and the share of the copy that this makes.
_CONTAINED, _CONTAINING = 0.85, 0.4
#: Each text is compared with at most this many others for each of its fingerprints.
_MOST_CANDIDATES = 12

Shingles = set[tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class DistinctResults:
    """A case with one result for each set of copies."""

    case: Case
    #: For each of its results, the positions in the whole case that it stands for, its own first.
    groups: tuple[tuple[int, ...], ...]
    #: For each of its results, the addresses of the copies.
    urls: Sequence[Collection[str]]


def without_copies(case: Case) -> DistinctResults:
    """The distinct results of a case."""
    finder = NameFinder(case.name, case.aliases)
    texts = sorted((_PageText(at, r, finder) for at, r in enumerate(case.results)), key=_by_content)
    sets = DisjointSet(texts)
    first: dict[object, _PageText] = {}
    candidates = defaultdict[int, list[_PageText]](list)
    for text in texts:
        sets.merge(text, first.setdefault((page_url(text.result.url), text.body), text))
        if text.named and text.result.page.blocks:
            sets.merge(text, first.setdefault((text.result.page.url, text.body), text))
        for fingerprint in text.fingerprints:
            others = candidates[fingerprint]
            if original := next((o for o in others[-_MOST_CANDIDATES:] if text.copies(o)), None):
                sets.merge(text, original)
            else:
                others.append(text)
    copies = [part for group in sets.subsets() for part in _by_person(group, case)]
    alone = Counter(group[0].site for group in copies if len(group) == 1)

    def originality(text: _PageText) -> tuple[object, ...]:
        """The best to keep is on a site with other results, and has most besides its text."""
        result = text.result
        return -alone[text.site], not result.related, not result.snippet, *_by_content(text)

    groups = sorted(
        (sorted(group, key=originality) for group in copies),
        key=lambda group: _by_content(group[0]),
    )
    return DistinctResults(
        replace(case, results=tuple(group[0].result for group in groups)),
        tuple(tuple(text.position for text in group) for group in groups),
        [[text.result.page.url for text in group[1:]] for group in groups],
    )


class _PageText:
    """A result's text, less its marked frame. One that was not read has its title and snippet."""

    def __init__(self, position: int, result: Result, finder: NameFinder) -> None:
        self.position, self.result, self.site = position, result, site(result.page.url)
        page = result.page
        blocks = (block for at, block in enumerate(page.blocks) if at not in page.frame_blocks)
        self.body = "\n".join(blocks) or f"{result.title}\n{result.snippet}"
        found = finder.find(self.body, 5)
        self.named = bool(found)
        self.middle_names = frozenset(mention.middle for mention in found if mention.middle)
        self.mentions = Shingles()
        for mention in found:
            start = self.body.rfind("\n", max(0, mention.start - 200), mention.start)
            start = start if start >= 0 else max(0, mention.start - 200)
            self.mentions |= _shingles(self.body[start : mention.end + _AFTER_THE_NAME], cut=True)

    @cached_property
    def shingles(self) -> Shingles:
        return _shingles(self.body[:_COMPARED])

    @property
    def fingerprints(self) -> list[int]:
        """The least checksums of its mentions' shingles. Two copies share one, almost surely."""
        middle = len(self.body) // 2
        chosen = self.mentions if self.named else _shingles(self.body[middle : middle + 1000])
        return sorted(crc32(" ".join(each).encode(errors="replace")) for each in chosen)[:3]

    def copies(self, other: "_PageText") -> bool:
        """One of the two holds nearly all of the other, and says the same around the name."""
        one_site = self.site == other.site
        if self.named != other.named or (one_site and not self.result.page.blocks):
            return False
        # A site's records of two namesakes may differ in a single word.
        alike = 1 if one_site else 0.9
        if self.named and _share(self.mentions, other.mentions) < 0.5:
            return False
        small, large = sorted((self, other), key=lambda text: len(text.shingles))
        return (
            len(small.shingles) >= (_FEWEST_SHINGLES if self.named else _FEWEST_WITHOUT_THE_NAME)
            and _share(small.shingles, large.shingles) >= _CONTAINED
            and _share(large.shingles, small.shingles) >= _CONTAINING
            and _share(small.mentions, large.mentions) >= alike
        )


def _by_person(group: Collection[_PageText], case: Case) -> list[list[_PageText]]:
    """One template filled in for two namesakes is nearly one text, but the facts differ."""
    if len({text.body for text in group}) == 1:
        return [list(group)]
    alike = defaultdict[object, list[_PageText]](list)
    facts: dict[object, Facts] = {}
    for text in sorted(group, key=_by_content):
        (read,) = case_facts(replace(case, results=(text.result,)))
        # By their words, as a reprint of "Ann Lee, 45" in a later year is still a copy.
        said = frozenset(fact.quote for fact in read.facts if fact.period or fact.single)
        facts.setdefault(said, read)
        alike[said, text.middle_names].append(text)
    middle_names = {text.middle_names for text in group if text.middle_names}
    if len(middle_names) > 1 or np.triu(conflict_matrix(list(facts.values())), 1).any():
        return list(alike.values())
    return [list(group)]


def _by_content(text: _PageText) -> tuple[object, ...]:
    result = text.result
    return len(text.body), text.body, result.page.url, result.url, result.title, result.snippet


def _shingles(text: str, *, cut: bool = False) -> Shingles:
    """Each run of three words. Of a text that was `cut` out, the last word may be broken."""
    words = _WORD.findall(text.casefold())[: -1 if cut else None]
    return set(zip(words, words[1:], words[2:], strict=False))


def _share(part: Shingles, whole: Shingles) -> float:
    return len(part & whole) / len(part) if part else 1
