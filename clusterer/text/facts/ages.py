"""Ages, and the years of birth that they imply."""

import re
from collections.abc import Sequence
from dataclasses import replace

from clusterer.text.facts.dates import YEAR
from clusterer.text.facts.phrases import Phrase
from clusterer.text.facts.records import Fact, FactKind, Period
from clusterer.text.facts.vocabulary import any_of

#: Such as "54-year-old", which stands before a name or a role.
YEAR_OLD = rf"([1-9]\d)[- ]{any_of('year_old')}"

_STATED = re.compile(
    rf"(?:(?:is|ist|a|ha|tiene|ma) )?(?:{any_of('aged')}:? ([1-9]\d)(?: {any_of('years')})?"
    rf"|([1-9]\d) {any_of('years_old')})(?![\w%]|[.,:/-]\d)"
)
#: "20 years in the trade" is no age, so these forms must end their phrase.
_COUNTED = re.compile(
    rf"(?:(?:is|ist|a|ha|tiene|ma|de|di) )?(?:([1-9]\d) {any_of('years')}|lat ([1-9]\d))"
    r"(?= ?(?:[,.;)\n]|$))"
)
_BARE = re.compile(r"(?<=, )([1-9]\d)(?=, (?:[^\W\d_]{1,20}[ ,])|\.(?:\s|$))")
_ATTRIBUTIVE = re.compile(rf"(?:is )?an? {YEAR_OLD}")
_LOOKING_BACK = re.compile(
    rf"\b(?:{YEAR}|then|at the time|when|damals|alors|тогда|{any_of('died')}|killed)(?!\w)"
)


def age_at(text: str, position: int) -> Phrase | None:
    """Such as "aged 54", "is 54 years old", or the number in "Jane Hunter, 54, said"."""
    for form in (_STATED, _COUNTED, _BARE):
        if match := form.match(text, position):
            return Phrase([_age(match)], match.end())
    return None


def age_of_role(text: str, position: int) -> list[Fact]:
    """The age in "a 54-year-old nurse"."""
    match = _ATTRIBUTIVE.match(text, position)
    return [_age(match)] if match else []


def with_ages_dated(facts: Sequence[Fact], sentence: str, shown: Period | None) -> list[Fact]:
    """The facts of one sentence, each age having the `period` of birth that it implies.

    An age is the age at a death that is told with it, or else when the page was `shown`. One
    that is from some other time is left out.
    """
    if not any(fact.kind is FactKind.AGE for fact in facts):
        return list(facts)
    when = next((fact.period for fact in facts if fact.kind is FactKind.DEATH), None)
    if not when and set(_LOOKING_BACK.findall(sentence)) - {shown and str(shown.first.year)}:
        return [fact for fact in facts if fact.kind is not FactKind.AGE]
    when = when or shown
    return [_dated(fact, when) if when and fact.kind is FactKind.AGE else fact for fact in facts]


def _dated(age: Fact, when: Period) -> Fact:
    """With a year to spare on each side, as a report may repeat an age that has gone stale."""
    years = int(age.value)
    return replace(
        age, period=Period.of_years(when.first.year - years - 2, when.last.year - years + 1)
    )


def _age(match: re.Match[str]) -> Fact:
    return Fact(FactKind.AGE, next(filter(None, match.groups())), match[0])
