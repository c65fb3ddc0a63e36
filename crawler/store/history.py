"""All that is known of one URL over time, and what a new reading of it changes. No SQL is here."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from crawler.store.records import Change, Page, Status, Version
from crawler.store.sameness import same_version

_NEVER = datetime.min.replace(tzinfo=UTC)
_REFUSALS = (Status.GONE, Status.BLOCKED)


@dataclass(frozen=True, slots=True)
class History:
    """A URL's latest version, or else its latest failure, and the versions before."""

    latest: Version
    earlier: tuple[Version, ...] = ()
    change: Change = Change()  # noqa: RUF009

    def after(self, new: Version, *, keep_earlier: bool) -> "History":
        """The history with one more reading, which may be older than those that it has."""
        page, latest = new.page, self.latest.page
        if page.status == Status.PENDING:
            return self
        if latest.status != Status.OK:
            if page.status != Status.OK:
                return History(new)
            # An archived copy of a page that has since gone.
            return History(new)._after_failure(latest) if _is_before(page, latest) else History(new)
        if page.status != Status.OK:
            return self._after_failure(page)
        if _is_blank(page) and not _is_blank(latest):
            return self
        return self._after_reading(new, keep_earlier=keep_earlier)

    def _after_failure(self, failure: Page) -> "History":
        if failure.status not in _REFUSALS or _is_before(failure, self.latest.page):
            return self
        since = failure.fetched_at or datetime.now(UTC)
        if self.change.gone_since and self.change.gone_since <= since:
            return self
        detail = failure.detail or failure.status.value
        return replace(self, change=replace(self.change, gone_since=since, gone_detail=detail))

    def _after_reading(self, new: Version, *, keep_earlier: bool) -> "History":
        read_at = new.page.fetched_at or datetime.now(UTC)
        change = self.change
        if change.gone_since and change.gone_since <= read_at:
            change = Change(change.changed_at)
        if not keep_earlier:
            return History(
                new if _supersedes(new.page, self.latest.page) else self.latest, (), change
            )

        known = [self.latest, *self.earlier]
        same = next((old for old in known if same_version(old.page, new.page)), None)
        version = _merged(same, new) if same else new
        others = [old for old in known if old is not same and not _is_blank(old.page)]
        if same is self.latest:
            return History(version, self.earlier, change)
        if _supersedes(new.page, self.latest.page):
            latest, passed, changed_at = version, self.latest.page, read_at
            if _is_before(new.page, passed):
                changed_at = change.changed_at or read_at
        else:
            latest, passed = self.latest, new.page
            changed_at = change.changed_at or self.latest.first_read_at or read_at
            others = [version, *(old for old in others if old is not latest)]
        # What was cut short or blank differs from the whole page though nothing has changed.
        if not passed.truncated and not _is_blank(passed):
            change = replace(change, changed_at=changed_at)
        return History(latest, tuple(sorted(others, key=last_seen)), change)


def last_seen(version: Version) -> datetime:
    return version.page.fetched_at or _NEVER


def _merged(old: Version, new: Version) -> Version:
    """One version that was read twice. Its text stays the text of the bytes that are kept."""
    takes_new = (not new.page.truncated, bool(new.sha256)) > (
        not old.page.truncated,
        bool(old.sha256),
    ) or not (old.sha256 or new.page.truncated or _is_before(new.page, old.page))
    kept = new if takes_new else old
    later = old.page if _is_before(new.page, old.page) else new.page
    linking = kept.page if later.truncated else later
    page = replace(
        kept.page, fetched_at=later.fetched_at, links=linking.links, frame_links=linking.frame_links
    )
    first = min(filter(None, (old.first_read_at, new.first_read_at)), default=None)
    return replace(kept, page=page, first_read_at=first)


def _supersedes(new: Page, old: Page) -> bool:
    if _is_blank(old) and not _is_blank(new):
        return True
    if new.truncated != old.truncated:
        return old.truncated
    return not _is_before(new, old)


def _is_before(one: Page, other: Page) -> bool:
    return bool(one.fetched_at and other.fetched_at and one.fetched_at < other.fetched_at)


def _is_blank(page: Page) -> bool:
    said = (page.blocks, page.title, page.description, page.metadata, page.links, page.redirect)
    return not any(said)
