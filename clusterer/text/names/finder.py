"""Where a text mentions a person, under their name or an alias, in any of its usual forms."""

import heapq
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from clusterer.text.names.aliases import declared_aliases
from clusterer.text.names.mention import Mention
from clusterer.text.names.parsing import PersonName, parse_names
from clusterer.text.names.sounds import LONGEST_WORD
from clusterer.text.names.spaced import SpacedSearch
from clusterer.text.names.spelling import NAME_WORD, spellings
from clusterer.text.names.unspaced import UnspacedSearch
from crawler.store.records import Page

_WORD = re.compile(NAME_WORD)


class NameFinder:
    """Finds one person's name, and any other names that they go by."""

    def __init__(self, name: str, aliases: Iterable[str] = ()) -> None:
        self._typed = (name, *aliases)
        names = dict.fromkeys(parsed for typed in self._typed for parsed in parse_names(typed))
        self._searches = [_search(parsed) for parsed in names]
        self._given = next((parsed.given[0] for parsed in names if parsed.given), "")
        written = " ".join(word for parsed in names for word in (*parsed.given, *parsed.surname))
        #: The folded words of the name itself, which tell no namesake from another.
        self.words = frozenset(form for word in _WORD.findall(written) for form in spellings(word))
        self._name_words: dict[str, bool] = {}

    def __reduce__(self) -> tuple[type["NameFinder"], tuple[str, tuple[str, ...]]]:
        return NameFinder, (self._typed[0], self._typed[1:])

    def find(self, text: str, limit: int | None = None) -> list[Mention]:
        """The mentions in order, none overlapping. "Tom Hunter" is no mention of Jane Hunter."""
        return list(islice(self._mentions(text), limit))

    def for_page(self, page: Page) -> "NameFinder":
        """The finder for one page, which also knows the aliases that the page declares."""
        declared = _declared(self._typed, self._given, page)
        return NameFinder(self._typed[0], [*self._typed[1:], *declared]) if declared else self

    def is_name_word(self, word: str) -> bool:
        """The word is part of the name, in any script, case or nickname. It may be folded."""
        if not 0 < len(word) <= LONGEST_WORD:
            return False
        if (known := self._name_words.get(word)) is None:
            parts = {word, *filter(None, word.split("-"))}
            known = word in self.words or any(
                search.is_name_word(part) for search in self._searches for part in parts
            )
            self._name_words[word] = known
        return known

    def _mentions(self, text: str) -> Iterator[Mention]:
        found = (search.mentions(text) for search in self._searches)
        done = 0
        for mention in heapq.merge(*found, key=lambda m: (m.start, -m.form, -m.end)):
            if mention.start >= done:
                done = mention.end
                yield mention


@lru_cache(maxsize=512)
def _declared(names: tuple[str, ...], given: str, page: Page) -> tuple[str, ...]:
    """Every stage asks about every page."""
    return tuple(declared_aliases(page, NameFinder(names[0], names[1:]).find, given))


@lru_cache(maxsize=32)
def _search(name: PersonName) -> SpacedSearch | UnspacedSearch:
    """Each stage makes its own finder, and they share what has been learnt of each word."""
    return UnspacedSearch(name.surname[0]) if name.unspaced else SpacedSearch(name)
