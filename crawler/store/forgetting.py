"""Removing a case or some of its results, with all that was kept for them alone."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection, delete, select, tuple_, update

from crawler.store import erasure
from crawler.store.cases import case_id
from crawler.store.corrections import forget_urls
from crawler.store.crawls import crawls
from crawler.store.database import Store, batches
from crawler.store.needs import delete_unneeded, drop_unreached, evidence_pages
from crawler.store.people import placements, runs
from crawler.store.schema import cases, pages, results
from crawler.store.sites import forget_sites
from crawler.store.subjects import forget_known_pages
from crawler.urls import page_url
from namesakes.errors import BadInputError


class NoSuchResultError(BadInputError):
    """The case has no result of that rank."""


@dataclass(frozen=True, slots=True)
class Forgotten:
    """What became of the pages."""

    removed: int
    #: Pages of the forgotten results that stay, because another case needs them.
    shared: int


def forget(store: Store, name: str, ranks: Collection[int] | None = None) -> Forgotten:
    """Remove a case, or only these of its results, and erase them from the store's files.

    After a `NotErasedError` the rows are gone, and `erase` finishes the job.
    """
    with _deleting(store) as connection:
        case = case_id(connection, name)
        former = evidence_pages(connection, case)
        if ranks is None:
            connection.execute(delete(cases).filter_by(id=case))
        else:
            _delete_results(connection, case, name, set(ranks))
            former -= evidence_pages(connection, case)
            drop_unreached(connection, case, former)
        removed = delete_unneeded(connection, former)
        read = select(pages.c.id).where(pages.c.text != "")
        shared = sum(
            len(connection.execute(read.where(pages.c.id.in_(batch))).all())
            for batch in batches(former)
        )
    erasure.erase(store)
    return Forgotten(removed, shared)


def sweep(store: Store) -> None:
    """Remove and erase what a run saved for a case that was forgotten in the meantime."""
    with _deleting(store) as connection:
        delete_unneeded(connection)
    erasure.erase(store)


@contextmanager
def _deleting(store: Store) -> Iterator[Connection]:
    with store.write(alone=True, patience=2 * erasure.PATIENCE_SECONDS) as connection:
        yield connection
        forget_sites(connection)
        erasure.note_deletion(connection)


def _delete_results(connection: Connection, case: int, name: str, ranks: set[int]) -> None:
    query = select(results.c.rank, results.c.url).filter_by(case_id=case)
    urls = {rank: page_url(url) for rank, url in connection.execute(query)}
    if unknown := ranks - urls.keys():
        raise NoSuchResultError(f'"{name}" has no result {min(unknown)}, so nothing was forgotten')
    if ranks == urls.keys():
        raise BadInputError(f'"{name}" would have no result left: to forget it, leave out --result')
    person = tuple_(placements.c.method, placements.c.cluster)
    others = placements.alias()
    for batch in batches(ranks):
        # A person's label may quote the page. The next run writes a new one.
        labelled = select(others.c.method, others.c.cluster).where(
            others.c.case_id == case, others.c.rank.in_(batch)
        )
        connection.execute(
            update(placements).filter_by(case_id=case).where(person.in_(labelled)).values(label="")
        )
        for table in (placements, results):
            connection.execute(delete(table).filter_by(case_id=case).where(table.c.rank.in_(batch)))
    connection.execute(update(runs).filter_by(case_id=case).values(digest="", findings=b""))
    connection.execute(delete(crawls).filter_by(case_id=case))
    gone = {urls[rank] for rank in ranks} - {urls[rank] for rank in urls.keys() - ranks}
    forget_urls(connection, case, gone)
    forget_known_pages(connection, case, gone)
