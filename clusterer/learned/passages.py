"""Each result as one text, with the places where it mentions the name."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from clusterer.content import Content
from clusterer.names import Mention, NameFinder
from crawler.store.records import Result

_MOST_MENTIONS = 300
#: In characters: the window on each side of the name.
WINDOW = 300
#: A text without the name is all taken to be this far from it, and a title never farther.
_ASSUMED = 200


@dataclass(frozen=True, slots=True)
class Passage:
    """A result's title, summary, text and related pages' text, each starting on a new line."""

    result: Result
    content: Content
    text: str
    #: Where the title, the summary and the page's text end.
    ends: tuple[int, ...]
    #: In those three.
    mentions: Sequence[Mention]

    @property
    def own(self) -> str:
        """All but the related pages' text."""
        return self.text[: self.ends[-1]]

    def distances(self, starts: NDArray[np.intp], ends: NDArray[np.intp]) -> NDArray[np.intp]:
        """How far each span of the text is from a mention: 0 if it is part of one."""
        if not self.mentions:
            return np.full(len(starts), _ASSUMED)
        spans = [(-(10**9), -(10**9)), *((m.start, m.end) for m in self.mentions), (10**9, 10**9)]
        opens, closes = np.array(spans).T
        following = np.searchsorted(closes, starts, side="right")
        gap = np.minimum(opens[following] - ends, starts - closes[following - 1]) + 1
        return np.where(starts < self.ends[0], gap.clip(0, _ASSUMED), gap.clip(0))


def read_passage(result: Result, content: Content, finder: NameFinder) -> Passage:
    """Join a result's content, and find the name in it."""
    fields = (content.title, content.summary, content.text)
    own = "\n".join(fields)
    return Passage(
        result,
        content,
        text=f"{own}\n{content.related_text}",
        ends=tuple(accumulate(len(field) + 1 for field in fields)),
        mentions=finder.find(own, _MOST_MENTIONS),
    )
