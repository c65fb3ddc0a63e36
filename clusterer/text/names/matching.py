"""The part that a word of a page may play in one name: its given name, or its surname."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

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
        # A name of one word varies as freely as a given name does.
        self.surnames = [name_word(word, surname=bool(name.given)) for word in name.surnames]
        first = name.given[0] if name.given else ""
        #: Only the initial of the given name is known.
        self.by_initial = len(first) == 1
        self._initial = first[:1]
        self.given_letters = romanised(first) or "a"
        written = [first, "".join(name.given[:2]), "".join(name.given), *name.nicknames]
        written = [word for word in dict.fromkeys(written) if word[1:] and not self.by_initial]
        self._given = [name_word(word, surname=False) for word in written]
        short = {nick for word in written for nick in nicknames(fold(word))}
        self._nicknames = [name_word(word, surname=False) for word in sorted(short)]
        self._others = [name_word(word, surname=True) for word in (*name.given[1:], *name.surname)]
        run_together = spellings("".join(name.surname))
        run_together |= spellings("".join((*name.given[1:][-1:], *name.surname)))
        #: The whole name as one word, as in an address.
        self.joined = {form for word in written for form in spellings(word + "".join(name.surname))}
        self._whole_words = self.joined | run_together
        self.as_surname = lru_cache(_REMEMBERED)(self._as_surname)
        self.as_given = lru_cache(_REMEMBERED)(self._as_given)

    def initials(self) -> set[str]:
        """The letters with which a word that `as_surname` accepts may begin."""
        own = initials_of(self._whole_words | {"ال"})
        return own.union(*(word.initials for word in self.surnames))

    def is_own(self, word: str) -> bool:
        """The word is one of the name's middle names or surnames, or the initial of one."""
        if len(word) == 1:
            return any(_stands_for(word, other.written) for other in self._others)
        return any(other.match(word) for other in self._others)

    def is_split_given(self, first: str, second: str) -> bool:
        """The two words are the given name's syllables: Xiao-Ming for Xiaoming."""
        return bool(second[1:]) and any(fold(first + second) in g.spellings for g in self._given)

    def is_name_word(self, word: str) -> bool:
        if fold(word) in self._whole_words:
            return True
        head = _APOSTROPHE.split(word)[0]
        for part in self._by_initial.get(word.removeprefix("ال")[:1].title()[:1], ()):
            how = part.match(word) or (head != word and part.match(head))
            if how and (part not in self._nicknames or _fits_nickname(part, word, how)):
                return True
        return False

    @cached_property
    def _by_initial(self) -> dict[str, list[NameWord]]:
        """Most words of a page are ruled out by their first letter."""
        index = defaultdict(list)
        for part in (*self._given, *self._others, *self._nicknames):
            for letter in (
                {letter.title()[0] for letter in part.initials} if part.written[1:] else ()
            ):
                index[letter].append(part)
        return index

    def _as_surname(self, word: str) -> SurnameMatch | None:
        # What follows the apostrophe of Hunter's and Yılmaz'ın is left out.
        for part in dict.fromkeys([_APOSTROPHE.split(word)[0], word]):
            forms = spellings(part)
            if forms & self._whole_words:
                return SurnameMatch(self.surnames[-1], SAME, len(part))
            for surname in reversed(self.surnames):
                if how := surname.match(part):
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
            how = nickname.match(word)
            if how and _fits_nickname(nickname, word, how):
                return Form.FULL, how
        return None


def _fits_nickname(nickname: NameWord, word: str, how: WordMatch) -> bool:
    """A nickname is too far from the name already to be respelt as well, or cut short."""
    declined = bool(how.ending) and len(word) >= len(nickname.written) > 3 and not how.by_sound
    return how == SAME or declined or nickname.script != script(word)


def _stands_for(initial: str, word: str) -> bool:
    if script(initial) == script(word):
        return fold(initial) == fold(word[:1])
    return romanised(initial)[:1] in first_letters(romanised(word)) - (
        set("aeiouyj") - {romanised(word)[:1]}
    )
