"""Letters and words, and the ways in which one word of a name is spelt within its own script."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby

from clusterer.text.names.sounds import LONGEST_WORD, romanised, undoubled
from namesakes.naming import UNSPACED

ACCENTS = "\u0300-\u036f"

# Accents, and the vowel points and stretching that Hebrew and Arabic may do without.
_OPTIONAL_MARK = re.compile(f"[{ACCENTS}\u05b0-\u05bd\u05c1\u05c2\u0640\u064b-\u0655\u0670]")
# Letters that Unicode does not take apart, and Arabic letters that writers use for each other.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'"}
    | dict(zip("ىیکة", "ييكه", strict=True))
)
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue", "å": "aa", "đ": "dj"})
_PUNCTUATION = re.compile(r"['ʼ.\-‐‑–\s]")
_RESPELLINGS = {"y": "i", "j": "i", "w": "v", "x": "ks", "ph": "f", "kh": "h", "ck": "k"}
_RESPELLINGS |= {"ch": "c", "cz": "c", "sh": "s", "sz": "s", "zh": "z", "ct": "kt", "q": "k"}
_POLISH_IE = re.compile("(?<=[^aeiou])ie(?=.)")
_RESPELT = re.compile("|".join(_RESPELLINGS))


def character_class(characters: list[str]) -> str:
    """What goes between the brackets of a regular expression, for characters in order."""
    runs = groupby(enumerate(characters), key=lambda pair: ord(pair[1]) - pair[0])
    ranges = ([character for _, character in run] for _, run in runs)
    return "".join(f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in ranges)


#: The letters of the scripts that put spaces between words, with their marks and ligatures.
LETTERS = [
    character
    for character in re.sub(
        f"[{UNSPACED}]", "", "".join(map(chr, [*range(0x2000), *range(0xFB00, 0xFB07)]))
    )
    if unicodedata.category(character)[0] in "LM"
]
LETTER = f"[{character_class(LETTERS)}]"
WORD = rf"{LETTER}{{1,{LONGEST_WORD}}}+"
#: A word, and any part of it that follows an apostrophe.
NAME_WORD = rf"{WORD}(?:['’ʼ]{WORD})?"


def fold(text: str) -> str:
    """The text in lower case, without diacritics."""
    if text.isascii():
        return text.lower()
    bare = _OPTIONAL_MARK.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN)


def spellings(word: str) -> set[str]:
    """The folded forms of a word, letters only: Müller is `muller` and `mueller`."""
    if word.isascii() and word.isalpha():
        return {word.lower()}
    spelt_out = unicodedata.normalize("NFC", word).lower().translate(_SPELT_OUT)
    forms = {_PUNCTUATION.sub("", fold(form)) for form in (word, spelt_out)}
    # Arabic joins its article to the word.
    return forms | {form.removeprefix("ال") for form in forms if len(form) > 4}


@lru_cache(maxsize=1 << 16)
def respelt(word: str) -> str:
    """One spelling for the romanisations of a word: `sergei` for Sergey and Sergej."""
    letters = re.sub("^ye", "e", romanised(fold(word)))
    letters = _RESPELT.sub(lambda spelling: _RESPELLINGS[spelling[0]], letters)
    return undoubled(_POLISH_IE.sub("e", letters))


def is_lower(word: str) -> bool:
    """It is in lower case, in a script that writes names with a capital."""
    return word.islower() and word.title() != word


def script(word: str) -> str:
    """The script of the word's first letter, as Unicode names it: LATIN, CYRILLIC, ARABIC."""
    return _script(word[:1])


@cache
def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0] if letter else ""
