"""What has become of a result's page, and which version of it speaks for the person."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import Connection, select

from crawler.store.database import batches
from crawler.store.history import History, last_seen
from crawler.store.records import Change, Page, Status, Version
from crawler.store.sameness import same_version
from crawler.store.schema import changes, page_id, pages
from crawler.store.versions import select_histories
from crawler.store.withdrawal import has_withdrawn


def changed_pages(
    connection: Connection, name: str, ids: Collection[int]
) -> dict[int, tuple[Page, Change]]:
    """For each of these results' pages that has changed or gone, the version to use, and how."""
    noted = select(changes.c.page_id)
    query = select(pages.c.id).where(pages.c.id.in_(noted) | pages.c.redirect_id.in_(noted))
    changed = {
        key
        for batch in batches(ids)
        for key in connection.scalars(query.where(pages.c.id.in_(batch)))
    }
    found = {
        key: _speaking_version(name, histories)
        for key, histories in _histories(connection, changed).items()
    }
    return {key: (page, change) for key, (page, change) in found.items() if change != Change()}


def result_versions(connection: Connection, ids: Collection[int]) -> dict[int, list[Version]]:
    """The versions of each result's page, and of every page that it has led to, oldest first."""
    return {key: _versions(histories) for key, histories in _histories(connection, ids).items()}


def _histories(connection: Connection, ids: Collection[int]) -> dict[int, list[History]]:
    """Each page's own history, then those of the pages that it has redirected to."""
    found: dict[int, History] = {}
    wanted = set(ids)
    while more := select_histories(connection, wanted - found.keys()):
        found |= more
        wanted = {end for history in more.values() for end in _ends(history)}

    def reached(start: int) -> list[History]:
        keys = [start]
        for key in keys:
            keys.extend(sorted((_ends(found[key]) & found.keys()).difference(keys)))
        return [found[key] for key in keys]

    return {key: reached(key) for key in ids}


def _ends(history: History) -> set[int]:
    versions = (history.latest, *history.earlier)
    return {page_id(version.page.redirect) for version in versions if version.page.redirect}


def _versions(histories: Sequence[History]) -> list[Version]:
    read = (
        version
        for history in histories
        for version in (*history.earlier, history.latest)
        if version.page.status == Status.OK and not version.page.redirect
    )
    return sorted(read, key=last_seen)


def _speaking_version(name: str, histories: Sequence[History]) -> tuple[Page, Change]:
    own = histories[0]
    end = next((one for one in histories if one.latest.page.url == own.latest.page.redirect), own)
    latest = end.latest.page
    earlier = [version.page for version in _versions(histories) if version.page is not latest]
    page = latest
    for candidate in reversed(earlier):
        if has_withdrawn(name, candidate, page):
            page = candidate
    gone = end.change if end.change.gone_since else own.change
    # A page that has only moved to another address has not changed.
    moved = bool(earlier) and all(same_version(one, latest) for one in earlier)
    dates = () if moved else (own.change.changed_at, end.change.changed_at)
    changed_at = max(filter(None, dates), default=None)
    return page, replace(gone, changed_at=changed_at, withdrawn=page is not latest)
