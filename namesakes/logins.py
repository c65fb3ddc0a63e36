"""Dropping the user and password from URLs, which are never to be stored or shown."""

import re

# With no scheme, only a login that has a password is told from an e-mail address.
_LOGIN = re.compile(
    r"^((?:https?|ftp):[/\\]+|(?:[a-z]+:)?//)"
    r"(?:[^/\\?#:@\[]+:(?!\d*(?:[/?#]|$))[^@]*(?=@))?[^/\\?#]*@"
    r"|^(?!mailto:)[^/:\s]+:[^/]*@",
    re.IGNORECASE,
)
_LOGIN_IN_TEXT = re.compile(r"(?<=://)[^\s/?#]*@")


def without_login(url: str) -> str:
    """A URL as it was given, less any user and password, even if these make it malformed."""
    return _LOGIN.sub(r"\1", url, count=1) if "@" in url else url


def without_passwords(text: str) -> str:
    """The text, less the user and password of any URL in it."""
    return _LOGIN_IN_TEXT.sub("", text) if "@" in text else text
