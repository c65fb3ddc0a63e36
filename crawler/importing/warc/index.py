"""What some WARC files hold, gathered before any page is read.

A revisit may come before its original, and a request after its response, so only the whole of the
files says what each response is.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from crawler.extraction.statuses import refusal
from crawler.importing.bodies import ImportLimits, read_capture
from crawler.importing.spool import Spool
from crawler.importing.warc.messages import message_in
from crawler.importing.warc.records import WarcRecord, moment
from crawler.importing.warc.subresources import (
    embedded_urls,
    holds_page,
    is_never_a_page,
    may_be_page,
    was_asked_for_as_page,
)
from crawler.redirects import http_redirect, with_refresh
from crawler.store.cases import check_result_count
from crawler.store.records import Capture, Page, Status
from crawler.urls import canonical, page_url


@dataclass(frozen=True, slots=True)
class _Original:
    """A response that has a body. Its key in the spool is None if that body is no page."""

    url: str
    date: datetime
    digest: str
    key: int | None
    refresh: bytes


@dataclass(frozen=True, slots=True)
class _Revisit:
    """A response whose body is that of another record."""

    url: str
    date: datetime
    fields: dict[str, str]
    not_modified: bool
    is_html: bool


class WarcIndex:
    """Give it every record, and then ask for the pages."""

    def __init__(self, limits: ImportLimits) -> None:
        self._limits = limits
        self._captures: Spool[Capture] = Spool()
        #: By their place among all records. Redirects and failures are pages already.
        self._responses: dict[int, _Original | _Revisit | Page] = {}
        #: By their record's id, by their digest and by their URL.
        self._originals: dict[str, list[_Original]] = defaultdict(list)
        self._asked_as_page: dict[str, bool] = {}
        self._no_page: set[str] = set()
        self._with_page: set[str] = set()

    def add(self, place: int, record: WarcRecord) -> None:
        url = record.url
        if record.kind not in ("request", "response", "resource", "revisit"):
            return
        message = message_in(record)
        asked = was_asked_for_as_page(record, message if record.kind == "request" else None)
        if asked is not None:
            self._asked_as_page[url] = asked or self._asked_as_page.get(url, False)
        if self._is_subresource(url):
            self._with_page.discard(url)
        if record.kind == "request":
            return
        # Counted before this response, whose request may yet show it to be no page.
        check_result_count(len(self._with_page), self._limits.results)
        if step := http_redirect(url, message.code, message.raw_header("location")):
            self._responses[place] = replace(step, fetched_at=record.date)
        elif message.code != 304 and (refused := refusal(url, message.code)):
            if self._asked_as_page.get(url) or may_be_page(url, message.content_type):
                self._responses[place] = replace(refused, fetched_at=record.date)
            else:
                self._no_page.add(url)
        elif message.code == 304 or record.kind == "revisit":
            is_html = "html" in message.content_type.lower() and may_be_page(url)
            not_modified = message.code == 304 or "not-modified" in record.fields.get(
                "warc-profile", ""
            )
            self._responses[place] = _Revisit(
                url, record.date, record.fields, not_modified, is_html
            )
        else:
            capture = message.capture(self._limits.page_bytes + 1, truncated=record.truncated)
            self._responses[place] = self._original(record, capture, message.raw_header("refresh"))

    def pages(self) -> Iterator[Page]:
        """Every reading of every page, in the order of the records."""
        responses = [self._resolved(self._responses[place]) for place in sorted(self._responses)]
        kept = [
            response
            for response in responses
            if response and not self._is_subresource(response.url)
        ]
        embedded = self._embedded_among(kept)
        self._no_page |= embedded
        kept = [one for one in kept if not (isinstance(one, Page) and one.url in embedded)]
        no_page = self._leading_to_no_page(kept)
        for response in kept:
            if isinstance(response, Page):
                if not (response.redirect and response.url in no_page):
                    yield response
            elif response.key is not None:
                capture = self._captures[response.key]
                page = read_capture(response.url, capture, response.date, self._limits)
                yield with_refresh(page, response.refresh)

    def _original(self, record: WarcRecord, capture: Capture, refresh: bytes) -> _Original:
        key = self._captures.add(capture) if holds_page(record.url, capture) else None
        if key is not None and not self._is_subresource(record.url):
            self._with_page.add(record.url)
        digest = record.fields.get("warc-payload-digest", "")
        original = _Original(record.url, record.date, digest, key, refresh)
        for name in filter(None, (record.fields.get("warc-record-id"), digest, record.url)):
            self._originals[name].append(original)
        return original

    def _resolved(self, response: _Original | _Revisit | Page) -> _Original | Page | None:
        """The response with a revisit's body found. None if it is no page."""
        if isinstance(response, _Revisit):
            if original := self._original_of(response):
                response = replace(original, url=response.url, date=response.date)
            elif response.is_html or self._asked_as_page.get(response.url):
                detail = "its content is in another archive: import their folder"
                return Page(response.url, Status.PENDING, detail, response.date)
        if isinstance(response, Page) or (
            isinstance(response, _Original) and response.key is not None
        ):
            return response
        self._no_page.add(response.url)
        return None

    def _original_of(self, revisit: _Revisit) -> _Original | None:
        fields = revisit.fields
        # The digest of a 304 is that of its own empty body.
        digest = "" if revisit.not_modified else fields.get("warc-payload-digest", "")
        for name in (fields.get("warc-refers-to", ""), digest):
            if found := self._originals.get(name):
                return min(found, key=lambda original: original.key is None)
        url = canonical(fields.get("warc-refers-to-target-uri", "").strip("<>")) or revisit.url
        date = moment(fields.get("warc-refers-to-date", "")) or revisit.date
        earlier = (
            original
            for original in self._originals.get(url, ())
            if not (digest and original.digest) and original.date.replace(microsecond=0) <= date
        )
        return max(earlier, key=lambda original: original.date, default=None)

    def _is_subresource(self, url: str) -> bool:
        return self._asked_as_page.get(url) is False or is_never_a_page(url)

    def _embedded_among(self, kept: list[_Original | Page]) -> set[str]:
        """The failures and redirects that a page loads. Unlike a browser, wget does not say."""
        unsure = {one.url for one in kept if isinstance(one, Page)} - self._asked_as_page.keys()
        return {
            url
            for one in kept
            if unsure and isinstance(one, _Original) and one.key is not None
            for url in unsure & embedded_urls(one.url, self._captures[one.key].body)
        }

    def _leading_to_no_page(self, kept: list[_Original | Page]) -> set[str]:
        """The URLs whose redirects end in a subresource, as a tracking pixel's do."""
        sources = defaultdict(list)
        for response in kept:
            if isinstance(response, Page) and response.redirect:
                sources[page_url(response.redirect)].append(response.url)
        pending = [
            url
            for url in sources.keys() - {response.url for response in kept}
            if url in self._no_page
            or self._is_subresource(url)
            or not all(map(may_be_page, [url, *sources[url]]))
        ]
        found = set()
        while pending:
            pending += (leading := sources.pop(pending.pop(), []))
            found.update(leading)
        return found
