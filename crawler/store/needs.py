"""Which pages the cases still need, and deleting the others."""

from collections.abc import Collection

from sqlalchemy import CompoundSelect, Connection, delete, exists, select, union, update

from crawler.store.database import batches
from crawler.store.page_rows import select_pages
from crawler.store.schema import (
    captures,
    changes,
    citations,
    earlier_versions,
    page_id,
    pages,
    related,
    results,
    visits,
)


def evidence_pages(connection: Connection, case: int | None = None) -> set[int]:
    """The pages of a case's results, or of all results, and every page that they have led to."""
    query = select(results.c.page_id)
    if case is not None:
        query = query.filter_by(case_id=case)
    found: set[int] = set()
    new = set(connection.scalars(query))
    while new:
        found |= new
        new = {end for batch in batches(new) for end in connection.scalars(_ends(batch))} - found
    return found


def drop_unreached(connection: Connection, case: int, barred: Collection[int] = ()) -> None:
    """Let a case give up the pages to which its results lead only through `barred`, if at all."""
    ranks = select(results.c.rank).filter_by(case_id=case)
    of_case = delete(related).filter_by(case_id=case)
    connection.execute(of_case.where(related.c.rank.not_in(ranks)))
    for batch in batches(barred):
        connection.execute(of_case.where(related.c.page_id.in_(batch)))
    unreached = set(connection.scalars(select(visits.c.page_id).filter_by(case_id=case)))
    new = evidence_pages(connection, case)
    while new:
        unreached -= new
        linked = {
            page_id(url)
            for batch in batches(new)
            for page in select_pages(connection, batch, content=False).values()
            for url in (*page.links, page.redirect or page.url)
        }
        new = (linked & unreached).difference(barred)
    for batch in batches(unreached):
        connection.execute(
            delete(visits).filter_by(case_id=case).where(visits.c.page_id.in_(batch))
        )


def delete_unneeded(connection: Connection, former_evidence: Collection[int] = ()) -> int:
    """Delete the pages that no case needs, and return how many.

    One of `former_evidence` that only a walk still needs loses its bytes and earlier versions.
    """
    evidence = evidence_pages(connection)
    direct = union(*(select(table.c.page_id) for table in (results, related, visits))).cte()
    redirects = pages.alias()
    ends = select(redirects.c.redirect_id).join(direct, direct.c.page_id == redirects.c.id)
    needed = union(select(direct.c.page_id), ends.where(redirects.c.redirect_id.is_not(None)))
    unneeded = set(connection.scalars(select(pages.c.id).except_(select(needed.subquery()))))
    unneeded -= evidence
    for batch in batches(unneeded):
        connection.execute(delete(pages).where(pages.c.id.in_(batch)))
    for batch in batches(set(former_evidence) - evidence - unneeded):
        for table in (captures, earlier_versions, changes):
            connection.execute(delete(table).where(table.c.page_id.in_(batch)))
        connection.execute(
            update(pages).where(pages.c.id.in_(batch)).values(sha256=None, captured_at=None)
        )
    connection.execute(
        delete(citations).where(~exists().where(pages.c.id == citations.c.source_id))
    )
    return len(unneeded)


def _ends(ids: Collection[int]) -> CompoundSelect[int]:
    return union(
        *(
            select(key.table.c.redirect_id).where(
                key.in_(ids), key.table.c.redirect_id.is_not(None)
            )
            for key in (pages.c.id, earlier_versions.c.page_id)
        )
    )
