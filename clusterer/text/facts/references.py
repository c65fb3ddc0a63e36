"""Which mentions of the name refer to the person, and what part each plays in its sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from clusterer.text.facts.dates import YEAR
from clusterer.text.facts.life import event_at
from clusterer.text.facts.phrases import sentence_end, sentence_start
from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.facts.vocabulary import CAPITALISED, any_of, listed
from clusterer.text.facts.work import is_occupation, is_organisation, title_before
from clusterer.text.names import Mention, NameFinder, fold

KIN = re.compile(rf"\b{any_of('kin')}")
_KIN, _PREPOSITIONS = listed("kin"), listed("prepositions")
_NO_NAMES = listed("sections") | listed("nowhere") | listed("function_words")
_REGIONS = listed("regions")
_KIN_OF = re.compile(
    rf"\b{any_of('kin')} (?:of|to|von|van|de|du|di) (?:the late )?(?:\w+\.? )?$"
    r"|\bMrs\.? $|\bMme\.? $"
)
_NAMESAKE = re.compile(rf"\b{any_of('kin')}(?:,|:| was| is)?[ \n](?:\w+\.? )?$")
_KIN_LABEL = re.compile(rf"\n{any_of('kin')}(?:\(s\))?(?: \d)?(?:: |:?\n)$")
_COURTESY = re.compile(r"(?:(?:Dr|Mr|Ms|Prof|Professor|Sir|Rev|Herr|Frau|the late)\.? )+$")
_OPENING = re.compile(rf"(?:(?:In|Since) (?:[A-Z][a-z]+ )?({YEAR}),? )?")
_YEAR_OLD = re.compile(rf"\b([1-9]\d)[- ]{any_of('year_old')} (?:[\w-]+ ){{0,2}}$")
_PROPER = re.compile(rf"(?<!\w)(\w+ )?({CAPITALISED}(?: (?:[A-Z]\. )?{CAPITALISED})+)")
_LAST_NAME = re.compile(rf"(?:^|, )({CAPITALISED}(?: [A-Z]\.)? {CAPITALISED})[,;] $")
_LOCATING = ("in ", "at ", "the ", "from ", "near ", "an ", "a ", "в ", "w ", "à ")
_PART_OF_A_NAME = re.compile(r"['’]s\b|-\w")


class Standing(Enum):
    """How much of what follows a name is about its bearer."""

    #: "Jane Hunter was born in 1979": all of it.
    SUBJECT = auto()
    #: "A book by Jane Hunter, a historian, was published": what stands beside the name.
    OBJECT = auto()
    #: "Tom, son of Jane Hunter, born 2001": only brackets.
    RELATIVE = auto()


@dataclass(frozen=True, slots=True)
class Reference:
    """A mention of the person."""

    start: int
    end: int
    standing: Standing
    #: What the words before the name state, as in "54-year-old biologist Jane Hunter".
    before: tuple[Fact, ...]
    #: The year with which its sentence begins, or 0.
    year: int
    #: The surname comes first, as in a catalogue.
    inverted: bool
    #: The first letter of its middle name, if it has one.
    middle: str


def references(text: str, mentions: Sequence[Mention], finder: NameFinder) -> Iterator[Reference]:
    """The mentions in full, and the surname alone where it opens a sentence and has no rival."""
    last_full = None
    for mention in mentions:
        start = sentence_start(text, mention.start)
        before = text[start : mention.start]
        opening = _OPENING.fullmatch(_COURTESY.sub("", before))
        if mention.full:
            # On a page about a man, "his son Thomas Baker" is a second bearer of the name.
            if last_full and _NAMESAKE.search(text, max(0, mention.start - 40), mention.start):
                continue
            last_full = mention
        elif not (opening and last_full) or _has_rival(text, last_full.end, mention):
            continue
        if _PART_OF_A_NAME.match(text, mention.end):
            continue
        standing = Standing.SUBJECT if opening else _standing(before, mention, finder)
        # Under "Spouse", the name is a value in someone else's record.
        if _KIN_LABEL.search(text, max(0, start - 30), mention.start):
            standing = Standing.RELATIVE
        yield Reference(
            mention.start,
            mention.end,
            standing,
            () if opening else tuple(_stated_before(text, start, mention)),
            int(opening[1] or 0) if opening else 0,
            "," in mention.text.rstrip(",") and not mention.suffix,
            mention.middle[0][0] if mention.middle else "",
        )


def names_another(text: str, position: int) -> bool:
    """The rest of this sentence brings in someone whom a later "he" or "she" could mean."""
    end = sentence_end(text, position)[0]
    return bool(KIN.search(text, position, end)) or any(
        match[1] not in _LOCATING and may_be_a_name(match[2])
        for match in _PROPER.finditer(text, position, end)
    )


def may_be_a_name(words: str) -> bool:
    """These capitalised words are not known to be anything other than a person's name."""
    parts = words.lower().split()
    return not (
        words in _REGIONS
        or is_organisation(words)
        or _NO_NAMES.issuperset(parts)
        or is_occupation(parts[-1])
    )


def _standing(before: str, mention: Mention, finder: NameFinder) -> Standing:
    if _KIN_OF.search(before):
        return Standing.RELATIVE
    words = _COURTESY.sub("", before).lower().split()
    # In a Slavic language the ending does the work of "of": "жена Олега Варламова".
    if not finder.words.issuperset(fold(mention.text).split()[:1]) and not mention.text.isascii():
        return Standing.RELATIVE if _KIN.intersection(words[-3:]) else Standing.OBJECT
    clause = before.rpartition(", ")[2].lower().split()
    if _PREPOSITIONS.intersection(clause[-4:]) or KIN.search(before) or "&" in clause:
        return Standing.RELATIVE if KIN.search(before) and "of" in clause else Standing.OBJECT
    listed_after = (name := _LAST_NAME.search(before)) and may_be_a_name(name[1])
    if listed_after or (clause and clause[-1].endswith(("ed", "ing"))):
        return Standing.OBJECT
    return Standing.SUBJECT


def _has_rival(text: str, since: int, mention: Mention) -> bool:
    """Someone else with the surname has been named since the person last was."""
    rival = rf"(?<!\w)(?!(?:Dr|Mr|Ms|Prof|Professor)\b)(?:{CAPITALISED}|[A-Z]\.) $"
    at = text.find(mention.text, since)
    while 0 <= at < mention.start:
        if (word := re.search(rival, text[max(0, at - 25) : at])) and word[
            0
        ].lower().strip() not in _NO_NAMES:
            return True
        at = text.find(mention.text, at + 1)
    return False


def _stated_before(text: str, start: int, mention: Mention) -> Iterator[Fact]:
    yield from title_before(text, start, mention.start)
    aged = _YEAR_OLD.search(text, start, mention.start)
    if aged and not (KIN.search(aged[0]) or _PREPOSITIONS.intersection(aged[0].split())):
        yield Fact(FactKind.AGE, aged[1], aged[0].strip())
    # "Born in Leeds in 1979, Jane Hunter ..."
    event = (
        event_at(text[: mention.start].removesuffix(", "), start) if text[start].isupper() else None
    )
    if event and mention.start - event.end < 3:
        yield from event.facts
