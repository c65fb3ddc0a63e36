"""From the text of a whole document to its blocks.

Where it can be, a step is one call on the whole text, which is quicker than one for each block.
"""

import re
from collections.abc import Iterable
from itertools import accumulate, compress, repeat

from crawler.extraction.inline import LINK_END, LINK_START, spaced
from crawler.extraction.text import UNSEEN, one_line

#: No page can forge this, since a parser drops NUL from text.
BLOCK_END = "\0"

_LINK = re.compile(f"{LINK_START}([^{LINK_START}{LINK_END}]*+){LINK_END}")
# A link around several blocks, as on a teaser.
_LONG_LINK = re.compile(
    f"{LINK_START}[^{LINK_START}{LINK_END}\0]*+\0[^{LINK_START}{LINK_END}]*+{LINK_END}"
)
_SPACES = re.compile("  +")


class Blocks:
    """The blocks of a text that is given in stretches, each of which ends a block."""

    def __init__(self, stretches: list[str]) -> None:
        text = _LONG_LINK.sub(_link_in_each_block, BLOCK_END.join(stretches))
        pieces = list(map(str.strip, text.split(BLOCK_END)))
        trimmed = [piece and piece.strip(UNSEEN) for piece in pieces]
        self._marked = list(compress(pieces, trimmed))
        #: None is empty, and each is one line.
        self.texts = _cleaned(filter(None, trimmed)) if self._marked else []
        counts = list(accumulate(map(bool, trimmed)))
        breaks = accumulate(map(str.count, stretches, repeat(BLOCK_END)))
        #: For each stretch, the number of blocks up to its end.
        self.ends = [counts[before + number] for number, before in enumerate(breaks)]

    def linked(self, position: int) -> int:
        """How many characters of a block are the text of links."""
        marked = self._marked[position]
        return len(" ".join("".join(_LINK.findall(marked)).split())) if LINK_END in marked else 0


def _link_in_each_block(link: re.Match[str]) -> str:
    return link[0].replace(BLOCK_END, LINK_END + BLOCK_END + LINK_START)


def _cleaned(pieces: Iterable[str]) -> list[str]:
    text = spaced(BLOCK_END.join(pieces))
    for space in "\n\t\xa0":
        text = text.replace(space, " ")
    blocks = _SPACES.sub(" ", text).split(BLOCK_END)
    return [block if block.isprintable() else one_line(block) for block in blocks]
