"""Names in the languages that decline them: Slavic, Baltic, Finnish, Hungarian, Greek, Georgian.

A dictionary holds few surnames, so this works from their shape. All of it reads romanised
letters with no letter doubled, and so serves every script.
"""

import re

from clusterer.text.names.sounds import romanised

_V = "[aeiouyj]"
_SLAVIC = rf"{_V}{{0,3}}(?:[aeiouy](?:m|m[aiuy]|[gh][oa]|[ck]?h|c|[vw]i|[vw]))?"
_BALTIC_AND_GREEK = rf"{_V}{{0,2}}s"
_FINNISH_AND_HUNGARIAN = r"[aeio]?(?:n|l[ae]|[ls]ta|sa|ksi|n[ae][kl]|v?[ae]l|[rt]ol|h[oe]z|t)"
#: What a case adds to a stem.
CASE = f"(?:{_SLAVIC}|{_BALTIC_AND_GREEK}|{_FINNISH_AND_HUNGARIAN})"
# A surname may also become an adjective, or a woman's surname, and then take a case.
_SURNAME_ENDING = f"(?:(?:[ij]?[oe][vw]|u[vw]){_SLAVIC}|{CASE})"
# The surnames that show their bearer's sex, and the endings that keep it.
_GENDERED = [
    (re.compile("..[sc]k(?:a|aya)$"), f"[aou]{_V}{{0,2}}|i?e[ij]?"),
    (re.compile("..[oe][vw]a$"), f"{_V}{{1,3}}"),
    (re.compile("..[sc]k[iyj]+$"), f"(?!(?:a|a[iy]a|i?e[ij])$){_SURNAME_ENDING}"),
]

# What a stem may end in, in place of the end of the name as it is given.
_STEM_ENDS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (f"{_V}+$", ""),
        (f"{_V}$", ""),
        (f"(?<=[aeiouy])([^aeiouy]+){_V}s$", r"\1"),
        # A vowel that drops out: Pavel, Pavla.
        ("(?<=[^aeiouy])i?[eo]([cklnrv]|ts)$", r"\1"),
        # A consonant that softens: Ilka, Ilce; Olga, Olze.
        ("ka$", "c"),
        ("ca$", "k"),
        ("ka$", "ts"),
        ("[gh]a$", "z"),
        ("ga$", "dz"),
        ("ta$", "c"),
        ("(?<=[rd])a?$", "z"),
        ("nen$", "s"),
    ]
]

# A word in lower case that only such a language has, by its letters or as one of its commonest.
_DECLINING = re.compile(
    r"\b(?:[a-záéíóúýöü]{0,15}[ąćęłńśźżčďěňřšťůžľāēīūėįųőű]|[a-z]{0,15}(?:ää|ssä|llä)"
    r"|(?:[wzvk]|na|za|je|od|ze|ve|się|jest|pri|tudi"
    r"|ja|oli|ei|myös|että|mukaan|ir|az|és|egy|hogy) )"
)
_GERMANIC = re.compile(r" (?:der|das|und|von|mit|ist|och|att|og|til|het|een) ")
_SLAVIC_SURNAME = re.compile("..(?:[sc]k[iyj]+|ska|skaya|[oe]va?|[oe]wa|[oe]ff|enko|chuk)$")
_PATRONYMIC = re.compile(r"(.+[oe]v[iy]ch)(?:[aeu]|em)?|(.+(?:[oei]vn|ichn))(?:[aeuy]|o[iy])")
_REACH = 150


def stems(letters: str) -> list[str]:
    """What is left of the word in its cases, itself first."""
    changed = (end.sub(replacement, letters) for end, replacement in _STEM_ENDS)
    return list(dict.fromkeys([letters, *(stem for stem in changed if len(stem) > 1)]))


def surname_endings(surname: str) -> str:
    """A regular expression for what may follow a stem: Kowalska never becomes Kowalskiego."""
    letters = romanised(surname)
    return next((ends for shape, ends in _GENDERED if shape.search(letters)), _SURNAME_ENDING)


def is_slavic(surname: str) -> bool:
    """It ends as only Slavic surnames do."""
    return bool(_SLAVIC_SURNAME.search(romanised(surname)))


def patronymic(word: str) -> str:
    """The word romanised and in its base form, if it is an East Slavic patronymic. Else empty."""
    match = _PATRONYMIC.fullmatch(romanised(word))
    return (match[1] or f"{match[2]}a") if match else ""


def declines(text: str, position: int, ending: str) -> bool:
    """The language around this position would give a name this ending. English would not."""
    around = (text, max(0, position - _REACH), position + _REACH)
    return bool(_DECLINING.search(*around) or (ending == "s" and _GERMANIC.search(*around)))
