"""From a case to the content of each result."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import unescape

from clusterer.text.content.excerpt import Excerpt, excerpt, sentences
from clusterer.text.content.links import outward_links, related_pages
from clusterer.text.content.phrases import is_notice, reads_as_soft_404
from clusterer.text.content.repeats import Holders, Likeness, repeated
from clusterer.text.names import NameFinder
from crawler.store.records import Case, Related, Result
from crawler.urls import site

#: Characters read of a result's page, of a related page, and of a title or summary.
_PAGE_BUDGET = 12_000
_RELATED_BUDGET = 1_000
_SUMMARY_BUDGET = 1_500
_ANCHOR_BUDGET = 1_500


@dataclass(frozen=True, slots=True)
class Content:
    """What a result says. Texts have a sentence or a short block on each line."""

    #: The page's title, and the search engine's if that differs.
    title: str
    #: The snippet, the description and the metadata.
    summary: str
    #: The page's text. Of a long page, its start and what surrounds the name.
    text: str
    #: To other sites.
    links: tuple[str, ...]
    #: The addresses of related pages, and all that they say.
    related: tuple[str, ...]
    related_text: str
    #: The page is an error, a login wall, a challenge or a parked domain, and is left out.
    soft_404: bool


# The method and then the report each ask for the same case.
_latest: list[tuple[Case, tuple[Content, ...]]] = []


def read_contents(case: Case) -> tuple[Content, ...]:
    """The content of each result, in order. What is frame depends on the whole case."""
    for known, contents in _latest[:]:
        if known is case:
            return contents
    contents = _read(case)
    _latest[:] = [(case, contents)]
    return contents


def _read(case: Case) -> tuple[Content, ...]:
    finder = NameFinder(case.name)
    results = case.results
    excerpts = [excerpt(result.page, finder, budget=_PAGE_BUDGET) for result in results]
    lines = repeated(_nameless(page) for page in excerpts)
    excerpts = _without_placeholders(excerpts, lines)
    pairs = list(zip(results, excerpts, strict=True))
    titles = [_title(result, page) for result, page in pairs]
    summaries = _summaries(results, excerpts, finder)
    anchors = [
        f"{title}\n{result.snippet[:_SUMMARY_BUDGET]}\n{_anchor(page, lines)}"
        for title, (result, page) in zip(titles, pairs, strict=True)
    ]
    likeness = Likeness(anchors, finder.words)

    sites = [site(result.page.url) for result in results]
    groups = set(lines.values())
    one_site = {group for group in groups if len({sites[at] for at in group}) == 1}
    framed = likeness.unrelated(groups - one_site) | likeness.distinct(one_site)
    edges = {lines[line] for page in excerpts for line in _edges(page, lines)}
    framed |= likeness.distinct(group for group in edges if len(group) > 2)
    # What one site marks as frame is frame on the sites that do not say so.
    marked = {r.page.blocks[at] for r in results for at in r.page.frame_blocks}
    framed |= likeness.distinct(lines[line] for line in marked & lines.keys())
    texts = [
        "\n".join(
            line
            for at, line in enumerate(page.lines)
            if at in page.named or lines.get(line) not in framed
        )
        for page in excerpts
    ]

    outward = [[] if page.soft_404 else outward_links(result.page) for result, page in pairs]
    shared = repeated(outward)
    # Two results alone may well share a link and nothing else, unless they share a frame too.
    frame_links = framed | likeness.unrelated(g for g in shared.values() if _widespread(g, sites))
    # A link in a marked frame may still be to the person's own page.
    marked = {r.page.links[at] for r in results for at in r.page.frame_links} & shared.keys()
    marked = {url for url in marked if not any(word in url.lower() for word in finder.words)}
    marked -= {result.page.url for result in results}
    links = [
        [url for url in urls if url not in marked and shared.get(url) not in frame_links]
        for urls in outward
    ]
    related = [
        [] if page.soft_404 else related_pages(result, urls)
        for (result, page), urls in zip(pairs, links, strict=True)
    ]
    addresses = repeated([_address(r) for r in pages] for pages in related)
    hubs = likeness.unrelated(g for g in addresses.values() if _widespread(g, sites))
    related = [[r for r in pages if addresses.get(_address(r)) not in hubs] for pages in related]
    said = _related_texts(related, finder)
    return tuple(
        Content(
            title=titles[at],
            summary=summaries[at],
            text=texts[at],
            links=tuple(links[at]),
            related=tuple(a for a in map(_address, related[at]) if said.get(a) is not None),
            related_text="\n".join(filter(None, (said[_address(r)] for r in related[at]))),
            soft_404=excerpts[at].soft_404,
        )
        for at in range(len(results))
    )


def _widespread(group: Holders, sites: Sequence[str]) -> bool:
    return len(group) > 3 or len({sites[at] for at in group}) == 1


def _address(related: Related) -> str:
    return related.page.url if related.page else related.url


def _nameless(page: Excerpt) -> list[str]:
    return [line for at, line in enumerate(page.lines) if at not in page.named]


def _without_placeholders(excerpts: list[Excerpt], lines: dict[str, Holders]) -> list[Excerpt]:
    """A short page without the name that others repeat is a stand-in, in whatever language."""
    return [
        Excerpt(soft_404=True)
        if page.lines
        and not page.named
        and sum(map(len, page.lines)) < 1000
        and _own_share(page, lines) < 0.25
        and not any(excerpts[at].named for at in lines[_longest_repeat(page, lines)][:20])
        else page
        for page in excerpts
    ]


def _longest_repeat(page: Excerpt, lines: dict[str, Holders]) -> str:
    return max((line for line in page.lines if line in lines), key=len)


def _own_share(page: Excerpt, lines: dict[str, Holders]) -> float:
    own = sum(len(line) for line in page.lines if line not in lines)
    return own / max(1, sum(map(len, page.lines)))


def _edges(page: Excerpt, lines: dict[str, Holders]) -> list[str]:
    """The repeated lines at the top and the foot of a page, up to the first of its own."""
    own = [at for at, line in enumerate(page.lines) if at in page.named or line not in lines]
    return [*page.lines[: own[0]], *page.lines[own[-1] + 1 :]] if own else []


def _anchor(page: Excerpt, lines: dict[str, Holders]) -> str:
    """Text that cannot be frame: the lines with the name, and unrepeated ones around them."""
    if not page.named:
        # A long page that is repeated whole is a copy of an article, not a frame.
        copy = _own_share(page, lines) < 0.02 and sum(map(len, page.lines)) >= 1000
        own = (line for line in page.lines if copy or line not in lines)
        return "\n".join(own)[:_ANCHOR_BUDGET]
    near = {at + step for at in page.named for step in range(-2, 5)}
    return "\n".join(
        line
        for at, line in enumerate(page.lines)
        if at in page.named or (at in near and line not in lines)
    )[:_ANCHOR_BUDGET]


def _title(result: Result, page: Excerpt) -> str:
    own = "" if page.soft_404 else result.page.title
    given = unescape(result.title[:_SUMMARY_BUDGET])
    if (page.soft_404 and given == result.page.title) or (
        len(given) < 60 and reads_as_soft_404(given)
    ):
        given = ""
    titles = [own] if given.rstrip(". …") in own else [own, given]
    return "\n".join(title[:_SUMMARY_BUDGET] for title in titles if title)


def _summaries(results: Sequence[Result], excerpts: list[Excerpt], finder: NameFinder) -> list[str]:
    """A site's standing description, the same on each page and silent on the name, is frame."""
    described = [
        []
        if page.soft_404
        else sentences(f"{result.page.description}\n{result.page.metadata}"[:_SUMMARY_BUDGET])
        for result, page in zip(results, excerpts, strict=True)
    ]
    standing = {line for line in repeated(described) if not finder.find(line, 1)}
    summaries = []
    for result, own in zip(results, described, strict=True):
        snippet = sentences(unescape(result.snippet[:_SUMMARY_BUDGET]))
        lines = dict.fromkeys([*snippet, *(line for line in own if line not in standing)])
        summaries.append(
            "\n".join(s for s in lines if not is_notice(s) and not reads_as_soft_404(s))
        )
    return summaries


def _related_texts(related: list[list[Related]], finder: NameFinder) -> dict[str, str | None]:
    """What each related page says that no other does. None for a stand-in."""
    pages = {_address(r): r.page for pages in related for r in pages}
    read = {
        url: excerpt(page, finder, budget=_RELATED_BUDGET) if page else Excerpt()
        for url, page in pages.items()
    }
    lines = repeated(_nameless(page) for page in read.values())
    return {
        url: None if page.soft_404 else "\n".join(s for s in page.lines if s not in lines)
        for url, page in read.items()
    }
