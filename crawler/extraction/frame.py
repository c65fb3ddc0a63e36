"""Which of a page's blocks and links are its site's frame, and which are its content.

The markup is heard first. An element that is marked as frame is frame, unless the page's prose is
in it. Where that leaves an article, the menus and small print around it are frame too. A page
without one, such as a list of publications or a staff entry, keeps all that is not marked.
"""

import re
from dataclasses import dataclass
from itertools import accumulate, compress
from operator import mul

from crawler.extraction.blocks import Blocks
from crawler.extraction.layout import LANDMARKS, Layout, Region
from crawler.extraction.marks import Mark

#: In characters: the least that is prose, with and without a full stop; a block too
#: long to be a teaser; and the prose of an article.
_SENTENCE, _PROSE, _LONG, _ARTICLE = 30, 60, 250, 500
_FULL_STOPS = ".。।"
#: A marked element is content if its prose is this many times that of the unmarked page.
_OUTWEIGHS = {Mark.NAMED: 1, Mark.COMMENTS: 12, Mark.MARGIN: 4, Mark.CERTAIN: 12}
#: The share of the prose that an element must hold, for the rest of the page to be frame.
_MOST = 0.7
_CONTACT = re.compile(r"@(?<=\w@)\w|\d(?![\d./-]{9}\b)(?:[ ()./-]{0,2}\d){8}")
_STRAY_LINES = re.compile(rb"(?<!\x01)\x01{1,2}(?!\x01)")


@dataclass(frozen=True, slots=True)
class Partition:
    """A page's visible blocks and its addresses, told apart as frame or content."""

    blocks: tuple[str, ...]
    frame_blocks: frozenset[int]
    #: The addresses that occur outside the elements that are marked as frame.
    content_addresses: frozenset[str]


def partition(layout: Layout) -> Partition:
    """Set the frame apart, and drop the hidden blocks."""
    blocks = layout.blocks.texts
    prose = _prose(layout.blocks)
    shown, content = bytearray(b"\1" * len(blocks)), bytearray(b"\1" * len(blocks))
    content_addresses = bytearray(b"\1" * len(layout.addresses))
    for region in _marked_frame(layout, prose):
        _clear(content, region.first_block, region.end_block)
        _clear(content_addresses, region.first_address, region.end_address)
        if region.mark is Mark.HIDDEN:
            _clear(shown, region.first_block, region.end_block)
    prose = list(map(mul, prose, content))
    if sum(prose) >= _ARTICLE:
        _keep_to_the_article(layout, prose, content)
    return Partition(
        tuple(compress(blocks, shown)),
        frozenset(at for at, kept in enumerate(compress(content, shown)) if not kept),
        frozenset(compress(layout.addresses, content_addresses)),
    )


def _prose(blocks: Blocks) -> list[int]:
    """For each block that is prose, its characters outside links. For any other, 0."""
    prose = [0] * len(blocks.texts)
    for at, text in enumerate(blocks.texts):
        if (length := len(text)) >= _PROSE or (length >= _SENTENCE and text[-1] in _FULL_STOPS):
            own = length - blocks.linked(at)
            if own > length / 2:
                prose[at] = own
    return prose


def _marked_frame(layout: Layout, prose: list[int]) -> list[Region]:
    """The marked regions, less those that only wrap the content."""
    landmarks = LANDMARKS.intersection(region.tag for region in layout.regions)
    ends = [0, *accumulate(map(len, layout.blocks.texts))]
    marked = [
        region
        for region in layout.regions
        if region.mark
        and region.mark is not Mark.BODY
        and not _holds_landmark(
            region, (ends[region.end_block] - ends[region.first_block]) / (ends[-1] or 1), landmarks
        )
    ]
    # A block's prose counts for the innermost marked region around it. The last place is for none.
    owners = [-1] * len(prose)
    for number, region in enumerate(marked):
        owners[region.first_block : region.end_block] = [number] * (
            region.end_block - region.first_block
        )
    owned = [0] * (len(marked) + 1)
    for owner, length in compress(zip(owners, prose, strict=True), prose):
        owned[owner] += length
    wrappers: set[int] = set()
    for region, length in compress(zip(marked, owned, strict=False), owned):
        around = _with_ancestors(region)
        mark = max(outer.mark for outer in around)
        if mark is Mark.CERTAIN and length < _ARTICLE * 2:
            continue
        if mark in _OUTWEIGHS and length > owned[-1] * _OUTWEIGHS[mark]:
            wrappers.update(map(id, around))
    return [region for region in marked if id(region) not in wrappers]


def _with_ancestors(region: Region) -> list[Region]:
    chain = [region]
    while (parent := chain[-1].parent) and len(chain) < 50:
        chain.append(parent)
    return chain


def _holds_landmark(region: Region, share: float, page_landmarks: frozenset[str]) -> bool:
    """Whether a region with this share of the text is the content, by the elements in it."""
    landmarks = LANDMARKS & {region.tag, *region.holds}
    if "main" in landmarks:
        return True
    if region.mark is Mark.HIDDEN:
        # Scripts reveal pages that are sent hidden.
        return share > 0.9 or (share > 0.5 and bool(landmarks))
    if region.mark is Mark.CERTAIN:
        return (
            share > 0.5
            and bool(landmarks or region.holds & {"nav", "header", "footer"})
            and ("main" not in page_landmarks)
        )
    if "h1" in landmarks:
        # On a person's own site, the header or the sidebar is where they say who they are.
        return True
    is_beside_content = page_landmarks & {"main", "article"} and not region.in_article
    return share > 0.5 and region.mark is Mark.NAMED and not is_beside_content


def _keep_to_the_article(layout: Layout, prose: list[int], content: bytearray) -> None:
    """Take out of the content what lies around the article, but for contact details."""
    blocks = layout.blocks.texts
    first, end = _article_bounds(layout.regions, prose)
    paragraphs = [at for at in range(first, end) if prose[at]]
    kept = bytearray(len(blocks))
    kept[first:end] = content[first:end]
    for at in (*range(first, paragraphs[0]), *range(paragraphs[-1] + 1, end)):
        if (
            kept[at]
            and layout.blocks.linked(at) > _MOST * len(blocks[at])
            and "://" not in blocks[at]
        ):
            kept[at] = False
    # A line or two amid the frame is its heading or its label. More is a list or a table.
    for stray in _STRAY_LINES.finditer(bytes(kept)):
        if not any(prose[stray.start() : stray.end()]) and not (
            paragraphs[0] < stray.start() < paragraphs[-1]
        ):
            _clear(kept, *stray.span())
    for region in layout.regions:
        if region.tag == "h1":
            kept[region.first_block : region.end_block] = content[
                region.first_block : region.end_block
            ]
    for at in compress(range(len(blocks)), content):
        content[at] = kept[at] or prose[at] > _LONG or _CONTACT.search(blocks[at]) is not None


def _article_bounds(regions: list[Region], prose: list[int]) -> tuple[int, int]:
    """The blocks from the headline to the end of the element that holds most of the prose."""
    ends = [0, *accumulate(prose)]
    first, end = 0, len(prose)
    for region in regions:
        is_body = region.mark is Mark.BODY or region.tag in ("main", "article")
        if is_body and ends[region.end_block] - ends[region.first_block] >= _MOST * ends[-1]:
            first, end = region.first_block, region.end_block
    headlines = (r.first_block for r in regions if r.tag == "h1" and r.first_block < end)
    early = [at for at in headlines if ends[at] - ends[first] < _PROSE * 3]
    return max(early, default=first), end


def _clear(flags: bytearray, first: int, end: int) -> None:
    flags[first:end] = bytes(end - first)
