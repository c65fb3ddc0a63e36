"""WARC files: the pages in their responses, with redirects and failures as a crawl stores them."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import redirect_stderr
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import urllib3
from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed

from crawler.extraction import readable
from crawler.extraction.statuses import REDIRECTS, refusal
from crawler.importing.saved import Limits, read_body
from crawler.store.records import Page, Status
from crawler.urls import canonical
from namesakes.problems import Problem

# What an archiver fetches besides pages. When one is missing, the answer is HTML all the same.
_ACCESSORY = re.compile(r"(?:/robots\.txt|\.(?:css|m?js|ico|png|jpe?g|gif|svg|webp|woff2?))$")


def is_warc(file: Path) -> bool:
    return file.name.lower().endswith((".warc", ".warc.gz"))


def read_warc(file: Path, limits: Limits) -> Iterator[Page | Problem]:
    """The pages in an archive, in its order. Of a damaged one, those up to the damage."""
    by_digest: dict[str, Page] = {}
    number = 1
    with file.open("rb") as raw:
        records = WARCIterator(_Inflated(raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw)
        try:
            while record := _next(records):
                if page := _page(record, by_digest, limits):
                    yield page
                while record.raw_stream.read(1 << 20):
                    pass
                if record.raw_stream.limit:
                    raise ValueError("the record ends early")
                number += 1
        except (ArchiveLoadFailed, OSError, zlib.error, AttributeError, ValueError, OverflowError):
            yield Problem(f"{file.name} is damaged, or is not a WARC, from record {number:,} on")


class _Inflated(gzip.GzipFile):
    """warcio refuses a file that was compressed as a whole, and takes an early end for the end."""

    def __init__(self, raw: io.BufferedReader) -> None:
        super().__init__(fileobj=raw)

    def read(self, size: int | None = -1) -> bytes:
        try:
            return self.read1(size or -1)
        except EOFError as error:
            raise OSError(error) from None


def _next(records: Iterator[Any]) -> Any:
    # warcio prints the bytes of a damaged record, which could drive the terminal.
    with redirect_stderr(io.StringIO()):
        return next(records, None)


def _page(record: Any, by_digest: dict[str, Page], limits: Limits) -> Page | None:
    about, headers = record.rec_headers, record.http_headers
    url = canonical((about.get("WARC-Target-URI") or "").strip("<>"))
    if (
        not url
        or _ACCESSORY.search(url.partition("?")[0].lower())
        or record.rec_type not in ("response", "resource", "revisit")
    ):
        return None
    saved_at = _moment(about.get("WARC-Date", ""))
    status = headers.get_statuscode() if headers else "200"
    code = int(status) if re.fullmatch("[0-9]{3}", status) else 0
    if code in REDIRECTS and (target := canonical(headers.get("Location", ""), url)) not in (
        url,
        None,
    ):
        return Page(url, Status.PENDING, f"redirects to {target}", saved_at, redirect=target)
    if refused := refusal(url, code):
        return replace(refused, fetched_at=saved_at)
    digest = about.get("WARC-Payload-Digest")
    if record.rec_type == "revisit":
        if original := by_digest.get(digest):
            return replace(original, url=url, fetched_at=saved_at)
        is_page = headers and "html" in (headers.get("Content-Type") or "")
        return Page(url, Status.PENDING, "its content is in another archive") if is_page else None
    content_type = (headers or about).get("Content-Type") or ""
    body = _body(record, limits.page_bytes + 1)
    if not readable(content_type, body[:1024]):
        return None
    page = read_body(url, body, content_type, saved_at, limits)
    if page.status == Status.OK and (about.get("WARC-Truncated") or record.raw_stream.limit):
        page = replace(page, detail="truncated: the archive holds only the start of it")
    if digest:
        by_digest[digest] = page
    return page


def _body(record: Any, size: int) -> bytes:
    headers = record.http_headers or {}
    chunked = "chunked" in headers.get("Transfer-Encoding", "").lower()
    sent: bytes = record.raw_stream.read(size)
    if len(sent) == size:
        return sent
    if chunked:
        sent = ChunkedDataReader(io.BytesIO(sent)).read()
    coding = {"Content-Encoding": headers.get("Content-Encoding", "")}
    try:
        return urllib3.HTTPResponse(io.BytesIO(sent), coding, preload_content=False).read(size)
    except urllib3.exceptions.DecodeError:
        # Some archivers store the decoded body under the original headers.
        return sent


def _moment(written: str) -> datetime | None:
    try:
        return datetime.fromisoformat(written).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
