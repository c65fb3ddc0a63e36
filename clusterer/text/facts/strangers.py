"""Signs that a text has turned to someone other than the person."""

import re
from collections.abc import Collection

from clusterer.text.facts.affiliations import is_organisation, is_region
from clusterer.text.facts.phrases import KIN
from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.facts.vocabulary import CAPITALISED, is_occupation, listed
from clusterer.text.names import fold, nicknames
from clusterer.text.rarity import RAREST, rarities

_NO_NAMES = listed("sections") | listed("nowhere") | listed("function_words")
_SURNAMES = listed("surnames")
_PROPER = re.compile(rf"(?<!\w)(\w+ )?({CAPITALISED}(?: (?:[A-Z]\. )?{CAPITALISED}){{1,6}})")
_LOCATING = ("in ", "at ", "the ", "from ", "near ", "an ", "a ", "в ", "w ", "à ")
_ONE_BEFORE = re.compile(rf"(?<!\w)({CAPITALISED}|[A-Z]\.) $")
_COURTESIES = frozenset({"dr", "mr", "ms", "prof", "professor", "sir"})
#: A word with less rarity than this is everyday English, unless it is a given name.
_EVERYDAY = 4.6


def names_another(text: str, start: int, end: int, facts: Collection[Fact]) -> bool:
    """These words bring in someone whom a later "he" or "she" could mean.

    `facts` are those read from them, as an employer's name may look like a person's.
    """
    employers = {fact.value for fact in facts if fact.kind is FactKind.EMPLOYER}
    return bool(KIN.search(text, start, end)) or any(
        match[1] not in _LOCATING and match[2] not in employers and may_be_a_name(match[2])
        for match in _PROPER.finditer(text, start, end)
    )


def may_be_a_name(words: str) -> bool:
    """As "Tom Smith" and "Rizal Regala" may, but not "Quick Facts" or "Tufts University"."""
    parts = fold(words).split()
    if is_region(words) or is_organisation(words) or _NO_NAMES.issuperset(parts):
        return False
    if is_occupation(parts[-1]) and parts[-1] not in _SURNAMES:
        return False
    rarity = rarities()
    return bool(nicknames(parts[0])) or any(rarity.get(part, RAREST) > _EVERYDAY for part in parts)


def name_before(text: str, position: int) -> str:
    """The given name or the initial that ends just before this position, or nothing."""
    match = _ONE_BEFORE.search(text, max(0, position - 25), position)
    word = match[1].lower() if match else ""
    return "" if word in _NO_NAMES or word in _COURTESIES or is_occupation(word) else word
