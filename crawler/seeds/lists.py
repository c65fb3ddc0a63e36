"""Seeds in plain text: a URL a line, or a table."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from crawler.seeds.raw import FIELDS, RawSeed
from crawler.seeds.typed_urls import is_shortened, seed_url, split_urls
from namesakes.errors import BadInputError
from namesakes.problems import Problem, quoted
from namesakes.tables import LINK, Table, find_table, heading, lines_of

_SAMPLE_LINES = 500
_BULLET = re.compile(r"^(?:[-*•]|\d{1,5}[.)]?)\s+")
# A delimiter with no space after it, and words or a quote further on: a URL holds neither.
_CELLS = re.compile(r"""[^\s,;]*[,;](?:"|\S++ +[^#\s])""")
_CELL_BEFORE = re.compile(r"""([^\W\d][^,;\t]*)[,;\t]"?(?:\[[^\[\]]*\]\()?https?://""")
_SPACED_FILE = re.compile(r"[^\s/]*/[^,;|#]*\.(?:pdf|html?|txt|docx?|aspx?|php)", re.IGNORECASE)
_PERHAPS_PERSON = ("subject", "query", "keyword")
# After a delimiter, a space or a capitalised word is a title's, not the rest of a URL.
_NOT_ONE_URL = re.compile(r"\s|[,;|][A-ZÀ-Þ][^\W\d_]*+(?:[,;|]|$)")


def read_lines(text: str) -> Iterator[RawSeed | Problem]:
    """The results in a table with a `url` column, or else in a list."""
    table = find_table(text, FIELDS, ["url"])
    if table and len(table.header) > 1:
        return _read_table(table)
    return _read_list(text, table.header_line if table else 0)


def holds_seeds(text: str) -> bool:
    """Whether the start of a text has a `url` column, or a cell that is a URL."""
    cells = re.split(r'[,\n"]+', text[:10_000])
    is_url = (LINK.fullmatch(cell) or seed_url(cell) for cell in cells)
    return bool(find_table(text, FIELDS, ["url"])) or any(is_url)


def _read_table(table: Table) -> Iterator[RawSeed | Problem]:
    at = table.positions["url"]
    for name in (
        table.header if table.positions.keys().isdisjoint(["person", "name", "last"]) else ()
    ):
        if heading(name) in _PERHAPS_PERSON:
            yield Problem(
                f"line {table.header_line}: {quoted(name)} is ignored:"
                " if it says whom a result is for, call it person"
            )
    for row in table.rows():
        if isinstance(row, Problem):
            yield row
            continue
        line, cells = row
        if excess := len(cells) - len(table.header):
            url = table.delimiter.join(cells[at : at + excess + 1]).strip()
            if _NOT_ONE_URL.search(url):
                yield table.overfull(line)
                continue
            cells[at : at + excess + 1] = [url]
        yield RawSeed(f"line {line}", table.fields(cells))


def _read_list(text: str, header_line: int) -> Iterator[RawSeed]:
    lines = (
        (number, _BULLET.sub("", line))
        for number, written in enumerate(lines_of(text), 1)
        if (line := written.strip().strip(',;"\t '))
        and line[0] != "#"
        and (number > header_line or seed_url(line))
    )
    sample = list(islice(lines, _SAMPLE_LINES))
    tabular = [number for number, line in sample if _is_row(line)]
    if len(tabular) > len(sample) / 2:
        raise BadInputError(
            f"line {tabular[0]} has several cells, but no header names a url column:"
            " add one, such as url,title,snippet"
        )
    for (number, line), (_, following) in pairwise(chain(sample, lines, [(0, "")])):
        if link := LINK.match(line):
            yield RawSeed(f"line {number}", {"url": link[2], "title": link[1]})
        elif not _names_the_site_of(line, following):
            yield from (RawSeed(f"line {number}", {"url": url}) for url in _urls_in(line))


def _names_the_site_of(line: str, following: str) -> bool:
    """In text copied from a results page, a site's name stands above each shortened address."""
    return "/" not in line and is_shortened(following) and line.lower() in following.split()[0]


def _is_row(line: str) -> bool:
    """Whether a line has cells beside its URL, which might name different people."""
    if LINK.match(line):
        return bool(re.match(r'"?,+"?\w', LINK.sub("", line, count=1)))
    before = _CELL_BEFORE.match(line)
    return bool(before and not seed_url(before[1])) or any(map(_CELLS.match, split_urls(line)))


def _urls_in(line: str) -> list[str]:
    """The URLs in a line, without any note beside them; failing that, the line."""
    parts = split_urls(line)
    # A site that a note mentions is not a result.
    if any(" " in part or not seed_url(part) for part in parts):
        parts[1:] = [part for part in parts[1:] if "/" in part.split()[0]]
    urls = []
    for part in filter(None, parts):
        is_whole = _SPACED_FILE.fullmatch(part) or is_shortened(part)
        url = part if is_whole else part.split()[0].rstrip(",;")
        if seed_url(url) or is_shortened(url):
            urls.append(url)
    return urls or [line]
