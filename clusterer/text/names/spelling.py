"""The ways in which one word of a name gets spelt."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

#: A character class of the scripts that put no space between words, or none after a name.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
ACCENTS = "\u0300-\u036f"

_ACCENT = re.compile(f"[{ACCENTS}]")
# Letters that Unicode does not take apart.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'"}
)
_DIGRAPHS = {"ae": "äæ", "oe": "öøœ", "ue": "ü", "aa": "å", "ss": "ß", "th": "þ"}
_SPELT_OUT = str.maketrans({one: two for two, ones in _DIGRAPHS.items() for one in ones})
_GAP = r"[\s'’.\-‐‑–]{0,2}"


def fold(text: str) -> str:
    """The text in lower case, without diacritics."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN)


def spellings(word: str) -> set[str]:
    """The folded forms of a word, letters only: Müller is `muller` and `mueller`."""
    spelt_out = unicodedata.normalize("NFC", word).lower().translate(_SPELT_OUT)
    return {re.sub(r"['.\-‐‑–\s]", "", fold(form)) for form in (word, spelt_out)}


def pattern(words: str) -> str:
    """A regular expression for the words, with any diacritics, hyphens and apostrophes."""
    spelt_out = unicodedata.normalize("NFC", words).lower().translate(_SPELT_OUT)
    forms = dict.fromkeys([fold(spelt_out), fold(words)])
    pieces = f"{'|'.join(_DIGRAPHS)}|."
    return "|".join("".join(map(_piece, re.findall(pieces, form))) for form in forms)


def _piece(letters: str) -> str:
    if letters in _DIGRAPHS:
        return f"(?:{''.join(map(_piece, letters))}|[{_DIGRAPHS[letters]}])"
    if letters in " '.-‐‑–":
        return _GAP
    return f"[{re.escape(letters)}{_accented().get(letters, '')}][{ACCENTS}]?"


@cache
def _accented() -> dict[str, str]:
    variants: dict[str, str] = defaultdict(str)
    for code in (*range(0xC0, 0x250), *range(0x370, 0x460), *range(0x1E00, 0x1F00)):
        if chr(code).islower():
            variants[fold(chr(code))] += chr(code)
    return dict(variants)
