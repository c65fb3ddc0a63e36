"""Each result as a reader sees it, and the related pages that tie results together."""

import re
from collections import defaultdict
from collections.abc import Mapping
from html import unescape

from clusterer.findings import Flag, Sentence, Summary, Tie
from clusterer.text.content import Content, read_contents
from clusterer.text.names import Mention, NameFinder, fold
from clusterer.text.rarity import WORDS
from crawler.store.records import Case, Result, Status
from crawler.urls import host, site

_LONGEST_TITLE = 200
#: Bytes of words for the search box: for a whole case, and the least and most for a result.
_SEARCH_BYTES, _FEWEST_BYTES, _MOST_BYTES = 1_000_000, 400, 4000
_MENTIONS = 6
#: In characters: what is quoted on each side of the name.
_QUOTED_BEFORE, _QUOTED_AFTER = 100, 180
_PROSE = re.compile(r" [a-z]+(?= )")


def summarise(case: Case, flags: Mapping[int, frozenset[Flag]]) -> list[Summary]:
    """A summary of each result, in order. `flags` are the method's, by position."""
    finder = NameFinder(case.name)
    contents = read_contents(case)
    room = min(max(_SEARCH_BYTES // (len(contents) or 1), _FEWEST_BYTES), _MOST_BYTES)
    return [
        _summary(result, contents[at], finder, flags.get(at, frozenset()), room)
        for at, result in enumerate(case.results)
    ]


def ties(case: Case) -> tuple[Tie, ...]:
    """The related pages that results share, most shared first. A result may be one itself."""
    contents = read_contents(case)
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


def _summary(
    result: Result, content: Content, finder: NameFinder, flags: frozenset[Flag], room: int
) -> Summary:
    page = result.page
    body = f"{content.text}\n{content.summary}".strip()
    found = finder.find(body, 3 * _MENTIONS)
    mentions = ([mention for mention in found if mention.full] or found)[:_MENTIONS]
    near = " ".join(body[max(0, m.start - 120) : m.end + 260] for m in mentions)
    read = page.status is Status.OK
    noticed = {
        Flag.UNREAD: not read,
        Flag.NO_NAME: not mentions and not finder.find(content.title, 1),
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
        sentence=_sentence(body, mentions),
        flags=tuple(flag for flag in Flag if flag in flags or noticed.get(flag)),
        words=_search_words(f"{content.title} {near} {content.summary} {content.text}", room),
    )


def _search_words(text: str, room: int) -> str:
    words = " ".join(dict.fromkeys(WORDS.findall(fold(text[: 3 * room]))))
    return words.encode()[:room].decode(errors="ignore")


def _sentence(body: str, mentions: list[Mention]) -> Sentence:
    """The first mention in running text, which says more than a heading or a byline."""
    if not mentions:
        return Sentence(shortened(body.replace("\n", " ").lstrip(". …"), _QUOTED_AFTER))
    lines = [(body.rfind("\n", 0, m.start) + 1, f"{body}\n".find("\n", m.end)) for m in mentions]
    prose = [min(len(_PROSE.findall(body, start, end)), 6) for start, end in lines]
    best = prose.index(max(prose))
    mention, (start, end) = mentions[best], lines[best]
    before = body[start : mention.start]
    if len(before) > _QUOTED_BEFORE:
        before = "…" + before[-_QUOTED_BEFORE:].split(" ", 1)[-1]
    # A line that holds little more than the name is explained by those that follow.
    after = body[mention.end : end if end - start > 60 else mention.end + 2 * _QUOTED_AFTER]
    after = re.sub(r"(?<=[.!?:,])\n", " ", after).replace("\n", " · ")
    return Sentence(before, mention.text, shortened(after, _QUOTED_AFTER))


def shortened(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return (text[:length].rpartition(" ")[0] or text[:length]).rstrip(" ·,.") + "…"
