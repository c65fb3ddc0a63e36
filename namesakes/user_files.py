"""The text of a file that a user names."""

from pathlib import Path

from namesakes.decoding import decode
from namesakes.errors import BadInputError

MAX_FILE_MEGABYTES = 200

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_text(path: Path, encoding: str | None = None) -> str:
    """The text of a file that the user named, with "\\n" ending each line."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_MEGABYTES * 10**6 + 1)
    except OSError as error:
        raise BadInputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_FILE_MEGABYTES * 10**6:
        raise BadInputError(f"{path} is over the limit of {MAX_FILE_MEGABYTES} MB: split it")
    if data.startswith(_WORKBOOKS):
        raise BadInputError(f"{path} is a workbook, document or archive: save it as CSV")
    text = decode(data, encoding, url="http://file.uk/")
    if text.count("\0", 0, 1000) > 2:
        raise BadInputError(f"{path} is not text, or is UTF-16 with no mark: save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
