"""Finding a name among words: the surname is sought first, then the words on each side are read."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from clusterer.text.names.hits import SurnameHit, words_before
from clusterer.text.names.inflection import patronymic
from clusterer.text.names.matching import NameMatcher
from clusterer.text.names.mention import Form, Mention
from clusterer.text.names.parsing import PersonName
from clusterer.text.names.sounds import romanised
from clusterer.text.names.spelling import LETTER, NAME_WORD, WORD, character_class, fold, is_lower
from clusterer.text.names.vocabulary import (
    EVERYDAY_NAMES,
    FUNCTION_WORDS,
    is_given_name,
    may_be_a_name,
)
from clusterer.text.names.words import SAME
from namesakes.naming import PARTICLES

_NEXT = re.compile(rf"(?:[ \xa0\-‐‑–]|['’](?=[A-Z]))({NAME_WORD})")
_INVERTED = re.compile(rf"(,\s?|[ \xa0])({NAME_WORD})((?:\.?[ \-]?[A-ZА-Я]\b){{0,4}}\.?)")
_SUFFIX = re.compile(r",? (jr|sr|jnr|snr|ii|iii|iv)\b\.?", re.I)
_WORDS_OF_ONE_LETTER = "AIaiАВИКОСУЯ"
#: A page of nothing but the surname is not read to its end.
_MOST_HITS = 5000


class SpacedSearch:
    """Seeks one name in the scripts that put spaces between words."""

    def __init__(self, name: PersonName) -> None:
        self._matcher = NameMatcher(name)
        self._candidates = _words_starting_with("".join(sorted(self._matcher.initials())))
        self.is_name_word = self._matcher.is_name_word

    def mentions(self, text: str) -> Iterator[Mention]:
        done = hits = 0
        named_in_full = False
        as_surname = self._matcher.as_surname
        for word in self._candidates.finditer(text):
            if not (surname := as_surname(word[0])) or word.start() < done:
                continue
            if (hits := hits + 1) > _MOST_HITS:
                return
            start, end = word.start(), word.start() + surname.length
            hit = SurnameHit(text, start, end, surname, words_before(text, start, done))
            if mention := self._read(self._with_further_surnames(hit), named_in_full):
                done, named_in_full = mention.end, named_in_full or mention.full
                yield mention

    def _read(self, hit: SurnameHit, named_in_full: bool) -> Mention | None:
        if fold(hit.written) in self._matcher.joined:
            return hit.mention(Form.FULL)
        if self._is_another_surname(hit):
            return None
        if not self._matcher.name.given:
            sure = hit.surname.how == SAME or hit.stands_alone(named_in_full=False)
            return hit.mention(Form.FULL) if sure else None
        readings = filter(None, (self._forward(hit), self._inverted(hit)))
        if mention := max(readings, key=lambda reading: reading.form, default=None):
            return mention
        if self._follows_another_name(hit) or not hit.stands_alone(named_in_full=named_in_full):
            return None
        return hit.mention(Form.SURNAME)

    def _with_further_surnames(self, hit: SurnameHit) -> SurnameHit:
        """Quiles, carried on to the end of Quiles Noguera."""
        end = hit.end
        for _ in self._matcher.name.surname * 2:
            following = _NEXT.match(hit.text, end)
            if not following or hit.surname.word is self._matcher.surnames[-1]:
                break
            end = following.end()
            if further := self._matcher.as_surname(following[1]):
                hit = replace(hit, end=following.start(1) + further.length, surname=further)
            elif fold(following[1]) not in PARTICLES:
                break
        return hit

    def _is_another_surname(self, hit: SurnameHit) -> bool:
        """O'Brien is not Brien, and Quiles Ortega is not Quiles Noguera."""
        if hit.text[max(0, hit.start - 2) : hit.start] in ("O'", "O’", "D'", "D’"):
            return not self._matcher.is_own(hit.text[hit.start - 2])
        following = _NEXT.match(hit.text, hit.end)
        if not following or hit.surname.word is self._matcher.surnames[-1]:
            return False
        return may_be_a_name(following[1]) and not self._matcher.as_given(following[1])

    def _follows_another_name(self, hit: SurnameHit) -> bool:
        if not hit.before:
            return False
        _, word, gap = hit.before[0]
        adjacent = gap in (" ", "\xa0") or (len(word) == 1 and gap in (".", ". "))
        return adjacent and may_be_a_name(word) and not (word[1:] and self._matcher.is_own(word))

    def _form(self, hit: SurnameHit, word: str, gap: str = " ") -> Form | None:
        """The form of the mention that the surname would make with this word as its given name."""
        if not (match := self._matcher.as_given(word)):
            return None
        form, how = match
        if is_lower(word) or is_lower(hit.written):
            everyday = fold(word) in EVERYDAY_NAMES and gap not in (".", "_", "-", "+")
            if everyday or (form is Form.FULL and (how != SAME or hit.surname.how != SAME)):
                return None
        return form if hit.agrees_with(self._matcher.given_letters, how) else None

    def _forward(self, hit: SurnameHit) -> Mention | None:
        """Jane Hunter, Jane A. Hunter, J. A. Hunter, Jane Hunter Jr."""
        suffix = _SUFFIX.match(hit.text, hit.end)
        end, generation = (suffix.end(), suffix[1].lower()) if suffix else (hit.end, "")
        best = None
        middle: list[str] = []
        for start, word, gap in hit.before:
            if "." in gap and " " in gap and len(word) > 4:
                break
            if middle and self._matcher.is_split_given(word, middle[0]):
                word += middle.pop(0)
            form = self._form(hit, word, gap)
            if form is Form.INITIALS:
                marked = word.isupper() or "." in gap
                form = form if marked and all(len(other) == 1 for other in middle) else None
            elif self._matcher.by_initial and middle and is_given_name(middle[0]):
                # "Ask Tom Coleman" is no mention of A. Coleman.
                form = form if is_given_name(word) else None
            if form:
                best = self._mention(hit, start, end, word, middle)
            folded = fold(word)
            fits = word[0].isupper() or len(word) == 1 or folded in PARTICLES
            fits = fits or (hit.written.islower() and not middle) or self._matcher.is_own(word)
            if form is Form.FULL or "\n" in gap or folded in FUNCTION_WORDS or not fits:
                break
            middle.insert(0, word)
        return best and replace(best, suffix=generation.replace("n", ""))

    def _inverted(self, hit: SurnameHit) -> Mention | None:
        """Hunter, Jane A.; HUNTER Jane; Hunter, J.; Hunter JA."""
        if not (after := _INVERTED.match(hit.text, hit.end)):
            return None
        comma, word, end = "," in after[1], after[2], after.end(2)
        middle = [letter for letter in after[3] if letter.isalpha()]
        following = _NEXT.match(hit.text, after.end())
        if following and self._matcher.is_split_given(word, following[1]):
            word, end, following = word + following[1], following.end(), None
        elif len(word) == 2 and word.isupper() and not self._form(hit, word.title()):
            word, middle = word[0], [word[1]]
        form = self._form(hit, word)
        if not form or (word[0].islower() and not hit.written.islower()):
            return None
        if form is Form.INITIALS and not (after[3] or middle) and word in _WORDS_OF_ONE_LETTER:
            return None
        # With no given name to go by, any word could follow the surname.
        guessed = self._matcher.by_initial and form is Form.FULL
        if guessed and (not comma or self._follows_another_name(hit)):
            return None
        end = after.end() if middle or form is Form.INITIALS else end
        if following and following[0][0] in " \xa0" and may_be_a_name(following[1]):
            # In "Tom Hunter, Jane Smith" the two words belong to two other people.
            if self._follows_another_name(hit):
                return None
            if (comma or patronymic(following[1])) and form is Form.FULL and not after[3]:
                middle, end = [following[1]], following.end()
        return self._mention(hit, hit.start, end, word, middle)

    def _mention(
        self, hit: SurnameHit, start: int, end: int, given: str, middle: list[str]
    ) -> Mention:
        """The mention, with the given and middle names that the name as sought does not have."""
        added = [w for w in middle if fold(w) not in PARTICLES and not self._matcher.is_own(w)]
        declined = bool(hit.surname.how.ending)
        return Mention(
            start,
            end,
            hit.text[start:end],
            Form.FULL if given[1:] else Form.INITIALS,
            middle=tuple(_comparable(word, declined) for word in added),
            given=_comparable(given, declined) if self._matcher.by_initial and given[1:] else "",
        )


def _comparable(word: str, declined: bool) -> str:
    """A further name as other pages would give it. Of a declined one only the initial is sure."""
    letters = fold(word) if fold(word).isascii() else romanised(word) or fold(word)
    return patronymic(word) or (letters[0] if declined or len(word) == 1 else letters)


@lru_cache(maxsize=256)
def _words_starting_with(initials: str) -> re.Pattern[str]:
    # The initial comes first, because `re` skips fastest to a pattern that opens with a class.
    first = f"[{character_class(list(initials))}]" if initials else "(?!)"
    return re.compile(rf"{first}(?<!{LETTER}.)(?:{WORD})?(?:['’ʼ]{WORD})?")
