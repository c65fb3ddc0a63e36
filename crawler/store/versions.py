"""Reading and writing the histories of pages."""

import operator
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import takewhile

from sqlalchemy import Connection, delete, select

from crawler.store.captures import save_captures
from crawler.store.database import Store, batches
from crawler.store.history import History
from crawler.store.page_rows import from_row, to_row
from crawler.store.records import Change, Page, Version
from crawler.store.schema import captures, changes, earlier_versions, pages, results


def add_readings(
    store: Store, connection: Connection, readings: Sequence[tuple[int, Version]]
) -> dict[int, Page]:
    """Add readings to the histories of stored pages, and return the pages that then stand."""
    old = select_histories(connection, {key for key, _ in readings})
    of_results = _result_pages(connection, old)
    new = dict(old)
    for key, reading in readings:
        history = new[key]
        is_evidence = key in of_results or reading.sha256 or history.latest.sha256
        new[key] = history.after(reading, keep_earlier=bool(is_evidence or history.earlier))
    if new:
        _save_histories(store, connection, old, new)
    return {key: history.latest.page for key, history in new.items()}


def select_histories(connection: Connection, ids: Iterable[int]) -> dict[int, History]:
    """The histories of the stored pages among these ids."""
    histories = {}
    for batch in batches(ids):
        earlier: dict[int, list[Version]] = defaultdict(list)
        query = select(earlier_versions).where(earlier_versions.c.page_id.in_(batch))
        for row in connection.execute(query.order_by("number")).mappings():
            earlier[row["page_id"]].append(from_row(row))
        changed = _select_changes(connection, batch)
        for row in connection.execute(select(pages).where(pages.c.id.in_(batch))).mappings():
            key = row["id"]
            histories[key] = History(from_row(row), tuple(earlier[key]), changed.get(key, Change()))
    return histories


def _select_changes(connection: Connection, ids: Iterable[int]) -> dict[int, Change]:
    """Those of the pages that have changed or gone."""
    return {
        row.page_id: Change(row.changed_at, row.gone_since, row.gone_detail)
        for batch in batches(ids)
        for row in connection.execute(select(changes).where(changes.c.page_id.in_(batch)))
    }


def _result_pages(connection: Connection, ids: Collection[int]) -> set[int]:
    """Those of the pages that are a result of some case, or where one's redirects end."""
    found: set[int] = set()
    ends = select(pages.c.redirect_id).join(results, results.c.page_id == pages.c.id)
    for batch in batches(ids):
        found.update(connection.scalars(ends.where(pages.c.redirect_id.in_(batch))))
        found.update(
            connection.scalars(select(results.c.page_id).where(results.c.page_id.in_(batch)))
        )
    return found


def _save_histories(
    store: Store, connection: Connection, old: Mapping[int, History], new: Mapping[int, History]
) -> None:
    """Write what differs between the histories as they were selected and as they are now."""
    insert = store.insert(pages)
    columns = {column.name: column for column in insert.excluded if column.name != "id"}
    if rows := [
        {"id": key, **to_row(now.latest)}
        for key, now in new.items()
        if now.latest != old[key].latest
    ]:
        connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=columns), rows)
    for key, now in new.items():
        if now.earlier != old[key].earlier:
            _save_earlier(connection, key, old[key].earlier, now.earlier)
        if now.change != old[key].change:
            _save_change(connection, key, now.change)
        for unused in _hashes(old[key]) - _hashes(now):
            connection.execute(delete(captures).filter_by(page_id=key, sha256=unused))
    fresh = (
        version
        for key, now in new.items()
        for version in (now.latest, *now.earlier)
        if version.page.capture and version.sha256 not in _hashes(old[key])
    )
    save_captures(store, connection, fresh)


def _save_earlier(
    connection: Connection, key: int, old: Sequence[Version], new: Sequence[Version]
) -> None:
    """Most often one version is added at the end, and the rows before it can stay."""
    kept = sum(takewhile(bool, map(operator.eq, old, new)))
    stale = earlier_versions.c.number > kept
    connection.execute(delete(earlier_versions).filter_by(page_id=key).where(stale))
    for number, version in enumerate(new[kept:], kept + 1):
        row = {"page_id": key, "number": number, **to_row(version)}
        connection.execute(earlier_versions.insert(), row)


def _save_change(connection: Connection, key: int, change: Change) -> None:
    connection.execute(delete(changes).filter_by(page_id=key))
    if change != Change():
        connection.execute(
            changes.insert().values(
                page_id=key,
                changed_at=change.changed_at,
                gone_since=change.gone_since,
                gone_detail=change.gone_detail,
            )
        )


def _hashes(history: History) -> set[str]:
    return {version.sha256 for version in (history.latest, *history.earlier) if version.sha256}
