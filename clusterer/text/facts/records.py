"""A fact, and all the facts of one page."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple


class FactKind(StrEnum):
    """What a fact is about."""

    #: A date or a year, or the years that an age implies on a dated page.
    BIRTH = "birth"
    DEATH = "death"
    #: An age on a page without a date, which implies no year.
    AGE = "age"
    #: A year in which the person did something that only the living do.
    ACT = "act"
    IDENTIFIER = "identifier"
    SUFFIX = "suffix"
    ROLE = "role"
    EMPLOYER = "employer"
    PLACE = "place"
    BIRTHPLACE = "birthplace"


class Period(NamedTuple):
    """The days on which something may have happened, both ends included."""

    first: date
    last: date

    @classmethod
    def of_years(cls, first: int, last: int) -> "Period":
        return cls(date(first, 1, 1), date(last, 12, 31))

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def overlaps(self, other: "Period") -> bool:
        return self.first <= other.last and other.first <= self.last


_WORDING = {
    FactKind.BIRTH: "born {value}",
    FactKind.DEATH: "died {value}",
    FactKind.AGE: "aged {value}",
    FactKind.ACT: "active in {value}",
    FactKind.IDENTIFIER: "{scheme} {value}",
    FactKind.EMPLOYER: "with {value}",
    FactKind.PLACE: "in {value}",
    FactKind.BIRTHPLACE: "born in {value}",
}


@dataclass(frozen=True, slots=True)
class Fact:
    """One thing that a page states of the person."""

    kind: FactKind
    #: In a standard form, such as "3 March 1979", "about 1970" or an address in lower case.
    value: str
    #: The page's own words, with a space for each line break.
    quote: str
    #: What kind of identifier it is, such as "ORCID" or "e-mail".
    scheme: str = ""
    #: A person has only one value in this scheme, so that a second value is a second person.
    single: bool = False
    #: When a birth, a death or an act took place.
    period: Period | None = None

    def __str__(self) -> str:
        return _WORDING.get(self.kind, "{value}").format(value=self.value, scheme=self.scheme)


@dataclass(frozen=True, slots=True)
class Facts:
    """What one page states of the person. No two of its facts conflict."""

    facts: tuple[Fact, ...] = ()
    #: The name is there only as the author's, so the page's story is about something else.
    byline_only: bool = False
    #: When the page was published: YYYY-MM-DD, YYYY-MM, YYYY, or empty.
    published: str = ""
    #: The page tells of several bearers of the name, as a directory does. It then has no facts.
    several: bool = False

    def of(self, kind: FactKind) -> tuple[Fact, ...]:
        return tuple(fact for fact in self.facts if fact.kind is kind)

    @property
    def born(self) -> Period | None:
        return self._narrowest(FactKind.BIRTH)

    @property
    def died(self) -> Period | None:
        return self._narrowest(FactKind.DEATH)

    @property
    def acted(self) -> int | None:
        """The latest year in which the page shows the person acting."""
        years = (fact.period.first.year for fact in self.of(FactKind.ACT) if fact.period)
        return max(years, default=None)

    def _narrowest(self, kind: FactKind) -> Period | None:
        periods = (fact.period for fact in self.of(kind) if fact.period)
        return min(periods, key=lambda period: period.days, default=None)
