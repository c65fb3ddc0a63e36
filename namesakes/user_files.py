"""The text of a file that a user names, be it a text file or a workbook."""

import re
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from frostwork.encoding import declared_encoding, detect_encoding, resolve_label

from namesakes.decoding import decode
from namesakes.errors import BadInputError
from namesakes.problems import quoted
from namesakes.terminal import warn
from namesakes.workbooks import is_workbook, read_sheets

MAX_FILE_MEGABYTES = 200

_MAX_BYTES = MAX_FILE_MEGABYTES * 10**6
_CENTRAL, _CYRILLIC, _WESTERN = "windows-1250", "windows-1251", "windows-1252"
_LANGUAGES = {
    _CENTRAL: ("pl", "cs", "sk", "sl", "sh", "hu", "ro"),
    _WESTERN: ("es", "fr", "pt", "it", "da", "nb", "sv", "is"),
}
# The bytes that are left out are the quotation marks, dashes and spaces of all three.
_LETTER = rb"\x86-\x90\x98-\x9f\xa1-\xaa\xac-\xba\xbc-\xff"
_NOT_ASCII_WORD = re.compile(rb"[a-zA-Z]{0,20}[%b][a-zA-Z0-9%b]{0,20}" % (_LETTER, _LETTER))
_POUNDS = re.compile(r"£\d")
_WORDS_WEIGHED = 10_000


def read_text(
    path: Path, encoding: str | None = None, *, is_wanted: Callable[[str], object] = str.strip
) -> str:
    """The text of a file, with "\\n" ending each line.

    A workbook gives one sheet as CSV: the first whose text `is_wanted`.
    """
    if encoding and not resolve_label(encoding):
        raise BadInputError(
            f"--encoding {quoted(encoding)} is not known: give one such as windows-1250 or utf-8"
        )
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise BadInputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > _MAX_BYTES:
        raise BadInputError(f"{path} is over the limit of {MAX_FILE_MEGABYTES} MB: split it")
    text = _sheet(path, data, is_wanted) if is_workbook(data) else _decoded(path, data, encoding)
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def _decoded(path: Path, data: bytes, encoding: str | None) -> str:
    used = detect_encoding(data, encoding)
    text = decode(data, used)
    if text.count("\0", 0, 1000) > 2:
        raise BadInputError(f"{path} is not text, or is UTF-16 with no mark: save it as UTF-8")
    if not (encoding or used.startswith("UTF") or data.isascii() or declared_encoding(data)):
        guess = _WESTERN if text == decode(data, _WESTERN) else used
        _refuse_if_in_doubt(path, data, guess)
        warn(f"{path} is not UTF-8, and is read as {guess}: if that is wrong, give --encoding")
    return text


def _refuse_if_in_doubt(path: Path, data: bytes, guess: str) -> None:
    """The same bytes are "Kamińska" in one code page and "Kamiñska" in another.

    A few names are too little to guess from, so known words must bear the guess out. Cyrillic is
    the exception, as Western text does not look like it.
    """
    rival = _CENTRAL if guess == _WESTERN else _WESTERN
    words = (found[0] for found in islice(_NOT_ASCII_WORD.finditer(data), _WORDS_WEIGHED))
    readings = ((decode(word, guess), decode(word, rival)) for word in words)
    disputed = {word: other for word, other in readings if word != other}
    if guess == _CYRILLIC or not disputed:
        return
    if _known(disputed, guess) <= _known(disputed.values(), rival):
        word, other = next(iter(disputed.items()))
        raise BadInputError(
            f"{path} is not UTF-8, so its encoding is in doubt: give --encoding {guess} if it says"
            f" {quoted(word)}, or --encoding {rival} if {quoted(other)}, or save it as UTF-8"
        )


def _known(words: Iterable[str], encoding: str) -> int:
    """How many are sums of money, or common words of a language that is saved in this encoding."""
    from wordfreq import get_frequency_dict

    common = [get_frequency_dict(language, "small") for language in _LANGUAGES.get(encoding, ())]
    # Central European abbreviations are too many: "Bøe" would pass for "bře", which is March.
    words = (word.lower() for word in words if encoding == _WESTERN or len(word) > 3)
    return sum(bool(_POUNDS.match(word)) or any(word in each for each in common) for word in words)


def _sheet(path: Path, data: bytes, is_wanted: Callable[[str], object]) -> str:
    try:
        sheets = read_sheets(data, _MAX_BYTES)
    except BadInputError as error:
        raise BadInputError(f"{path} {error}") from None
    # Sheets are not joined, since each may be about another person.
    chosen, *others = [name for name, text in sheets.items() if is_wanted(text)] or [""]
    if others:
        warn(
            f"{path}: only the sheet {quoted(chosen)} is read:"
            f" save {', '.join(map(quoted, others))} separately"
        )
    return sheets.get(chosen) or next(filter(None, sheets.values()), "")
