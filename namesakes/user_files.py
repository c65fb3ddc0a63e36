"""The text of a file that a user names, be it a text file or a workbook."""

import re
from collections.abc import Callable
from pathlib import Path

from frostwork.encoding import declared_encoding, detect_encoding, resolve_label

from namesakes.decoding import decode
from namesakes.errors import BadInputError
from namesakes.problems import quoted
from namesakes.terminal import warn
from namesakes.workbooks import is_workbook, read_sheets

MAX_FILE_MEGABYTES = 200

_MAX_BYTES = MAX_FILE_MEGABYTES * 10**6
_WESTERN, _CYRILLIC = "windows-1252", "windows-1251"
_NOT_ASCII_WORD = re.compile(r"[a-zA-Z0-9]{0,20}[^\x00-\x7f][^\x00-/:-@]{0,20}")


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
    detected = detect_encoding(data, encoding)
    text = decode(data, detected)
    if text.count("\0", 0, 1000) > 2:
        raise BadInputError(f"{path} is not text, or is UTF-16 with no mark: save it as UTF-8")
    if not (encoding or detected.startswith("UTF") or data.isascii() or declared_encoding(data)):
        _own_up_to_guess(path, text, detected, decode(data, _WESTERN))
    return text


def _own_up_to_guess(path: Path, text: str, guess: str, western: str) -> None:
    """The same bytes are "£5" in one code page and "Ł5" in another, and only the user knows which.

    Cyrillic is the exception, as Western text does not look like it.
    """
    if text == western or guess == _CYRILLIC:
        warn(f"{path} is not UTF-8, and is read as {guess}: if that is wrong, give --encoding")
        return
    readings = zip(_NOT_ASCII_WORD.findall(text), _NOT_ASCII_WORD.findall(western), strict=False)
    word, other = next((pair for pair in readings if pair[0] != pair[1]), (text, western))
    raise BadInputError(
        f"{path} is not UTF-8, so its encoding is in doubt: give --encoding {guess} if it says"
        f" {quoted(word)}, or --encoding {_WESTERN} if {quoted(other)}, or save it as UTF-8"
    )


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
