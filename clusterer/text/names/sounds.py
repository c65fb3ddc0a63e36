"""How a name sounds, as far as its letters show. This is what survives a change of script."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

#: No word of a name is longer. Every pattern stops here, so that a huge word costs nothing.
LONGEST_WORD = 40

# Where anyascii loses a sound. The Bulgarian ъ is a vowel, which stands for many foreign ones.
_SOUNDED = str.maketrans(
    {"ъ": "ă", "č": "ch", "ć": "ch", "š": "sh", "ž": "zh", "ş": "sh", "ș": "sh", "ț": "ts"}
)
_GREEK_PAIRS = {"ου": "u", "ού": "u", "μπ": "b", "ντ": "d", "γκ": "g", "τζ": "j"}
_GREEK_PAIR = re.compile(r"ου|ού|τζ|^(?:μπ|ντ|γκ)")
_NOT_A_LETTER = re.compile("[^a-z]")
_DOUBLED = re.compile(r"(.)\1+")

_CASE_ENDING = re.compile(
    r"(?<=...)(?:[oe][vw])?(?:[aeiouyj]*(?:e[gh][oa]|o[gh]o|[eo]mu|[aiy]mi|[eiouy]m)|[aeiouyj]*)$"
)
_SOUNDS = {
    "": "dzh dj j y",
    "s": "shch szcz tsch sch tch sh sz zh ch cz ts tz z",
    "k": "ck q c",
    "ks": "x",
    "g": "kh gh h",
    "f": "ph",
    "t": "th",
    "v": "w",
}
_SOUND_OF = {letters: sound for sound, group in _SOUNDS.items() for letters in group.split()}
_SPELLING = re.compile("|".join(sorted(_SOUND_OF, key=len, reverse=True)))
_SOFT_C = re.compile("c(?=[eiy])")
_SILENT = re.compile(r"(?<=[aeiou])h(?![aeiouy])|(?<=[aeo])w(?![aeiouy]|sk)")
# The last letter of Barnier and Renault, and the r of Aleksandr, which may gain a vowel.
_SILENT_END = re.compile("...(?:ier|[aeo]u[dtx]|ois)$")
_SYLLABIC_END = re.compile("[bdtv][rl]$")
# The readings of a word multiply with its vowels and glides, so such a word is taken as it is.
_TOO_AMBIGUOUS = re.compile("[aeiouyjwh]{7}|.{21}")
_VOWELS = re.compile("[aeiou]+")

# Each group holds the ways in which languages write one consonant.
_CONSONANTS = """k c q ch ck, s c z, ts c z tz, ch cz tch tsch c tsh, sh sz sch ch s,
    zh z j g rz zs, dzh j g dj dz zh, kh h ch j, kh k, g h gh gu, f ph, v w, b v,
    ks x kz gz, t th dt, d dt, s th, s x, shch szcz sch sc sht, st sht shch,
    kv qu kw, k qu, r rz rzh rsh, r wr, y j i, j tsz dz, mc mak mek mac, sch skh"""
# For each vowel, those with which another script may write it.
_HEARD_AS = {"a": "aeou", "e": "eia", "i": "iea", "o": "oaue", "u": "uoa", "y": "iea"}
_WRITTEN_AS: dict[str, set[str]] = {}
for _group in _CONSONANTS.split(","):
    for _letters in _group.split():
        _WRITTEN_AS.setdefault(_letters, set()).update(_group.split())
_PIECE = re.compile(
    "|".join(
        [
            *sorted(_WRITTEN_AS.keys() - {"i", "y", "mak", "mek", "mac"}, key=len, reverse=True),
            "[aeiouy]+",
            ".",
        ]
    )
)


@lru_cache(maxsize=1 << 16)
def romanised(word: str) -> str:
    """The word in the letters a to z."""
    word = word[:LONGEST_WORD].lower()
    if not word.isascii():
        word = unicodedata.normalize("NFC", word).translate(_SOUNDED)
        word = anyascii(_GREEK_PAIR.sub(lambda pair: _GREEK_PAIRS[pair[0]], word)).lower()
    return _NOT_A_LETTER.sub("", word)


def undoubled(letters: str) -> str:
    return _DOUBLED.sub(lambda run: run[1], letters)


def consonants(word: str) -> str:
    """The consonants of a word, with one letter for all that transliteration confuses."""
    return _consonants(_heard(word))


def _heard(word: str) -> str:
    return _SILENT.sub("", _SOFT_C.sub("s", romanised(word)))


def _consonants(letters: str) -> str:
    sounds = _SPELLING.sub(lambda spelling: _SOUND_OF[spelling[0]], letters)
    return _VOWELS.sub("", undoubled(sounds))


@lru_cache(maxsize=1 << 17)
def sound_key(word: str) -> str:
    """What one proper noun keeps in any script and case: `vrsv` for Warszawie and Варшава.

    Different words may share a key, and the shorter the key, the more do.
    """
    stem = _CASE_ENDING.sub("", _heard(word), count=1)
    if not stem:
        return word[:LONGEST_WORD].lower()
    opens_with_vowel = stem.startswith((*"aeiouyj", "dzh", "dj"))
    return "a" * opens_with_vowel + _consonants(stem)


def sound_pattern(letters: str) -> str:
    """A regular expression for romanised, undoubled letters as another script may write them."""
    if _TOO_AMBIGUOUS.search(letters):
        return letters
    pieces = _PIECE.findall(letters)
    patterns = [_piece_pattern(piece, place) for place, piece in enumerate(pieces)]
    if _SILENT_END.search(letters):
        patterns[-1] = f"(?:{patterns[-1]})?"
    elif _SYLLABIC_END.search(letters):
        patterns[-1] = f"[ae]?{patterns[-1]}"
    return "".join(patterns)


def first_letters(letters: str) -> set[str]:
    """The letters with which a match of the `sound_pattern` may start."""
    first = _PIECE.match(letters)
    if not first:
        return set()
    if letters[0] in _HEARD_AS:
        return {*_HEARD_AS[letters[0]], *first[0], *"yij"}
    glide = "uo" if letters[0] == "w" else ""
    return {*glide, *(other[0] for other in _WRITTEN_AS.get(first[0], {first[0]}))}


def _piece_pattern(piece: str, place: int) -> str:
    if piece[0] in _HEARD_AS:
        heard = _HEARD_AS[piece[0]] + piece[1:]
        # An e, or the w and h that follow a vowel, may be silent.
        silent = "?" if place and piece == "e" else ""
        return f"(?:[yij]?[{heard}{'y' * ('i' in heard)}][aeiouyjwh]{{0,2}}){silent}"
    others = sorted(_WRITTEN_AS.get(piece, {piece}) | ({"u"} if piece == "w" else set()))
    if piece[1:] and set(piece).isdisjoint("aeiouh"):
        # The letters may be two sounds, as the ck of Morawiecki is.
        others.append("".join(_piece_pattern(letter, 0) for letter in piece))
    silent = "?" if place and piece in ("h", "w", "j", "gh") else ""
    return f"(?:{'|'.join(others)}){silent}"
