"""Which of a page's blocks and links are its site's frame, and which are its content.

The markup is heard first. An element that is marked as frame is frame, unless the page's prose is
in it. Where that leaves an article, the menus and small print around it are frame too. A page
without one, such as a list of publications or a staff entry, keeps all that is not marked.
"""

from dataclasses import dataclass
from itertools import compress, count
from operator import mul, not_

from crawler.extraction.article import around_the_article, prose_lengths
from crawler.extraction.layout import Layout
from crawler.extraction.marks import Marking
from crawler.extraction.wrappers import frame_regions


@dataclass(frozen=True, slots=True)
class Partition:
    """A page's visible blocks and its addresses, told apart as frame or content."""

    blocks: tuple[str, ...]
    frame_blocks: frozenset[int]
    #: The addresses that occur outside the elements that are marked as frame.
    content_addresses: frozenset[str]


def partition(layout: Layout) -> Partition:
    """Set the frame apart, and drop the hidden blocks."""
    blocks, prose = layout.blocks.texts, prose_lengths(layout.blocks)
    shown, content = bytearray(b"\1" * len(blocks)), bytearray(b"\1" * len(blocks))
    content_addresses = bytearray(b"\1" * len(layout.addresses))
    for region in frame_regions(layout, prose):
        _clear(content, region.first_block, region.end_block)
        _clear(content_addresses, region.first_address, region.end_address)
        if region.mark is Marking.HIDDEN:
            _clear(shown, region.first_block, region.end_block)
    for at in around_the_article(layout, list(map(mul, prose, content)), content):
        content[at] = False
    return Partition(
        tuple(compress(blocks, shown)),
        frozenset(compress(count(), map(not_, compress(content, shown)))),
        frozenset(compress(layout.addresses, content_addresses)),
    )


def _clear(flags: bytearray, first: int, end: int) -> None:
    flags[first:end] = bytes(end - first)
