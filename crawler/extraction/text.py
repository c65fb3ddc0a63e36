"""Text as it is stored: one line a block, with nothing invisible in it."""

import html
import re
from html.entities import html5

# Controls that are not white space, soft hyphens, zero-width marks and lone surrogates.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]"
)
#: Those, and all kinds of white space.
UNSEEN = (
    "".join(
        character
        for character in map(chr, (*range(0xAE), 0x1680, *range(0x2000, 0x2061), 0x3000, 0xFEFF))
        if character.isspace() or _INVISIBLE.match(character)
    )
    + "\ufffe\uffff"
)
# A line of these lengths was probably broken to fit the page, not because its block ended.
_WRAPPED = range(35, 140)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_REFERENCE = re.compile(r"&(?:#\d{1,8}|#[xX][\da-fA-F]{1,8}|\w{2,32});", re.ASCII)


def one_line(text: str) -> str:
    """The text with single spaces, and without invisible characters."""
    line = " ".join(text.split())
    return line if line.isprintable() else " ".join(_INVISIBLE.sub("", line).split())


def paragraphs(text: str) -> list[str]:
    """The blocks of preformatted text, with wrapped lines joined again."""
    blocks: list[list[str]] = []
    goes_on = False
    for line in map(one_line, text.splitlines()):
        if line and (goes_on or (blocks and blocks[-1] and line[0].islower())):
            blocks[-1].append(line)
        elif line or (blocks and blocks[-1]):
            blocks.append([line] if line else [])
        goes_on = len(line) in _WRAPPED
    return [" ".join(lines) for lines in blocks if lines]


def plain(text: str) -> str:
    """One line, without the tags and entities that publishing systems leave in metadata."""
    return one_line(_TAG.sub(" ", unescape(text.replace("</>", ""))))


def unescape(text: str) -> str:
    """The text with its character references resolved. In `?a=1&copy=2` there is none."""
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _character(reference: re.Match[str]) -> str:
    written = reference[0]
    return html.unescape(written) if "#" in written else html5.get(written[1:], written)
