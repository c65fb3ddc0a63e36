"""Each result as one text, with the places where it mentions the name."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from clusterer.text.content import Content, read_contents
from clusterer.text.names import Mention, NameFinder
from clusterer.text.rarity import RAREST, rarities
from crawler.store.records import Case, Result
from crawler.urls import host

#: The parts of a passage, in order.
TITLE, SUMMARY, TEXT, RELATED, ADDRESS = FIELDS = range(5)

_MACHINERY = re.compile(r"^www\d*\.|\.\w+(?::\d+)?(?=/|\?|$)|\w+=|\b(?:index|default|cgi-bin)\b")
_LETTERS = re.compile(r"[^\W\d_]{3,}")
_MOST_MENTIONS = 300
#: In characters: the window on each side of the name.
WINDOW = 300
#: A text without the name is all taken to be this far from it, and a title never farther.
_ASSUMED = 200


@dataclass(frozen=True, slots=True)
class Passage:
    """A result's title, summary, text, related pages' text and address, on lines of their own."""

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

    def distances(self, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.intp]:
        """How far each span of the text is from a mention: 0 if it is part of one."""
        if not self.mentions:
            return np.full(len(starts), _ASSUMED)
        spans = [(-(10**9), -(10**9)), *((m.start, m.end) for m in self.mentions), (10**9, 10**9)]
        opens, closes = np.array(spans).T
        following = np.searchsorted(closes, starts, side="right")
        gap = np.minimum(opens[following] - ends, starts - closes[following - 1]) + 1
        return np.asarray(np.where(starts < self.ends[TITLE], gap.clip(0, _ASSUMED), gap.clip(0)))


def read_passages(case: Case, finder: NameFinder) -> list[Passage]:
    """Join each result's content, and find the name in it."""
    addresses = [_address_words(result.page.url, finder.words) for result in case.results]
    # What most addresses have in common comes from the archive or the server, not the person.
    counts = Counter(word for words in addresses for word in set(words))
    most = max(2, 0.6 * len(addresses))
    return [
        _passage(result, content, " ".join(w for w in words if counts[w] <= most), finder)
        for result, content, words in zip(case.results, read_contents(case), addresses, strict=True)
    ]


def _passage(result: Result, content: Content, address: str, finder: NameFinder) -> Passage:
    fields = (content.title, content.summary, content.text, content.related_text, address)
    return Passage(
        result,
        content,
        text="\n".join(fields),
        ends=tuple(accumulate(len(field) + 1 for field in fields)),
        mentions=finder.find("\n".join(fields[:RELATED]), _MOST_MENTIONS),
    )


def _address_words(url: str, ignored: frozenset[str]) -> list[str]:
    if not host(url):
        return []
    address = _MACHINERY.sub(" ", unquote(url[:300]).lower().partition("//")[2])
    for word in sorted(ignored):
        address = address.replace(word, " ") if len(word) > 3 else address
    return [word for word in _LETTERS.findall(address) if rarities().get(word, RAREST) > 4]
