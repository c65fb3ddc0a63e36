"""Finding a name among words: the surname is sought first, then the words on each side are read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from clusterer.text.names.inflection import declines
from clusterer.text.names.matching import NameMatcher, SurnameMatch
from clusterer.text.names.mention import Form, Mention
from clusterer.text.names.parsing import PersonName
from clusterer.text.names.spelling import LETTER, WORD, character_class, fold, script, spellings
from clusterer.text.names.vocabulary import EVERYDAY_NAMES, FUNCTION_WORDS, may_be_a_name
from clusterer.text.names.words import SAME, WordMatch
from namesakes.naming import PARTICLES

_WORD = rf"{WORD}(?:['’ʼ]{WORD})?"
# Matched on reversed text, so that the words before a surname are read in one pass.
_PREVIOUS = re.compile(rf"([\s.\-‐‑_+\"“”()]{{0,4}}|['’])({_WORD})")
_NEXT = re.compile(rf"([ \xa0\-‐‑–]|['’](?=[A-Z]))({_WORD})")
_INVERTED = re.compile(
    rf"(,\s?|[ \xa0])({_WORD})((?:\.?[ \-]?[A-ZА-Я]\b){{0,4}}\.?)(?: ({_WORD}))?"
)
_SUFFIX = re.compile(r",? (jr|sr|jnr|snr|ii|iii|iv)\b\.?", re.I)
_SENTENCE_START = re.compile(r"(?:^|[.!?:\n\"“„«–—])\s*$")
_REACH = 80
#: A page of nothing but the surname is not read to its end.
_MOST_HITS = 5000


class _Word(NamedTuple):
    start: int
    text: str
    #: What parts it from the next word.
    gap: str


@dataclass(frozen=True, slots=True)
class _Hit:
    """A surname in a text, and the words before it, nearest first."""

    text: str
    start: int
    end: int
    surname: SurnameMatch
    before: list[_Word]

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    def mention(self, start: int, end: int, form: Form, middle: tuple[str, ...] = ()) -> Mention:
        return Mention(start, end, self.text[start:end], form, middle)

    def allows(self, how: WordMatch) -> bool:
        """The word is not declined, or the language here declines names."""
        latin = script(self.written) == "LATIN"
        return how.ending is None or not latin or declines(self.text, self.start, how.ending)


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
            hit = _Hit(text, start, end, surname, _words_before(text, start, done))
            if mention := self._read(self._with_further_surnames(hit), named_in_full):
                done, named_in_full = mention.end, named_in_full or mention.full
                yield mention

    def _read(self, hit: _Hit, named_in_full: bool) -> Mention | None:
        if spellings(hit.written) & self._matcher.joined:
            return hit.mention(hit.start, hit.end, Form.FULL)
        if self._is_another_surname(hit):
            return None
        if not self._matcher.name.given:
            sure = hit.surname.how == SAME or _stands_alone(hit, named_in_full=False)
            return hit.mention(hit.start, hit.end, Form.FULL) if sure else None
        readings = filter(None, (self._forward(hit), self._inverted(hit)))
        if mention := max(readings, key=lambda reading: reading.form, default=None):
            return mention
        if self._follows_another_name(hit) or not _stands_alone(hit, named_in_full):
            return None
        return hit.mention(hit.start, hit.end, Form.SURNAME)

    def _with_further_surnames(self, hit: _Hit) -> _Hit:
        """Quiles, carried on to the end of Quiles Noguera."""
        end, surname = hit.end, hit.surname
        for _ in range(4):
            if surname.word is self._matcher.surnames[-1]:
                break
            if not (following := _NEXT.match(hit.text, end)):
                break
            end = following.end()
            if further := self._matcher.as_surname(following[2]):
                surname = further
                hit = replace(hit, end=following.start(2) + further.length, surname=further)
            elif fold(following[2]) not in PARTICLES:
                break
        return hit

    def _is_another_surname(self, hit: _Hit) -> bool:
        """O'Brien is not Brien, and Quiles Ortega is not Quiles Noguera."""
        if hit.text[max(0, hit.start - 2) : hit.start] in ("O'", "O’", "D'", "D’"):
            return not self._matcher.is_own(hit.text[hit.start - 2])
        if hit.surname.word is self._matcher.surnames[-1]:
            return False
        following = _NEXT.match(hit.text, hit.end)
        return bool(
            following and may_be_a_name(following[2]) and not self._matcher.as_given(following[2])
        )

    def _given(self, hit: _Hit, word: str, *, in_address: bool = False) -> Form | None:
        """The form of the mention that this word and the surname would make."""
        if not (match := self._matcher.as_given(word)):
            return None
        form, how = match
        uncapitalised = _is_lower(word) or _is_lower(hit.written)
        if uncapitalised and fold(word) in EVERYDAY_NAMES and not in_address:
            return None
        surname = hit.surname.how
        if uncapitalised and (how.by_sound or surname.by_sound):
            return None
        if how.ending and self._is_a_womans(hit, word, how.ending):
            return None
        # That both words are declined shows the language, unless they may be Maria and Rosso.
        both = (
            how.ending
            and surname.ending
            and (
                len(how.ending + surname.ending) > 2
                or (self._adds and how.ending == surname.ending)
            )
        )
        return form if both or (hit.allows(how) and hit.allows(surname)) else None

    @property
    def _adds(self) -> bool:
        """A case adds to the given name, which ends in a consonant, and changes none of it."""
        return not self._matcher.name.given[0].endswith((*"aeiouyаеиоуя",))

    def _is_a_womans(self, hit: _Hit, word: str, ending: str) -> bool:
        """Daniela Nowak and Daniela Nováková are not Daniel: his surname would be declined too."""
        surname = hit.surname
        if not self._adds or script(word) != script(self._matcher.name.given[0]):
            return False
        if surname.how.ending is None:
            return surname.word.letters[-1:] not in "aeiouy" and ending in ("a", "e", "i")
        adjective = surname.word.letters.endswith(("ki", "ky", "kiy")) and surname.how.ending == "a"
        return adjective or surname.how.ending in ("ova", "ovou")

    def _forward(self, hit: _Hit) -> Mention | None:
        """Jane Hunter, Jane A. Hunter, J. A. Hunter, Jane Hunter Jr."""
        best = None
        middle: list[str] = []
        for start, word, gap in hit.before:
            if "." in gap and " " in gap and len(word) > 4:
                break
            form = self._given(hit, word, in_address=gap in (".", "_", "-", "+"))
            initial = form is Form.INITIALS and (word.isupper() or "." in gap)
            if form is Form.FULL or (form and initial and all(len(other) == 1 for other in middle)):
                suffix = _SUFFIX.match(hit.text, hit.end)
                best = self._described(
                    hit, start, suffix.end() if suffix else hit.end, word, middle
                )
                best = replace(best, suffix=suffix[1].lower().replace("n", "") if suffix else "")
                if form is Form.FULL:
                    break
            folded = fold(word)
            fits = word[0].isupper() or len(word) == 1 or folded in PARTICLES
            fits = fits or (hit.written.islower() and not middle) or self._matcher.is_own(word)
            if "\n" in gap or folded in FUNCTION_WORDS or not fits:
                break
            middle.insert(0, word)
        return best

    def _inverted(self, hit: _Hit) -> Mention | None:
        """Hunter, Jane A.; HUNTER Jane; Hunter, J.; Hunter JA."""
        if not (after := _INVERTED.match(hit.text, hit.end)):
            return None
        separator, word, initials, following = after.groups()
        middle = [letter for letter in initials if letter.isalpha()]
        if len(word) == 2 and word.isupper() and not self._given(hit, word.title()):
            word, middle = word[0], [word[1]]
        form = self._given(hit, word)
        if not form or (word[0].islower() and not hit.written.islower()):
            return None
        if form is Form.INITIALS and not (initials or middle) and word in "AIaiАВИКОСУЯ":
            return None
        # With no given name to go by, any word could follow the surname.
        if self._matcher.by_initial and form is Form.FULL and "," not in separator:
            return None
        end = after.end(3) if middle or form is Form.INITIALS else after.end(2)
        if following and may_be_a_name(following):
            # In "Tom Hunter, Jane Smith" the two words belong to two other people.
            if self._follows_another_name(hit):
                return None
            if "," in separator and form is Form.FULL and not initials:
                middle, end = [following], after.end()
        elif self._matcher.by_initial and self._follows_another_name(hit):
            return None
        return self._described(hit, hit.start, end, word, middle)

    def _described(self, hit: _Hit, start: int, end: int, given: str, middle: list[str]) -> Mention:
        """The mention, with the given and middle names that the name as sought does not have."""
        added = [w for w in middle if fold(w) not in PARTICLES and not self._matcher.is_own(w)]
        form = Form.FULL if given[1:] else Form.INITIALS
        mention = hit.mention(start, end, form, tuple(map(fold, added)))
        return replace(mention, given=fold(given) if self._matcher.by_initial and given[1:] else "")

    def _follows_another_name(self, hit: _Hit) -> bool:
        if not hit.before:
            return False
        _, word, gap = hit.before[0]
        adjacent = gap in (" ", "\xa0") or (len(word) == 1 and gap in (".", ". "))
        return adjacent and may_be_a_name(word) and not (word[1:] and self._matcher.is_own(word))


def _stands_alone(hit: _Hit, named_in_full: bool) -> bool:
    """The word is likely to be the surname, though no given name bears it out."""
    how, written = hit.surname.how, hit.written
    if _is_lower(written):
        return how == SAME and hit.text[max(0, hit.start - 200) : hit.end + 200].islower()
    if not written[0].isupper():
        # With no capital to go by, only the very spelling will do: علي is Ali, and على is "on".
        return hit.surname.word.written in written or (named_in_full and len(written) > 3)
    if how == SAME:
        return True
    # Many a short word sounds like a short name, and any word has a capital to open a sentence.
    distinctive = len(written) > 4
    opens = _SENTENCE_START.search(hit.text[max(0, hit.start - 4) : hit.start])
    return hit.allows(how) and (named_in_full or distinctive or not opens)


def _is_lower(word: str) -> bool:
    """It is in lower case, in a script that writes names with a capital."""
    return word.islower() and word.title() != word


def _words_before(text: str, position: int, floor: int) -> list[_Word]:
    backwards = text[max(floor, position - _REACH) : position][::-1]
    words: list[_Word] = []
    at = 0
    while len(words) < 5 and (match := _PREVIOUS.match(backwards, at)):
        at = match.end()
        words.append(_Word(position - at, match[2][::-1], match[1][::-1]))
    return words


@lru_cache(maxsize=256)
def _words_starting_with(initials: str) -> re.Pattern[str]:
    # The initial comes first, because `re` skips fastest to a pattern that opens with a class.
    first = f"[{character_class(list(initials))}]"
    return re.compile(rf"{first}(?<!{LETTER}.)(?:{WORD})?(?:['’ʼ]{WORD})?")
