"""What every reader of seeds gives."""

import re
from dataclasses import dataclass

from crawler.extraction.text import one_line, unescape
from crawler.store.records import Seed

_HIGHLIGHT = re.compile(r"</?(?:b|strong|em|i|mark|wbr|span)(?: [^<>]{0,100})?/?>", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Listing:
    """The results for one name, which is None where nothing gives it."""

    name: str | None
    seeds: tuple[Seed, ...]
    #: A line each: what could not be used, where it is, and why.
    problems: tuple[str, ...] = ()


def wording(text: str) -> str:
    """A title or snippet without the markup and entities that search services leave in it."""
    return one_line(unescape(_HIGHLIGHT.sub("", text)))


def query_name(query: str) -> str | None:
    """The name that was searched for: the first phrase in quotes, or else the whole query."""
    quoted = re.search(r'["“]([^"“”]+)["”]', query)
    return one_line((quoted[1] if quoted else query).replace("_", " ").strip('"')) or None
