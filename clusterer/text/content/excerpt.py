"""The lines of one page that are worth reading: its start, and what surrounds the name."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from clusterer.text.content.phrases import EMAIL, has_contact, is_notice, reads_as_soft_404
from clusterer.text.names import Mention, NameFinder
from crawler.store.records import Page

_SENTENCE_END = re.compile(r"([.!?])(?<=[a-z]{4}[.!?]) ")
_MOST_MENTIONS = 300
#: Contact details in a marked frame are kept within this many blocks of the name.
_CONTACT_REACH = 4
#: In characters. A longer page says something of its own, whatever its wording.
_LONGEST_SOFT_404 = 1200


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Sentences and short blocks, in order."""

    lines: tuple[str, ...] = ()
    #: Positions in `lines` of those with the name, or an e-mail address made from it.
    named: frozenset[int] = frozenset()
    #: The page is an error, a login wall, a challenge or a parked domain.
    soft_404: bool = False


def excerpt(page: Page, finder: NameFinder, *, budget: int) -> Excerpt:
    """About `budget` characters at most, without marked frames and stock notices."""
    text = "\n".join(_unframed(page, finder))
    if len(text) > budget:
        text = _around(text, finder.find(text, _MOST_MENTIONS), budget)
    lines = sentences(text)
    kept = [line for line in lines if not is_notice(line) or _has_own_contact(line, finder)]
    own = (at for at, line in enumerate(kept) if "@" in line and _has_own_email(line, finder))
    named = frozenset(_holders(kept, finder)).union(own)
    if _is_soft_404(page.title, lines, kept, named):
        return Excerpt(soft_404=True)
    return Excerpt(tuple(kept), named)


def sentences(text: str) -> list[str]:
    """The lines of a text, split again at the ends of sentences."""
    return [line for line in _SENTENCE_END.sub("\\1\n", text).split("\n") if line]


def _has_own_contact(line: str, finder: NameFinder) -> bool:
    return has_contact(line) and bool(finder.find(line, 1))


def _has_own_email(line: str, finder: NameFinder) -> bool:
    users = " ".join(email.partition("@")[0] for email in EMAIL.findall(line.lower()))
    return any(word in users for word in finder.words if len(word) > 2)


def _is_soft_404(title: str, lines: list[str], kept: list[str], named: frozenset[int]) -> bool:
    if sum(map(len, kept)) > _LONGEST_SOFT_404:
        return not named and reads_as_soft_404(title)
    # Such a page may repeat the name that was asked for, but says nothing about it.
    if any(len(kept[at].split()) > 6 and not reads_as_soft_404(kept[at]) for at in named):
        return False
    if named and not reads_as_soft_404(title) and sum(map(len, kept)) > 200:
        return False
    return reads_as_soft_404("\n".join([title, *(line for line in lines if len(line) > 12)]))


def _holders(lines: list[str] | tuple[str, ...], finder: NameFinder) -> set[int]:
    ends = list(accumulate(len(line) + 1 for line in lines))
    return {bisect_right(ends, m.start) for m in finder.find("\n".join(lines), _MOST_MENTIONS)}


def _unframed(page: Page, finder: NameFinder) -> list[str] | tuple[str, ...]:
    if not page.frame_blocks:
        return page.blocks
    named = _holders(page.blocks, finder)
    near = {at + step for at in named for step in range(-1, _CONTACT_REACH + 1)}
    return [
        block
        for at, block in enumerate(page.blocks)
        if at not in page.frame_blocks or at in named or (at in near and has_contact(block))
    ]


def _around(text: str, mentions: list[Mention], budget: int) -> str:
    """The start of the text, and a window on each of the first mentions, cut at whole lines."""
    starts = [m.start for m in mentions if m.full] or [m.start for m in mentions]
    if not starts:
        return text[:budget]
    reach = budget // (3 * min(len(starts), 8))
    spans = [[0, budget // 3]]
    for start in starts:
        if sum(end - begin for begin, end in spans) > budget:
            break
        if start - reach <= spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], start + reach)
        else:
            spans.append([start - reach, start + reach])
    return "\n".join(text[_line_start(text, a) : _line_start(text, b)] for a, b in spans)


def _line_start(text: str, position: int) -> int:
    """A cut in the middle of a frame's line would hide that the line is repeated."""
    if position >= len(text) or position == 0:
        return position
    for mark in ("\n", ". ", " "):
        if (found := text.rfind(mark, max(0, position - 150), position)) >= 0:
            return found + len(mark)
    return position
