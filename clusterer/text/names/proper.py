"""The people, organisations and places in a text, as far as capital letters show them."""

import re

_UPPER = "A-ZÀ-ÖØ-ÞĀ-ſΑ-ΩА-Я"
_WORD = rf"[{_UPPER}][^\W\d_]+(?:['’\-][^\W\d_]{{2,}})*"
_JOIN = r" (?:[A-Z]\. |(?:of|of the|for|de|del|van|von|der|&) )?"
_RUN = re.compile(rf"\b{_WORD}(?:{_JOIN}{_WORD}){{1,5}}")
_OPENER = re.compile(
    r"(?:(?:The|An?|In|At|On|By|For|From|With|And|But|When|After|Before|As|To|Of|His|Her|Our) )+"
)


def proper_names(text: str) -> list[str]:
    """Each run of two or more capitalised words, as written, in order, with repeats."""
    return [text[start:end] for start, end in proper_spans(text)]


def proper_spans(text: str) -> list[tuple[int, int]]:
    """Where each of the `proper_names` starts and ends."""
    spans = []
    for run in _RUN.finditer(text):
        start, end = run.span()
        if opener := _OPENER.match(text, start, end):
            start = opener.end()
        if " " in text[start:end] and not text[start].islower():
            spans.append((start, end))
    return spans
