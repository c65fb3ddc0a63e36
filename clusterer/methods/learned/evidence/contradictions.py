"""What one person has only one of: a middle name, a suffix, a year of birth and of death."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from clusterer.methods.learned.evidence.bags import Bag, bag_of
from clusterer.methods.learned.passages import Passage
from clusterer.text.names import Form, Mention

_YEAR = r"(1[0-9]{3}|20[0-9]{2})"
_DAY = r"(?:\d{1,2}(?:st|nd|rd|th)? )?(?:[A-Za-z]{3,9}\.? )?(?:\d{1,2}(?:st|nd|rd|th)?,? )?"
_SPAN = re.compile(rf"[^\n\d]{{0,12}}?{_DAY}{_YEAR}(?: ?[-–—]+ ?| to ){_DAY}{_YEAR}\b")
_BORN = re.compile(rf"\b(?:born|b\.|birth):?\s(?:on |in |abt\.? |about )?{_DAY}{_YEAR}\b", re.I)
_DIED = re.compile(rf"\b(?:died|d\.|death):?\s(?:on |in |abt\.? |about )?{_DAY}{_YEAR}\b", re.I)
_REACH = 90


def name_forms(passages: Sequence[Passage]) -> list[Bag]:
    """Middle initials and middle names, the suffix, and the way that the name is written."""
    full = [[m for m in passage.mentions if m.form is Form.FULL] for passage in passages]
    initials = [_shares(f"{m.middle[0][0].upper()}." for m in ms if m.middle) for ms in full]
    middles = [_shares(m.middle[0].title() for m in ms if _spelt_out(m)) for ms in full]
    suffixes = [_shares(m.suffix.title() for m in ms if m.suffix) for ms in full]
    return [
        bag_of("middle name", initials, conflict="different middle names"),
        bag_of("middle name", middles, conflict="different middle names"),
        bag_of("suffix of the name", suffixes),
    ]


def life_dates(passages: Sequence[Passage]) -> list[Bag]:
    """The years of birth and of death that follow the name."""
    dates = [[_dates(passage.text, m) for m in passage.mentions[:30]] for passage in passages]
    born = [_shares(f"born {year}" for year, _ in pairs if year) for pairs in dates]
    died = [_shares(f"died {year}" for _, year in pairs if year) for pairs in dates]
    return [bag_of("life dates", held, conflict="different life dates") for held in (born, died)]


def _spelt_out(mention: Mention) -> bool:
    return bool(mention.middle) and len(mention.middle[0]) > 1


def _dates(text: str, mention: Mention) -> tuple[str, str]:
    reach = (text, mention.end, mention.end + _REACH)
    if (span := _SPAN.match(*reach)) and 18 < int(span[2]) - int(span[1]) < 110:
        return span[1], span[2]
    born, died = _BORN.search(*reach), _DIED.search(*reach)
    return born[1] if born else "", died[1] if died else ""


def _shares(things: Iterable[str]) -> dict[str, float]:
    counts = Counter(things)
    return {thing: times / counts.total() for thing, times in counts.items()}
