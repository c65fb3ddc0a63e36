"""What a result is like by itself, which says how far its evidence can be trusted."""

import re
from collections.abc import Sequence
from math import log1p

import numpy as np

from clusterer.learned.network import Array
from clusterer.learned.passages import Passage
from clusterer.names import Form

#: The column of the traits that holds `lists_namesakes`.
LISTS_NAMESAKES = -1

_LISTING = re.compile(
    r"disambiguation|(?:may|can|could) (?:also )?refer to|is the name of[:\n]"
    r"|(?:people|persons|professionals|individuals|profiles|members) (?:named|called|with the name)"
    r"|\b\d[\d,]*\+? (?:[\w\"“”.]+ ){0,3}(?:profiles|people|records|matches|listings) (?:found|for|named)"
    r"|(?:found|we have) \d[\d,]*\+? (?:[\w\"“”.]+ ){0,3}(?:profiles|people|records|matches|listings)"
)
_DEFINED = re.compile(r" ?\(|,| [-–—]")


def traits(passages: Sequence[Passage]) -> Array:
    """A row for each result."""
    return np.array([_traits(passage) for passage in passages], np.float32)


def lists_namesakes(passage: Passage) -> bool:
    """It is a directory or a disambiguation page."""
    full = [m for m in passage.mentions if m.form is Form.FULL]
    if len({m.middle[0][0] for m in full if m.middle}) >= 4:
        return True
    text = passage.own
    near = (text[max(0, m.start - 60) : m.end + 60].lower() for m in full[:4])
    if any(map(_LISTING.search, near)):
        return True
    # Lines that each start with the name and go on to say which one this is.
    entries = {
        text[m.end : m.end + 30]
        for m in full
        if m.start > passage.ends[1] and text[m.start - 1] == "\n" and _DEFINED.match(text, m.end)
    }
    return len(entries) >= 4 and sum(map(_is_gloss, entries)) >= 0.75 * len(entries)


def _is_gloss(entry: str) -> bool:
    """A list of one author's works goes on with other names, a year or a title instead."""
    return bool(
        re.match(
            r" ?\((?:[a-z]|\d{4} ?[-–])|(?:,| [-–—]) (?:age |\d\d\b|(?!and|et|ed|who|the)[a-z])",
            entry,
        )
    )


def _traits(passage: Passage) -> list[float]:
    full = [m for m in passage.mentions if m.full]
    length = passage.ends[-1]
    return [
        log1p(length / 100),
        log1p(len(passage.mentions)),
        log1p(1000 * len(passage.mentions) / (length + 200)),
        bool(full),
        bool(full) and full[0].start < passage.ends[0],
        sum(bool(m.middle) for m in full) / max(len(full), 1),
        lists_namesakes(passage),
    ]
