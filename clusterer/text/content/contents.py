"""From a case to the content of each result."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import unescape

from clusterer.text.content.excerpt import Excerpt, excerpt
from clusterer.text.content.links import address_of
from clusterer.text.content.phrases import is_notice
from clusterer.text.content.repeats import Likeness, repeated
from clusterer.text.content.shared_frame import SharedFrame, core_text, without_placeholders
from clusterer.text.content.soft_404 import reads_as_soft_404
from clusterer.text.names import NameFinder
from clusterer.text.sentences import sentences
from crawler.store.records import Case, Page, Related, Result, Status
from namesakes.language import language_of_blocks

#: Characters read of a result's page, of a related page, and of a title or summary.
_PAGE_BUDGET = 12_000
_RELATED_BUDGET = 1_000
_SUMMARY_BUDGET = 1_500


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
    #: The ISO 639-1 code of its language, or "" if that is unclear.
    language: str = ""
    #: Why a page that was fetched was not really read: it is a soft 404, or shows no text.
    unread_because: str = ""


# The method and then the report each ask for the same case, with and without its copies.
_latest: list[tuple[Case, tuple[Content, ...]]] = []
_latest_excerpts: dict[tuple[tuple[str, ...], Page], Excerpt] = {}


def read_contents(case: Case) -> tuple[Content, ...]:
    """The content of each result, in order. What is frame depends on the whole case."""
    for known, contents in _latest[:]:
        if known is case:
            return contents
    contents = _read(case)
    _latest[:] = [*(each for each in _latest[-1:] if each[0].name == case.name), (case, contents)]
    return contents


def _read(case: Case) -> tuple[Content, ...]:
    finder = NameFinder(case.name, case.aliases)
    results = case.results
    excerpts = _excerpts(case, finder)
    lines = repeated(page.nameless() for page in excerpts)
    excerpts = without_placeholders(excerpts, lines)
    titles = list(map(_title, results, excerpts))
    summaries = _summaries(results, excerpts, finder)
    languages = list(map(_language, results, excerpts))
    cores = [
        f"{title}\n{result.snippet[:_SUMMARY_BUDGET]}\n{core_text(page, lines)}"
        for title, result, page in zip(titles, results, excerpts, strict=True)
    ]
    frame = SharedFrame(results, excerpts, lines, Likeness(cores, languages, finder))
    texts, links = frame.texts(), frame.links(finder)
    related = frame.related(links)
    said = _related_texts(related, finder)
    return tuple(
        Content(
            title=titles[at],
            summary=summaries[at],
            text=texts[at],
            links=tuple(links[at]),
            related=tuple(url for url in map(address_of, related[at]) if said[url] is not None),
            related_text="\n".join(filter(None, (said[address_of(r)] for r in related[at]))),
            soft_404=bool(excerpts[at].soft_404),
            language=languages[at],
            unread_because=_unread_because(result.page, excerpts[at]),
        )
        for at, result in enumerate(results)
    )


def _excerpts(case: Case, finder: NameFinder) -> list[Excerpt]:
    keys = [((case.name, *case.aliases), result.page) for result in case.results]
    read = {
        key: _latest_excerpts.get(key)
        or excerpt(key[1], finder.for_page(key[1]), budget=_PAGE_BUDGET)
        for key in keys
    }
    _latest_excerpts.clear()
    _latest_excerpts.update(read)
    return [read[key] for key in keys]


def _language(result: Result, page: Excerpt) -> str:
    if page.lines and result.page.language:
        return result.page.language
    described = "" if page.soft_404 else result.page.description
    return language_of_blocks([result.title, result.snippet, described, *page.lines])


def _unread_because(page: Page, read: Excerpt) -> str:
    if page.status is not Status.OK or read.lines:
        return ""
    empty = "the page has only menus and notices" if page.blocks else "the page shows no text"
    return read.soft_404 or page.detail or empty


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
    """What each related page says that no other does. None for a soft 404."""
    pages = {address_of(r): r.page for pages in related for r in pages}
    read = {
        url: excerpt(page, finder, budget=_RELATED_BUDGET) if page else Excerpt()
        for url, page in pages.items()
    }
    lines = repeated(page.nameless() for page in read.values())
    return {
        url: None if page.soft_404 else "\n".join(s for s in page.lines if s not in lines)
        for url, page in read.items()
    }
