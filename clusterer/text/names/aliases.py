"""The other names that a page itself gives the person."""

import json
import re
from collections.abc import Callable, Iterator

from clusterer.text.names.mention import Mention
from clusterer.text.names.vocabulary import is_given_name, may_be_a_name
from crawler.store.records import Page
from namesakes.naming import PARTICLES

_MOST_ALIASES = 8
_MOST_MENTIONS = 30
_MOST_TEXT = 50_000

_BIRTH_NAME = r"n[ée]e|né|geb\.|geborene|z domu|roz\.|rozená|урожд[её]нная|в девичестве|nacida|nata"
_OTHER_NAME = (
    r"(?:(?:also|better|formerly|previously|professionally|otherwise) known as|known as"
    r"|a\.?k\.?a\.?|a/k/a|alias|born|formerly|who writes as|writing as|auch bekannt als"
    r"|(?:también )?conocid[oa] como|(?:также )?известн(?:ый|ая) как|он же|она же)"
)
_WORD = r"[^\W\d_][\w'’\-]{0,39}+"
_WORDS = rf"{_WORD}(?: (?:[A-Z]\. )?{_WORD}){{0,4}}"
_MARKER = rf"(?:,| ?[(\[]|,? [-–—])? ?(?:(?P<birth>{_BIRTH_NAME})|{_OTHER_NAME}):? [\"“„«]?"
_AFTER = re.compile(rf"(?: \([^()\n]{{0,40}}\))?{_MARKER}(?P<name>{_WORDS})", re.I)
_BEFORE = re.compile(rf"\b(?P<name>{_WORDS}){_MARKER}$", re.I)
_NOT_NAMES = re.compile(
    r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* \d"
    r"|.*\b(?:Inc|Ltd|LLC|Corp|Company|Group|University|Professor|Director|Chief|Head|Manager)\b"
)

Find = Callable[[str, int], list[Mention]]


def declared_aliases(page: Page, find: Find, given: str) -> list[str]:
    """The names that the page's data or its prose declare for the name that `find` finds.

    A surname at birth is completed with the given name `given`.
    """
    text = "\n".join((page.title, page.description, *page.blocks))[:_MOST_TEXT]
    aliases = dict.fromkeys([*_in_data(page.structured, find), *_in_prose(text, find, given)])
    return [alias for alias in aliases if not _is_the_name(alias, find)][:_MOST_ALIASES]


def _is_the_name(name: str, find: Find) -> bool:
    return any(mention.full for mention in find(name, 2))


def _in_data(structured: str, find: Find) -> Iterator[str]:
    if "alternateName" not in structured:
        return
    for person in json.loads(structured):
        values = (person.get(key) for key in ("name", "alternateName"))
        listed = (
            item for value in values for item in (value if isinstance(value, list) else [value])
        )
        names = [name for name in listed if isinstance(name, str)][: 2 * _MOST_ALIASES]
        if any(_is_the_name(name, find) for name in names):
            yield from names


def _in_prose(text: str, find: Find, given: str) -> Iterator[str]:
    for mention in find(text, _MOST_MENTIONS):
        if not mention.full:
            continue
        if (after := _AFTER.match(text, mention.end)) and not _NOT_NAMES.match(
            text, after.start("name"), after.end() + 2
        ):
            words = _leading_name(after["name"].split())
            if after["birth"] and len([word for word in words if word not in PARTICLES]) == 1:
                yield " ".join([given, *words])
            elif len(words) > 1:
                yield " ".join(words)
        if before := _BEFORE.search(text[max(0, mention.start - 100) : mention.start]):
            words = _leading_name(before["name"].split()[::-1])[::-1]
            # The first capital may only open the sentence.
            if len(words) > 2 and is_given_name(words[1]) and not is_given_name(words[0]):
                del words[0]
            if len(words) > 1:
                yield " ".join(words)


def _leading_name(words: list[str]) -> list[str]:
    """As many of the first words as could be a name."""
    name: list[str] = []
    for word in words:
        if not (may_be_a_name(word) or word in PARTICLES):
            break
        name.append(word)
    while name and name[-1] in PARTICLES:
        name.pop()
    return name
