"""What a browser would show of a document, and where it links.

This is most of a crawl's processor time, so Python sees each element once and no text node. It
dissolves the inline elements, after which every text node is a block, and the parser lists them.
"""

import re
from dataclasses import dataclass, field
from itertools import accumulate, compress

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.extraction.frame import (
    LANDMARKS,
    TAG_MARKS,
    TELLING_ATTRIBUTES,
    Mark,
    Region,
    attribute_mark,
    wraps_content,
)
from crawler.extraction.text import one_line, paragraphs

#: Stands where a formatting tag was, or ends a link's name; `html.py` says why.
INERT = "\x01"

# No page can forge these: a parser drops NUL from text, and ends a tag's name at a space.
_BLOCK_END, _REGION_EDGE, _REGION_END_TAG = "\0|", "\0#", "region end"
# Two elements that touch, as in <span>Jane Hunter</span><span>Editor</span>, are set apart by CSS.
_TOUCHING = re.compile(f"{INERT * 2}(?<=[a-zß-ÿа-я.:]..){INERT}*+(?=[A-ZÀ-ÞА-Я])")

_BLOCKS = frozenset(
    """address blockquote body br caption center col colgroup dd details dir div dl dt fieldset
    figcaption figure form frameset h2 h3 h4 h5 h6 head hgroup hr html input legend li link marquee
    menu ol optgroup option p section summary table tbody td tfoot th thead tr
    ul""".split()  # noqa: SIM905
)
_PREFORMATTED = frozenset({"pre", "xmp", "plaintext", "listing"})
_REGIONS = _PREFORMATTED | LANDMARKS | TAG_MARKS.keys()
_ADDRESS_IN = {f"a{INERT}": "href", "area": "href", "frame": "src", "iframe": "src"}
_DESCRIBING = frozenset({"title", "meta", "base", "script"})
_UNSHOWN = _DESCRIBING | frozenset(
    """-comment style template textarea svg iframe noframes noembed video audio canvas datalist rt
    rp""".split()  # noqa: SIM905
)
# Their classes describe the whole page.
_NEVER_MARKED = frozenset({"body", "main", "article"})


@dataclass(slots=True)
class Layout:
    """What a document shows, in reading order."""

    blocks: list[str] = field(default_factory=list)
    frame_blocks: frozenset[int] = frozenset()
    #: The targets of its links and frames, as written.
    addresses: list[str] = field(default_factory=list)
    #: Those that occur outside the frame.
    content_addresses: set[str] = field(default_factory=set)
    #: Its `title`, `meta`, `base` and `script` elements, each with its parent's name.
    describing: list[tuple[LexborNode, str | None]] = field(default_factory=list)


def lay_out(tree: LexborHTMLParser) -> Layout:
    """The layout of a document, whose tree is used up."""
    assert tree.root is not None
    layout = Layout()
    regions = _Regions(tree)
    addresses = layout.addresses
    inline, unshown = [], []
    for node in tree.root.traverse():
        tag, attributes = node.tag or "", node.attributes
        telling = not TELLING_ATTRIBUTES.isdisjoint(attributes)
        if tag in _BLOCKS and not telling:
            continue
        if tag in _UNSHOWN:
            unshown.append(node)
            # Within MathML even a title may hold elements.
            for child in list(node.iter()):
                child.decompose(recursive=False)
            if tag in _DESCRIBING:
                layout.describing.append((node, node.parent.tag if node.parent else None))
            if tag != "iframe":
                continue
        if (telling and attribute_mark(attributes)) or tag in _REGIONS:
            regions.open(node, tag, attribute_mark(attributes), len(addresses))
        elif tag in _BLOCKS:
            continue
        elif tag == _REGION_END_TAG:
            regions.close(len(addresses))
        else:
            inline.append(node)
        if tag in _ADDRESS_IN and (address := attributes.get(_ADDRESS_IN[tag])):
            addresses.append(address)
    for node in inline:
        if (following := node.next) and following.is_element_node:
            node.insert_after(INERT * 2)
        node.unwrap(delete_empty=True)
    for node in unshown:
        node.decompose(recursive=False)
    tree.merge_text_nodes()
    text = _TOUCHING.sub(" ", tree.root.text(separator=_BLOCK_END)).replace(INERT, "")
    regions.read_blocks(text, layout.blocks)
    _set_frame_apart(layout, regions.closed)
    return layout


class _Regions:
    """Follows the elements that have a meaning as a whole, and marks their edges in the text."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self._tree = tree
        self._open: list[Region] = []
        self._edges: list[Region] = []
        self.closed: list[Region] = []

    def open(self, node: LexborNode, tag: str, mark: Mark, address: int) -> None:
        if tag == "html":
            return
        if mark is Mark.MAIN:
            tag = "main"
        in_article = bool(self._open and self._open[-1].in_article)
        own = TAG_MARKS.get(tag, Mark.NONE)
        if tag in _NEVER_MARKED:
            mark = Mark.NONE
        elif own is not Mark.MARGIN or not in_article:
            mark = max(mark, own)
        region = Region(tag, mark, in_article or tag in ("main", "article"), first_address=address)
        node.insert_before(_REGION_EDGE)
        node.insert_after(_REGION_EDGE)
        # The traversal meets this once it has left the element.
        node.insert_after(self._tree.create_node(_REGION_END_TAG), move=True)
        self._open.append(region)
        self._edges.append(region)

    def close(self, address: int) -> None:
        region = self._open.pop()
        region.end_address = address
        if self._open:
            self._open[-1].holds |= _REGIONS & {region.tag, *region.holds}
        self._edges.append(region)
        self.closed.append(region)

    def read_blocks(self, text: str, blocks: list[str]) -> None:
        """Split the text into blocks, and note which of them each region holds."""
        first, *stretches = text.split(_REGION_EDGE)
        blocks += _blocks(first)
        preformatted = 0
        for region, stretch in zip(self._edges, stretches, strict=True):
            if region.first_block is None:
                region.first_block = len(blocks)
                preformatted += region.tag in _PREFORMATTED
            else:
                region.end_block = len(blocks)
                preformatted -= region.tag in _PREFORMATTED
            if preformatted:
                blocks += paragraphs(stretch.replace(_BLOCK_END, "\n"))
            else:
                blocks += _blocks(stretch)


def _blocks(text: str) -> list[str]:
    # The test spares nearly every block the call.
    return [
        line
        for block in filter(None, map(str.strip, text.split(_BLOCK_END)))
        if (line := block if block.isprintable() and "  " not in block else one_line(block))
    ]


def _set_frame_apart(layout: Layout, regions: list[Region]) -> None:
    """Mark the blocks and addresses in the frame, and drop the hidden blocks."""
    blocks, addresses = layout.blocks, layout.addresses
    marked = [region for region in regions if region.mark]
    if not marked:
        layout.content_addresses = set(addresses)
        return
    landmarks = LANDMARKS.intersection(region.tag for region in regions)
    ends = [0, *accumulate(map(len, blocks))]
    framed, hidden = bytearray(len(blocks)), bytearray(len(blocks))
    framed_addresses = bytearray(len(addresses))
    for region in marked:
        first, end = region.first_block or 0, region.end_block
        if not wraps_content(region, (ends[end] - ends[first]) / (ends[-1] or 1), landmarks):
            _fill(hidden if region.mark is Mark.HIDDEN else framed, first, end)
            _fill(framed_addresses, region.first_address, region.end_address)
    if any(hidden):
        layout.blocks = [block for block, flag in zip(blocks, hidden, strict=True) if not flag]
        framed = bytearray(framed[position] for position, flag in enumerate(hidden) if not flag)
    layout.frame_blocks = frozenset(compress(range(len(framed)), framed))
    layout.content_addresses = {
        address for address, flag in zip(addresses, framed_addresses, strict=True) if not flag
    }


def _fill(flags: bytearray, first: int, end: int) -> None:
    flags[first:end] = b"\1" * (end - first)
