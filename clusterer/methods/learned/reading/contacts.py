"""E-mail addresses, telephone numbers and codes that may be the person's, or only near them."""

import re

import numpy as np

from clusterer.methods.learned.reading.bags import Bag, bag_of
from clusterer.methods.learned.reading.passages import WINDOW, Passage
from clusterer.text.content.phrases import EMAIL, PHONE

_CODE = re.compile(r"10\.\d{4,9}/[^\s,;]{3,60}\w|@(?<!\S@)\w{3,30}\b")
_ROLE = re.compile(
    r"(?:info|contact|support|help|admin|webmaster|privacy|sales|press|hello|no-?reply|editor)@"
)


def contacts(passage: Passage) -> Bag:
    """Those near the name. The facts have those that a page ties to the person."""
    text = passage.own
    emails = EMAIL.finditer(text) if "@" in text else ()
    found = [*emails, *_CODE.finditer(text), *PHONE.finditer(text)]
    starts, ends = np.array([match.span() for match in found], np.intp).reshape(-1, 2).T
    spellings = {}
    for match, offset in zip(found, passage.offsets(starts, ends).tolist(), strict=True):
        thing = re.sub(r"\D", "", match[0])[-10:] if match.re is PHONE else match[0].lower()
        too_short = match.re is PHONE and len(thing) < 9
        if abs(offset) < WINDOW and not too_short and not _ROLE.match(thing):
            spellings[thing] = match[0]
    return bag_of(dict.fromkeys(spellings, 1), spellings)
