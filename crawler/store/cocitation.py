"""Related pages by co-citation, in place of the retired `related:` search operator."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from sqlalchemy import Connection, func, select

from crawler.store.database import batches
from crawler.store.page_rows import select_pages
from crawler.store.pages import outside_links
from crawler.store.records import Related
from crawler.store.schema import citations, page_id, pages, results
from crawler.urls import site

_KEPT = 16
# Bounds on the work for a result that half the store links to, or that is in a very long list.
_MAX_SOURCES = 100
_REACH = 50


def cocited(connection: Connection, case: int) -> dict[int, list[Related]]:
    """For each rank, the pages that most sites link to beside it, the nearest first in a tie."""
    rows = connection.execute(
        select(results.c.rank, pages.c.url, pages.c.redirect)
        .join(pages, pages.c.id == results.c.page_id)
        .where(results.c.case_id == case)
    )
    aliases = {rank: {url, redirect or url} for rank, url, redirect in rows}
    citing = _sources(connection, {page_id(url) for urls in aliases.values() for url in urls})
    sources = select_pages(connection, set().union(*citing.values()), content=False)
    lists = {key: (site(page.url), outside_links(page)) for key, page in sources.items()}
    return {
        rank: _neighbours(
            urls, (lists[key] for url in urls for key in citing[page_id(url)] if key in lists)
        )
        for rank, urls in aliases.items()
    }


def _sources(connection: Connection, targets: Iterable[int]) -> dict[int, set[int]]:
    place = func.row_number().over(
        partition_by=citations.c.target_id, order_by=citations.c.source_id
    )
    citing: dict[int, set[int]] = defaultdict(set)
    for batch in batches(targets):
        numbered = (
            select(citations, place.label("place")).where(citations.c.target_id.in_(batch))
        ).subquery()
        for row in connection.execute(select(numbered).where(numbered.c.place <= _MAX_SOURCES)):
            citing[row.target_id].add(row.source_id)
    return citing


def _neighbours(urls: Collection[str], lists: Iterable[tuple[str, list[str]]]) -> list[Related]:
    sites: dict[str, set[str]] = defaultdict(set)
    distance: dict[str, int] = {}
    for source_site, links in lists:
        for here in (links.index(url) for url in urls if url in links):
            first = max(0, here - _REACH)
            for position, link in enumerate(links[first : here + _REACH + 1], first):
                if link not in urls:
                    sites[link].add(source_site)
                    distance[link] = min(distance.get(link, _REACH), abs(position - here))
    best = sorted(sites, key=lambda link: (-len(sites[link]), distance[link], link))[:_KEPT]
    return [Related(link, len(sites[link])) for link in best]
