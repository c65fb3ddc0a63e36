"""Which form a file of seeds is in, by its content, and the reader for it."""

import re
from collections.abc import Iterator

from crawler.seeds.bookmarks import is_bookmarks, read_bookmarks
from crawler.seeds.lists import read_lines
from crawler.seeds.name_column import with_people
from crawler.seeds.raw import RawSeed, gather
from crawler.seeds.replies import is_json, read_json
from crawler.seeds.results_page import read_results_page
from crawler.seeds.saved_html import is_mhtml, noted_url, unpack_mhtml
from crawler.seeds.seed_list import SeedList
from crawler.seeds.weps import is_description, read_description
from namesakes.decoding import decode
from namesakes.errors import BadInputError
from namesakes.problems import Problem

_MARKUP = re.compile(r"\s*<(?:[!?]|\w+[\s>])")
_DOCUMENT = re.compile(r"\s*(?:\{\\rtf|%PDF)")


def parse_seeds(text: str, person: str | None, limit: int) -> list[SeedList]:
    """The cases in a file's text. There is at least one, which may have no seeds."""
    if is_description(text):
        return [read_description(text, limit)]
    return gather(_raw_seeds(text, person), limit)


def _raw_seeds(text: str, person: str | None) -> Iterator[RawSeed | Problem]:
    if is_bookmarks(text):
        return read_bookmarks(text, person)
    if _MARKUP.match(text):
        return read_results_page(text, noted_url(text))
    if is_mhtml(text) and (page := unpack_mhtml(text.encode())):
        return read_results_page(decode(page.body), page.url)
    if _DOCUMENT.match(text):
        raise BadInputError(
            "this is a document, not a list of results: give one URL a line in plain text,"
            " or store saved pages with `python -m crawler import`"
        )
    return with_people(read_json(text) if is_json(text) else read_lines(text))
