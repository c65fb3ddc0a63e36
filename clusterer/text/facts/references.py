"""Which mentions of the name refer to the person, and what part each plays in its sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from clusterer.text.facts.ages import YEAR_OLD
from clusterer.text.facts.dates import YEAR
from clusterer.text.facts.life import event_at
from clusterer.text.facts.phrases import KIN, Phrase, requoted, sentence_start
from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.facts.roles import title_before
from clusterer.text.facts.strangers import may_be_a_name, name_before
from clusterer.text.facts.vocabulary import CAPITALISED, is_occupation, listed
from clusterer.text.names import Mention, NameFinder, fold, nicknames
from clusterer.text.rarity import WORDS

_PREPOSITIONS = listed("prepositions")
_WIFE = re.compile(r"\b(?:Mrs|Mme)\.? $")
#: What follows a word for a relative in "his son, Thomas Baker", and in "Spouse: Thomas Baker".
_NAMING = re.compile(r"(?:\(s\))?(?: \d)?(?:,|:| was| is)?[ \n](?:(?!of )\w+\.? )?")
_COURTESY = re.compile(r"(?:(?:Dr|Mr|Ms|Prof|Professor|Sir|Rev|Herr|Frau|the late)\.? ){1,3}$")
_OPENING = re.compile(rf"(?:(?:In|Since) (?:[A-Z][a-z]+ )?({YEAR}),? )?")
_AGED = re.compile(rf"\b{YEAR_OLD} ((?:[\w-]+ ){{0,2}})$")
_SLAVIC_AGE = re.compile(r"\d-?(?:l[ea]t|лет|річн|годиш)")
_LISTED_BEFORE = re.compile(rf"(?:^|, )({CAPITALISED}(?: [A-Z]\.)? {CAPITALISED})[,;] $")
_AGE_FOLLOWS = re.compile(r", [1-9]\d, [a-z]")
_PART_OF_ANOTHER = re.compile(r"['’]s\b|-\w")
#: In characters: how far before a name a word for a relative bears on it.
_KIN_REACH = 45


class Standing(Enum):
    """How much of what follows a name is about its bearer."""

    #: "Jane Hunter was born in 1979": all of it.
    SUBJECT = auto()
    #: "A book by Jane Hunter, a historian, was published": what is set off by commas.
    OBJECT = auto()
    #: "Tom, son of Jane Hunter, born 2001": only brackets.
    RELATIVE = auto()


@dataclass(frozen=True, slots=True)
class Reference:
    """A mention of the person."""

    start: int
    end: int
    #: Where its sentence starts.
    sentence: int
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
    """The mentions in full, and the surname alone if it opens a sentence or has an age."""
    last = None
    for mention in mentions:
        if not (mention.full or last) or _PART_OF_ANOTHER.match(text, mention.end):
            continue
        start = sentence_start(text, mention.start)
        opening = _OPENING.fullmatch(_COURTESY.sub("", text[start : mention.start]))
        telling = opening or _AGE_FOLLOWS.match(text, mention.end)
        if not mention.full and (not (telling and last) or _has_rival(text, last, mention)):
            continue
        kin = _kin_before(text, start, mention)
        if mention.full and last and _is_namesake(text, last, mention, kin):
            continue
        if kin and ("\n" in kin[1] or ":" in kin[1] or not _NAMING.fullmatch(kin[1])):
            standing = Standing.RELATIVE
        else:
            standing = (
                Standing.SUBJECT
                if opening
                else _standing(text[start : mention.start], mention, finder)
            )
        last = mention if mention.full else last
        yield Reference(
            mention.start,
            mention.end,
            start,
            standing,
            tuple(_stated_before(text, start, mention, finder)),
            int(opening[1] or 0) if opening else 0,
            "," in mention.text.rstrip(",") and not mention.suffix,
            mention.middle[0][0] if mention.middle else "",
        )


def _kin_before(text: str, sentence: int, mention: Mention) -> tuple[str, str] | None:
    """The last word for a relative that bears on the name, and what lies between them."""
    floor = max(0, mention.start - _KIN_REACH)
    for word in reversed([*KIN.finditer(text, floor, mention.start)]):
        between = text[word.end() : mention.start]
        is_label = text[word.start() - 1 : word.start()] == "\n" and _NAMING.fullmatch(between)
        return (word[0], between) if word.start() >= sentence or is_label else None
    return None


def _is_namesake(text: str, last: Mention, mention: Mention, kin: tuple[str, str] | None) -> bool:
    """After "Thomas Baker", "his son Thomas Baker" and "John Thomas Baker" are other men."""
    given = name_before(text, mention.start)
    return bool(kin or (given and nicknames(given) and given != name_before(text, last.start)))


def _has_rival(text: str, last: Mention, surname: Mention) -> bool:
    """The surname may be someone else's: a spouse's, or that of one named since the person was."""
    couple = all(
        any(f"{title}{stop} {surname.text}" in text for title in titles for stop in ("", "."))
        for titles in (["Mr"], ["Mrs", "Ms"])
    )
    if couple or text.endswith(" and ", 0, last.start):
        return True
    at = text.find(surname.text, last.end)
    while 0 <= at < surname.start:
        if name_before(text, at):
            return True
        at = text.find(surname.text, at + 1)
    return False


def _standing(before: str, mention: Mention, finder: NameFinder) -> Standing:
    if _WIFE.search(before):
        return Standing.RELATIVE
    clause = _COURTESY.sub("", before).rpartition(", ")[2].lower().split()
    inflected = _is_inflected(mention, finder)
    listed_after = (other := _LISTED_BEFORE.search(before)) and may_be_a_name(other[1])
    governed = _PREPOSITIONS.intersection(clause[-4:]) or "".join(clause).endswith(("ed", "ing"))
    return Standing.OBJECT if inflected or listed_after or governed else Standing.SUBJECT


def _is_inflected(mention: Mention, finder: NameFinder) -> bool:
    """In a Slavic language an ending does the work of "of": "адвокат Олега Варламова"."""
    first, last = (WORDS.findall(fold(mention.text))[at] in finder.words for at in (0, -1))
    # In plain letters, a first word that differs alone is more often a nickname or an initial.
    return not first and not (last and mention.text.isascii())


def _describes(aged: re.Match[str], *, inflected: bool) -> bool:
    """As "54-year-old nurse" does the name after it, but not "the 54-year-old attacked"."""
    between = aged[2].split()
    if KIN.search(aged[2]) or _PREPOSITIONS.intersection(between):
        return False
    if not between or is_occupation(between[-1]):
        return True
    return not inflected and (between[-1].istitle() or bool(_SLAVIC_AGE.search(aged[0])))


def _stated_before(text: str, start: int, mention: Mention, finder: NameFinder) -> Iterator[Fact]:
    if start == mention.start:
        return
    if title := title_before(text, start, mention.start):
        yield from requoted(Phrase(title.facts, mention.end), text, title.end)
    aged = _AGED.search(text, start, mention.start)
    if aged and _describes(aged, inflected=_is_inflected(mention, finder)):
        yield Fact(FactKind.AGE, aged[1], f"{aged[0]}{mention.text}".replace("\n", " "))
    # "Born in Leeds in 1979, Jane Hunter ..."
    before = text[start : mention.start]
    if (
        before.endswith(", ")
        and (event := event_at(before[:-2], 0))
        and event.end == len(before) - 2
    ):
        yield from event.facts
