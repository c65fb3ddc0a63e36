"""Where a page's article is, and what around it is frame though no markup says so."""

import re
from itertools import accumulate, compress

from crawler.extraction.blocks import Blocks
from crawler.extraction.layout import FACT_LISTS, Layout, Region
from crawler.extraction.marks import Marking

#: The characters of prose that make an article.
ARTICLE = 500
#: The characters that make a block prose, with a full stop and without one.
_SENTENCE, _PARAGRAPH = 30, 60
_FULL_STOPS = ".。।"
#: In characters of prose: the longest teaser, and the most that comes before a headline.
_TEASER, _LEAD_IN = 250, 180
#: In blocks.
_NEAR = 12
#: The share of the prose that makes an element the article, and of a block that makes it a link.
_MOST = 0.7
# An e-mail address, or a telephone number that is not a date.
_CONTACT = re.compile(r"@(?<=\w@)\w|\d(?![\d./-]{9}\b)(?:[ ()./-]{0,2}\d){8}")
_ONE_OR_TWO_BLOCKS = re.compile(rb"(?<!\x01)\x01{1,2}(?!\x01)")


def prose_lengths(blocks: Blocks) -> list[int]:
    """For each block that is prose, its characters outside links. For any other, 0."""
    prose = [0] * len(blocks.texts)
    for at, text in enumerate(blocks.texts):
        if (length := len(text)) >= _PARAGRAPH or (length >= _SENTENCE and text[-1] in _FULL_STOPS):
            own = length - blocks.linked(at)
            if own > length / 2:
                prose[at] = own
    return prose


def around_the_article(layout: Layout, prose: list[int], content: bytearray) -> list[int]:
    """The blocks of `content` that are frame after all. A page with no article has none."""
    if sum(prose) < ARTICLE:
        return []
    texts = layout.blocks.texts
    kept = _article(layout, prose, content)
    for region in layout.regions:
        if region.tag == "h1" or region.tag in FACT_LISTS:
            # A table's heading is followed by its value.
            end = min(len(texts), region.end_block + (region.tag == "th"))
            kept[region.first_block : end] = content[region.first_block : end]
    return [
        at
        for at in compress(range(len(texts)), content)
        if not (kept[at] or prose[at] > _TEASER or _CONTACT.search(texts[at]))
    ]


def _article(layout: Layout, prose: list[int], content: bytearray) -> bytearray:
    """A flag for each block of the article, less the links and stray lines at either end."""
    first, end = _bounds(layout.regions, prose)
    paragraphs = list(compress(range(first, end), prose[first:end]))
    kept = bytearray(len(content))
    kept[first:end] = content[first:end]
    for at in (*range(first, paragraphs[0]), *range(paragraphs[-1] + 1, end)):
        if kept[at] and _is_link(layout.blocks, at):
            kept[at] = False
    # A line or two amid the frame is its heading or its label. More is a list or a table.
    for run in _ONE_OR_TWO_BLOCKS.finditer(bytes(kept)):
        start, stop = run.span()
        if stop <= paragraphs[0] or start > paragraphs[-1]:
            kept[start:stop] = bytes(stop - start)
    return kept


def _is_link(blocks: Blocks, at: int) -> bool:
    """An address that is written out is content, though it is a link."""
    return blocks.linked(at) > _MOST * len(blocks.texts[at]) and "://" not in blocks.texts[at]


def _bounds(regions: list[Region], prose: list[int]) -> tuple[int, int]:
    """The blocks from the headline to the end of the element that holds most of the prose."""
    ends = [0, *accumulate(prose)]
    first, end = 0, len(prose)
    for region in regions:
        is_body = region.mark is Marking.BODY or region.tag in ("main", "article")
        if is_body and ends[region.end_block] - ends[region.first_block] >= _MOST * ends[-1]:
            first, end = region.first_block, region.end_block
    headlines = (r.first_block for r in regions if r.tag == "h1" and r.first_block < end)
    early = [at for at in headlines if ends[at] - ends[first] < _LEAD_IN]
    # Where every section has a heading of the first rank, the first is the headline.
    near = [at for at in early if at > max(early) - _NEAR]
    return min(near, default=first), end
