"""The occupations, organisations and places in the words around a name."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from clusterer.names import Mention, fold, proper_names

_LISTS = {
    key: frozenset(word.replace("_", " ") for word in words.split())
    for key, words in tomllib.loads(
        Path(__file__).with_name("vocabulary.toml").read_text("utf-8")
    ).items()
}
_OCCUPATIONS, _ORGANISATIONS = _LISTS["occupations"], _LISTS["organisations"]
_REGIONS, _NOWHERE = _LISTS["regions"], _LISTS["nowhere"]
_SPECIALIST = ("ologist", "ographer", "therapist")
_PARTS = ("Department", "Faculty", "School of", "College of", "Center for", "Centre for")
_ABSTRACT = re.compile(r"(?:ics|ogy|phy|tions?|ing|ment|ences?|ness|ures?|ity|ies|ism|al)$")

_CAPITALISED = r"[A-ZÀ-ÖØ-ÞĀ-Ž][^\W\d_]+(?:-[^\W\d_]+)*"
_NAMED = rf"(?:St\.? )?{_CAPITALISED}(?: {_CAPITALISED}){{0,2}}(?![\w'’@]|\.\w| [A-Z&])"
_WORD = re.compile(r"[^\W\d_]+(?:'s)?")
_PREPOSITION = re.compile(rf" (in|near|from|at|for|joined) ({_NAMED})")
_LIVES = frozenset(
    [
        "based",
        "born",
        "died",
        "grew",
        "lived",
        "lives",
        "living",
        "practises",
        "raised",
        "resides",
        "up",
    ]
)
_WORKS = frozenset(["employed", "studied", "taught", "teaches", "worked", "working", "works"])
_TOWN_AND_REGION = re.compile(
    rf"\b((?:St\.? )?{_CAPITALISED}(?: {_CAPITALISED})?), "
    rf"(?=({_CAPITALISED}(?: {_CAPITALISED}){{0,2}}))"
)
_SUBJECT = re.compile(
    r" of ((?!the)[A-Za-z]{3,}(?: [A-Za-z]+(?:ics|ogy|ing|nces?|ory|ies|ure|try))?)"
)
# What may stand between a name and its own occupation: "Jane Hunter, who is a retired oboist".
_APPOSITION = re.compile(
    r"(?: ?\([^)]{0,60}\))?(?:,? (?:Ph\.?D|M\.?D|Jr|Sr)\.?)?(?:,? \d\d)?"
    r"(?:(?:,| ?[-–—|:·(\n]|,? (?:who )?(?:is|was|became|works as|has been)) ?)"
    r"(?:(?!(?:by|with|to|for|of|from|said|his|her)\b)[\w'’-]+ ){0,5}"
)
_REACH = 90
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
    return Facts(_occupations(text, mentions), weighed(employers), weighed(places), weighed(names))


def _closeness(text: str, phrase: str, mentions: Sequence[Mention]) -> float:
    start = text.find(phrase)
    distance = min((max(m.start - start, start - m.end) for m in mentions), default=10 * _REACH)
    return 1 / (1 + max(distance, 0) / (2 * _REACH))


def _untitled(run: str) -> str:
    """The Field Museum, from "Director of the Field Museum" or "Tom Smith of the Field Museum"."""
    before, of, after = run.partition(" of ")
    after = after.removeprefix("the ")
    if of and _is_organisation(after) and _ORGANISATIONS.isdisjoint(before.lower().split()):
        return after
    words = run.split()
    posts = [at for at, word in enumerate(words[:-1]) if word.lower() in _OCCUPATIONS]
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
    return (
        words[0] not in _NOWHERE
        and not all(word in common or word in _OCCUPATIONS for word in words)
        and not _ABSTRACT.search(words[-1])
    )


def _addresses(text: str, common: Set[str]) -> Iterator[str]:
    for town, following in _TOWN_AND_REGION.findall(text):
        words = following.split()
        starts = (" ".join(words[:length]) for length in (3, 2, 1))
        region = next(
            (start for start in starts if start in _REGIONS or start in _LISTS["region_codes"]), ""
        )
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
        works = cue in _WORKS or _is_occupation(cue)
        if name in _REGIONS:
            places[name] = 1
        elif not _is_proper(name, common) or _is_organisation(name):
            continue
        elif preposition in ("in", "near", "from"):
            if not name.isupper() and (preposition != "from" or works):
                places[name] = max(places.get(name, 0), 1 if works or cue in _LIVES else _WEAK)
        elif works or preposition == "joined":
            employers[name] = 1
    return employers, places


def _is_occupation(word: str) -> bool:
    return word in _OCCUPATIONS or word.endswith(_SPECIALIST)


def _occupations(text: str, mentions: Sequence[Mention]) -> dict[str, float]:
    """An occupation is the person's if it is put beside the name. Further off, it may be."""
    found: dict[str, float] = {}
    for word in _WORD.finditer(text):
        if not _is_occupation(word[0].lower()):
            continue
        weight = max((_attachment(text, word, mention) for mention in mentions), default=0)
        if weight and not _is_anothers(text, word, mentions):
            phrase = _in_full(text, word)
            found[phrase] = max(
                found.get(phrase, 0), weight * (0.6 if phrase in _LISTS["vague"] else 1)
            )
    return found


def _attachment(text: str, word: re.Match[str], mention: Mention) -> float:
    if word.end() <= mention.start:
        gap = text[word.end() : mention.start]
        return 1 if gap in (" ", ", ", ": ", " Dr ", " Dr. ") else 0.2 * (len(gap) < _REACH / 3)
    if not 0 <= word.start() - mention.end < _REACH:
        return 0
    return 1 if _APPOSITION.fullmatch(text, mention.end, word.start()) else 0.3


def _is_anothers(text: str, word: re.Match[str], mentions: Sequence[Mention]) -> bool:
    """It is someone else's title or surname, as in "Mayor Tom Smith" and "Ann Weaver"."""
    previous = text[max(0, word.start() - 20) : word.start()].split(" ")[-2:]
    if word[0].lower() in _LISTS["surnames"] and word[0].istitle() and previous[0].istitle():
        return True
    after = text[word.end() : word.end() + 30]
    named = re.match(rf":? {_CAPITALISED}(?: [A-Z]\.)? {_CAPITALISED}", after)
    return bool(named) and not any(0 <= m.start - word.end() < 8 for m in mentions)


def _in_full(text: str, word: re.Match[str]) -> str:
    """With its qualifiers, and a professor's subject."""
    words = [word[0].lower()]
    earlier = text[max(0, word.start() - 30) : word.start()].lower().split(" ")[:-1]
    while earlier and len(words) < 3:
        qualifier = earlier.pop().rpartition("\n")[2]
        if qualifier not in _LISTS["qualifiers"] and (qualifier, words[0]) != ("real", "estate"):
            break
        words.insert(0, qualifier)
    if words[-1] == "professor" and (subject := _SUBJECT.match(text, word.end())):
        words += ["of", subject[1].lower()]
    return re.sub(r"\b(?:c[eft]o|tv)\b", lambda m: m[0].upper(), " ".join(words)).replace(
        "phd", "PhD"
    )
