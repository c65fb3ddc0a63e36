"""What the readers of single phrases have in common."""

import re
from typing import NamedTuple

from clusterer.text.facts.records import Fact

_SENTENCE_END = re.compile(
    r"\n|…|\.\.\.|(?<!\b[^\W\d_])(?<!\b(?:Dr|Mr|Ms|St|Jr|Sr|Co|Lt|ur|zm|ca|ум|No))"
    r"(?<!\b(?:Mrs|Rev|Col|Gen|Sen|Rep|Gov|Hon|geb|род|abt|Jan|Feb|Aug|Oct|Nov|Dec))"
    r"(?<!\b(?:Prof|Capt|Sept|Dept|Univ))(?<! \d)(?<! \d\d)[.!?][\"”’)]?(?:\[\d+\])* (?![a-z])"
    r"|(?<= \d\d)\. (?=(?:He|She) )|(?<=\d [гr])\. "
)
#: In characters. No more of a sentence is read on either side of a name.
REACH = 400


class Phrase(NamedTuple):
    """The facts in some words of a text, and where those words end."""

    facts: list[Fact]
    end: int


def quoted(text: str, start: int, end: int) -> str:
    return text[start:end].replace("\n", " ").strip()


def sentence_end(text: str, position: int) -> tuple[int, int]:
    """Where the sentence ends, and where the next one starts."""
    found = _SENTENCE_END.search(text, position, position + REACH)
    return found.span() if found else (min(len(text), position + REACH),) * 2


def sentence_start(text: str, position: int) -> int:
    floor = max(0, position - REACH // 2)
    floor = max(floor, text.rfind("\n", floor, position) + 1)
    return max((end.end() for end in _SENTENCE_END.finditer(text, floor, position)), default=floor)
