"""The frame that no markup gives away: the lines and links that unrelated results share."""

from collections.abc import Sequence

from clusterer.text.content.excerpt import Excerpt
from clusterer.text.content.links import address_of, outward_links, related_pages
from clusterer.text.content.repeats import Holders, Likeness, repeated
from clusterer.text.content.soft_404 import REPEATED
from clusterer.text.names import NameFinder
from crawler.store.records import Related, Result
from crawler.urls import site

#: In characters: the text by which results are compared, and the least that is a whole article.
_CORE_BUDGET, _ARTICLE = 1_500, 1_000

RepeatedLines = dict[str, Holders]


def without_placeholders(excerpts: list[Excerpt], lines: RepeatedLines) -> list[Excerpt]:
    """A short page without the name that others repeat is a soft 404, in whatever language."""
    with_name = {line for page in excerpts if page.named for line in page.lines}
    return [
        Excerpt(soft_404=REPEATED)
        if page.lines
        and not page.named
        and sum(map(len, page.lines)) < _ARTICLE
        and _own_share(page, lines) < 0.25
        and max((line for line in page.lines if line in lines), key=len) not in with_name
        else page
        for page in excerpts
    ]


def core_text(page: Excerpt, lines: RepeatedLines) -> str:
    """Text that cannot be frame: the lines with the name, and unrepeated ones around them."""
    if not page.named:
        # A long page that is repeated whole is a copy of an article, not a frame.
        copy = _own_share(page, lines) < 0.02 and sum(map(len, page.lines)) >= _ARTICLE
        return "\n".join(line for line in page.lines if copy or line not in lines)[:_CORE_BUDGET]
    near = {at + step for at in page.named for step in range(-2, 5)}
    return "\n".join(
        line
        for at, line in enumerate(page.lines)
        if at in page.named or (at in near and line not in lines)
    )[:_CORE_BUDGET]


class SharedFrame:
    """Takes the frame out of the texts, the links and the related pages of a case's results."""

    def __init__(
        self,
        results: Sequence[Result],
        excerpts: Sequence[Excerpt],
        lines: RepeatedLines,
        likeness: Likeness,
    ) -> None:
        self._results, self._excerpts = results, excerpts
        self._lines, self._likeness = lines, likeness
        self._sites = [site(result.page.url) for result in results]
        groups = set(lines.values())
        one_site = set(filter(self._is_one_site, groups))
        edges = {lines[line] for page in excerpts for line in _edges(page, lines)}
        # What one site marks as frame is frame on the sites that do not say so.
        marked = {r.page.blocks[at] for r in results for at in r.page.frame_blocks}
        suspects = {
            *one_site,
            *(group for group in edges if len(group) > 2),
            *(lines[line] for line in marked & lines.keys()),
        }
        #: The groups of results that have a frame in common.
        self._framed = likeness.unrelated(groups - one_site) | likeness.distinct(suspects)

    def texts(self) -> list[str]:
        """Each result's lines, less the frame. A line with the name always stays."""
        return [
            "\n".join(
                line
                for at, line in enumerate(page.lines)
                if at in page.named or self._lines.get(line) not in self._framed
            )
            for page in self._excerpts
        ]

    def links(self, finder: NameFinder) -> list[list[str]]:
        """Each result's links to other sites, less the frame's."""
        results = self._results
        outward = [
            [] if page.soft_404 else outward_links(result.page)
            for result, page in zip(results, self._excerpts, strict=True)
        ]
        shared = repeated(outward)
        # Two results alone may well share a link and nothing else, unless they share a frame too.
        framed = self._framed | self._widespread(shared)
        # A link in a marked frame may still be to the person's own page.
        marked = {r.page.links[at] for r in results for at in r.page.frame_links} & shared.keys()
        marked = {url for url in marked if not any(word in url.lower() for word in finder.words)}
        marked -= {result.page.url for result in results}
        return [
            [url for url in urls if url not in marked and shared.get(url) not in framed]
            for urls in outward
        ]

    def related(self, links: Sequence[list[str]]) -> list[list[Related]]:
        """The related pages that each result's `links` lead to, less those that all lead to."""
        related = [
            [] if page.soft_404 else related_pages(result, urls)
            for result, page, urls in zip(self._results, self._excerpts, links, strict=True)
        ]
        shared = repeated(list(map(address_of, pages)) for pages in related)
        framed = self._widespread(shared)
        return [[r for r in pages if shared.get(address_of(r)) not in framed] for pages in related]

    def _widespread(self, shared: dict[str, Holders]) -> set[Holders]:
        groups = set(shared.values())
        return self._likeness.unrelated(g for g in groups if len(g) > 3 or self._is_one_site(g))

    def _is_one_site(self, group: Holders) -> bool:
        return len({self._sites[at] for at in group}) == 1


def _own_share(page: Excerpt, lines: RepeatedLines) -> float:
    own = sum(len(line) for line in page.lines if line not in lines)
    return own / max(1, sum(map(len, page.lines)))


def _edges(page: Excerpt, lines: RepeatedLines) -> list[str]:
    """The repeated lines at the top and the foot of a page, up to the first of its own."""
    own = [at for at, line in enumerate(page.lines) if at in page.named or line not in lines]
    return [*page.lines[: own[0]], *page.lines[own[-1] + 1 :]] if own else []
