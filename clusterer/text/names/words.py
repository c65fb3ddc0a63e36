"""Whether a word on a page is one word of the name, perhaps declined or in another script."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from clusterer.text.names import inflection
from clusterer.text.names.sounds import (
    consonants,
    first_letters,
    romanised,
    sound_pattern,
    undoubled,
)
from clusterer.text.names.spelling import LETTERS, fold, respelt, script, spellings
from clusterer.text.names.vocabulary import is_given_name

#: The scripts that leave vowels out, or whose vowels do not survive romanisation.
_FEW_VOWELS = ("ARABIC", "HEBREW", "DEVANAGARI", "BENGALI", "GURMUKHI", "GUJARATI")
_VOWEL_RUN = re.compile("[aeiou]+")
# Spellings that show a name to have been transcribed from another script.
_ROMANISATION = re.compile("oo|ee|aa|[bdk]h|q(?!u)|[ъэ]|дж")


@dataclass(frozen=True, slots=True)
class WordMatch:
    """How a word differs from the name's own. With neither field set, it is that word."""

    #: The romanised case ending. None if the word could stand so in English; empty if it has no
    #: ending, yet only a language that declines names would write it so.
    ending: str | None = None
    #: It is in another script, or another romanisation.
    by_sound: bool = False


SAME = WordMatch()


class NameWord:
    """A given name or a surname."""

    def __init__(self, written: str, *, surname: bool) -> None:
        self.written = written
        self.spellings = spellings(written)
        self.script = script(written)
        self.letters = undoubled(romanised(written))
        self._surname = surname
        self._transcribed = len(self.letters) > 3 and bool(_ROMANISATION.search(written.lower()))
        self._consonants = consonants(written)
        self._ending = inflection.surname_endings(written) if surname else inflection.CASE
        self.slavic = surname and inflection.is_slavic(written)

    def match(self, word: str) -> WordMatch | None:
        """How the word matches, if it does. Whether the language allows that is not asked."""
        if not self.spellings.isdisjoint(spellings(word)):
            return SAME
        if len(self.letters) < 2:
            return None
        if script(word) != self.script:
            return self._match_across_scripts(word)
        if self.script in _FEW_VOWELS:
            return None
        letters = respelt(word)
        if letters == respelt(self.written):
            # In English, Zelenskyy is Zelenski, but Smyth is not Smith.
            fixed = self._surname and self.script == "LATIN" and not self.slavic
            return WordMatch("" if fixed else None, by_sound=True)
        if letters[:1] == respelt(self.written)[:1]:
            if declined := self._declined.fullmatch(letters):
                return WordMatch(declined[1])
            if varied := self._match_with_other_vowels(word):
                return varied
        # Each language romanises such a name in its own way: Taseer is Tasír in Czech.
        if self._transcribed and (heard := self._match_across_scripts(word)):
            return WordMatch(heard.ending or "", by_sound=True)
        return None

    def _match_with_other_vowels(self, word: str) -> WordMatch | None:
        """Muhammad is Mohamed and Volodymyr is Vladimir, but Kirsten is not Kristen."""
        if self._surname or len(self._consonants) < 4:
            return None
        if not consonants(word).startswith(self._consonants):
            return None
        ours, theirs = respelt(self.written), respelt(word)
        open_alike = _VOWEL_RUN.sub("a", ours[:3]) == _VOWEL_RUN.sub("a", theirs[:3])
        english = is_given_name(word) and is_given_name(self.written)
        if english or not (open_alike or len(self._consonants) > 4):
            return None
        stem = ours.rstrip("aeiou")
        ending = re.search(f"{stem[-1]}({inflection.CASE})$", theirs)
        if not ending or consonants(word[: len(word) - len(ending[1])]) != self._consonants:
            return None
        undeclined = bool(ending[1]) == (stem != ours) and len(ending[1]) < 3
        return WordMatch(None if undeclined else ending[1], by_sound=True)

    def _match_across_scripts(self, word: str) -> WordMatch | None:
        if self.script in _FEW_VOWELS or script(word) in _FEW_VOWELS:
            ours, theirs = (_skeleton(side) for side in (self.written, word))
            return WordMatch(by_sound=True) if ours and ours == theirs else None
        letters = undoubled(romanised(word))
        whole, declined = self._sounds
        if whole.fullmatch(letters):
            return WordMatch(by_sound=True)
        match = declined.fullmatch(letters)
        return WordMatch(match[1], by_sound=True) if match else self._match_with_other_vowels(word)

    @cached_property
    def _declined(self) -> re.Pattern[str]:
        stems = (stem for form in self.spellings for stem in inflection.stems(respelt(form)))
        return re.compile(f"(?:{'|'.join(sorted(stems, key=len, reverse=True))})({self._ending})")

    @cached_property
    def _sounds(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        whole, *stems = map(sound_pattern, inflection.stems(self.letters))
        return re.compile(whole), re.compile(f"(?:{'|'.join([whole, *stems])})({self._ending})")

    @cached_property
    def initials(self) -> set[str]:
        """Every letter, in any script, with which a word that matches may begin."""
        sounds = first_letters(self.letters)
        if self.script in _FEW_VOWELS:
            sounds |= set("aeiou")
        elsewhere = {
            letter
            for sound in sounds | ({""} if sounds & set("aeiou") else set())
            for letter in _letters_by_sound().get(sound, ())
        }
        return elsewhere | initials_of([*self.spellings, self.written, respelt(self.written)])


@lru_cache(maxsize=4096)
def name_word(written: str, *, surname: bool) -> NameWord:
    """A `NameWord`, whose patterns are compiled once for all the finders that use it."""
    return NameWord(written, surname=surname)


def initials_of(words: Iterable[str]) -> set[str]:
    """The words' first letters, in either case and with any diacritic."""
    return {letter for word in words for letter in _letters_by_base().get(fold(word)[:1], ())}


def _skeleton(word: str) -> str:
    # Arabic has no p or v, writes u with w, and Indic scripts mark n and m alike.
    bare = min(spellings(word), key=len)
    return undoubled(consonants(bare).translate(str.maketrans("pfm", "bbn", "v")).rstrip("g"))


@cache
def _letters_by_sound() -> dict[str, list[str]]:
    letters: dict[str, list[str]] = {}
    for letter in _common_letters():
        if not letter.islower() or script(letter) == "GEORGIAN":
            letters.setdefault(romanised(letter)[:1], []).append(letter)
    return letters


@cache
def _letters_by_base() -> dict[str, list[str]]:
    letters: dict[str, list[str]] = {}
    for letter in LETTERS:
        if letter.isalpha():
            letters.setdefault(fold(letter)[:1], []).append(letter)
    return letters


def _common_letters() -> list[str]:
    """The alphabets from Latin to Gujarati, and Georgian."""
    return [c for c in LETTERS if c.isalpha() and (c < "\u0b00" or "\u10d0" <= c <= "\u10f0")]
