"""Whether two readings of a page are one version of it.

The frame, adverts, clocks and counters do not count. Any other difference does, however small,
since one word may be the evidence.
"""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from crawler.store.columns import storable
from crawler.store.records import Page

# A longer block is prose, whatever it holds.
_LONGEST_INCIDENTAL = 200
# A clock that does not say what it is has at most this many words beside its date and time.
_CLOCK_WORDS = 4

_ADVERT_LABEL = re.compile(
    r"(?:ads?|advert(?:isement|ising)?s?|sponsored(?: content| links?)?|promoted|anzeige|werbung"
    r"|publicité|publicidade?|pubblicità|reklama|реклама|广告|広告)(?: ?#?\d+)?"
    r"(?:\W*$|\s*[:|–—·]| - | by\b)"
)
# A headline may well start with "Shop owner" or "Buy-out firm".
_SALES_TALK = re.compile(
    r"(?:buy|subscribe) (?!out|to.let)|.*(?:% off\b|\b(?:buy|shop|order|book) (?:now|today)\b)"
)
_TIME = re.compile(r"(?<![\d:])\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?:z|[+-]\d\d:?\d\d| ?[ap]m\b)?")
_DATE = re.compile(
    r"\d{4}-\d\d-\d\dt?|\b\d{1,2}[./]\d{1,2}[./]\d{2,4}\b|\b(?:[^\W\d]+, |\w+day )?"
    r"(?:\d{1,2}(?:\.|st|nd|rd|th)? [^\W\d]+|[^\W\d]+\.? \d{1,2}(?:st|nd|rd|th)?),? \d{4}\b"
    r"|\b\w{3} \w{3} +\d{1,2}(?= \d\d:)"
)
_CLOCK_LABEL = re.compile(
    r"\b(?:(?:generated|rendered)(?: at| in| on|:)|served at|last updated"
    r"|(?:current|local|server) time|time is|time now|it is now|today is|timestamp)(?!\w)"
)
_COUNTER = re.compile(
    r"\b(?:\d+|an?) (?:second|minute|min|hour|day|week|month|year)s? ago\b"
    # With no other counter before them, shares may be those of a company.
    r"|\b\d[\d.,]*[km]? (?:views?|hits?|likes?|comments?)\b(?:\W{1,3}\d[\d.,]*[km]? shares?\b)?"
    r"|\b(?:views|hits|visitors?)(?: number| no\.)?[: #]+\d[\d.,]*"
)


def same_version(one: Page, other: Page) -> bool:
    if one.redirect or other.redirect:
        return one.redirect == other.redirect
    if not (one.content or other.content):
        return _all_words(one) == _all_words(other)
    # What either takes for frame is frame in both, as a site may change its markup alone.
    frame = {block for page in (one, other) for block in {*page.blocks} - {*page.content}}
    shared = {one.title, *one.content} & {other.title, *other.content}
    return list(_words(one, frame, shared)) == list(_words(other, frame, shared))


def _all_words(page: Page) -> list[str]:
    blocks = (page.title, page.description, page.metadata, *page.blocks)
    return [word for block in blocks for word in _steady(block, page.fetched_at).split()]


def _words(page: Page, frame: set[str], shared: set[str]) -> Iterator[str]:
    previous = ""
    for block in (page.title, *(block for block in page.content if block not in frame)):
        if block in shared:
            yield from block.split()
        elif len(block) > _LONGEST_INCIDENTAL or not _ADVERT_LABEL.fullmatch(previous.lower()):
            yield from _steady(block, page.fetched_at).split()
        previous = block


def _steady(block: str, read_at: datetime | None) -> str:
    """The block, less what changes on every visit."""
    block = storable(block)
    if len(block) > _LONGEST_INCIDENTAL:
        return block
    text = block.lower()
    if _ADVERT_LABEL.match(text) or _SALES_TALK.match(text):
        return ""
    rest = _COUNTER.sub(" ", _TIME.sub(" ", _DATE.sub(" ", text)))
    words = re.findall(r"[^\W\d]+", rest)
    ticks = _TIME.search(text) or _COUNTER.search(text) or _has_todays_date(text, read_at)
    if _CLOCK_LABEL.search(text) and len(words) <= 2 * _CLOCK_WORDS:
        return " ".join(words)
    return rest if ticks and len(words) <= _CLOCK_WORDS else block


def _has_todays_date(text: str, read_at: datetime | None) -> bool:
    if not (read_at and (date := _DATE.search(text))):
        return False
    numbers = set(map(int, re.findall(r"\d+", date[0])))
    # The site's day may not be UTC's.
    days = (read_at + timedelta(hours=hours) for hours in (-12, 14))
    return any({day.year, day.day} <= numbers for day in days)
