"""The HTTP request or response in a WARC record."""

import io
import re
from dataclasses import dataclass

from warcio.bufferedreaders import ChunkedDataReader

from crawler.download.codings import ContentCodingError, decompress
from crawler.importing.warc.records import WarcRecord
from crawler.store.records import Capture

#: A record is read this far beyond the limit on a page, to allow for its headers.
MAX_HEAD_BYTES = 2**18

_END_OF_HEAD = re.compile(rb"\r?\n\r?\n")
_HEADER = re.compile(r"^([\w-]+)[ \t]*:(.*(?:\n[ \t].*)*)", re.MULTILINE)
_STATUS = re.compile(r"\S+ +(\d{3})\b", re.ASCII)
_RANGE = re.compile(r"bytes 0-(\d{1,15})/(\d{1,15})", re.ASCII)


@dataclass(frozen=True, slots=True)
class HttpMessage:
    """A request or a response, with its body as it was sent."""

    first_line: str
    #: By their names in lower case. A value's characters stand for its bytes.
    headers: dict[str, str]
    sent: bytes

    @property
    def code(self) -> int:
        """A response's status, or 0 if it has none."""
        status = _STATUS.match(self.first_line)
        return int(status[1]) if status else 0

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "")

    def raw_header(self, name: str) -> bytes:
        return self.headers.get(name, "").encode("latin-1")

    def capture(self, max_bytes: int, *, truncated: bool) -> Capture:
        """The first `max_bytes` of the body, with its transfer and content codings taken off."""
        body = self.sent[:max_bytes]
        if len(body) < max_bytes:
            if "chunked" in self.headers.get("transfer-encoding", "").lower():
                body = ChunkedDataReader(io.BytesIO(body)).read()
            try:
                body = decompress(body, self.headers.get("content-encoding", ""), max_bytes)
                truncated = truncated or self._is_partial()
            except ContentCodingError:
                # Some archivers store the decoded body under the original headers.
                pass
        return Capture(body, self.content_type, truncated)

    def _is_partial(self) -> bool:
        if self.code == 206:
            whole = _RANGE.match(self.headers.get("content-range", ""))
            return not whole or int(whole[1]) + 1 < int(whole[2])
        length = self.headers.get("content-length", "")[:15]
        return length.isdecimal() and int(length) > len(self.sent)


def message_in(record: WarcRecord) -> HttpMessage:
    """A record's message, past any interim replies such as 100 Continue and 103 Early Hints."""
    block = record.block
    if record.kind == "resource" or not block:
        declared = record.fields.get("content-type", "") if block else ""
        return HttpMessage("HTTP/1.1 200", {"content-type": declared}, block)
    start = 0
    while True:
        end = _END_OF_HEAD.search(block, start, MAX_HEAD_BYTES)
        head = block[start : end.start() if end else MAX_HEAD_BYTES].decode("latin-1")
        start = end.end() if end else len(block)
        if not (end and (status := _STATUS.match(head)) and status[1].startswith("1")):
            break
    first_line, _, rest = head.partition("\n")
    headers = {name.lower(): value.strip(" \t\r") for name, value in _HEADER.findall(rest)[::-1]}
    return HttpMessage(first_line, headers, block[start:])
