"""What a browser would show of a document, and where it links.

This is most of a crawl's processor time, so Python sees each element once and no text node. It
dissolves the inline elements, after which every text node is a block, and the parser lists them.
"""

from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.extraction.blocks import BLOCK_END, Blocks
from crawler.extraction.inline import EDGE, LINK_TAG, spaced
from crawler.extraction.marks import TAG_MARKS, TELLING_ATTRIBUTES, Marking, attribute_mark
from crawler.extraction.text import paragraphs

#: The elements and roles that say where the content is.
LANDMARKS = frozenset({"main", "article", "h1"})
#: Those that give facts, as labels and values or as contact details.
FACT_LISTS = frozenset({"dl", "th", "address"})

# No page can forge these: a parser drops NUL and empty text, and ends a tag's name at a space.
_REGION_EDGE, _REGION_END_TAG = "\0\0#\0\0", "region end"

_BLOCKS = frozenset(
    """blockquote body br caption center col colgroup dd details dir div dt fieldset
    figure form frameset h2 h3 h4 h5 h6 head hgroup hr html input legend li link marquee
    menu ol optgroup option p section summary table tbody td tfoot thead tr
    ul""".split()  # noqa: SIM905
)
_PREFORMATTED = frozenset({"pre", "xmp", "plaintext", "listing"})
_REGIONS = _PREFORMATTED | LANDMARKS | FACT_LISTS | TAG_MARKS.keys()
_ADDRESS_IN = {LINK_TAG: "href", "area": "href", "frame": "src", "iframe": "src"}
_DESCRIBING = frozenset({"title", "meta", "base", "script"})
_UNSHOWN = _DESCRIBING | frozenset(
    """-comment style template textarea svg iframe noframes noembed video audio canvas datalist rt
    rp""".split()  # noqa: SIM905
)
# The inline elements that need no marker from the walk.
_SEAMLESS = frozenset({LINK_TAG, "span", "sup", "sub", "wbr"})
# Their classes describe the whole page.
_NEVER_MARKED = frozenset({"body", "main", "article"})
_ITEMS = frozenset({"li", "span", LINK_TAG})
_NAMED, _MENUS = Marking.NAMED, frozenset({Marking.NAMED, Marking.MARGIN, Marking.CERTAIN})
# Their ids are made from their words.
_HEADINGS = frozenset({"h2", "h3", "h4"})


@dataclass(slots=True, eq=False)
class Region:
    """An element that has a meaning as a whole, and the blocks and addresses in it."""

    tag: str
    mark: Marking
    parent: "Region | None"
    in_article: bool
    first_address: int
    end_address: int = 0
    first_block: int = -1
    end_block: int = 0
    #: The tags of the regions within it.
    holds: frozenset[str] = frozenset()


@dataclass(slots=True)
class Layout:
    """What a document shows, in reading order."""

    blocks: Blocks = field(init=False)
    #: Each before those within it.
    regions: list[Region] = field(default_factory=list)
    #: The targets of its links and frames, as written.
    addresses: list[str] = field(default_factory=list)
    #: Its `title`, `meta`, `base` and `script` elements, each with its parent's name.
    describing: list[tuple[LexborNode, str | None]] = field(default_factory=list)
    #: The attributes of its `time` elements.
    times: list[dict[str, str | None]] = field(default_factory=list)


def lay_out(tree: LexborHTMLParser) -> Layout:
    """The layout of a document, whose tree is used up."""
    assert tree.root is not None
    layout = Layout()
    regions = _RegionTracker(tree, layout)
    addresses = layout.addresses
    inline, unshown = [], []
    untelling = TELLING_ATTRIBUTES.isdisjoint
    for node in tree.root.traverse():
        tag, attributes = node.tag or "", node.attributes
        mark = attributes and not untelling(attributes) and attribute_mark(attributes)
        if not mark and tag in _BLOCKS:
            continue
        if tag in _UNSHOWN:
            unshown.append(node)
            # Within MathML even a title may hold elements.
            for child in list(node.iter()) if node.first_child else ():
                child.decompose(recursive=False)
            if tag in _DESCRIBING:
                layout.describing.append((node, node.parent.tag if node.parent else None))
            if tag != "iframe":
                continue
        if (mark and not regions.repeats(tag, mark)) or tag in _REGIONS:
            regions.open(node, tag, mark or Marking.NONE)
        elif tag in _BLOCKS:
            continue
        elif tag == _REGION_END_TAG:
            regions.close()
        else:
            inline.append(node)
            if tag not in _SEAMLESS:
                node.insert_before(EDGE)
                node.insert_after(EDGE)
                if tag == "time":
                    layout.times.append(attributes)
        if tag in _ADDRESS_IN and (address := attributes.get(_ADDRESS_IN[tag])):
            addresses.append(address)
    while inline:
        inline.pop().unwrap(delete_empty=True)
    for node in unshown:
        node.decompose(recursive=False)
    tree.merge_text_nodes()
    text = tree.root.text(separator=BLOCK_END, skip_empty=True)
    layout.blocks = _read_blocks(text, regions.edges)
    return layout


class _RegionTracker:
    """Follows the elements that have a meaning as a whole, and marks their edges in the text."""

    def __init__(self, tree: LexborHTMLParser, layout: Layout) -> None:
        self._end = tree.create_node(_REGION_END_TAG)
        self._end.insert_child(_REGION_EDGE)
        self._layout = layout
        self._innermost: Region | None = None
        #: Each region twice: where it opens, and where it closes.
        self.edges: list[Region] = []

    def repeats(self, tag: str, mark: Marking) -> bool:
        """Whether the element is one item of a menu or the like that is marked as a whole."""
        around = self._innermost
        return tag in _ITEMS and mark is _NAMED and bool(around and around.mark in _MENUS)

    def open(self, node: LexborNode, tag: str, mark: Marking) -> None:
        if tag == "html":
            return
        if mark is Marking.MAIN:
            tag = "main"
        parent = self._innermost
        in_article = bool(parent and parent.in_article)
        if tag in _NEVER_MARKED or (in_article and tag in _HEADINGS and mark < Marking.MARGIN):
            mark = Marking.NONE
        elif (own := TAG_MARKS.get(tag)) and (own is not Marking.MARGIN or not in_article):
            mark = max(mark, own)
        in_article = in_article or tag in ("main", "article")
        region = Region(tag, mark, parent, in_article, len(self._layout.addresses))
        node.insert_before(_REGION_EDGE)
        # The traversal meets this copy once it has left the element.
        node.insert_after(self._end)
        self._innermost = region
        self._layout.regions.append(region)
        self.edges.append(region)

    def close(self) -> None:
        region = self._innermost
        assert region is not None
        region.end_address = len(self._layout.addresses)
        self._innermost = parent = region.parent
        if parent and (region.holds or region.tag in _REGIONS):
            parent.holds |= _REGIONS & {region.tag, *region.holds}
        self.edges.append(region)


def _read_blocks(text: str, edges: list[Region]) -> Blocks:
    """Split the text into blocks, and note which of them each region holds."""
    stretches = text.split(_REGION_EDGE)
    preformatted = None
    for after, region in enumerate(edges, 1):
        if region is preformatted:
            preformatted = None
        elif preformatted is None and region.tag in _PREFORMATTED:
            preformatted = region
        if preformatted:
            lines = spaced(stretches[after]).replace(BLOCK_END, "\n")
            stretches[after] = BLOCK_END.join(paragraphs(lines))
    blocks = Blocks(stretches)
    for region, position in zip(edges, blocks.ends[:-1], strict=True):
        if region.first_block < 0:
            region.first_block = position
        region.end_block = position
    return blocks
