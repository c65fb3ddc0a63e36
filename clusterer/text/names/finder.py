"""Where a text mentions a name, in any of its usual forms."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import islice

from nicknames import NickNamer

from clusterer.text.names.spelling import ACCENTS, UNSPACED, fold, pattern, spellings

_PARTICLES = frozenset(
    "al bin da das de del della den der di do dos du el ibn la le ten ter van von zu".split()  # noqa: SIM905
)
_TITLES = frozenset(
    "mr mrs ms miss mx dr prof professor sir dame lord lady rev reverend judge justice senator sen "  # noqa: SIM905
    "rep president governor gov mayor general gen captain capt colonel col coach".split()
)
_FUNCTION_WORDS = frozenset(
    "the an and or but of in on at to for from by with as is was are has had have that when while "  # noqa: SIM905
    "if after before since although about said says then vs et und he she his her it".split()
)
_SUFFIX = r"(?:jr|sr|jnr|snr|ii|iii|iv)"
_HONOURS = re.compile(rf"[,\s]+(?:{_SUFFIX}|ph\.?d|m\.d|esq)\.?$", re.I)

_LETTER = rf"(?:[^\W\d_{UNSPACED}]|[{ACCENTS}\u0900-\u0963])"
_IS_LETTER = re.compile(_LETTER)
_WORD = rf"{_LETTER}+(?:['’]{_LETTER}{{2,}})?"
# Matched on reversed text, so that the words before a surname are read in one pass.
_PREVIOUS = re.compile(rf"([ \t\xa0\n.\-‐‑_+\"“”()]{{0,3}})({_LETTER}+(?:['’]{_LETTER}+)?)")
_INVERTED = re.compile(rf"(,\s?| )({_WORD})((?:\.?[ \-]?[A-Z]\b)*\.?)(?: ({_WORD}))?")
_TRAILING = re.compile(rf",? ({_SUFFIX})\b\.?", re.I)
_REACH = 70
#: A page of nothing but the surname is not read to its end.
_MOST_HITS = 5000


class Form(IntEnum):
    """How much of the name a mention gives."""

    SURNAME = 1
    INITIALS = 2
    FULL = 3


@dataclass(frozen=True, slots=True)
class Mention:
    """One occurrence of the name. `middle` and `suffix` are folded."""

    start: int
    end: int
    #: As written.
    text: str
    form: Form
    middle: tuple[str, ...] = ()
    suffix: str = ""

    @property
    def full(self) -> bool:
        """It is more than the surname alone."""
        return self.form > Form.SURNAME


class NameFinder:
    """Finds one name. The surname is sought first, then the words on each side are read."""

    def __init__(self, name: str) -> None:
        given, surname = _split(name)
        #: The folded words of the name itself, which tell no namesake from another.
        self.words = frozenset(
            form
            for word in re.findall(_WORD, " ".join([*given, surname]))
            for form in spellings(word)
        )
        self._given = spellings(given[0]) if given else set()
        self._own_middle = {form for word in given[1:] for form in spellings(word)}
        if given:
            self._given |= spellings("".join(given))
        self._own_middle |= {form[:1] for form in self._own_middle}
        self._nicknames = {nick for form in self._given for nick in nicknames(form)}
        self._initials = {form[:1] for form in self._given}
        self._surname = re.compile(_surname_pattern(surname) if surname else "(?!)", re.I)

    def find(self, text: str, limit: int | None = None) -> list[Mention]:
        """The mentions in order, none overlapping. "Tom Hunter" is no mention of Jane Hunter."""
        return list(islice(self._mentions(text), limit))

    def _mentions(self, text: str) -> Iterator[Mention]:
        done = 0
        for hit in islice(self._surname.finditer(text), _MOST_HITS):
            start, end = hit.span()
            if start < done or (_IS_LETTER.match(text, end) and _IS_LETTER.match(text, end - 1)):
                continue
            before = _words_before(text, start, done)
            if not self._given:
                glued = before and before[0][2] == "" and _IS_LETTER.match(text, start)
                mention = None if glued else Mention(start, end, hit[0], Form.FULL)
            elif before and before[0][2] == "" and fold(before[0][1]) not in self._given:
                continue
            else:
                readings = (self._forward(text, before, hit), self._inverted(text, before, hit))
                mention = max(filter(None, readings), key=lambda m: m.form, default=None)
                mention = mention or _alone(text, before, hit)
            if mention:
                done = mention.end
                yield mention

    def _form(self, word: str) -> Form | None:
        forms = spellings(word) if not word.isalpha() or not word.isascii() else {word.lower()}
        if forms & self._given or forms & self._nicknames:
            return Form.FULL
        return Form.INITIALS if forms & self._initials else None

    def _forward(
        self, text: str, before: list[tuple[int, str, str]], hit: re.Match[str]
    ) -> Mention | None:
        """Jane Hunter, Jane A. Hunter, J. A. Hunter, Jane Hunter Jr."""
        best = None
        middle: list[str] = []
        for start, word, gap in before:
            if "." in gap and " " in gap and len(word) > 4:
                break
            folded, form = fold(word), self._form(word)
            initial = form is Form.INITIALS and (word.isupper() or "." in gap)
            if form is Form.FULL or (initial and all(len(other) == 1 for other in middle)):
                trailing = _TRAILING.match(text, hit.end())
                end = trailing.end() if trailing else hit.end()
                suffix = trailing[1].lower().replace("n", "") if trailing else ""
                others = tuple(m for m in middle if m not in self._own_middle | _PARTICLES)
                best = Mention(start, end, text[start:end], form or Form.FULL, others, suffix)
                if form is Form.FULL:
                    break
            fits = word[0].isupper() or folded in _PARTICLES or (hit[0].islower() and not middle)
            if "\n" in gap or folded in _FUNCTION_WORDS or not (fits or len(word) == 1):
                break
            middle.insert(0, folded)
        return best

    def _inverted(
        self, text: str, before: list[tuple[int, str, str]], hit: re.Match[str]
    ) -> Mention | None:
        """Hunter, Jane A.; HUNTER Jane; Hunter, J.; Hunter JA."""
        after = _INVERTED.match(text, hit.end())
        if not after:
            return None
        comma, word, initials, following = after.groups()
        form, middle = self._form(word), re.findall("[a-z]", initials.lower())
        if not form and len(word) == 2 and word.isupper() and word[0].lower() in self._initials:
            form, middle = Form.INITIALS, [word[1].lower()]
        if not form or (word[0].islower() and not hit[0].islower()):
            return None
        if form is Form.INITIALS and word in ("A", "I", "a", "i") and not initials:
            return None
        end = after.end(3) if middle or form is Form.INITIALS else after.end(2)
        if following and following[0].isupper() and fold(following) not in _FUNCTION_WORDS:
            # In "Tom Hunter, Jane Smith" the two words belong to two other people.
            if _follows_a_name(before):
                return None
            if comma != " " and form is Form.FULL and not initials:
                middle, end = [fold(following)], after.end()
        others = tuple(word for word in middle if word not in self._own_middle)
        return Mention(hit.start(), end, text[hit.start() : end], form, others)


def _alone(text: str, before: list[tuple[int, str, str]], hit: re.Match[str]) -> Mention | None:
    start, end = hit.span()
    around = text[max(0, start - 200) : end + 200]
    if _follows_a_name(before) or (hit[0].islower() and not around.islower()):
        return None
    return Mention(start, end, hit[0], Form.SURNAME)


def _follows_a_name(before: list[tuple[int, str, str]]) -> bool:
    if not before:
        return False
    _, word, gap = before[0]
    adjacent = gap == " " or (len(word) == 1 and gap in (".", ". "))
    known = word.lower() in _TITLES or word.lower() in _FUNCTION_WORDS or fold(word) in _PARTICLES
    return adjacent and word[0].isupper() and not known


def _words_before(text: str, position: int, floor: int) -> list[tuple[int, str, str]]:
    """Up to four words, nearest first: where each starts, the word, and the gap after it."""
    backwards = text[max(floor, position - _REACH) : position][::-1]
    words: list[tuple[int, str, str]] = []
    at = 0
    while len(words) < 4 and (match := _PREVIOUS.match(backwards, at)):
        at = match.end()
        words.append((position - at, match[2][::-1], match[1][::-1]))
    return words


def _split(name: str) -> tuple[list[str], str]:
    """The given names and the surname. A name in an unspaced script is all surname."""
    name = _HONOURS.sub("", name.replace("_", " ").strip(' "“”'))
    if re.search(f"[{UNSPACED}]", name):
        return [], " ".join(re.sub(r"[\s・·]", "", name))
    last, comma, first = name.partition(",")
    words = (f"{first} {last}" if comma else name).replace(".", " ").split()
    while len(words) > 2 and words[0].lower() in _TITLES:
        del words[0]
    if not words:
        return [], ""
    cut = len(words) - 1
    while cut > 1 and fold(words[cut - 1]) in _PARTICLES:
        cut -= 1
    given = [part for word in words[:cut] for part in re.split("[-‐‑]", word) if part]
    return given, " ".join(words[cut:])


def _surname_pattern(surname: str) -> str:
    if re.search(f"[{UNSPACED}]", surname):
        return r"[\s・·]?".join(map(re.escape, surname.split()))
    *particles, last = surname.split()
    return f"{pattern(surname)}|{pattern(last)}" if particles else pattern(surname)


def nicknames(given: str) -> set[str]:
    """Bill for William, and William for Bill."""
    namer = _namer()
    return {n for n in namer.nicknames_of(given) | namer.canonicals_of(given) if len(n) > 1}


@cache
def _namer() -> NickNamer:
    return NickNamer()
