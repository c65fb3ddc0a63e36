"""What is new, changed and gone for a subject since the last match.

Changes are counted from the last match before the case was last crawled. A match that follows no
new crawl therefore repeats them, and the one after the next crawl starts afresh.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import blake2b

import msgspec

from clusterer.people.subjects.records import Match, MatchedResult, Update, Verdict
from crawler.store.records import Case, Change, Result, Status

_SURENESS = {verdict: -position for position, verdict in enumerate(Verdict)}


@dataclass(frozen=True, slots=True)
class _Sighting:
    """A result as one match saw it."""

    verdict: Verdict
    #: Stands for the version of its page.
    version: str
    gone: bool


@dataclass(frozen=True, slots=True)
class _Snapshot:
    """A case as one match saw it. It holds only digests, so a forgotten result leaves no trace."""

    taken: str
    #: Stands for the case's results and their fetches.
    crawl: str
    #: By the digest of each result's address.
    sightings: dict[str, _Sighting]


def with_changes(match: Match, case: Case, history: str, now: datetime) -> tuple[Match, str]:
    """The match with its changes marked, and the history to give to the next."""
    sightings = {
        _digest(result.url): _sighting(result, match.results[result.rank].verdict)
        for result in case.results
    }
    crawl = _digest(
        [(result.url, result.page.fetched_at, result.change) for result in case.results]
    )
    snapshot = _Snapshot(now.isoformat(timespec="minutes"), crawl, sightings)
    earlier = msgspec.json.decode(history or "[]", type=list[_Snapshot])
    baseline = next((one for one in reversed(earlier) if one.crawl != crawl), None)
    if not baseline:
        return match, msgspec.json.encode([snapshot]).decode()
    results, downgraded = {}, []
    for rank, result in zip(match.results, case.results, strict=True):
        key, matched = _digest(result.url), match.results[rank]
        before = baseline.sightings.get(key)
        results[rank] = replace(matched, change=_update(matched, before, sightings[key]))
        if before and _SURENESS[matched.verdict] < _SURENESS[before.verdict]:
            downgraded.append(rank)
    changed = replace(match, results=results, since=baseline.taken, downgraded=tuple(downgraded))
    return changed, msgspec.json.encode([baseline, snapshot]).decode()


def _sighting(result: Result, verdict: Verdict) -> _Sighting:
    change, status = result.change or Change(), result.page.status
    version = _digest([status is Status.OK, change.changed_at])
    return _Sighting(verdict, version, bool(change.gone_since) or status is Status.GONE)


def _update(result: MatchedResult, before: _Sighting | None, now: _Sighting) -> Update | None:
    if result.verdict is Verdict.OTHER:
        return None
    # A page that the user has settled is no news to them.
    if not before or (before.verdict is Verdict.OTHER and not result.settled):
        return Update.NEW
    if now.gone and not before.gone:
        return Update.GONE
    if (now.version, now.gone) != (before.version, before.gone):
        return Update.CHANGED
    risen = _SURENESS[now.verdict] > _SURENESS[before.verdict]
    return Update.NEW if risen and not result.settled else None


def _digest(value: object) -> str:
    return blake2b(msgspec.json.encode(value), digest_size=6).hexdigest()
