"""Each result as a reader sees it, and the related pages that tie results together."""

import re
import string
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import unescape

from scipy.cluster.hierarchy import DisjointSet

from clusterer.findings import Flag, Sentence, Summary, Tie
from clusterer.methods.comparison import Clusters
from clusterer.text.content import Content, read_contents
from clusterer.text.names import Mention, NameFinder
from crawler.store.records import Case, Result, Status
from crawler.urls import host, site

_LONGEST_TITLE = 200
#: Characters of words for the search box, for a whole case.
_SEARCH_ROOM = 5_000_000
_PUNCTUATION = str.maketrans(string.punctuation, " " * len(string.punctuation))
_MENTIONS = 6
#: In characters: what is quoted on each side of the name.
_QUOTED_BEFORE, _QUOTED_AFTER = 100, 180
_PROSE = re.compile(r" [a-z]+(?= )")


def summarise(
    case: Case, flags: Mapping[int, frozenset[Flag]], copies: Clusters = ()
) -> list[Summary]:
    """A summary of each result, in order. `flags` and `copies` are the method's, by position."""
    finder = NameFinder(case.name, case.aliases)
    summaries = [
        _summary(result, content, finder.for_page(result.page), flags.get(at, frozenset()))
        for at, (result, content) in enumerate(zip(case.results, read_contents(case), strict=True))
    ]
    room = _fair_share([len(summary.words) for summary in summaries], _SEARCH_ROOM)
    for at, summary in enumerate(summaries):
        if len(summary.words) > room:
            summaries[at] = replace(summary, words=summary.words[:room], words_cut=True)
    for group in _copies(case, copies):
        ranks = sorted(summaries[at].rank for at in group)
        for at in group if len(group) > 1 else ():
            others = tuple(rank for rank in ranks if rank != summaries[at].rank)
            summaries[at] = replace(summaries[at], copies=others)
    return summaries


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


def _copies(case: Case, found: Clusters) -> list[set[int]]:
    """The method's groups of copies, and the results that lead to one stored page."""
    groups = DisjointSet(range(len(case.results)))
    firsts: dict[object, int] = {}
    for at, result in enumerate(case.results):
        groups.merge(at, firsts.setdefault((result.page.url, result.page.blocks), at))
    for group in found:
        for at in group:
            groups.merge(at, group[0])
    return list(groups.subsets())


def _fair_share(sizes: Sequence[int], room: int) -> int:
    """The most that any one may take, if the small take what they need and the rest share alike."""
    for served, size in enumerate(sorted(sizes)):
        if size > (share := room // (len(sizes) - served)):
            return share
        room -= size
    return max(sizes, default=0)


def _summary(
    result: Result, content: Content, finder: NameFinder, flags: frozenset[Flag]
) -> Summary:
    page = result.page
    body = f"{content.text}\n{content.summary}".strip()
    found = finder.find(body, 3 * _MENTIONS)
    mentions = ([mention for mention in found if mention.full] or found)[:_MENTIONS]
    read = page.status is Status.OK
    noticed = {
        Flag.UNREAD: not read,
        Flag.NO_NAME: not mentions and not finder.find(content.title, 1),
        Flag.NO_CONTENT: read and bool(content.soft_404 or content.unread_because),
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
        words=_search_words(result, content),
        words_cut=page.truncated,
        unread_because=content.unread_because,
        change=str(result.change or ""),
    )


def _search_words(result: Result, content: Content) -> str:
    """What is said near the name comes first, and so is kept where there is no room for all."""
    page = result.page
    headings = content.title, unescape(result.snippet), page.description, content.summary
    tokens = dict.fromkeys(" ".join((*headings, content.text, *page.blocks)).split())
    return " ".join(dict.fromkeys(" ".join(tokens).lower().translate(_PUNCTUATION).split()))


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
