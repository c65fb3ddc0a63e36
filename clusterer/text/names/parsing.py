"""A name as a user types it, taken apart into given names and surnames."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache

from clusterer.text.names.inflection import is_slavic, patronymic
from clusterer.text.names.sounds import LONGEST_WORD, romanised
from clusterer.text.names.spelling import fold, script
from clusterer.text.names.vocabulary import TITLES, is_given_name
from namesakes.naming import PARTICLES, UNSPACED

_LONGEST_NAME = 200
_MOST_WORDS = 8
_UNSPACED = re.compile(f"[{UNSPACED}]")
# What says which bearer of the name is meant: "(architect)", "- Leeds".
_DESCRIPTION = re.compile(r"(?<=\S)(?: ?[(\[（](?!n[ée]e? )[^()]*[)\]）]$| [-–—|] .*)", re.I)
_LATIN_WORD = re.compile(r"\b[A-Z][A-Za-z\-]+")
_TWO_PLAIN_WORDS = re.compile(r"[^\s,()\"“]+ (?![IVX]{2,}$|[JS]r$)[^\s,.()\"“]+")
_INITIALS_LAST = re.compile(r"([^\s,.]*[^\s,.A-Z][^\s,.]*) ((?:\w\. ?){1,3}|(?!I[IVX])[A-Z]{2})")
_ALSO_GIVEN_NAMES = ("col", "gen", "justice", "pan", "sen")
# The Korean surnames that custom spells otherwise than the official romanisation does.
_KOREAN = {"김": "kim", "이": "lee", "박": "park", "최": "choi", "정": "jung", "강": "kang"}
_PARTS = re.compile(r"[\s.\-‐‑–]+|(?<=\b[OoDd])['’]")


@dataclass(frozen=True, slots=True)
class PersonName:
    """The words of a name. A name of one word, or in an unspaced script, is all surname."""

    given: tuple[str, ...]
    surname: tuple[str, ...]
    #: Given names that the user added, as in William "Bill" Smith.
    nicknames: tuple[str, ...] = ()

    @property
    def unspaced(self) -> bool:
        return bool(_UNSPACED.search("".join(self.surname)))

    @property
    def surnames(self) -> list[str]:
        """The words that a page may use as the surname: either of Quiles Noguera."""
        words = [word for word in self.surname[:-1] if word[1:] and not _is_particle(word)]
        middle = [word for word in self.given[1:] if not _is_particle(word)][-1:]
        second_surname = [word for word in middle if len(word) > 2 and not is_given_name(word)]
        return [*second_surname, *words, *self.surname[-1:]]


@lru_cache(maxsize=1024)
def parse_names(typed: str) -> tuple[PersonName, ...]:
    """The name, less its titles and honours, and any other that it states or implies."""
    name = unicodedata.normalize("NFC", typed[:_LONGEST_NAME]).replace("_", " ")
    name = _DESCRIPTION.sub("", " ".join(name.split()).strip(" \"'“”„«»"))
    if _UNSPACED.search(name):
        # The name may stand beside its romanisation: "李伟 Li Wei".
        beside = " ".join(_LATIN_WORD.findall(name))
        others = parse_names(beside) if " " in beside else ()
        return (*_unspaced_names("".join(_UNSPACED.findall(name))), *others)
    name = _given_name_first(name)
    if " " not in name and "," not in name:
        words = _parts(name)
        # "A.Coleman" and "jane-hunter" have a given name, and "O'Brien" and "al-Nasri" none.
        prefixed = not words or name[1:2] in "'’" or _is_particle(words[0])
        names = [PersonName((), words) if prefixed else PersonName(words[:-1], words[-1:])]
    elif _TWO_PLAIN_WORDS.fullmatch(name):
        given, surname = name.split()
        titled = fold(given).rstrip(".") in TITLES and fold(given) not in _ALSO_GIVEN_NAMES
        names = [PersonName(() if titled else _parts(given), _parts(surname))]
    else:
        names = _parsed_in_full(name)
    # J. Edgar Hoover goes by his second name.
    names += [replace(n, given=n.given[1:]) for n in names if _goes_by_second_name(n.given)]
    return tuple(name for name in names if name.surname)


def _goes_by_second_name(given: tuple[str, ...]) -> bool:
    return len(given) > 1 and len(given[0]) == 1 and is_given_name(given[1])


def _given_name_first(name: str) -> str:
    """The name in the usual order, where its form shows that the surname was put first."""
    if inverted := _INITIALS_LAST.fullmatch(name):
        return f"{'.'.join(re.findall(r'[^. ]', inverted[2]))}. {inverted[1]}"
    before, comma, _ = name.partition(",")
    words = before.split()
    if comma:
        # "Owen Varley, Leeds" is no surname followed by a given name.
        whole = len(words) == 2 and is_given_name(words[0]) and not _is_particle(words[0])
        return before if whole and " n" not in name and not words[1].endswith(".") else name
    capitals = len(words) > 1 and words[0].isupper() and words[0].isalpha() and len(words[0]) > 2
    # "Варламов Олег Петрович", but not "Mary Ann Markovich".
    official = [bool(patronymic(word)) for word in words] == [False, False, True]
    if (capitals and all(map(str.istitle, words[1:]))) or (
        official and (is_slavic(words[0]) or script(name) == "CYRILLIC")
    ):
        return " ".join([*words[1:], words[0]])
    return name


def _parsed_in_full(name: str) -> list[PersonName]:
    # Loading its vocabulary takes a fifth of a second, which most names can do without.
    from nameparser import parse

    parsed = parse(name)
    given, surname = _parts(f"{parsed.given} {parsed.middle}"), _parts(parsed.family)
    if not surname:
        given, surname = (), given
    names = [PersonName(given, surname, _parts(parsed.nickname))]
    return [*names, PersonName(given, _parts(parsed.maiden))] if given else names


def _unspaced_names(name: str) -> tuple[PersonName, ...]:
    """The name, and its romanisation if it is Chinese or Korean: one syllable of surname first."""
    names = [PersonName((), (name[:LONGEST_WORD],))]
    if re.fullmatch("[\u3400-\u9fff\uac00-\ud7af]{2,3}", name):
        surname, *given = map(romanised, name)
        if surname and all(given):
            names.append(PersonName(("".join(given),), (_KOREAN.get(name[0], surname),)))
    return tuple(names)


def _parts(words: str) -> tuple[str, ...]:
    parts = (part.strip(",;:\"“”()[]'’") for part in _PARTS.split(words))
    return tuple(part[:LONGEST_WORD] for part in parts if part)[:_MOST_WORDS]


def _is_particle(word: str) -> bool:
    return fold(word) in PARTICLES
