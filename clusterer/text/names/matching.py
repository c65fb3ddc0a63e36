"""The part that a word of a page may play in one name: its given name, or its surname."""

import re
from dataclasses import dataclass
from functools import lru_cache

from clusterer.text.names.mention import Form
from clusterer.text.names.parsing import PersonName
from clusterer.text.names.sounds import first_letters, romanised
from clusterer.text.names.spelling import fold, script, spellings
from clusterer.text.names.vocabulary import may_be_a_name, nicknames
from clusterer.text.names.words import SAME, NameWord, WordMatch, initials_of, name_word

_REMEMBERED = 1 << 14
# Arabic and Hebrew join "and", "to" and "with" to the next word.
_JOINED_PREFIX = re.compile("^(?:و?[لبك]|[وف]|ו?[לבמשכ]|ו)")
_APOSTROPHE = re.compile("['’ʼ]")


@dataclass(frozen=True, slots=True)
class SurnameMatch:
    word: NameWord
    how: WordMatch
    #: How many characters of the page's word it takes: not the 's of Hunter's.
    length: int


class NameMatcher:
    """Judges single words, and remembers its judgements."""

    def __init__(self, name: PersonName) -> None:
        self.name = name
        self.surnames = [name_word(word, surname=True) for word in name.surnames]
        first = name.given[0] if name.given else ""
        #: Only the initial of the given name is known.
        self.by_initial = len(first) == 1
        self._initial = first[:1]
        written = [first, "".join(name.given[:2]), "".join(name.given), *name.nicknames]
        written = [word for word in dict.fromkeys(written) if word[1:] and not self.by_initial]
        self._given = [name_word(word, surname=False) for word in written]
        short = {nick for word in written for nick in nicknames(fold(word))}
        self._nicknames = [name_word(word, surname=False) for word in sorted(short)]
        self._others = [name_word(word, surname=True) for word in (*name.given[1:], *name.surname)]
        self._run_together = spellings("".join(name.surname))
        self._run_together |= spellings("".join((*name.given[1:][-1:], *name.surname)))
        #: The whole name as one word, as in an address.
        self.joined = {form for word in written for form in spellings(word + "".join(name.surname))}
        self.as_surname = lru_cache(_REMEMBERED)(self._as_surname)
        self.as_given = lru_cache(_REMEMBERED)(self._as_given)

    def initials(self) -> set[str]:
        """The letters with which a word that `as_surname` accepts may begin."""
        own = initials_of(self._run_together | self.joined | {"ال"})
        return own.union(*(word.initials() for word in self.surnames))

    def is_own(self, word: str) -> bool:
        """The word is one of the name's middle names or surnames, or the initial of one."""
        if len(word) == 1:
            return any(_stands_for(word, other.written) for other in self._others)
        return any(other.match(word) for other in self._others)

    def is_name_word(self, word: str) -> bool:
        return bool(
            self.as_surname(word)
            or (word[1:] and self.is_own(word))
            or any(given.match(word) for given in self._given)
            or any(nickname.match(word) for nickname in self._nicknames)
        )

    def _as_surname(self, word: str) -> SurnameMatch | None:
        for part in dict.fromkeys([word, _APOSTROPHE.split(word)[0]]):
            forms = spellings(part)
            if forms & self._run_together or forms & self.joined:
                return SurnameMatch(self.surnames[-1], SAME, len(part))
            for surname in reversed(self.surnames):
                if how := surname.match(part):
                    # What follows the apostrophe of Hunter's is not read as a case ending.
                    if how.ending and _APOSTROPHE.search(part) and surname.match(part[:-2]) == SAME:
                        continue
                    return SurnameMatch(surname, how, len(part))
        return None

    def _as_given(self, word: str) -> tuple[Form, WordMatch] | None:
        if len(word) == 1:
            return (Form.INITIALS, SAME) if _stands_for(word, self._initial) else None
        if self.by_initial:
            fits = may_be_a_name(word) and _stands_for(word[0], self._initial)
            return (Form.FULL, SAME) if fits else None
        forms = spellings(word)
        if any(forms & other.spellings for other in (*self._given, *self._nicknames)):
            return Form.FULL, SAME
        for bare in dict.fromkeys([word, _JOINED_PREFIX.sub("", word)]):
            for given in self._given:
                if how := given.match(bare):
                    return Form.FULL, how
        for nickname in self._nicknames:
            # A nickname is too far from the name already to be respelt as well.
            how = nickname.match(word)
            if how and (how.ending or nickname.script != script(word)):
                return Form.FULL, how
        return None


def _stands_for(initial: str, word: str) -> bool:
    if script(initial) == script(word):
        return fold(initial) == fold(word[:1])
    return romanised(initial)[:1] in first_letters(romanised(word)) - (
        set("aeiouyj") - {romanised(word)[:1]}
    )
