"""Inline markup: kept from the parser, and turned into a space where a reader would see one.

A parser copies every unclosed formatting element into every later paragraph, so that 50 KB of
markup can fill a gigabyte. So none reaches it. A control character takes the place of each tag,
which also spares the walk over the tree a third of an old page's elements.
"""

import re
from itertools import repeat

#: These stand in the text for the tag of an inline element, of a link, and of a superscript.
EDGE, LINK_START, LINK_END, RAISED = "\1", "\2", "\3", "\4"
_MARKERS = EDGE + LINK_START + LINK_END + RAISED
#: A link's element is renamed, since `a` is a formatting element too.
LINK_TAG = "a\1"

# Testing the first letter apart, spelt in both cases, halves the time.
_STYLES = (
    rb"[bBiIuUsS]|[fF](?i:ont)|[sS](?i:trong|mall|trike)|[eE][mM]|[iI][mM][gG]|[tT][tT]"
    rb"|[bB](?i:ig)|[cC](?i:ode)|[nN](?i:obr)"
)
# A plain formatting tag is cut out whole. Of the others, the name (the group) is replaced.
_INLINE_TAG = re.compile(
    rb"""<(?=/?+[aAbBcCeEfFiInNsSuU]|/?+[tT][tT])(?:
        /?+(?:%b)(?:>|\s[^<>"']*+(?:"[^<>"]*+"[^<>"']*+)*+(?<!--)>)
        |(/?+(?:[aA]|[sS](?i:pan|up)|%b))(?=[\s/>])
    )"""
    % (_STYLES, _STYLES),
    re.VERBOSE,
)
_RENAMED = {
    "a": f"{LINK_START}<{LINK_TAG}",
    "/a": f"{LINK_END}</{LINK_TAG}",
    "span": f"{EDGE}<span",
    "/span": f"{EDGE}</span",
    "sup": f"{RAISED}<sup",
    "/sup": f"{EDGE}</sup",
}
# A parser ignores "</>", unless an earlier tag lacks its ">".
_REPLACEMENTS = {None: f"{EDGE}</>".encode()} | {
    spelling.encode(): replacement.encode()
    for name, replacement in _RENAMED.items()
    for spelling in (name, name.upper(), name.title())
}
# Markers with no space on either side of them.
_SEAM = re.compile(rf"[{_MARKERS}](?<=[\w.:,;)!?*].)[{_MARKERS}]*+(?=\w)")
_NO_MARKERS = dict.fromkeys(map(ord, _MARKERS))
_LAST_WORD = re.compile(r"[^\W\d_]*$")
_NAME_PREFIXES = ("Mc", "Mac", "Fitz")
_FIRST_UNSPACED = "\u0e00"


def with_markers(markup: bytes) -> bytes:
    """The markup without formatting elements, and with a marker for each inline tag."""
    pieces = _INLINE_TAG.split(markup)
    pieces[1::2] = map(_REPLACEMENTS.get, pieces[1::2], repeat(b"<wbr"))
    return b"".join(pieces)


def spaced(text: str) -> str:
    """The text with a space where markers alone part two words, and with no markers."""
    text = _SEAM.sub(_seam, text)
    for marker in _MARKERS:
        text = text.replace(marker, "")
    return text


def _seam(seam: re.Match[str]) -> str:
    start, end = seam.span()
    before = seam.string[max(0, start - 12) : start].translate(_NO_MARKERS)
    after = seam.string[end : end + 2]
    return " " if _parts_words(before, seam[0], after) else ""


def _parts_words(before: str, markers: str, after: str) -> bool:
    """Style sheets set elements apart, but editors also leave tags in the middle of words."""
    word = _LAST_WORD.findall(before)[0]
    touching = len(markers) > 1
    if RAISED in markers:
        # A footnote, and not "m²", "1st" or the raised "c" of "McQuill".
        return len(word) > 2 or not before[-1].isalnum()
    if after[0].isupper():
        prefix = before.endswith(_NAME_PREFIXES)
        return not prefix and (after.istitle() or not word.isupper())
    if after[0].isdigit():
        return len(word) > 2 or (touching and not before[-1].isdigit() and before[-1] not in ".:,")
    whole = len(word) > 3 or (not word and before[-1] != ".")
    return touching and whole and after.isalpha() and after < _FIRST_UNSPACED
