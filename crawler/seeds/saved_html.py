"""What a browser adds to a page when it saves it."""

import email
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from crawler.extraction.text import unescape

# Where a page was saved from, by the word of Chrome, Edge and SingleFile.
_NOTED = re.compile(r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+)")
_NOTED_DATE = re.compile(r"<!--\s*Page saved with SingleFile\s+url: \S+\s+saved date: ([^(\n]+)")
_MHTML = re.compile(r"^Content-Type:\s*multipart/related", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, slots=True)
class MhtmlPage:
    """The page in a single-file web archive, less its images and styles."""

    body: bytes
    content_type: str
    url: str
    saved_at: datetime | None


def noted_url(html: str) -> str:
    """The address that a page was saved from. Empty if the browser did not note it."""
    noted = _NOTED.search(html, 0, 200_000)
    return unescape(noted[1].removesuffix("-->")) if noted else ""


def noted_date(html: str) -> datetime | None:
    """When a page was saved, if SingleFile noted it."""
    noted = _NOTED_DATE.search(html, 0, 200_000)
    return _moment(noted[1].replace("GMT", "")) if noted else None


def is_mhtml(text: str) -> bool:
    """Whether a file's text is a single-file web archive."""
    return bool(_MHTML.search(text, 0, 4000))


def unpack_mhtml(data: bytes) -> MhtmlPage | None:
    """The first HTML part of an archive, if it has one."""
    archive = email.message_from_bytes(data)
    for part in archive.walk():
        body = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(body, bytes):
            url = "".join(str(part.get("Content-Location", "")).split())
            return MhtmlPage(body, str(part["Content-Type"]), url, _moment(str(archive["Date"])))
    return None


def _moment(written: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(written)
        # Chrome writes the zone as -0000, which Python reads as none.
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
