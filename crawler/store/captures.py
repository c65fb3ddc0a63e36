"""The original bytes of pages, compressed and kept under their SHA-256."""

import sys
from collections.abc import Iterable
from hashlib import sha256

from sqlalchemy import Connection, select

from crawler.store.database import Store
from crawler.store.records import Capture, Page, Status, Version
from crawler.store.schema import captures, page_id

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


def as_version(page: Page) -> Version:
    """A page that has just been read, as a version of its URL."""
    if page.capture and page.status == Status.OK and not page.redirect:
        return Version(
            page, page.fetched_at, sha256(page.capture.body).hexdigest(), page.fetched_at
        )
    return Version(page, page.fetched_at)


def save_captures(store: Store, connection: Connection, versions: Iterable[Version]) -> None:
    """Keep the bytes of those versions that came with any."""
    rows = [
        {
            "page_id": page_id(version.page.url),
            "sha256": version.sha256,
            "content_type": capture.content_type,
            "body": zstd.compress(capture.body),
        }
        for version in versions
        if version.sha256 and (capture := version.page.capture)
    ]
    if rows:
        connection.execute(store.insert(captures).on_conflict_do_nothing(), rows)


def load_capture(store: Store, version: Version) -> Capture | None:
    """A version's original bytes, if they were kept."""
    query = select(captures).filter_by(page_id=page_id(version.page.url), sha256=version.sha256)
    with store.read() as connection:
        row = connection.execute(query).first()
    if not row:
        return None
    return Capture(zstd.decompress(row.body), row.content_type, version.page.truncated)
