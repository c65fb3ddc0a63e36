"""What the conventions of news show: who wrote a story, and who spoke to its writer."""

import re
from collections.abc import Sequence

from clusterer.text.facts.dates import YEAR
from clusterer.text.facts.life import dated
from clusterer.text.facts.phrases import quoted, sentence_end, sentence_start
from clusterer.text.facts.records import Fact, FactKind, Period
from clusterer.text.facts.vocabulary import CAPITALISED, any_of
from clusterer.text.names import Mention

_BYLINE = re.compile(
    rf"(?:^|\n|[|·•–—-] |\d,? ){any_of('bylines')}(?::\s?|\s)"
    rf"(?:{CAPITALISED} {CAPITALISED}(?:,| and| und| et| &) ){{0,3}}$"
)
_AUTHORS_NOTE = re.compile(r" ?(?:\n|$|[|·•/@]|(?:is|ist|est|writes|covers|can be|may be) )")
_SPEECH = re.compile(r"\b(?:said|says|told)\b")
_OF_THE_DAY = re.compile(
    r"\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun|yester|to)day|(?:this|last) (?:week|month)"
    r"|in a statement|told (?:reporters|the court))\b|[,.][\"”] said $"
)
_OF_THE_PAST = re.compile(
    rf"\b(?:{YEAR}|once|famously|late|died|death|obituary|at the time|ago)\b", re.I
)
#: In characters: how far around a speaker's name a sign of the past is sought.
_AROUND = 400


def is_byline_only(text: str, mentions: Sequence[Mention], *, declared: bool) -> bool:
    """The name is in a byline, and elsewhere at most in a note on the author.

    `declared` says that the page's metadata gives the name as the author's.
    """
    full = [mention for mention in mentions if mention.full]
    others = [m for m in full if not _BYLINE.search(text[max(0, m.start - 100) : m.start])]
    return (declared or len(others) < len(full)) and all(
        text[m.start - 1 : m.start] == "\n" and _AUTHORS_NOTE.match(text, m.end) for m in others
    )


def spoke_in(year: int, text: str, mentions: Sequence[Mention]) -> list[Fact]:
    """The act of being quoted in the news of the day, on a page that was published in `year`."""
    for mention in mentions:
        before = text[max(0, mention.start - 8) : mention.start]
        if not (before.endswith("said ") or _SPEECH.match(text, mention.end + 1)):
            continue
        start, end = sentence_start(text, mention.start), sentence_end(text, mention.end)[0]
        around = text[max(0, mention.start - _AROUND) : mention.end + _AROUND]
        past = {word[0] for word in _OF_THE_PAST.finditer(around)} - {str(year)}
        if not past and (_OF_THE_DAY.search(text, start, end) or _OF_THE_DAY.search(before)):
            return [dated(FactKind.ACT, Period.of_years(year, year), quoted(text, start, end))]
    return []
