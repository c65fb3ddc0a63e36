"""What cannot be used in a user's file, and how the user is told."""

import re
from collections.abc import Sequence

from namesakes.errors import BadInputError
from namesakes.logins import without_passwords
from namesakes.terminal import count, warn

_MAX_PROBLEMS_SHOWN = 50
# A password may hold any mark, even one that keeps its URL from being read as a URL.
_PERHAPS_PASSWORD = re.compile(r":(?!//).*@")


class Problem(str):
    """What could not be used, where it is, and why: "line 7: the URL is missing"."""


def masked(value: str) -> str:
    """The start of a value, for a message, without anything that may be a password."""
    return _PERHAPS_PASSWORD.sub(":…@", without_passwords(value[:5000]))


def quoted(value: str) -> str:
    """A value for a message."""
    value = masked(value)
    return f'"{value[:60]}{"…" * (len(value) > 60)}"'


def report(source: object, problems: Sequence[str]) -> None:
    """Tell the user what could not be used."""
    for problem in problems[:_MAX_PROBLEMS_SHOWN]:
        warn(f"{source}: {problem}")
    if more := problems[_MAX_PROBLEMS_SHOWN:]:
        warn(f"{source}: and {count(len(more), 'more problem')}")


def nothing_usable(source: object, wanted: str, problems: Sequence[str]) -> BadInputError:
    """The error for a file that gave nothing."""
    return BadInputError(f"{source} holds no {wanted}{f': {problems[0]}' if problems else ''}")
