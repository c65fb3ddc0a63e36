"""Pages that list many namesakes: directories, name searches and disambiguation pages."""

import re

from clusterer.methods.learned.reading.passages import SUMMARY, TITLE, Passage
from clusterer.text.names import Form, Mention

_SAYS_SO = re.compile(
    r"""(?:may|can|could)\ (?:also\ )?refer\ to|is\ the\ name\ of(?::|\n|\ several)
    |(?<!other\ )\b(?:people|persons|professionals|individuals|profiles|members)
        \ (?:named|called|with\ the\ name)
    |\b(?!1\ )\d[\d,]*\+?\ (?:\S+\ ){0,3}(?:profiles|people|listings)\ (?:found|for|named|match)
    |(?:found|there\ are)\ (?!1\ )\d[\d,]*\+?\ (?:\S+\ ){0,3}(?:profiles|people|listings)""",
    re.X,
)
_TITLED_SO = re.compile(r"\((?:disambiguation|begriffsklärung|homonymie|desambiguación)\)", re.I)
# Jane Hunter (oboist), Jane Hunter (II), Jane Hunter (1901-1980).
_QUALIFIER = re.compile(r" \((?:(?!ed|tran|eds)[a-z][a-z ]{3,30}\)|[IVX]{1,5}\)|\d{4}(?= ?[-–]))")
_ENTRY = re.compile(r"(?: ?[,:|·(]| [-–—]) ?([^\n]{3,200})(?:\n|$)")
# A list of one author's works goes on with other authors, a date or a price instead.
_CITATION = re.compile(r"\b(?:19|20)\d\d\b|\b(?:and|&) [A-Z]\w*\.? [A-Z]|\b[A-Z]\. |et al|[$£€\"“]")


def lists_namesakes(passage: Passage) -> bool:
    """It says so, or gives the name with several different descriptions."""
    text = passage.own
    full = [mention for mention in passage.mentions if mention.form is Form.FULL]
    if not full:
        return False
    near = (text[max(0, m.start - 60) : m.end + 60].lower() for m in full[:10])
    if _TITLED_SO.search(text, 0, passage.ends[TITLE]) or any(map(_SAYS_SO.search, near)):
        return True
    qualifiers = {match[0] for m in full if (match := _QUALIFIER.match(text, m.end))}
    initials = {m.middle[0][0] for m in full if m.middle and "," not in m.text}
    body = [m for m in full if m.start >= passage.ends[SUMMARY]]
    entries = {entry for m in body if (entry := _entry(text, m))}
    return (
        len(qualifiers) >= (3 if body else 2)
        or len(initials) >= 4
        or len(entries) >= max(4, 0.7 * len(body))
    )


def _entry(text: str, mention: Mention) -> str:
    """What follows a name that starts a line, if it is a description."""
    match = _ENTRY.match(text, mention.end)
    if not match or text[mention.start - 1] != "\n" or "," in mention.text:
        return ""
    return "" if _CITATION.search(match[1]) else match[1]
