"""One pass over a document's tree, for what a browser would show and where it links."""

from dataclasses import dataclass, field
from itertools import accumulate

from selectolax.lexbor import LexborNode

from crawler.extraction.frame import (
    LANDMARKS,
    TAG_MARKS,
    Mark,
    Region,
    attribute_mark,
    wraps_content,
)
from crawler.extraction.text import one_line, paragraphs

#: Ends the names of formatting elements; `html.py` says why.
INERT = "\x01"

_BREAKING = frozenset(
    """address article aside blockquote body br button caption center dd details dialog dir div dl
    dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main
    marquee menu nav noscript ol option p search section select summary table td textarea th tr
    ul""".split()  # noqa: SIM905
)
_PREFORMATTED = frozenset({"pre", "xmp", "plaintext", "listing"})
_ADDRESS_IN = {"a" + INERT: "href", "area": "href", "frame": "src", "iframe": "src"}
_DESCRIBING = frozenset({"title", "meta", "base", "script"})
_UNSHOWN = _DESCRIBING | frozenset(
    """-comment style link template svg iframe noframes noembed video audio canvas datalist rt
    rp""".split()  # noqa: SIM905
)
_SPECIAL = _UNSHOWN | _PREFORMATTED | LANDMARKS | _ADDRESS_IN.keys() | TAG_MARKS.keys()
# Their classes describe the whole page.
_NEVER_MARKED = frozenset({"html", "body", "main", "article"})


@dataclass(slots=True)
class Layout:
    """What a document shows, in reading order."""

    blocks: list[str] = field(default_factory=list)
    frame_blocks: frozenset[int] = frozenset()
    #: The targets of its links and frames, as written.
    addresses: list[str] = field(default_factory=list)
    #: Those that occur outside the frame.
    content_addresses: set[str] = field(default_factory=set)
    #: Its `title`, `meta`, `base` and `script` elements.
    describing: list[LexborNode] = field(default_factory=list)


def lay_out(root: LexborNode) -> Layout:
    """The layout of a document. This loop is most of a crawl's processor time."""
    layout = Layout()
    blocks, addresses = layout.blocks, layout.addresses
    regions: list[Region] = []
    seen = dict.fromkeys([*LANDMARKS, "frame"], 0)
    line: list[str] = []
    in_article = preformatted = 0
    # For each open element: itself, whether it ends a block, and what is to be done on leaving it.
    opened: list[tuple[LexborNode, bool, tuple[str, Mark, int, int, dict[str, int]] | None]] = []

    def end_block() -> None:
        text = "".join(line)
        line.clear()
        if preformatted:
            blocks.extend(paragraphs(text))
        elif text := one_line(text):
            blocks.append(text)

    node: LexborNode | None = root
    while True:
        if node is None:
            if not opened:
                break
            node, breaks, entered = opened.pop()
            if breaks and line:
                end_block()
            if entered:
                tag, mark, first_block, first_address, before = entered
                in_article -= tag in ("main", "article")
                preformatted -= tag in _PREFORMATTED
                if mark:
                    inside = {name for name, times in seen.items() if times > before[name]}
                    regions.append(
                        Region(
                            mark,
                            range(first_block, len(blocks)),
                            range(first_address, len(addresses)),
                            LANDMARKS & inside,
                            "frame" in inside,
                        )
                    )
            node = node.next
            continue

        tag = node.tag or ""
        if tag == "-text":
            text = node.text_content or ""
            if line or not text.isspace():
                line.append(text)
            node = node.next
            continue

        special = tag in _SPECIAL
        if special and tag in _UNSHOWN:
            if tag in _DESCRIBING:
                layout.describing.append(node)
            elif tag == "iframe" and (source := node.attrs.get("src")):
                # What is embedded is mostly advertisements, players and trackers.
                here = range(len(addresses), len(addresses) + 1)
                regions.append(Region(Mark.CERTAIN, range(0), here, frozenset(), False))
                addresses.append(source)
            node = node.next
            continue

        child = node.first_child
        breaks = tag in _BREAKING
        if child is None and not special:
            if breaks and line:
                end_block()
            node = node.next
            continue

        attributes = node.attributes
        mark = attribute_mark(attributes) if attributes else Mark.NONE
        if "role" in attributes and attributes["role"] == "main":
            tag, special = "main", True
        entered = None
        if mark or (special and tag not in _ADDRESS_IN):
            if tag in _NEVER_MARKED:
                mark = Mark.NONE
            elif (own := TAG_MARKS.get(tag)) and not (own is Mark.MARGIN and in_article):
                mark = max(mark, own)
                seen["frame"] += tag in ("nav", "header", "footer")
            breaks = breaks or child is not None
            if breaks and line:
                end_block()
            entered = (tag, mark, len(blocks), len(addresses), dict(seen))
            if tag in LANDMARKS:
                seen[tag] += 1
            in_article += tag in ("main", "article")
            preformatted += tag in _PREFORMATTED
        elif breaks and line:
            end_block()
        if special and tag in _ADDRESS_IN and (address := attributes.get(_ADDRESS_IN[tag])):
            addresses.append(address)
        opened.append((node, breaks, entered))
        node = child

    end_block()
    _set_frame_apart(layout, regions, frozenset(filter(seen.get, LANDMARKS)))
    return layout


def _set_frame_apart(layout: Layout, regions: list[Region], landmarks: frozenset[str]) -> None:
    """Mark the blocks and addresses in the frame, and drop the hidden blocks."""
    if not regions:
        layout.content_addresses = set(layout.addresses)
        return
    ends = [0, *accumulate(map(len, layout.blocks))]
    framed, hidden = bytearray(len(layout.blocks)), bytearray(len(layout.blocks))
    framed_addresses = bytearray(len(layout.addresses))
    for region in regions:
        share = (ends[region.blocks.stop] - ends[region.blocks.start]) / (ends[-1] or 1)
        if not wraps_content(region, share, landmarks):
            _fill(hidden if region.mark is Mark.HIDDEN else framed, region.blocks)
            _fill(framed_addresses, region.addresses)
    shown = [position for position, flag in enumerate(hidden) if not flag]
    layout.blocks = [layout.blocks[position] for position in shown]
    layout.frame_blocks = frozenset(new for new, old in enumerate(shown) if framed[old])
    layout.content_addresses = {
        address
        for address, flag in zip(layout.addresses, framed_addresses, strict=True)
        if not flag
    }


def _fill(flags: bytearray, positions: range) -> None:
    flags[positions.start : positions.stop] = b"\1" * len(positions)
