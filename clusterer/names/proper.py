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
    runs = (_OPENER.sub("", run, 1) if _OPENER.match(run) else run for run in _RUN.findall(text))
    return [run for run in runs if " " in run and not run[0].islower()]
