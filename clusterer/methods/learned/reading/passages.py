"""Each result as one text, with the places where it mentions the name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from urllib.parse import unquote

import numpy as np

from clusterer.methods.learned.network import Indices
from clusterer.text.content import Content
from clusterer.text.names import Mention, NameFinder
from clusterer.text.rarity import RAREST, rarities
from crawler.store.records import Result
from crawler.urls import host

#: The parts of a passage, in order.
TITLE, SUMMARY, TEXT, ADDRESS, RELATED = range(5)
#: In characters: what counts as near the name, on each side of it.
WINDOW = 300

_MACHINERY = re.compile(r"^www\d*\.|\.\w+(?::\d+)?(?=/|\?|$)|\w+=|\b(?:index|default|cgi-bin)\b")
_LETTERS = re.compile(r"[^\W\d_]{3,}")
_MOST_MENTIONS = 300
#: A text without the name is all taken to be this far from it, and a title never farther.
_ASSUMED = 200


@dataclass(frozen=True, slots=True)
class Passage:
    """A result's title, summary, text, address and related pages' text, on lines of their own."""

    result: Result
    content: Content
    text: str
    #: Where each of the five ends.
    ends: tuple[int, ...]
    #: In the first three.
    mentions: Sequence[Mention]

    @property
    def own(self) -> str:
        """The title, the summary and the page's text."""
        return self.text[: self.ends[TEXT]]

    def offsets(self, starts: Indices, ends: Indices) -> Indices:
        """How far each span is from the nearest mention: negative before it, 0 if part of it."""
        if not self.mentions:
            return np.full(len(starts), _ASSUMED)
        spans = [(-(10**9), -(10**9)), *((m.start, m.end) for m in self.mentions), (10**9, 10**9)]
        opens, closes = np.array(spans).T
        following = np.searchsorted(closes, starts, side="right")
        before, after = (opens[following] - ends + 1).clip(0), starts - closes[following - 1] + 1
        gap = np.where(before < after, -before, after)
        in_title = starts < self.ends[TITLE]
        return np.asarray(np.where(in_title, gap.clip(-_ASSUMED, _ASSUMED), gap))


def read_passage(result: Result, content: Content, finder: NameFinder) -> Passage:
    """Join a result's content, and find the name in it."""
    address = _address_words(result.page.url, finder.words)
    parts = (content.title, content.summary, content.text, address, content.related_text)
    return Passage(
        result,
        content,
        text="\n".join(parts),
        ends=tuple(accumulate(len(part) + 1 for part in parts)),
        mentions=finder.find("\n".join(parts[:ADDRESS]), _MOST_MENTIONS),
    )


def _address_words(url: str, ignored: frozenset[str]) -> str:
    if not host(url):
        return ""
    address = _MACHINERY.sub(" ", unquote(url[:300]).lower().partition("//")[2])
    for word in sorted(ignored):
        address = address.replace(word, " ") if len(word) > 3 else address
    return " ".join(word for word in _LETTERS.findall(address) if rarities().get(word, RAREST) > 4)
