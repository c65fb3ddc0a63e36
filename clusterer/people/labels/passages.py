"""The part of a result that speaks of the name."""

import re
from dataclasses import dataclass

from clusterer.text.content import Content
from clusterer.text.names import Mention, NameFinder, fold
from clusterer.text.rarity import RAREST, WORDS, rarities

_MENTIONS = 6
#: In characters: what is read on each side of the name, and what is quoted.
_READ_BEFORE, _READ_AFTER = 120, 260
_QUOTED_BEFORE, _QUOTED_AFTER = 100, 180
_COMMON = 3.5
_PROSE = re.compile(r" [a-z]+(?= )")


@dataclass(frozen=True, slots=True)
class NameContext:
    """A result's title, and the text around its first mentions of the name."""

    text: str
    mentions: tuple[Mention, ...]


def read_passage(content: Content, finder: NameFinder) -> NameContext:
    body = f"{content.text}\n{content.summary}".strip()
    found = finder.find(body, 3 * _MENTIONS)
    chosen = ([mention for mention in found if mention.full] or found)[:_MENTIONS]
    windows, done = [], 0
    for mention in chosen:
        start = max(done, _boundary(body, mention.start - _READ_BEFORE, mention.start))
        end = _boundary(body, mention.end + _READ_AFTER, len(body))
        windows.append(("\n" if start > done else "") + body[start:end])
        done = end
    text = f"{content.title[:_READ_AFTER]}\n{''.join(windows) or body[:_READ_AFTER]}"
    return NameContext(text, tuple(finder.find(text, 2 * _MENTIONS)))


def telling_words(text: str) -> frozenset[str]:
    """The folded words of a text, less the commonest of the language."""
    rarity = rarities()
    return frozenset(
        word for word in WORDS.findall(fold(text)) if rarity.get(word, RAREST) > _COMMON
    )


def _boundary(text: str, position: int, limit: int) -> int:
    """The first break between words from `position` on."""
    if position <= 0:
        return 0
    space = text.find(" ", position, min(limit, position + 30))
    return min(position, limit) if space < 0 else space


def shortened(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return (text[:length].rpartition(" ")[0] or text[:length]).rstrip(" ·,.") + "…"
