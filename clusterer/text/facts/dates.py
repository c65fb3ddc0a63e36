"""Dates as the main European languages write them."""

import re
from calendar import monthrange
from datetime import date
from functools import cache
from typing import NamedTuple

from clusterer.text.facts.records import Period
from clusterer.text.facts.vocabulary import any_of

_LANGUAGES = "en de fr es it pt nl pl ru uk cs sk sl bg sv da nb fi ro hu"
#: How many years either side of it "about 1650" may be.
_VAGUENESS = 5

YEAR = r"(?:1\d{3}|20\d\d)"
_MONTH = r"[^\W\d_]{3,12}"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th|er|º|-?го|\.)?"
_END = r"(?![\w%]|[.,/:]\d)(?: (?:года?|року|roku|г\.|р\.|r\.)(?!\w))?"
_ABOUT = re.compile(rf"{any_of('about')} ?")
_FORMS = [
    re.compile(form + _END)
    for form in (
        rf"(?P<year>{YEAR})-(?P<month>[01]\d)(?:-(?P<day>[0-3]\d)(?:T[\d:.+Z-]+)?)?",
        rf"(?P<day>[0-3]?\d)\. ?(?P<month>[01]?\d)\. ?(?P<year>{YEAR})",
        rf"(?P<either>[0-3]?\d)[/-](?P<other>[0-3]?\d)[/-](?P<year>{YEAR})",
        rf"{_DAY}[ -](?:of |de )?(?P<month>{_MONTH})\.?,?[ -](?:del? )?(?P<year>{YEAR})",
        rf"(?P<month>{_MONTH})\.? {_DAY}(?:, ?| )(?P<year>{YEAR})",
        rf"(?P<month>{_MONTH})\.?,? (?:of |de )?(?P<year>{YEAR})",
        rf"(?P<year>{YEAR})(?P<unsure>\?|/\d{{1,4}}| or \d{{2,4}})?",
    )
]


class WrittenDate(NamedTuple):
    """A date in a text."""

    period: Period
    #: Where its words end.
    end: int


def date_at(text: str, position: int) -> WrittenDate | None:
    """The date that starts exactly here, if any."""
    about = _ABOUT.match(text, position)
    for form in _FORMS:
        match = form.match(text, about.end() if about else position)
        if match and (period := _period(match.groupdict())):
            if about or match.groupdict().get("unsure"):
                year = period.first.year
                period = Period.of_years(year - _VAGUENESS, year + _VAGUENESS)
            return WrittenDate(period, match.end())
    return None


def in_words(period: Period) -> str:
    """Such as "3 March 1979", "March 1979", "1979" or "about 1979"."""
    first, last = period
    if first.year != last.year:
        return f"about {(first.year + last.year + 1) // 2}"
    if first.month != last.month:
        return str(first.year)
    month = _month_names("en", "wide", "format")[first.month]
    return f"{first.day} {month} {first.year}" if first == last else f"{month} {first.year}"


def in_iso(period: Period) -> str:
    """YYYY-MM-DD, or as much of it as is known."""
    return period.first.isoformat()[: 10 if period.days == 1 else 7 if period.days < 32 else 4]


def _period(parts: dict[str, str | None]) -> Period | None:
    year, month, day = int(parts["year"] or 0), parts.get("month"), parts.get("day")
    if parts.get("either"):
        month, day = sorted((parts["either"] or "", parts["other"] or ""), key=int)
        # 3/4/1979 is in March or in April, by the writer's country.
        if int(day) <= 12 and int(day) != int(month):
            month = None
    if not month:
        return Period.of_years(year, year)
    number = int(month) if month.isdigit() else _month_number(month.lower())
    if not 1 <= number <= 12:
        return None
    length = monthrange(year, number)[1]
    # Databases fill an unknown day with 0, or with the first of January.
    if day and (number, int(day)) == (1, 1):
        return Period.of_years(year, year)
    if day and 1 <= int(day) <= length:
        return Period(date(year, number, int(day)), date(year, number, int(day)))
    return Period(date(year, number, 1), date(year, number, length))


def _month_number(word: str) -> int:
    """0 if it is no month. A language is loaded only when those before it lack the word."""
    return next((_months(code)[word] for code in _LANGUAGES.split() if word in _months(code)), 0)


@cache
def _months(language: str) -> dict[str, int]:
    months = {
        name.lower().rstrip("."): number
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
        for number, name in _month_names(language, width, context).items()
    }
    return months | ({"sept": 9} if language == "en" else {})


@cache
def _month_names(language: str, width: str, context: str) -> dict[int, str]:
    from babel import Locale

    return dict(Locale(language).months[context][width])
