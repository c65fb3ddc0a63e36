"""The records in a WARC file, as they were written."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import redirect_stderr
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import IO, Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from crawler.importing.bodies import modified_at
from crawler.urls import canonical
from namesakes.problems import Problem

_SUFFIXES = (".warc", ".warc.gz")
_DAMAGE = (
    *(ArchiveLoadFailed, zipfile.BadZipFile, zlib.error, OSError, EOFError),
    *(AttributeError, ValueError, OverflowError),
)


@dataclass(frozen=True, slots=True)
class WarcRecord:
    """A record about an `http` or `https` URL."""

    kind: str
    url: str
    date: datetime
    #: Its WARC headers, by their names in lower case.
    fields: dict[str, str]
    #: The start of its content, which for most kinds is an HTTP message.
    block: bytes
    truncated: bool


def is_warc(file: Path) -> bool:
    """Whether a file is a WARC, or a WACZ, which is a ZIP archive of them."""
    return file.name.lower().endswith((*_SUFFIXES, ".wacz"))


def read_records(file: Path, max_bytes: int) -> Iterator[WarcRecord | Problem]:
    """A file's records, each cut to `max_bytes`. Of a damaged file, those up to the damage."""
    try:
        saved_at = modified_at(file)
        if file.suffix.lower() != ".wacz":
            with file.open("rb") as stream:
                yield from _records(stream, file.name, saved_at, max_bytes)
            return
        with zipfile.ZipFile(file) as package:
            for name in sorted(name for name in package.namelist() if name.endswith(_SUFFIXES)):
                with package.open(name) as member:
                    yield from _records(member, f"{name} in {file.name}", saved_at, max_bytes)
    except OSError as error:
        yield Problem(f"cannot read {file}: {error.strerror}")
    except (zipfile.BadZipFile, RuntimeError):
        yield Problem(f"{file.name} is damaged, or is not a WACZ")


def moment(written: str) -> datetime | None:
    """A WARC date, which is in UTC even if it does not say so."""
    try:
        parsed = datetime.fromisoformat(written)
        return parsed.replace(tzinfo=parsed.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def _records(
    stream: IO[bytes], name: str, saved_at: datetime, max_bytes: int
) -> Iterator[WarcRecord | Problem]:
    number = 1
    try:
        is_gzip = stream.read(2) == b"\x1f\x8b"
        stream.seek(0)
        records = WARCIterator(
            _Inflated(fileobj=stream) if is_gzip else stream, no_record_parse=True
        )
        for number in count(1):  # noqa: B007 - it is reported below.
            if not (record := _next(records)):
                return
            fields = {name.lower(): value for name, value in record.rec_headers.headers}
            content = record.raw_stream
            block = content.read(max_bytes)
            if url := canonical(fields.get("warc-target-uri", "").strip("<>")):
                date = min(moment(fields.get("warc-date", "")) or saved_at, datetime.now(UTC))
                truncated = bool("warc-truncated" in fields or content.limit)
                yield WarcRecord(record.rec_type, url, date, fields, block, truncated)
            while content.read(1 << 20):
                pass
            if content.limit:
                raise EOFError
    except _DAMAGE:
        yield Problem(f"{name} is damaged, or is not a WARC, from record {number:,} on")


class _Inflated(gzip.GzipFile):
    """warcio refuses a file that was compressed as a whole, and takes an early end for the end."""

    def read(self, size: int | None = -1) -> bytes:
        try:
            return self.read1(size or -1)
        except EOFError as error:
            raise OSError(error) from None


def _next(records: Iterator[Any]) -> Any:
    # warcio prints the bytes of a damaged record, which could drive the terminal.
    with redirect_stderr(io.StringIO()):
        return next(records, None)
