"""Records that an archiver split over several, to keep its files to a size."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from crawler.importing.spool import Spool
from crawler.importing.warc.records import WarcRecord


def is_segment(record: WarcRecord) -> bool:
    return record.kind == "continuation" or "warc-segment-number" in record.fields


class SegmentedRecords:
    """Segments, met in any order and in any file."""

    def __init__(self) -> None:
        self._spool: Spool[WarcRecord] = Spool()
        #: Each first segment's place among all records, and its key in the spool.
        self._firsts: list[tuple[int, int]] = []
        #: By the first segment's id, or failing that its URL: the key of each numbered segment.
        self._others: dict[str, dict[int, int]] = defaultdict(dict)

    def add(self, place: int, record: WarcRecord) -> None:
        number = record.fields.get("warc-segment-number", "")[:9]
        if record.kind != "continuation":
            self._firsts.append((place, self._spool.add(record)))
        elif number.isdecimal():
            origin = record.fields.get("warc-segment-origin-id", record.url)
            self._others[origin][int(number)] = self._spool.add(record)

    def joined(self, max_bytes: int) -> Iterator[tuple[int, WarcRecord]]:
        """Each whole record with its place. One that lacks a segment is truncated there."""
        for place, key in self._firsts:
            first = last = self._spool[key]
            named = self._others.get(first.fields.get("warc-record-id", ""))
            others = named or self._others.get(first.url, {})
            block, number = bytearray(first.block), 2
            while number in others and len(block) < max_bytes and not last.truncated:
                last = self._spool[others[number]]
                block += last.block
                number += 1
            # The last segment gives the total length, where the archiver keeps to the standard.
            ends = "warc-segment-total-length" in last.fields or not named
            is_whole = ends and 0 < len(others) == number - 2 and not last.truncated
            yield place, replace(first, block=bytes(block), truncated=not is_whole)
