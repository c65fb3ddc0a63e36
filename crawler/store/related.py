"""Saving related pages, and the in-degrees that walks are weighted by."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import Connection, delete, select

from crawler.store.cases import case_id
from crawler.store.cocitation import cocited
from crawler.store.database import Store, batches
from crawler.store.records import Kind, Related
from crawler.store.schema import indegrees, page_id, pages, related, related_kinds, results

ByRank = Mapping[int, Sequence[Related]]


def save_related(
    store: Store, name: str, kind: Kind, lists: ByRank, *, complete: bool = True
) -> None:
    """Replace these results' related pages of one kind; `complete` if none is left to seek."""
    with store.write() as connection:
        _replace(store, connection, case_id(connection, name), kind, lists, complete)


def save_cocited(store: Store, name: str) -> None:
    """Find and save a case's related pages by co-citation among all the stored pages."""
    with store.read() as connection:
        lists = cocited(connection, case_id(connection, name))
    save_related(store, name, Kind.COCITED, lists)


def save_imported(store: Store, lists: Mapping[str, Sequence[str]]) -> int:
    """Save an outside service's related pages, by canonical URL. Returns the results matched."""
    query = select(results.c.case_id, results.c.rank, pages.c.url, pages.c.redirect).join(
        pages, pages.c.id == results.c.page_id
    )
    matched: dict[int, dict[int, list[Related]]] = defaultdict(dict)
    with store.write() as connection:
        for case, rank, url, redirect in connection.execute(query):
            if urls := lists.get(url) or lists.get(redirect):
                matched[case][rank] = [Related(url, 1 / n) for n, url in enumerate(urls, 1)]
        for case in sorted(matched):
            _replace(store, connection, case, Kind.IMPORTED, matched[case], complete=True)
    return sum(map(len, matched.values()))


def save_indegrees(store: Store, counts: Iterable[tuple[str, int]]) -> int:
    """Add sites' in-degrees to the table, all or none. Returns how many were given."""
    insert = store.insert(indegrees)
    upsert = insert.on_conflict_do_update(
        index_elements=["site"], set_={"indegree": insert.excluded.indegree}
    )
    total = 0
    with store.write() as connection:
        for batch in batches(counts, 50_000):
            rows = [{"site": site, "indegree": n} for site, n in sorted(dict(batch).items())]
            connection.execute(upsert, rows)
            total += len(batch)
    return total


def load_indegrees(store: Store, sites: Iterable[str]) -> dict[str, int]:
    """The imported in-degrees of those of the sites that have one."""
    with store.read() as connection:
        return {
            site: indegree
            for batch in batches(set(sites))
            for site, indegree in connection.execute(
                select(indegrees).where(indegrees.c.site.in_(batch))
            )
        }


def _replace(
    store: Store, connection: Connection, case: int, kind: Kind, lists: ByRank, complete: bool
) -> None:
    mine = {"case_id": case, "kind": kind.value}
    # This row is also the lock that keeps two writers of one list apart.
    marker = store.insert(related_kinds)
    connection.execute(
        marker.on_conflict_do_update(index_elements=list(mine), set_={"kind": kind.value}), mine
    )
    for ranks in batches(lists):
        connection.execute(delete(related).filter_by(**mine).where(related.c.rank.in_(ranks)))
    # A result may have been forgotten while its related pages were being sought.
    known = set(connection.scalars(select(results.c.rank).filter_by(case_id=case)))
    rows = [
        mine
        | {"rank": rank, "position": position}
        | {"page_id": page_id(page.url), "url": page.url, "score": float(page.score)}
        for rank, found in lists.items()
        if rank in known
        for position, page in enumerate(found, 1)
    ]
    if rows:
        connection.execute(related.insert(), rows)
    if not complete:
        connection.execute(delete(related_kinds).filter_by(**mine))
