"""A surname where it stands in a text, and what the words around it allow it to be."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from clusterer.text.names.inflection import declines
from clusterer.text.names.matching import SurnameMatch
from clusterer.text.names.mention import Form, Mention
from clusterer.text.names.spelling import NAME_WORD, is_lower, script
from clusterer.text.names.words import SAME, WordMatch

# Matched on reversed text, so that the words before a surname are read in one pass.
_PREVIOUS = re.compile(rf"([\s.\-‐‑_+\"“”()]{{0,4}}|['’])({NAME_WORD})")
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n\"“„«–—])\s*$")
_REACH = 80
_MOST_WORDS = 5


class PrecedingWord(NamedTuple):
    start: int
    text: str
    #: What parts it from the next word.
    gap: str


@dataclass(frozen=True, slots=True)
class SurnameHit:
    text: str
    start: int
    end: int
    surname: SurnameMatch
    #: Nearest first.
    before: list[PrecedingWord]

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    def mention(self, form: Form) -> Mention:
        return Mention(self.start, self.end, self.written, form)

    def allows(self, how: WordMatch) -> bool:
        """A word here may differ from the name in this way: Paula is Paul in Polish alone."""
        if how.ending is None or script(self.written) != "LATIN":
            return True
        # No other name ends as Kowalskiego does.
        telling = how is self.surname.how and self.surname.word.slavic and len(how.ending) > 1
        return telling or declines(self.text, self.start, how.ending)

    def agrees_with(self, given: str, how: WordMatch) -> bool:
        """The surname fits a word that differs so from the given name, which is romanised."""
        ending, letters = self.surname.how.ending, self.surname.word.letters
        masculine = given[-1] not in "aeiouy"
        if how.ending and masculine and not how.by_sound:
            # Daniela Nowak and Daniela Nováková are women. Daniel's surname would be declined.
            undeclined = ending is None and letters[-1:] not in "aeiouy" and how.ending in "aei"
            if undeclined or ending in ("ova", "ovou"):
                return False
        # Two case endings show the language by themselves, unless they may be Maria and Rosso.
        both = how.ending and ending
        if both and (len(f"{how.ending}{ending}") > 2 or (masculine and how.ending == ending)):
            return True
        return self.allows(how) and self.allows(self.surname.how)

    def stands_alone(self, *, named_in_full: bool) -> bool:
        """The word is likely to be the surname, though no given name bears it out."""
        how, written = self.surname.how, self.written
        if is_lower(written):
            return how == SAME and self.text[max(0, self.start - 200) : self.end + 200].islower()
        if not written[0].isupper():
            # With no capital to go by, only the very spelling will do: علي is Ali, على is "on".
            return self.surname.word.written in written or (named_in_full and len(written) > 3)
        if how == SAME:
            return True
        # Many a short word sounds like a short name, and any word that opens a sentence has a
        # capital.
        opens = _SENTENCE_START.search(self.text[max(0, self.start - 4) : self.start])
        return self.allows(how) and (named_in_full or len(written) > 4 or not opens)


def words_before(text: str, position: int, floor: int) -> list[PrecedingWord]:
    """The few words that lead up to `position`, nearest first, and none before `floor`."""
    backwards = text[max(floor, position - _REACH) : position][::-1]
    words: list[PrecedingWord] = []
    at = 0
    while len(words) < _MOST_WORDS and (match := _PREVIOUS.match(backwards, at)):
        at = match.end()
        words.append(PrecedingWord(position - at, match[2][::-1], match[1][::-1]))
    return words
