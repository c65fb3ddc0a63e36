"""The part of a result that speaks of the name."""

import re
from dataclasses import dataclass

from clusterer.findings import Sentence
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
    sentence: Sentence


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
    return NameContext(text, tuple(finder.find(text, 2 * _MENTIONS)), _sentence(body, chosen))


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


def _sentence(body: str, mentions: list[Mention]) -> Sentence:
    """The first mention in running text, which says more than a heading or a byline."""
    if not mentions:
        return Sentence(shortened(body.replace("\n", " ").lstrip(". …"), _QUOTED_AFTER))
    lines = [(body.rfind("\n", 0, m.start) + 1, f"{body}\n".find("\n", m.end)) for m in mentions]
    prose = [min(len(_PROSE.findall(body, start, end)), 6) for start, end in lines]
    best = prose.index(max(prose))
    mention, (start, end) = mentions[best], lines[best]
    before = body[start : mention.start]
    if len(before) > _QUOTED_BEFORE:
        before = "…" + before[-_QUOTED_BEFORE:].split(" ", 1)[-1]
    # A line that holds little more than the name is explained by those that follow.
    after = body[mention.end : end if end - start > 60 else mention.end + 2 * _QUOTED_AFTER]
    after = re.sub(r"(?<=[.!?:,])\n", " ", after).replace("\n", " · ")
    return Sentence(before, mention.text, shortened(after, _QUOTED_AFTER))


def shortened(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return (text[:length].rpartition(" ")[0] or text[:length]).rstrip(" ·,.") + "…"
