"""Descriptions for any grouping of the results of a case."""

import re
from collections.abc import Sequence

from clusterer.findings import Description
from clusterer.people.labels.descriptions import PageClues, describe
from clusterer.people.labels.facts import read_facts
from clusterer.people.labels.passages import NameContext, read_passage, telling_words
from clusterer.text.content import read_contents
from clusterer.text.names import NameFinder, fold
from clusterer.text.rarity import WORDS
from crawler.store.records import Case
from crawler.urls import host, site

_TITLE_PARTS = re.compile(r"\s[-–—|·»:]+\s|: |\n|\.\.\.|…")
_ADDRESS = re.compile(r"\w\.[a-z]{2,4}\b")
_LONGEST_TITLE = 200


class Describer:
    """Reads each result once, so that people can be described again after every correction."""

    def __init__(self, case: Case) -> None:
        finder = NameFinder(case.name)
        contents = read_contents(case)
        passages = [read_passage(content, finder) for content in contents]
        common = {word for passage in passages for word in passage.text.split() if word.islower()}
        sites = [site(r.page.url) if host(r.page.url) else "" for r in case.results]
        self._sources = [
            PageClues(
                read_facts(passage.text, passage.mentions, finder.words, common),
                _variants(passage),
                home,
                _headings(content.title[:_LONGEST_TITLE], home, finder),
                telling_words(passage.text) - finder.words,
            )
            for content, passage, home in zip(contents, passages, sites, strict=True)
        ]

    def describe(self, groups: Sequence[Sequence[int]]) -> list[Description]:
        return describe([[self._sources[at] for at in group] for group in groups])


def _variants(passage: NameContext) -> tuple[str, ...]:
    """The name as it is written, but for shouting and the run-together forms of addresses."""
    written = (mention.text.rstrip(",").split() for mention in passage.mentions if mention.full)
    return tuple(
        dict.fromkeys(
            " ".join(w.title() if len(w) > 3 and (w.isupper() or w.islower()) else w for w in words)
            for words in written
            if words[1:] or not words[0].isascii()
        )
    )


def _headings(title: str, home: str, finder: NameFinder) -> tuple[str, ...]:
    """The parts of a title that say more than the name, and are not the site's own name."""
    brand = home.partition(".")[0].replace("-", "")
    parts = (part.strip(" ,.;:-–—|") for part in _TITLE_PARTS.split(title))
    return tuple(
        part
        for part in parts
        if sum(len(word) for word in WORDS.findall(fold(part)) if word not in finder.words) > 11
        and not _ADDRESS.search(part)
        and not (len(brand) > 5 and fold(part).replace(" ", "").startswith(brand))
    )
