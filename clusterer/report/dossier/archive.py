"""A dossier's pages as a WARC file: every version, with the bytes that were fetched."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from hashlib import sha256
from io import BytesIO
from typing import IO

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from clusterer.people.subjects.records import Match, MatchedResult
from crawler.store.captures import load_capture
from crawler.store.database import Store
from crawler.store.records import Capture, Version
from namesakes import __version__
from namesakes.terminal import inert

ARCHIVE_MARK = "software: Namesakes "
_ABOUT = (
    "Each response has a page's bytes as they were fetched, less any content coding. Its HTTP"
    " headers were not kept, and are rebuilt. Where the bytes were not kept either, a conversion"
    " record has the page's text."
)


def write_archive(
    file: IO[bytes], match: Match, store: Store, versions: Mapping[int, Sequence[Version]]
) -> None:
    """Write the subject's pages and those to check, holding one page in memory at a time."""
    writer = WARCWriter(file, gzip=False, warc_version="1.1")
    about = {"software": f"Namesakes {__version__}", "description": _ABOUT}
    writer.write_record(writer.create_warcinfo_record("", about))
    for result, version in _distinct(match, versions):
        capture = load_capture(store, version) if version.sha256 else None
        body = capture.body if capture else "\n".join(version.page.blocks).encode()
        record = writer.create_warc_record(
            version.page.url,
            "response" if capture else "conversion",
            payload=BytesIO(body),
            length=len(body),
            warc_content_type="" if capture else "text/plain; charset=utf-8",
            warc_headers_dict=_warc_headers(result, version, body),
            http_headers=capture and _http_headers(capture),
        )
        writer.write_record(record)


def _distinct(
    match: Match, versions: Mapping[int, Sequence[Version]]
) -> Iterator[tuple[MatchedResult, Version]]:
    """Two results may redirect to one page, which is written once."""
    written = set[str]()
    for result in match.listed:
        fresh = [one for one in versions.get(result.rank, ()) if one.page.url not in written]
        written.update(version.page.url for version in fresh)
        yield from ((result, version) for version in fresh)


def _warc_headers(result: MatchedResult, version: Version, body: bytes) -> dict[str, str]:
    fetched = version.captured_at or version.page.fetched_at or datetime.now(UTC)
    headers = {
        "WARC-Date": f"{fetched:%Y-%m-%dT%H:%M:%SZ}",
        "WARC-Payload-Digest": f"sha256:{sha256(body).hexdigest()}",
        "WARC-Truncated": "unspecified" if version.page.truncated else "",
        "Namesakes-Rank": str(result.rank),
        "Namesakes-Verdict": result.verdict.value,
        "Namesakes-Change": result.change.value if result.change else "",
    }
    return {name: value for name, value in headers.items() if value}


def _http_headers(capture: Capture) -> StatusAndHeaders:
    headers = [("Content-Length", str(len(capture.body)))]
    if capture.content_type:
        headers.append(("Content-Type", inert(capture.content_type)))
    return StatusAndHeaders("200 OK", headers, protocol="HTTP/1.1")
