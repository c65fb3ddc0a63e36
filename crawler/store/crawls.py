"""What each case's crawl used, and whether another would change anything."""

from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy import Column, Integer, Table, Text, func, select

from crawler.store.cases import case_id
from crawler.store.columns import Moment
from crawler.store.database import Store, batches
from crawler.store.erasure import NotErasedError, erase, note_deletion
from crawler.store.needs import delete_unneeded, drop_unreached
from crawler.store.page_rows import select_pages
from crawler.store.pages import save_citations, save_pages
from crawler.store.records import Kind, Page, Status
from crawler.store.schema import (
    case_column,
    cases,
    indegrees,
    metadata,
    page_id,
    related_kinds,
    results,
)

# A row says that a case's crawl left nothing to try again.
crawls = Table(
    "crawls",
    metadata,
    case_column(),
    # The settings that its related pages depend on.
    Column("recipe", Text, nullable=False),
    Column("results", Integer, nullable=False),
    # When the oldest of its pages was fetched.
    Column("oldest", Moment, nullable=False),
)


def save_crawl(
    store: Store, name: str, urls: Collection[str], *, size: int, recipe: str | None
) -> None:
    """Keep these pages for the case, and let their links count in co-citation.

    `size` is the number of results crawled. `recipe` is None for a crawl that was cut short.
    """
    oldest = datetime.now(UTC)
    for batch in batches(urls):
        with store.write() as connection:
            found = select_pages(connection, map(page_id, batch), content=False)
            ends = {page_id(page.redirect) for page in found.values() if page.redirect}
            used = (found | select_pages(connection, ends, content=False)).values()
            save_citations(store, connection, used)
        save_pages(store, [], ((name, url) for url in batch))
        if len(found) < len(batch) or any(map(_is_unfinished, used)):
            recipe = None
        oldest = min([oldest, *(page.fetched_at for page in used if page.fetched_at)])
    _drop_forgotten_results(store, name, size)
    with store.write() as connection:
        case = case_id(connection, name)
        connection.execute(crawls.delete().where(crawls.c.case_id == case))
        if recipe is not None:
            row = {"case_id": case, "recipe": recipe, "results": size, "oldest": oldest}
            connection.execute(store.insert(crawls).on_conflict_do_nothing(), row)
            # Co-citation is still to be done again, and a kill before then must not skip it.
            connection.execute(
                related_kinds.delete().filter_by(case_id=case, kind=Kind.COCITED.value)
            )


def _drop_forgotten_results(store: Store, name: str, crawled: int) -> None:
    """Remove what the crawl saved for results that were forgotten while it ran."""
    with store.read() as connection:
        case = case_id(connection, name)
        left = connection.scalars(select(func.count()).where(results.c.case_id == case)).one()
    if left < crawled:
        with store.write(alone=True) as connection:
            drop_unreached(connection, case)
            delete_unneeded(connection)
            note_deletion(connection)
        with suppress(NotErasedError):
            erase(store)


def _is_unfinished(page: Page) -> bool:
    return page.transient or page.status == Status.PENDING


def finished_cases(store: Store, recipe: str, fresh_since: datetime) -> set[str]:
    """The cases crawled to this recipe, with the results that they have now and no stale page."""
    size = select(func.count()).where(results.c.case_id == cases.c.id).scalar_subquery()
    cocited = select(related_kinds.c.case_id).where(related_kinds.c.kind == Kind.COCITED.value)
    query = (
        select(cases.c.name)
        .join(crawls)
        .where(crawls.c.recipe == recipe, crawls.c.oldest >= fresh_since, crawls.c.results == size)
        .where(cases.c.id.in_(cocited))
    )
    with store.read() as connection:
        return set(connection.scalars(query))


def has_indegrees(store: Store) -> bool:
    with store.read() as connection:
        return connection.execute(select(indegrees).limit(1)).first() is not None


def indegree_checksum(store: Store) -> str:
    """Changes when the in-degree table does, short of a coincidence."""
    value = indegrees.c.indegree % 1_000_003
    query = select(func.count(), func.sum(value), func.sum(value * value % 1_000_003))
    with store.read() as connection:
        return " ".join(map(str, connection.execute(query).one()))
