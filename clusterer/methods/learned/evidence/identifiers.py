"""E-mail addresses, telephone numbers and the like."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from clusterer.methods.learned.evidence.bags import Bag, bag_of
from clusterer.methods.learned.passages import WINDOW, Passage
from clusterer.text.content.phrases import EMAIL, PHONE

_CODE = re.compile(r"\b(?:\d{4}-){3}\d{3}[\dX]\b|\b10\.\d{4,9}/[^\s,;]{3,60}\w|(?<!\S)@\w{3,30}\b")
_ROLE = re.compile(
    r"(?:info|contact|support|help|admin|webmaster|privacy|sales|press|hello|no-?reply|editor)@"
)


def identifiers(passages: Sequence[Passage], ignored: frozenset[str]) -> Bag:
    """Those near the name, and addresses anywhere on the page that are made from the name."""
    parts = [word for word in ignored if len(word) > 2]
    held = (dict(_identifiers(passage, parts)) for passage in passages)
    return bag_of("e-mail addresses and other identifiers", held)


def _identifiers(passage: Passage, parts: Sequence[str]) -> Iterator[tuple[str, float]]:
    text = passage.own
    emails = list(EMAIL.finditer(text)) if "@" in text else []
    codes = [*_CODE.finditer(text)] if emails or "@" in text or "0" in text else []
    found = [*emails, *codes, *PHONE.finditer(text)]
    starts, ends = np.array([match.span() for match in found], np.intp).reshape(-1, 2).T
    for match, distance in zip(found, passage.distances(starts, ends).tolist(), strict=True):
        thing = match[0].lower()
        if match.re is PHONE:
            thing = re.sub(r"\D", "", thing)[-10:]
            if len(thing) < 9:
                continue
        if distance < WINDOW and not _ROLE.match(thing):
            yield thing, 0.6
    linked = () if passage.content.soft_404 else passage.result.page.emails
    for email in (*(match[0].lower() for match in emails), *linked):
        if any(part in email for part in parts):
            yield email, 1.0
