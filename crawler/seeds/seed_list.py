"""What every reader of seeds gives."""

import re
from dataclasses import dataclass, replace
from typing import Self

from crawler.extraction.text import one_line, unescape
from crawler.store.records import Seed
from namesakes.logins import without_passwords
from namesakes.naming import name_key
from namesakes.terminal import warn

_HIGHLIGHT = re.compile(r"</?(?:b|strong|em|i|mark|wbr|span)(?: [^<>]{0,100})?/?>", re.IGNORECASE)
_OPERATOR = re.compile(r"""(?<!\S)(?:-|[a-z]+:)(?:"[^"]*"|\S+)""")


@dataclass(frozen=True, slots=True)
class SeedList:
    """The results for one name, which is None where nothing gives it."""

    name: str | None
    seeds: tuple[Seed, ...]
    #: A line each: what could not be used, where it is, and why.
    problems: tuple[str, ...] = ()
    #: What was searched for, where the file says.
    query: str = ""

    def renamed(self, person: str) -> Self:
        """Under the name that the user gave, with a warning if the results are someone else's."""
        given, own = (set(name_key(name).split()) for name in (person, self.name or person))
        if not (given <= own or own <= given):
            warn(f'The results are for "{self.name}", but are stored under "{person}".')
        return replace(self, name=" ".join(person.split()))


def wording(text: str) -> str:
    """A title or snippet without the markup and entities that search services leave in it."""
    return without_passwords(one_line(unescape(_HIGHLIGHT.sub("", text))))


def query_name(query: str) -> str | None:
    """The name that was searched for: the first phrase in quotes, or else all but the operators."""
    query = _OPERATOR.sub("", query)
    quoted = re.search(r'["“]([^"“”]+)["”]', query)
    return one_line((quoted[1] if quoted else query).replace("_", " ").strip('"')) or None
