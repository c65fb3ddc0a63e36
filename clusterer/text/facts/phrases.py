"""What the readers of single phrases have in common."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from clusterer.text.facts.records import Fact, Period
from clusterer.text.facts.vocabulary import any_of
from clusterer.text.sentences import sentence_ends

KIN = re.compile(rf"\b{any_of('kin')}")
TITLE_BREAK = re.compile(r"\s[-–—|·»:]+\s|: |\n|\.\.\.|…")
#: The line between a result's title, text and summary. It ends a sentence and a record.
PART_BREAK = "…"

#: In characters. No more of a sentence is read on either side of a name.
_REACH = 400
_LONGEST_QUOTE = 160


@dataclass(frozen=True, slots=True)
class Source:
    """A text to read, and what is known of it."""

    text: str
    #: Its title is the person's name, as on a home page or in a register.
    own_page: bool = False
    #: Its site, on an own page: the register of any number that names no other.
    register: str = ""
    language: str = ""
    published: Period | None = None
    #: From its publication to its fetch. A field such as "Age" may be kept up to date.
    shown: Period | None = None
    #: Its title has the name in full, perhaps among other words.
    titled: bool = False


class Phrase(NamedTuple):
    """The facts in some words of a text, and where those words end."""

    facts: list[Fact]
    end: int


def quoted(text: str, start: int, end: int) -> str:
    return text[start:end].replace("\n", " ").strip()


def requoted(phrase: Phrase, text: str, start: int) -> list[Fact]:
    """The facts, quoted from `start` if that is near, so that a reader sees whose they are."""
    if not phrase.facts or phrase.end - start > _LONGEST_QUOTE:
        return phrase.facts
    quote = quoted(text, start, phrase.end)
    return [replace(fact, quote=quote) for fact in phrase.facts]


def sentence_end(text: str, position: int) -> tuple[int, int]:
    """Where the sentence ends, and where the next one starts."""
    stop = min(len(text), position + _REACH)
    return next(sentence_ends(text, position, stop), (stop, stop))


def sentence_start(text: str, position: int) -> int:
    floor = max(0, position - _REACH // 2)
    floor = max(floor, text.rfind("\n", floor, position) + 1)
    return max((start for _, start in sentence_ends(text, floor, position)), default=floor)
