"""A case in words: its results, the related pages that tie them, and any grouping of them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import unescape

from clusterer.findings import Description, Flag, Summary, Tie
from clusterer.people.labels.descriptions import PageClues, describe
from clusterer.people.labels.facts import read_facts
from clusterer.people.labels.passages import NameContext, read_passage, telling_words
from clusterer.text.content import Content, read_contents
from clusterer.text.names import NameFinder, fold
from clusterer.text.rarity import WORDS
from crawler.store.records import Case, Result, Status
from crawler.urls import host, site

_TITLE_PARTS = re.compile(r"\s[-–—|·»:]+\s|: |\n|\.\.\.|…")
_ADDRESS = re.compile(r"\w\.[a-z]{2,4}\b")
_LONGEST_TITLE = 200
#: Bytes of words for the search box: for a whole case, and the least and most for a result.
_SEARCH_BYTES, _FEWEST_BYTES, _MOST_BYTES = 1_000_000, 400, 4000


class Describer:
    """Reads each result once, so that people can be described again after every correction."""

    def __init__(self, case: Case, flags: Mapping[int, frozenset[Flag]]) -> None:
        finder = NameFinder(case.name)
        contents = read_contents(case)
        passages = [read_passage(content, finder) for content in contents]
        common = {word for passage in passages for word in passage.text.split() if word.islower()}
        room = min(max(_SEARCH_BYTES // (len(contents) or 1), _FEWEST_BYTES), _MOST_BYTES)
        self.summaries = [
            _summary(result, contents[at], passages[at], flags.get(at, frozenset()), room)
            for at, result in enumerate(case.results)
        ]
        self.ties = _ties(case, contents)
        self._sources = [
            PageClues(
                read_facts(passage.text, passage.mentions, finder.words, common),
                _variants(passage),
                summary.site,
                _headings(content.title[:_LONGEST_TITLE], summary.site, finder),
                telling_words(passage.text) - finder.words,
            )
            for content, passage, summary in zip(contents, passages, self.summaries, strict=True)
        ]

    def describe(self, groups: Sequence[Sequence[int]]) -> list[Description]:
        return describe([[self._sources[at] for at in group] for group in groups])


def _summary(
    result: Result, content: Content, passage: NameContext, flags: frozenset[Flag], room: int
) -> Summary:
    page = result.page
    read = page.status is Status.OK
    noticed = {
        Flag.UNREAD: not read,
        Flag.NO_NAME: not passage.mentions,
        Flag.NO_CONTENT: read and content.soft_404,
    }
    return Summary(
        rank=result.rank,
        url=result.url,
        title=" ".join((unescape(result.title) or page.title).split())[:_LONGEST_TITLE],
        site=site(page.url) if host(page.url) else "",
        status=page.status,
        detail=page.detail,
        fetched=page.fetched_at.date().isoformat() if page.fetched_at else "",
        sentence=passage.sentence,
        flags=tuple(flag for flag in Flag if flag in flags or noticed.get(flag)),
        words=_search_words(f"{passage.text} {content.summary} {content.text}", room),
    )


def _search_words(text: str, room: int) -> str:
    words = " ".join(dict.fromkeys(WORDS.findall(fold(text[: 3 * room]))))
    return words.encode()[:room].decode(errors="ignore")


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


def _ties(case: Case, contents: Sequence[Content]) -> tuple[Tie, ...]:
    """The related pages that results share, most shared first. A result may be one itself."""
    titles = {
        related.page.url: related.page.title
        for result in case.results
        for pages in result.related.values()
        for related in pages
        if related.page
    }
    holders = defaultdict(set)
    for result, content in zip(case.results, contents, strict=True):
        for url in (*content.related, result.page.url):
            holders[url].add(result.rank)
    reached = {url for content in contents for url in content.related}
    shared = sorted(
        (url for url in reached if len(holders[url]) > 1),
        key=lambda url: (-len(holders[url]), url),
    )
    return tuple(
        Tie(url, titles.get(url, "")[:_LONGEST_TITLE], tuple(sorted(holders[url])))
        for url in shared
    )
