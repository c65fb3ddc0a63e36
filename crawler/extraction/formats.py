"""Which format a response is in, and the reader for it."""

import re
from enum import Enum

from crawler.extraction.html import read_html
from crawler.extraction.pdf import read_pdf
from crawler.extraction.plain import read_plain
from crawler.store.records import Page, Status
from namesakes.decoding import decode


class Format(Enum):
    """The formats that can be read."""

    HTML = "HTML"
    PLAIN = "text"
    PDF = "PDF"


_DECLARED = {
    "text/html": Format.HTML,
    "application/xhtml+xml": Format.HTML,
    "text/plain": Format.PLAIN,
    "text/markdown": Format.PLAIN,
    "application/pdf": Format.PDF,
    "application/x-pdf": Format.PDF,
}
_MEDIA = ("image/", "video/", "audio/", "font/")
_NONCOMMITTAL = re.compile(r"[^/]*|.*(?:octet-stream|unknown|download|\*)")
# Images, archives, office files and recordings, which servers do label as HTML.
_BINARY = re.compile(
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|PK\x03\x04|\x1f\x8b|\xd0\xcf\x11\xe0|Rar!\x1a|7z\xbc\xaf"
    rb"|RIFF....(?:WEBP|WAVE|AVI )|\0...ftyp|\x1aE\xdf\xa3|ID3[\2-\4]|OggS\0|%!PS|\{\\rtf",
    re.DOTALL,
)
_CONTROLS = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MARKUP = re.compile(
    r"\A\s*<(?:[a-z]+[\s>]|!--)|<(?:!doctype html|html|head|body|title|meta|div|p|br|a)[\s>]",
    re.IGNORECASE,
)
_CHARSET = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE | re.ASCII)


def format_of(content_type: str, body: bytes) -> Format | None:
    """The format by the header, or by the first bytes where they are the better witness."""
    media_type, start = _media_type(content_type), body[:1024]
    if start.lstrip().startswith(b"%PDF-"):
        return Format.PDF
    if media_type.startswith(_MEDIA) or _BINARY.match(start):
        return None
    declared = _DECLARED.get(media_type)
    if declared and declared is not Format.PDF:
        return declared
    text = decode(start, "utf-8")
    if declared:
        # A login or error page often stands in for the document.
        return Format.HTML if b"%PDF-" not in start and _MARKUP.search(text) else Format.PDF
    if not _NONCOMMITTAL.fullmatch(media_type):
        return Format.HTML if media_type.endswith("xml") and "<html" in text else None
    if _MARKUP.search(text):
        return Format.HTML
    return None if len(_CONTROLS.findall(text.encode())) > len(text) / 50 else Format.PLAIN


def read_format(
    kind: Format | None, url: str, body: bytes, content_type: str, max_links: int
) -> Page:
    """Read a body in this process, with no limit on time or memory."""
    if kind is None:
        media_type = _media_type(content_type)
        known = media_type.isprintable() and "/" in media_type and media_type not in _DECLARED
        what = media_type[:100] if known else "binary data"
        return Page(url, Status.UNSUPPORTED, f"{what} is not HTML, text or PDF")
    if kind is Format.PDF:
        return read_pdf(url, body, max_links)
    label = _CHARSET.search(content_type)
    text = decode(body, label[1] if label else None, url)
    if kind is Format.PLAIN:
        return read_plain(url, text, max_links)
    return read_html(url, text, max_links)


def _media_type(content_type: str) -> str:
    return re.split("[;,]", content_type, maxsplit=1)[0].strip().lower()
