"""Whether two readings of a page are one version of it."""

import re
from collections.abc import Iterable

from crawler.store.columns import storable
from crawler.store.records import Page

_TIME = r"\b\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\b)?"
_CLOCK = re.compile(_TIME, re.IGNORECASE)


def same_version(one: Page, other: Page) -> bool:
    """Whether they say the same, apart from their frames and clocks."""
    if one.redirect or other.redirect:
        return one.redirect == other.redirect
    return _says_no_more(one, other) and _says_no_more(other, one)


def _says_no_more(one: Page, other: Page) -> bool:
    return _steady([one.title, *one.content]) <= _steady([other.title, *other.blocks])


def _steady(blocks: Iterable[str]) -> set[str]:
    return {_CLOCK.sub("", storable(block)) for block in blocks}
