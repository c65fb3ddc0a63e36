"""The occupations, organisations and places in the words around a name."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise

from clusterer.people.labels.occupations import is_occupation, occupations
from clusterer.people.labels.vocabulary import CAPITALISED, listed
from clusterer.text.names import Mention, fold, proper_names

_ORGANISATIONS, _NOWHERE = listed("organisations"), listed("nowhere")
_REGIONS, _CODES = listed("regions"), listed("region_codes")
_LIVES, _WORKS = listed("lives"), listed("works")
_PARTS = ("Department", "Faculty", "School of", "College of", "Center for", "Centre for")
_ABSTRACT = re.compile(r"(?:ics|ogy|phy|tions?|ing|ment|ences?|ness|ures?|ity|ies|ism|al)$")

_NAMED = rf"(?:St\.? )?{CAPITALISED}(?: {CAPITALISED}){{0,2}}(?![\w'’@]|\.\w| [A-Z&])"
_PREPOSITION = re.compile(rf" (in|near|at|for|joined) ({_NAMED})")
_TOWN_AND_REGION = re.compile(
    rf"\b((?:St\.? )?{CAPITALISED}(?: {CAPITALISED})?), "
    rf"(?=({CAPITALISED}(?: {CAPITALISED}){{0,2}}))"
)
#: At this many characters from the name, a phrase has half its weight.
_HALF = 180
#: The weight of a name that only a preposition makes a place or an employer. One page is too few.
_WEAK = 0.4


@dataclass(frozen=True, slots=True)
class Facts:
    """What one page says, each weighted from 0 to 1 by how closely it is tied to the name."""

    occupations: dict[str, float]
    organisations: dict[str, float]
    places: dict[str, float]
    #: Other capitalised names: works, events and people.
    names: dict[str, float]


def read_facts(text: str, mentions: Sequence[Mention], own: Set[str], common: Set[str]) -> Facts:
    """`own` holds the words of the name, and `common` the words that the case has in lower case."""

    def weighed(phrases: Mapping[str, float]) -> dict[str, float]:
        return {
            phrase: weight * _closeness(text, phrase, mentions)
            for phrase, weight in phrases.items()
            if own.isdisjoint(fold(phrase).split())
        }

    runs = [_untitled(run) for run in dict.fromkeys(proper_names(text)) if run.count(" ") < 7]
    employers, places = _after_prepositions(text, common)
    for run in filter(_is_organisation, runs):
        employers[run] = 0.6 if run.startswith(_PARTS) else 1
    places |= dict.fromkeys(_addresses(text, common), 1)
    names = {run: 1 for run in runs if " " in run and _is_proper(run, common)}
    return Facts(occupations(text, mentions), weighed(employers), weighed(places), weighed(names))


def _closeness(text: str, phrase: str, mentions: Sequence[Mention]) -> float:
    start = text.find(phrase)
    distance = min((max(m.start - start, start - m.end) for m in mentions), default=5 * _HALF)
    return 1 / (1 + max(distance, 0) / _HALF)


def _untitled(run: str) -> str:
    """The Field Museum, from "Director of the Field Museum" or "Tom Smith of the Field Museum"."""
    before, of, after = run.partition(" of ")
    after = after.removeprefix("the ")
    if of and _is_organisation(after) and _ORGANISATIONS.isdisjoint(before.lower().split()):
        return after
    words = run.split()
    posts = [at for at, word in enumerate(words[:-1]) if is_occupation(word.lower())]
    return re.sub("^(?:of the|of|for) ", "", " ".join(words[posts[-1] + 1 :])) if posts else run


def _is_organisation(run: str) -> bool:
    words = run.lower().split()
    return (
        len(words) > 1
        and words[0] not in _NOWHERE
        and (
            words[-1] in _ORGANISATIONS
            or any(
                word in _ORGANISATIONS and after in ("of", "for", "de")
                for word, after in pairwise(words)
            )
        )
    )


def _is_proper(name: str, common: Set[str]) -> bool:
    words = name.lower().split()
    return words[0] not in _NOWHERE and not all(
        word in common or is_occupation(word) for word in words
    )


def _addresses(text: str, common: Set[str]) -> Iterator[str]:
    for town, following in _TOWN_AND_REGION.findall(text):
        words = following.split()
        starts = (" ".join(words[:length]) for length in (3, 2, 1))
        region = next((start for start in starts if start in _REGIONS or start in _CODES), "")
        if (
            region
            and town not in _REGIONS
            and not town.split()[-1].isupper()
            and _is_proper(town, common)
            and not _is_organisation(town)
        ):
            yield town
        if region in _REGIONS:
            yield region


def _after_prepositions(text: str, common: Set[str]) -> tuple[dict[str, float], dict[str, float]]:
    """Employers and places, as in "works at Equinor" and "a baker in Tromsø"."""
    employers: dict[str, float] = {}
    places: dict[str, float] = {}
    for match in _PREPOSITION.finditer(text):
        preposition, name = match.groups()
        cue = text[max(0, match.start() - 20) : match.start()].rpartition(" ")[2].lower()
        works = cue in _WORKS or is_occupation(cue)
        if name in _REGIONS:
            places[name] = 1
        elif not _is_proper(name, common) or _is_organisation(name):
            continue
        elif preposition in ("in", "near"):
            # "Lives in Beijing" gives a place, but "a lecturer in Nursing" does not.
            lives = cue in _LIVES
            if lives or not (name.isupper() or _ABSTRACT.search(name)):
                places[name] = max(places.get(name, 0), 1 if works or lives else _WEAK)
        elif works or preposition == "joined":
            employers[name] = 1
    return employers, places
