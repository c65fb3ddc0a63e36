"""Births, deaths, ages and dated acts, in the words that follow a reference to the person."""

import re

from clusterer.text.facts.dates import YEAR, date_at, in_words
from clusterer.text.facts.phrases import Phrase, quoted
from clusterer.text.facts.records import Fact, FactKind, Period
from clusterer.text.facts.vocabulary import CAPITALISED, any_of
from clusterer.text.facts.work import place_at

_AUXILIARY = rf"(?:{any_of('auxiliaries')} ){{0,2}}"
_EVENT = re.compile(
    rf"{_AUXILIARY}(?:(?P<birth>{any_of('born')}|\*(?= ?\d))|{any_of('died')}|†):? ?"
)
_EVENT_AFTER = re.compile(
    rf" ?(?:in {CAPITALISED}(?: {CAPITALISED})? )?"
    rf"(?:(?P<birth>{any_of('born_after')})|{any_of('died_after')})"
)
_BEFORE_DATE = re.compile(rf"{_AUXILIARY}(?:(?:am|im|op|in) )?(?=\d)")
_FILLER = re.compile(
    rf"(?:{any_of('fillers')}|St\.|{CAPITALISED}|\w+(?= {YEAR} (?:года|roku))),? ?"
)
_IN = re.compile(r",? ?(?:in|at|à|en|a|em|te|w|v|в) ")
_AGED = rf"{any_of('aged')}:? (?P<stated>\d\d)(?: {any_of('years')})?"
_AGE = re.compile(
    rf"(?:(?:is|ist|a|ha|tiene|ma) )?(?:{_AGED}|(?P<counted>\d\d) {any_of('years')}"
    rf"|an? (?P<adjective>\d\d)[- ]{any_of('year_old')})(?![\w%]|[.,:/-]\d)"
)
_AGE_ENDS = re.compile(r" ?(?:[,.;)\n]|$|and\b|from\b|of\b(?! [a-z]))")
_OLD = re.compile(r"old|age|alt|oud|âgé|wiek|возраст", re.I)
_BARE_AGE = re.compile(r"(?<=, )([1-9]\d)(?=, (?:[^\W\d_]{1,20}[ ,])|\.(?:\s|$))")
_DASH = re.compile(
    rf"(?:,? (?:in )?{CAPITALISED}(?:,? (?:{CAPITALISED}|[A-Z.]{{2,4}})){{0,5}})?"
    rf"(?: ?[-–—−]{{1,2}} ?| to | bis )(?:{CAPITALISED}(?: {CAPITALISED})?, (?=\d))?"
)
_ACT = re.compile(
    rf"(?:(?:was|has|had|been|then|later|also|first) ){{0,3}}{any_of('acts')}"
    rf"(?: (?!and\b|wh|that\b|before\b|after\b)[^\s,;()\d]+){{0,9}}? (?:in|since|from|on) "
)
_ACT_VERB = re.compile(rf"(?:(?:was|then|also) ){{0,2}}{any_of('acts')}")
#: In years. A shorter span of bare years is as often a term of office as a life.
_SHORTEST_LIFE, _LONGEST_LIFE = 36, 110
_MOST_FILLERS = 12


def dated(kind: FactKind, period: Period, quote: str) -> Fact:
    return Fact(kind, in_words(period), quote, period=period)


def event_at(text: str, position: int) -> Phrase | None:
    """Such as "was born in Leeds on 3 March 1979", or "wurde 1979 in Bonn geboren"."""
    if cue := _EVENT.match(text, position):
        return _after_cue(text, cue)
    lead = _BEFORE_DATE.match(text, position)
    when = lead and date_at(text, lead.end())
    # The date may have taken the "г." of "г. р.".
    for end in (when.end, when.end - 3) if when else ():
        if when and (cue := _EVENT_AFTER.match(text, end)):
            kind = FactKind.BIRTH if cue["birth"] else FactKind.DEATH
            return Phrase([dated(kind, when.period, quoted(text, position, cue.end()))], cue.end())
    return None


def _after_cue(text: str, cue: re.Match[str]) -> Phrase | None:
    kind = FactKind.BIRTH if cue["birth"] else FactKind.DEATH
    facts, at = [], cue.end()
    for _ in range(_MOST_FILLERS):
        if when := date_at(text, at):
            facts.append(dated(kind, when.period, quoted(text, cue.start(), when.end)))
            break
        # An initial looks like "b." and "d.", so these need their date at once.
        if not (filler := _FILLER.match(text, at)) or cue[0][:2] in ("B.", "D.", "N."):
            break
        at = filler.end()
    end = when.end if when else cue.end()
    for start in (cue.end(), end):
        if (lead := _IN.match(text, start)) and (place := place_at(text, lead.end())):
            end = max(end, place.end)
            if kind is FactKind.BIRTH:
                quote = quoted(text, cue.start(), place.end)
                facts.append(Fact(FactKind.BIRTHPLACE, place.facts[0].value, quote))
            break
    return Phrase(facts, end) if end > cue.end() else None


def lifespan_at(text: str, position: int) -> Phrase | None:
    """Such as "1656–1740", or "3 March 1901, Leeds – 2 May 1980"."""
    birth = date_at(text, position)
    dash = birth and _DASH.match(text, birth.end)
    death = dash and date_at(text, dash.end())
    if not (birth and death):
        return None
    years = death.period.last.year - birth.period.first.year
    # "Was" after the brackets opens a biography, where they hold nothing but a life.
    sure = text.startswith(") was ", death.end) or birth.period.days == death.period.days == 1
    if not (15 if sure else _SHORTEST_LIFE) <= years <= _LONGEST_LIFE:
        return None
    quote = quoted(text, position, death.end)
    facts = [dated(FactKind.BIRTH, birth.period, quote), dated(FactKind.DEATH, death.period, quote)]
    return Phrase(facts, death.end)


def age_at(text: str, position: int) -> Phrase | None:
    """Such as "aged 54", "is 54 years old", or the number in "Jane Hunter, 54, said"."""
    if match := _AGE.match(text, position):
        # "20 years in the trade" is no age.
        if not (_OLD.search(match[0]) or _AGE_ENDS.match(text, match.end())):
            return None
        years = match["stated"] or match["counted"] or match["adjective"]
        if match["stated"] and not (_OLD.search(match[0]) or match.end() > match.end("stated")):
            return None
    elif match := _BARE_AGE.match(text, position):
        years = match[1]
    else:
        return None
    # "A 54-year-old" goes on to say what the person is.
    end = position if match.groupdict().get("adjective") else match.end()
    return Phrase([Fact(FactKind.AGE, years, match[0])], end)


def act_at(text: str, position: int, year: int | None) -> Fact | None:
    """Such as "joined the firm in 2019". `year` is one with which the sentence began."""
    if (match := _ACT.match(text, position)) and (when := date_at(text, match.end())):
        year, end = when.period.first.year, when.end
    elif year and (match := _ACT_VERB.match(text, position)):
        end = match.end()
    else:
        return None
    return dated(FactKind.ACT, Period.of_years(year, year), quoted(text, position, end))


def birth_from_age(age: Fact, when: Period) -> Fact:
    """With a year to spare on each side, as a report may repeat an age that has gone stale."""
    years = int(age.value)
    period = Period.of_years(when.first.year - years - 2, when.last.year - years + 1)
    return dated(FactKind.BIRTH, period, age.quote)
