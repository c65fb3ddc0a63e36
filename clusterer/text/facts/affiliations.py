"""Employers and places, as English puts them after a name or a role."""

import re
from itertools import pairwise

from clusterer.text.facts.phrases import Phrase, quoted
from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.facts.vocabulary import CAPITALISED, UPPER, any_of, is_occupation, listed

#: What leads from a role to its employer or place. The first group is a preposition.
LEAD = re.compile(r",? (at|with|within|for|of|in|from) |(?:,| [-–—|·@]) ")
#: The endings of fields of study, which "a lecturer in" may have in place of a town.
FIELD_LIKE = re.compile(r"(?:ics|ogy|phy|tions?|ing|ment|ences?|ness|ures?|ity|ies|ism|al|ory)$")
#: A department says less than the university that it is part of.
UNITS = re.compile(
    r"Department|\bDept|Faculty|Division|^(?:\w+ )?(?:School|College) of|^Cent\w+ for"
)

_WORKPLACES = listed("workplaces")
_ORGANISATIONS = _WORKPLACES | listed("organisations")
_NOWHERE, _REGIONS, _CODES = listed("nowhere"), listed("regions"), listed("region_codes")
_WORD = rf"(?:St\.|U\.S\.|[A-Z]\.|[A-Z]&[A-Z]|{CAPITALISED}(?:['’]s)?)"
_NAME = re.compile(
    rf"(?:[Tt]he )?((?>{_WORD}(?: (?:(?:of the|of|for|de|für|&) )?{_WORD}){{0,7}}))"
    r"(?![\w@]|\.\w| ?(?:\.\.\.|…))"
)
_SECOND_HALF = re.compile(rf" and {CAPITALISED}(?: {CAPITALISED}){{0,2}}(?![\w ]*\b(?:of|at)\b)")
_TOWN = rf"(?:St\.? )?{CAPITALISED}(?: {CAPITALISED}){{0,2}}"
_PLACE = re.compile(rf"({_TOWN})(?![\w'’@]|\.\w| [{UPPER}&]| of\b)(?:, ({_TOWN}))?")
_CUE = re.compile(
    r"(?:(?:is|was|am|has|have|had|been|now|currently|also) ){0,3}"
    rf"(?:(?P<lives>{any_of('lives')}|(?:lives|lived) and work(?:s|ed)) (?:in|near|of)"
    rf"|(?P<works>{any_of('works')}) (?:at|for|by)|joined|of|from) "
)
_MOST_UNITS = 3


def is_organisation(name: str) -> bool:
    return _is_headed_by(name, _ORGANISATIONS)


def is_region(name: str) -> bool:
    return name in _REGIONS


def affiliation_at(text: str, position: int) -> Phrase | None:
    """Such as "works at Equinor", "lives in Bergen", "of Lanett, AL" or "Tufts University"."""
    if not (cue := _CUE.match(text, position)):
        return workplace_at(text, position)
    if cue["lives"]:
        return place_at(text, cue.end(), certain=True)
    found = employer_at(text, cue.end(), any_name=bool(cue["works"]))
    return found or place_at(text, cue.end(), known_only=True)


def workplace_at(text: str, position: int) -> Phrase | None:
    """An employer that needs no cue: beside a name, a university is one, but a theatre is not."""
    found = employer_at(text, position)
    return found if found and _is_headed_by(found.facts[0].value, _WORKPLACES) else None


def employer_at(text: str, position: int, *, any_name: bool = False) -> Phrase | None:
    """An organisation. With `any_name`, it need not have a word such as "University" or "Ltd"."""
    found = _organisation_at(text, position, any_name=any_name)
    for _ in range(_MOST_UNITS):
        lead = found and UNITS.search(found.facts[0].value) and LEAD.match(text, found.end)
        found = (lead and _organisation_at(text, lead.end(), any_name=False)) or found
    return found


def employer_ending(words: str) -> str:
    """The organisation with which these words end, or nothing."""
    match = re.search(f"{_NAME.pattern}$", re.sub("['’]s$", "", words))
    return match[1] if match and is_organisation(match[1]) else ""


def place_at(
    text: str, position: int, *, known_only: bool = False, certain: bool = False
) -> Phrase | None:
    """A town or a region. With `known_only`, it must be a region or be followed by one.

    `certain` says that the words before it lead to nothing but a place.
    """
    if not (match := _PLACE.match(text, position)) or is_organisation(match[1]):
        return None
    town, region = match.groups()
    placed = region in _REGIONS or region in _CODES
    field = not certain and (FIELD_LIKE.search(town) or town.isupper())
    unlikely = field or town.split()[0].lower() in _NOWHERE
    if not (placed or town in _REGIONS) and (known_only or unlikely):
        return None
    end = match.end() if placed else match.end(1)
    return Phrase([Fact(FactKind.PLACE, town, quoted(text, position, end))], end)


def _organisation_at(text: str, position: int, *, any_name: bool) -> Phrase | None:
    if not (match := _NAME.match(text, position)):
        return None
    name, end = match[1], match.end()
    if " of " in name and (more := _SECOND_HALF.match(text, end)):
        name, end = name + more[0], more.end()
    first = name.split()[0].lower()
    plausible = any_name and first not in _NOWHERE and name not in _REGIONS
    if (
        name.endswith(("'s", "’s"))
        or is_occupation(first)
        or not (plausible or is_organisation(name))
    ):
        return None
    return Phrase([Fact(FactKind.EMPLOYER, name, quoted(text, position, end))], end)


def _is_headed_by(name: str, heads: frozenset[str]) -> bool:
    words = name.lower().replace(".", "").split()
    return len(words) > 1 and (
        words[-1] in heads
        or words[0].startswith("universi")
        or any(
            word in heads and after in ("of", "for", "de", "für") for word, after in pairwise(words)
        )
    )
