"""The title to quote for a person whose pages state no role and no employer."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

from clusterer.people.summaries import shortened
from clusterer.text.content import Content
from clusterer.text.facts.phrases import TITLE_BREAK
from clusterer.text.names import NameFinder, fold, nicknames
from clusterer.text.rarity import RAREST, WORDS, rarities

_ADDRESS = re.compile(r"\w\.[a-z]{2,4}\b")
#: In characters: what is read of a title and of a page's opening, and what is quoted.
_TITLE, _OPENING, _QUOTED = 200, 1000, 45
#: A part of a title needs this many letters besides the name.
_FEWEST_LETTERS = 12
#: Words with no more rarity than this say nothing of a topic.
_COMMON = 3.5
_MOST_PAGES = 20


@dataclass(frozen=True, slots=True)
class Titles:
    """What one page offers for quoting, and the words by which it supports others' titles."""

    site: str
    #: The parts of its title that say more than the name, each with its telling words.
    parts: dict[str, frozenset[str]]
    words: frozenset[str]


def read_titles(content: Content, site: str, language: str, finder: NameFinder) -> Titles:
    rarity = rarities(language or "en")

    def telling(text: str) -> frozenset[str]:
        words = set(WORDS.findall(fold(text))) - finder.words
        return frozenset(word for word in words if rarity.get(word, RAREST) > _COMMON)

    title = content.title[:_TITLE]
    parts = (part.strip(" ,.;:-–—|") for part in TITLE_BREAK.split(title))
    return Titles(
        site,
        {part: telling(part) for part in parts if _says_something(part, site, finder)},
        telling(f"{title} {content.summary[:_OPENING]} {content.text[:_OPENING]}"),
    )


def best_title(pages: Sequence[Titles]) -> str:
    """In quotation marks, the part of a title that the other sites echo most. It may be empty."""
    by_site = {page.site: page.words for page in pages}
    sites = Counter(word for words in by_site.values() for word in words)
    parts = {part: words for page in pages[:_MOST_PAGES] for part, words in page.parts.items()}

    def echo(part: str) -> float:
        # A set has no fixed order, and `sum` would round by the order.
        return fsum(max(sites[word] - 1, 0.01) for word in parts[part]) / (len(parts[part]) + 2)

    return f"“{shortened(max(parts, key=echo), _QUOTED)}”" if parts else ""


def _says_something(part: str, site: str, finder: NameFinder) -> bool:
    """It has more than the person's name, and is not the name of the site or of someone else."""
    words = part.split()
    if len(words) < 4 and part.istitle() and nicknames(fold(words[0])) and not finder.find(part, 1):
        return False
    brand = site.partition(".")[0].replace("-", "")
    letters = sum(len(word) for word in WORDS.findall(fold(part)) if not finder.is_name_word(word))
    is_brand = len(brand) > 5 and fold(part).replace(" ", "").startswith(brand)
    return letters >= _FEWEST_LETTERS and not is_brand and not _ADDRESS.search(part)
