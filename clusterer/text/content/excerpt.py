"""The lines of one page that are worth reading: its start, and what surrounds the name."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from clusterer.text.content.phrases import EMAIL, has_contact, is_notice
from clusterer.text.content.soft_404 import soft_404_cause
from clusterer.text.names import Mention, NameFinder
from clusterer.text.sentences import sentences
from crawler.store.records import Page

_MOST_MENTIONS = 300
#: Contact details in a marked frame are kept within this many blocks of the name.
_CONTACT_REACH = 4


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Sentences and short blocks, in order."""

    lines: tuple[str, ...] = ()
    #: Positions in `lines` of those with the name, or an e-mail address made from it.
    named: frozenset[int] = frozenset()
    #: Why the page is a soft 404, if it is one. It then has no lines.
    soft_404: str = ""

    def nameless(self) -> list[str]:
        """The lines that do not have the name."""
        return [line for at, line in enumerate(self.lines) if at not in self.named]


def excerpt(page: Page, finder: NameFinder, *, budget: int) -> Excerpt:
    """About `budget` characters at most, without marked frames and stock notices."""
    text = "\n".join(_unframed(page, finder))
    if len(text) > budget:
        text = _around(text, finder.find(text, _MOST_MENTIONS), budget)
    lines = sentences(text)
    kept = [line for line in lines if not is_notice(line) or _has_own_contact(line, finder)]
    own = (at for at, line in enumerate(kept) if "@" in line and _has_own_email(line, finder))
    named = frozenset(_holders(kept, finder)).union(own)
    if cause := soft_404_cause(page.title, lines, kept, named):
        return Excerpt(soft_404=cause)
    return Excerpt(tuple(kept), named)


def _has_own_contact(line: str, finder: NameFinder) -> bool:
    return has_contact(line) and bool(finder.find(line, 1))


def _has_own_email(line: str, finder: NameFinder) -> bool:
    users = " ".join(email.partition("@")[0] for email in EMAIL.findall(line.lower()))
    return any(word in users for word in finder.words if len(word) > 2)


def _holders(lines: Sequence[str], finder: NameFinder) -> set[int]:
    ends = list(accumulate(len(line) + 1 for line in lines))
    return {bisect_right(ends, m.start) for m in finder.find("\n".join(lines), _MOST_MENTIONS)}


def _unframed(page: Page, finder: NameFinder) -> Sequence[str]:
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
