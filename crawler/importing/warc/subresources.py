"""Telling pages from all else that a browser fetches: scripts, fonts, pixels and API calls."""

import re

from crawler.extraction import readable
from crawler.extraction.text import unescape
from crawler.importing.warc.messages import HttpMessage
from crawler.importing.warc.records import WarcRecord
from crawler.store.records import Capture
from crawler.urls import resolver

_LONGEST_WORD = 50
_NEVER_A_PAGE = re.compile(r"/(?:robots\.txt|favicon\.ico|apple-touch-icon[^/]*)$")
# These count only where the content says nothing: /wiki/Node.js is a page.
_SELDOM_A_PAGE = re.compile(
    r"\.(?:css|m?js|json|map|wasm|webmanifest|ico|png|jpe?g|gif|svg|webp|avif|bmp"
    r"|woff2?|[ot]tf|eot|mp[34]|webm|m3u8|vtt)$|/(?:api|graphql|beacon|pixel|collect)(?:/|$)"
)
_DATA = re.compile(rb"""\s*(?:\)\]\}'|(?:[\w.$]+\()?(?:\{\s*["}]|\[\s*[\[\]{"]))""")
_EMBEDDED = re.compile(
    rb"""<(?:img|script|source|video|audio)\b[^<>]{0,500}?\ssrc=["']?([^"'\s<>]+)"""
    rb"""|<link(?=[^<>]{0,500}?\srel=[\w"' -]{0,20}(?:stylesheet|icon|manifest|preload))"""
    rb"""[^<>]{0,500}?\shref=["']?([^"'\s<>]+)""",
    re.IGNORECASE,
)


def was_asked_for_as_page(record: WarcRecord, request: HttpMessage | None) -> bool | None:
    """Whether the archiver wanted a URL as a page, or None if this record does not say."""
    # Browsertrix and ArchiveWeb.page note what the browser took each response for.
    if (kind := record.fields.get("warc-resource-type")) and kind.lower() != "document":
        return False
    if not request:
        return None
    headers = request.headers
    if destination := headers.get("sec-fetch-dest"):
        return destination.lower() in ("document", "frame")
    if headers.get("x-requested-with", "").lower() == "xmlhttprequest":
        return False
    accepted = headers.get("accept", "").lower()
    if request.first_line.startswith(("HEAD ", "OPTIONS ")):
        return False
    if accepted.startswith(("image/", "text/css", "application/json", "application/font")):
        return False
    return accepted.startswith("text/html") or None


def may_be_page(url: str, content_type: str = "") -> bool:
    """For a response with no content to go by, such as an error or a redirect."""
    return (
        not _SELDOM_A_PAGE.search(_path(url))
        and not is_never_a_page(url)
        and readable(content_type, b"")
    )


def is_never_a_page(url: str) -> bool:
    """Whether a URL is one that browsers and crawlers ask of every site."""
    return bool(_NEVER_A_PAGE.search(_path(url)))


def holds_page(url: str, capture: Capture) -> bool:
    """Whether a successful response has a page, whatever it is labelled as."""
    start = capture.body[:1024]
    if not readable(capture.content_type, start) or _DATA.match(start):
        return False
    if (b"<" in start and "html" in capture.content_type.lower()) or start.startswith(b"%PDF-"):
        return True
    # A beacon is answered with nothing, or with a word such as "ok".
    return (len(start.split()) > 1 or len(start) > _LONGEST_WORD) and may_be_page(url)


def embedded_urls(url: str, body: bytes) -> set[str]:
    """The images, scripts and style sheets that a page's markup loads."""
    resolve = resolver(url)
    written = {source or link for source, link in _EMBEDDED.findall(body)}
    return set(filter(None, (resolve(unescape(one.decode(errors="replace"))) for one in written)))


def _path(url: str) -> str:
    return "/" + url.partition("?")[0].split("/", 3)[3].lower()
