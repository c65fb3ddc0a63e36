"""Removing a case, and all that was kept for it alone."""

from sqlalchemy import delete, exists, select, union

from crawler.store.cases import case_id
from crawler.store.database import Store
from crawler.store.schema import cases, citations, pages, related, results, visits
from crawler.store.sites import forget_sites


def forget(store: Store, name: str) -> int:
    """Remove a case with its people and corrections. Returns how many pages went with it."""
    direct = union(*(select(table.c.page_id) for table in (results, related, visits))).cte()
    redirects = pages.alias()
    ends = select(redirects.c.redirect_id).join(direct, direct.c.page_id == redirects.c.id)
    needed = union(select(direct.c.page_id), ends.where(redirects.c.redirect_id.is_not(None)))
    unneeded = select(pages.alias().c.id).except_(select(needed.subquery()))
    with store.write(alone=True) as connection:
        connection.execute(delete(cases).where(cases.c.id == case_id(connection, name)))
        gone = delete(pages).where(pages.c.id.in_(unneeded)).returning(pages.c.id)
        removed = len(connection.execute(gone).all())
        connection.execute(
            delete(citations).where(~exists().where(pages.c.id == citations.c.source_id))
        )
        forget_sites(connection)
    if store.is_sqlite:
        # Deleted text stays readable in free pages and in the log until both are rewritten.
        with store.connect() as connection:
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
    return removed
