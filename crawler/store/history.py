"""All that is known of one URL over time, and what a new reading of it changes. No SQL is here."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta

from crawler.store.records import Change, Page, Status, Version
from crawler.store.sameness import same_version

_NEVER = datetime.min.replace(tzinfo=UTC)
_REFUSALS = (Status.GONE, Status.BLOCKED)


@dataclass(frozen=True, slots=True)
class History:
    """A URL's latest whole version, or else its latest failure, and its other versions."""

    latest: Version
    earlier: tuple[Version, ...] = ()
    change: Change = field(default_factory=Change)

    def after(self, new: Version, *, keep_earlier: bool) -> "History":
        """The history with one more reading, which may be older than those that it has."""
        page, latest = new.page, self.latest.page
        if page.status == Status.PENDING:
            return self
        if latest.status == Status.OK:
            if page.status != Status.OK:
                return self._after_failure(page)
            return self._after_reading(new, keep_earlier=keep_earlier)
        if not _is_before(page, latest):
            return History(new)
        # Such as an archived copy of a page that has since gone.
        return History(new)._after_failure(latest) if page.status == Status.OK else self

    def _after_failure(self, failure: Page) -> "History":
        if failure.status not in _REFUSALS or _is_before(failure, self.latest.page):
            return self
        since = failure.fetched_at or datetime.now(UTC)
        if self.change.gone_since and self.change.gone_since <= since:
            return self
        detail = failure.detail or failure.status.value
        return replace(self, change=replace(self.change, gone_since=since, gone_detail=detail))

    def _after_reading(self, new: Version, *, keep_earlier: bool) -> "History":
        if _is_blank(new.page) and not _is_blank(self.latest.page):
            return self
        read_at = new.page.fetched_at or datetime.now(UTC)
        change = self.change
        if change.gone_since and change.gone_since <= read_at:
            change = Change(change.changed_at)
        known = [one for one in (self.latest, *self.earlier) if not _is_blank(one.page)]
        if keep_earlier and (same := next((one for one in known if _same(one, new)), None)):
            known = [one for one in known if one is not same]
            new = _merged(same, new)
        latest = new
        for version in known:
            if not _supersedes(latest.page, version.page):
                latest = version
        if not keep_earlier:
            return History(latest, (), change)
        earlier = sorted((one for one in (*known, new) if one is not latest), key=last_seen)
        sightings = (change.changed_at, read_at if latest is new else None)
        changed_at = _changed_at(latest, earlier, sightings)
        return History(latest, tuple(earlier), replace(change, changed_at=changed_at))


def last_seen(version: Version) -> datetime:
    return version.page.fetched_at or _NEVER


def _changed_at(
    latest: Version, earlier: Sequence[Version], sightings: Sequence[datetime | None]
) -> datetime | None:
    """When the latest version was first seen after the one before it."""
    # A copy that was cut short differs from the whole page though nothing has changed.
    if not (whole := [version for version in earlier if not version.page.truncated]):
        return None
    dates = [date for date in (latest.first_read_at, latest.page.fetched_at, *sightings) if date]
    return min((date for date in dates if date > last_seen(whole[-1])), default=max(dates))


def _same(one: Version, other: Version) -> bool:
    return bool(one.sha256 and one.sha256 == other.sha256) or same_version(one.page, other.page)


def _merged(old: Version, new: Version) -> Version:
    """One version that was read twice. Its text stays the text of the bytes that are kept."""
    later = old.page if _is_before(new.page, old.page) else new.page
    if old.page.truncated != new.page.truncated:
        kept = new if old.page.truncated else old
    elif old.sha256 == new.sha256:
        # A later release may read more in the same bytes.
        kept = replace(new, captured_at=old.captured_at)
    else:
        kept = old if old.sha256 else new
    linking = kept.page if later.truncated else later
    page = replace(
        kept.page, fetched_at=later.fetched_at, links=linking.links, frame_links=linking.frame_links
    )
    first = min(filter(None, (old.first_read_at, new.first_read_at)), default=None)
    return replace(kept, page=page, first_read_at=first)


def _supersedes(one: Page, other: Page) -> bool:
    return other.truncated if one.truncated != other.truncated else not _is_before(one, other)


def _is_before(one: Page, other: Page) -> bool:
    """A date in the future comes of a wrong clock, and must not hold off every later reading."""
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    return bool(
        one.fetched_at and other.fetched_at and one.fetched_at < other.fetched_at < tomorrow
    )


def _is_blank(page: Page) -> bool:
    said = (page.blocks, page.title, page.description, page.metadata, page.links, page.redirect)
    return not any(said)
