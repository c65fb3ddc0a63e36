"""Saving and loading pages."""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import Connection, Table, select

from crawler.store.captures import as_version, save_captures
from crawler.store.database import Store, batches
from crawler.store.page_rows import select_pages, to_row
from crawler.store.records import Page, Status, Version
from crawler.store.schema import cases, citations, page_id, pages, visits
from crawler.store.versions import add_readings
from crawler.urls import site


def save_pages(
    store: Store,
    fetched: Sequence[Page],
    needs: Iterable[tuple[str, str]] = (),
    *,
    cite: bool = True,
) -> set[str]:
    """Save pages in one transaction, each as one more reading in the history of its URL.

    `needs` pairs a case's name with each page, saved now or before, that its walks pass through.
    A page that only forgotten cases need is not saved, and the names of those cases are returned.
    Without `cite`, links do not count in co-citation until `save_citations` is called.
    """
    needed = set(needs)
    names = {name for name, _ in needed}
    with store.write() as connection:
        ids = _case_ids(connection, names)
        live = {(name, url) for name, url in needed if name in ids}
        unwanted = {url for _, url in needed} - {url for _, url in live}
        wanted = [page for page in fetched if page.url not in unwanted]
        if wanted:
            _save_readings(store, connection, [as_version(page) for page in wanted])
        if cite:
            save_citations(store, connection, wanted)
        _add_pairs(store, connection, visits, {(ids[name], page_id(url)) for name, url in live})
    return names - ids.keys()


def save_citations(store: Store, connection: Connection, sources: Iterable[Page]) -> None:
    """Record which pages of other sites these pages link to."""
    cited = {
        (page_id(link), source)
        for page in sources
        for source in [page_id(page.url)]
        for link in outside_links(page)
    }
    _add_pairs(store, connection, citations, cited)


def load_pages(store: Store, urls: Iterable[str]) -> dict[str, Page]:
    """The stored pages among these canonical URLs. Redirects are not followed."""
    with store.read() as connection:
        return {page.url: page for page in select_pages(connection, map(page_id, urls)).values()}


def load_links(store: Store, urls: Iterable[str]) -> dict[str, Page]:
    """As `load_pages`, but with no title or text."""
    with store.read() as connection:
        found = select_pages(connection, map(page_id, urls), content=False)
    return {page.url: page for page in found.values()}


def without_capture(store: Store, urls: Iterable[str]) -> set[str]:
    """Those of the URLs whose pages were read, but whose original bytes were not kept."""
    query = select(pages.c.url).filter_by(status=Status.OK.value, redirect_id=None, sha256=None)
    with store.read() as connection:
        return {
            url
            for batch in batches(map(page_id, urls))
            for url in connection.scalars(query.where(pages.c.id.in_(batch)))
        }


def outside_links(page: Page) -> list[str]:
    """The links in a page's content that lead to another site."""
    home = site(page.url)
    # Most links stay on the page's own host, which is quicker to see than their site.
    root = "/".join(page.url.split("/", 3)[:3]) + "/"
    return [
        link
        for position, link in enumerate(page.links)
        if position not in page.frame_links and not link.startswith(root) and site(link) != home
    ]


def add_missing(store: Store, connection: Connection, placeholders: Iterable[Page]) -> None:
    """Save those of the pages whose URLs are not stored yet."""
    by_id = {page_id(page.url): page for page in placeholders}
    if rows := [{"id": key, **to_row(as_version(by_id[key]))} for key in sorted(by_id)]:
        connection.execute(store.insert(pages).on_conflict_do_nothing(), rows)


def _save_readings(store: Store, connection: Connection, readings: Sequence[Version]) -> None:
    keyed = [(page_id(reading.page.url), reading) for reading in readings]
    firsts = dict(reversed(keyed))
    saved = _save_unknown(store, connection, firsts)
    again = [(key, one) for key, one in keyed if key not in saved or one is not firsts[key]]
    standing = {key: firsts[key].page for key in saved} | add_readings(store, connection, again)
    add_readings(store, connection, _led_on(connection, standing))


def _save_unknown(store: Store, connection: Connection, readings: dict[int, Version]) -> set[int]:
    """Save the pages that were never fetched before, and return their ids. Lock the others."""
    insert = store.insert(pages)
    upsert = insert.on_conflict_do_update(
        index_elements=["id"],
        set_={column.name: column for column in insert.excluded if column.name != "id"},
        where=pages.c.status == Status.PENDING.value,
    )
    # Writers that take their locks in one order cannot deadlock.
    rows = [{"id": key, **to_row(readings[key])} for key in sorted(readings)]
    saved = set(connection.scalars(upsert.returning(pages.c.id), rows))
    save_captures(store, connection, (readings[key] for key in saved))
    return saved


def _led_on(connection: Connection, saved: dict[int, Page]) -> list[tuple[int, Version]]:
    """What led to a page that has now moved must lead on, since readers follow one step."""
    moved = {key: page for key, page in saved.items() if page.redirect and page.status == Status.OK}
    query = select(pages.c.id, pages.c.url, pages.c.fetched_at, pages.c.redirect_id)
    readings = []
    for batch in batches(moved):
        leading = query.where(pages.c.redirect_id.in_(batch)).order_by("id").with_for_update()
        for key, url, fetched_at, step in connection.execute(leading):
            if url != moved[step].redirect:
                when = max(filter(None, (fetched_at, moved[step].fetched_at)), default=None)
                page = Page(url, Status.OK, fetched_at=when, redirect=moved[step].redirect)
                readings.append((key, as_version(page)))
    return readings


def _add_pairs(
    store: Store, connection: Connection, table: Table, pairs: set[tuple[int, int]]
) -> None:
    """Straight through the driver: binding these many small rows costs more than saving them."""
    if pairs:
        values = "?, ?" if store.is_sqlite else "%s, %s"
        insert = f"INSERT INTO {table.name} VALUES ({values}) ON CONFLICT DO NOTHING"
        connection.exec_driver_sql(insert, sorted(pairs))


def _case_ids(connection: Connection, names: Collection[str]) -> dict[str, int]:
    query = select(cases.c.name, cases.c.id)
    return {
        name: key
        for batch in batches(names)
        for name, key in connection.execute(query.where(cases.c.name.in_(batch)))
    }
