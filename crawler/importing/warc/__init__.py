"""WARC files: the pages in their responses, with redirects and failures as a crawl stores them."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from crawler.importing.bodies import ImportLimits
from crawler.importing.warc.index import WarcIndex
from crawler.importing.warc.messages import MAX_HEAD_BYTES
from crawler.importing.warc.records import is_warc, read_records
from crawler.importing.warc.segments import SegmentedRecords, is_segment
from crawler.store.records import Page
from namesakes.problems import Problem

__all__ = ["is_warc", "read_warcs"]


def read_warcs(files: Iterable[Path], limits: ImportLimits) -> Iterator[Page | Problem]:
    """Every reading of every page in some archives, which may refer to each other, in order."""
    index, segmented = WarcIndex(limits), SegmentedRecords()
    max_bytes = limits.page_bytes + MAX_HEAD_BYTES
    records = chain.from_iterable(read_records(file, max_bytes) for file in files)
    for place, record in enumerate(records):
        if isinstance(record, Problem):
            yield record
        elif is_segment(record):
            segmented.add(place, record)
        else:
            index.add(place, record)
    for place, record in segmented.joined(max_bytes):
        index.add(place, record)
    yield from index.pages()
