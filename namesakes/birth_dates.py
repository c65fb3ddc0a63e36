"""A date of birth as a user types it, or as a spreadsheet saves it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from namesakes.errors import BadInputError
from namesakes.problems import quoted
from namesakes.tables import whole_number

_EARLIEST_YEAR = 1000
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_TIME = re.compile(r"[t\s,]\d\d?:\d\d.*")
_FILLER = re.compile(
    r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_PART = re.compile(r"\d+|[^\s\d./,-]+")


@dataclass(frozen=True, slots=True)
class BirthDate:
    """As much of the date as is known."""

    year: int
    month: int | None = None
    day: int | None = None

    def __str__(self) -> str:
        """In the order of ISO 8601: 1979, 1979-02 or 1979-02-01."""
        return "-".join(f"{part:02}" for part in (self.year, self.month, self.day) if part)


def parse_birth_date(written: str, *, day_first: bool | None = None) -> BirthDate:
    """The date that was meant. One such as 01/02/1979 is an error unless `day_first` is known."""
    readings = _readings(written)
    if day_first in readings:
        return readings[day_first]
    match list(dict.fromkeys(readings.values())):
        case [only]:
            return only
        case [first, second]:
            raise BadInputError(
                f"{quoted(written)} may have the day or the month first: write {first} or {second}"
            )
    if re.fullmatch(r"\d{5}", written.strip()):
        raise BadInputError(
            f"{quoted(written)} may be a spreadsheet's count of days: format its column as dates"
        )
    raise BadInputError(
        f"{quoted(written)} is not a date of birth: write it as 1979-02-25, or the year as 1979"
    )


def is_day_first(column: Iterable[str]) -> bool | None:
    """The order of a column's dates, if some can be read only one way and they all agree."""
    orders = {
        order for readings in map(_readings, column) if len(readings) == 1 for order in readings
    }
    orders.discard(None)
    return orders.pop() if len(orders) == 1 else None


def _readings(written: str) -> dict[bool | None, BirthDate]:
    """The dates that it may be, by whether the day is first (None if that is no question)."""
    text = _FILLER.sub(" ", _TIME.sub("", written.strip()[:100].lower()))
    if compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text):
        text = "-".join(compact.groups())
    elif (year := whole_number(text)) and year >= _EARLIEST_YEAR:
        text = str(year)
    parts = _PART.findall(text)
    numbers = [part for part in parts if part.isdecimal()]
    words = [part for part in parts if not part.isdecimal()]
    if not numbers or len(parts) > 3 or len(words) > 1:
        return {}
    year_first = len(numbers[0]) == 4
    year = _year(numbers.pop(0 if year_first else -1))
    rest = [int(number) for number in numbers]
    orders: dict[bool | None, list[int]]
    if words:
        orders = {None: [_month(words[0]), *rest]}
    elif year_first or len(rest) < 2:
        orders = {None: rest}
    else:
        orders = {True: rest[::-1], False: rest}
    # Two digits on their own may as well be an age.
    if len(parts) == 1 and not year_first:
        return {}
    return {
        order: BirthDate(year, *rest) for order, rest in orders.items() if _is_past(year, *rest)
    }


def _year(digits: str) -> int:
    """Two digits are a year only if they can be neither a day nor a year of this century."""
    if len(digits) == 2 and int(digits) > max(31, date.today().year % 100):
        return 1900 + int(digits)
    return int(digits) if len(digits) == 4 else 0


def _month(word: str) -> int:
    numbers = (number for number, name in enumerate(_MONTHS, 1) if name.startswith(word))
    return next(numbers, 0) if len(word) >= 3 else 0


def _is_past(year: int, month: int = 1, day: int = 1) -> bool:
    try:
        return year >= _EARLIEST_YEAR and date(year, month, day) <= date.today()
    except (ValueError, OverflowError):
        return False
