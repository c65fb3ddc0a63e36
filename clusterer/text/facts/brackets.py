"""What stands hard by a name: letters of honour, brackets, and the years of a life.

These are the person's even where the sentence is about someone else, as in "Ann, the wife of
Thomas Baker (b. 1820)".
"""

import re

from clusterer.text.facts.affiliations import affiliation_at
from clusterer.text.facts.ages import age_at
from clusterer.text.facts.dates import YEAR, date_at
from clusterer.text.facts.identifiers import number_at
from clusterer.text.facts.life import dated, event_at, lifespan_at
from clusterer.text.facts.phrases import KIN, Phrase, Source, quoted
from clusterer.text.facts.records import Fact, FactKind, Period
from clusterer.text.facts.references import Reference
from clusterer.text.facts.roles import roles_at
from clusterer.text.facts.vocabulary import CAPITALISED, any_of, is_occupation

_HONOURS = re.compile(
    r"(?:,? (?:(?:[A-Z]\.){2,4}|Ph\.? ?D\.?|[JS]n?r\.?|Esq\.?|(?!C[EFT]O)[A-Z]{2,5})(?!\w)){1,6}"
    r"(?! [A-Z\d])"
)
_BRACKETS = re.compile(
    r",? ?[(\[]((?:[^()\[\]\n]|\([^()\n]{0,80}\)|\[[^\]\n]{0,80}\]){0,250})[)\]]"
)
_PAUSE = re.compile(r"(?:[,:]| [-–—])? ")
_PART = re.compile(r"^ ?|[;,] |[-–—] ?(?=[^\W\d_]|†)")
#: Before the dates in "(Madrid, 1901–1980)" and "(American, 1819–1878)".
_ORIGIN = re.compile(rf"(?:{CAPITALISED},? ){{1,4}}")
_IS = re.compile(r"(?:, [^\d()]{1,60})?\),? (?:is|ist|est|es|è|é|är|er|[-–—]) ")
_AFTER_AGE = re.compile(rf",? {any_of('after_age')}")
#: A library's "Hunter, Jane, 1950-".
_CATALOGUED = re.compile(rf"\.?,? \(?({YEAR}) ?- ?(?=[).\n]|$)")


def beside_name(source: Source, reference: Reference) -> Phrase:
    text, at = source.text, reference.end
    if reference.inverted and (match := _CATALOGUED.match(text, at)):
        period = Period.of_years(int(match[1]), int(match[1]))
        return Phrase([dated(FactKind.BIRTH, period, match[1])], match.end())
    facts: list[Fact] = []
    for _ in range(3):
        if honours := _HONOURS.match(text, at):
            at = honours.end()
        if brackets := _BRACKETS.match(text, at):
            facts += _in_brackets(source, brackets)
            at = brackets.end()
        elif (pause := _PAUSE.match(text, at)) and (span := lifespan_at(text, pause.end())):
            facts += span.facts
            at = span.end
        else:
            break
    return Phrase(facts, at)


def _in_brackets(source: Source, brackets: re.Match[str]) -> list[Fact]:
    text, inside = source.text, brackets[1]
    if re.fullmatch(r"[1-9]\d", inside):
        is_age = source.language not in ("", "en") or _AFTER_AGE.match(text, brackets.end())
        return [Fact(FactKind.AGE, inside, inside)] if is_age else []
    facts: list[Fact] = []
    kin = KIN.search(inside)
    done = 0
    for part in _PART.finditer(inside, 0, kin.start() if kin else len(inside)):
        at = brackets.start(1) + part.end()
        if at < done:
            continue
        phrase = event_at(text, at) or age_at(text, at) or number_at(text, at, source.register)
        # Dates after a post are its term: "(Bishop of Ely, 1701-1745)".
        if not phrase and (part[0] != ", " or _is_origin(inside[: part.end()])):
            phrase = lifespan_at(text, at) or _bare_birth(text, at)
        if not phrase and not part.start():
            phrase = roles_at(text, at, apposed=True) or affiliation_at(text, at)
        if phrase:
            facts += phrase.facts
            done = phrase.end
    return facts


def _is_origin(words: str) -> bool:
    return bool(_ORIGIN.fullmatch(words)) and not any(map(is_occupation, re.findall(r"\w+", words)))


def _bare_birth(text: str, position: int) -> Phrase | None:
    """As an encyclopedia gives it for the living: "(Madrid, 3 de marzo de 1979) es"."""
    when = date_at(text, position)
    if not (when and when.period.days == 1 and _IS.match(text, when.end)):
        return None
    return Phrase([dated(FactKind.BIRTH, when.period, quoted(text, position, when.end))], when.end)
