"""The people, organisations and places in a text, as far as capital letters show them."""

import re

from clusterer.text.names.spelling import LETTER, LETTERS, WORD, character_class
from clusterer.text.names.vocabulary import FUNCTION_WORDS
from namesakes.naming import PARTICLES

_CAPITAL = f"[{character_class([letter for letter in LETTERS if letter.istitle()])}]"
# The rest of a word after its capital, which an apostrophe may follow at once, as in O'Brien.
_REST = rf"(?:['’](?={_CAPITAL}))?{WORD}(?:['’\-](?=[^\W\d_]{{2}}){WORD}){{0,4}}(?!{LETTER})"
_LINK = "|".join(sorted({*PARTICLES, "of", "of the", "for", "&", "van der", "de la"} - {"ten"}))
_JOIN = rf"[ \xa0](?:{_CAPITAL}\. |(?:{_LINK})[ \-])?"
_RUN = re.compile(rf"{_CAPITAL}(?<!\w.){_REST}(?:{_JOIN}{_CAPITAL}{_REST}){{1,5}}")
_OPENERS = "|".join(sorted(word.title() for word in {*FUNCTION_WORDS, "our"}))
_OPENER = re.compile(rf"(?:(?:{_OPENERS}) )+")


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
        if len(text[start:end].split()) > 1 and not text[start].islower():
            spans.append((start, end))
    return spans
