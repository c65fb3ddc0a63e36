"""Births, deaths and dated acts, in the words that follow a reference to the person."""

import re

from clusterer.text.facts.affiliations import place_at
from clusterer.text.facts.dates import WrittenDate, date_at, in_words
from clusterer.text.facts.phrases import Phrase, quoted
from clusterer.text.facts.records import Fact, FactKind, Period
from clusterer.text.facts.vocabulary import CAPITALISED, any_of

_AUXILIARY = rf"(?:{any_of('auxiliaries')} ){{0,2}}"
#: French and others put it after the occupation: "est une écrivaine française née en 1979".
_PREDICATE = (
    rf"(?:(?:est|était|es|fue|è) un[ea]? "
    rf"(?:(?!{any_of('prepositions')}|{any_of('kin')})[a-zà-ÿ-]+,? ){{1,5}}?)?"
)
_CUE = re.compile(
    rf"{_PREDICATE}{_AUXILIARY}(?:(?P<birth>{any_of('born')}|\*(?= ?\d))|{any_of('died')}|†):? ?"
)
_BEFORE_DATE = re.compile(rf"{_AUXILIARY}(?:(?:am|im|op|in) )?(?=\d)")
_CUE_AFTER = re.compile(
    rf" ?(?:im Alter von \d\d Jahren )?(?:in {CAPITALISED}(?: {CAPITALISED})? )?"
    rf"(?:(?P<birth>{any_of('born_after')})|{any_of('died_after')})"
)
#: A month as in "в марте 1979 года", a form that calendars do not list.
_LOCATIVE = r"\w{3,12}(?= \d{4} (?:года|року|roku|[rг]\.))"
_FILLER = re.compile(rf"(?:{any_of('fillers')}|St\.|{CAPITALISED}|{_LOCATIVE}),? ?")
_IN = re.compile(r",? ?(?:in|at|à|en|a|em|te|w|v|в) ")
_JUST_DIED = re.compile(
    r"(?:dies|has died|(?:died|passed away)(?: \w+ly)?(?: on)? "
    r"(?:[A-Z][a-z]+day|yesterday|last week))\b(?![^\n.]{0,80}\d{4})"
)
_DASH = re.compile(
    rf"(?:,? (?:in )?{CAPITALISED}(?:,? (?:{CAPITALISED}|[A-Z.]{{2,4}})){{0,5}})?"
    rf"(?:\s?[-–—−]{{1,2}}\s?| to | bis )(?:{CAPITALISED}(?: {CAPITALISED})?, (?=\d))?"
)
_ACT = re.compile(
    rf"(?!was moved|\S*founded in)(?:(?:was|has|had|been|then|later|also|first) ){{0,3}}"
    rf"{any_of('acts')}(?![^\n.]{{0,60}}(?:Fame|posthum|inspir|model))"
)
_UP_TO_DATE = re.compile(
    r"(?: (?!and\b|wh|that\b|before\b|after\b)[^\s,;.()\d]+){0,9}? (?:in|since|from|on) (?=[A-Z\d])"
)
#: In years. A shorter span of bare years is as often a term of office as a life.
_SHORTEST_LIFE, _LONGEST_LIFE = 36, 110
_MOST_FILLERS = 12


def dated(kind: FactKind, period: Period, quote: str) -> Fact:
    return Fact(kind, in_words(period), quote, period=period)


def event_at(text: str, position: int) -> Phrase | None:
    """Such as "was born in Leeds on 3 March 1979", or "wurde 1979 in Bonn geboren"."""
    if cue := _CUE.match(text, position):
        return _after_cue(text, cue)
    lead = _BEFORE_DATE.match(text, position)
    if not (when := lead and date_at(text, lead.end())):
        return None
    # The date may have taken the "г." of "г. р.".
    if not (cue := _CUE_AFTER.match(text, when.end) or _CUE_AFTER.match(text, when.end - 3)):
        return None
    return Phrase([dated(_kind(cue), when.period, quoted(text, position, cue.end()))], cue.end())


def death_of(text: str, start: int, end: int) -> list[Fact]:
    """The date in "the death of Jane Hunter on 2 May 2019", given where the name is."""
    led = text.endswith(" death of ", 0, start) and text.startswith((" on ", " in "), end)
    if not (when := led and date_at(text, end + len(" on "))):
        return []
    return [dated(FactKind.DEATH, when.period, quoted(text, start - len("death of "), when.end))]


def recent_death_at(text: str, position: int, published: Period) -> Phrase | None:
    """Such as "has died" or "died on Monday", which the date of the page dates."""
    if not (match := _JUST_DIED.match(text, position)):
        return None
    period = Period.of_years(published.first.year - 1, published.last.year)
    return Phrase([dated(FactKind.DEATH, period, match[0])], match.end())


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


def act_at(text: str, position: int, year: int) -> Phrase | None:
    """Such as "joined the firm in 2019". `year` is one with which the sentence began, or 0."""
    if not (verb := _ACT.match(text, position)):
        return None
    end = verb.end()
    if (gap := _UP_TO_DATE.match(text, end)) and (when := date_at(text, gap.end())):
        year, end = when.period.first.year, when.end
    if not year:
        return None
    return Phrase(
        [dated(FactKind.ACT, Period.of_years(year, year), quoted(text, position, end))], end
    )


def _kind(cue: re.Match[str]) -> FactKind:
    return FactKind.BIRTH if cue["birth"] else FactKind.DEATH


def _after_cue(text: str, cue: re.Match[str]) -> Phrase | None:
    when = _date_after(text, cue)
    end = when.end if when else cue.end()
    facts = [dated(_kind(cue), when.period, quoted(text, cue.start(), end))] if when else []
    for start in (cue.end(), end):
        if (lead := _IN.match(text, start)) and (place := place_at(text, lead.end(), certain=True)):
            end = max(end, place.end)
            if cue["birth"]:
                quote = quoted(text, cue.start(), place.end)
                facts.append(Fact(FactKind.BIRTHPLACE, place.facts[0].value, quote))
            break
    return Phrase(facts, end) if end > cue.end() else None


def _date_after(text: str, cue: re.Match[str]) -> WrittenDate | None:
    at = cue.end()
    for _ in range(_MOST_FILLERS):
        if when := date_at(text, at):
            return when
        # "B." and "D." may be initials, and so need their date at once.
        if not (filler := _FILLER.match(text, at)) or cue[0][:2] in ("B.", "D."):
            break
        at = filler.end()
    return None
