"""Bytes to text, for users' files and for the web alike."""

from frostwork import encoding


def decode(data: bytes, charset: str | None = None, url: str | None = None) -> str:
    """The text that a browser would show, given the charset and URL that came with the bytes."""
    detected = encoding.detect_encoding(data, charset, url=url)
    return encoding.decode(data, detected).removeprefix("\ufeff")
