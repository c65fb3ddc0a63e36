"""Printing, such that text from the web cannot drive the terminal."""

import os
import re
import shutil
import sys
from typing import TYPE_CHECKING, NoReturn

import click

if TYPE_CHECKING:
    from tqdm import tqdm

# Control characters, line separators, bidirectional overrides and lone surrogates.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """The text on one line, with nothing that a terminal would act on."""
    return _ACTIVE.sub(" ", text)


def say(line: str = "") -> None:
    """Print one line of a command's answer. The work goes on if nobody reads it any more."""
    try:
        click.echo(inert(line))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def warn(line: str) -> None:
    """Print one line on standard error."""
    click.echo(inert(line), err=True)


def count(number: int, singular: str, plural: str | None = None) -> str:
    """A number with its noun: "1 result", "2,000 results"."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def progress_bar(description: str, *, unit: str, total: int | None = None) -> "tqdm[NoReturn]":
    """A bar on standard error, drawn only on a terminal and wiped when closed."""
    from tqdm import tqdm

    # Left to itself, tqdm draws nothing on a terminal that gives its size as 0.
    columns, rows = shutil.get_terminal_size()
    return tqdm(
        desc=description,
        unit=f" {unit}",
        total=total,
        disable=None,
        leave=False,
        file=sys.stderr,
        ncols=columns - 1,
        nrows=rows,
    )
