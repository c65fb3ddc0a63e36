"""Seeds in plain text: a URL a line, or a table."""

import re
from collections.abc import Iterator

from crawler.seeds.raw import FIELDS, RawSeed
from crawler.seeds.typed_urls import seed_url, split_urls
from namesakes.errors import BadInputError
from namesakes.problems import Problem, quoted
from namesakes.tables import Table, find_table, heading

_BULLET = re.compile(r"(?:[-*•]|\d{1,5}[.)]?)\s+")
_MARKDOWN = re.compile(r"\[([^\[\]]*)\]\((\S+)\)")
# A delimiter with no space after it, and words or a quote further on: a URL holds neither.
_CELLS = re.compile(r"""[^\s,;]*[,;](?:"|\S++ +[^#\s])""")
_CELL_BEFORE = re.compile(r"""([^\W\d][^,;\t]*)[,;\t]"?https?://""")
_SPACED_FILE = re.compile(r"[^\s/]*/[^,;|#]*\.(?:pdf|html?|txt|docx?|aspx?|php)", re.IGNORECASE)
_PERHAPS_PERSON = ("name", "fullname", "subject", "query", "keyword")
# After a delimiter, a space or a capitalised word is a title's, not the rest of a URL.
_NOT_ONE_URL = re.compile(r"\s|[,;|][A-ZÀ-Þ][^\W\d_]*+(?:[,;|]|$)")


def read_lines(text: str) -> Iterator[RawSeed | Problem]:
    """The entries in a table with a `url` column, or else in a list."""
    table = find_table(text, FIELDS, ["url"])
    if table and len(table.header) > 1:
        return _table_entries(table)
    return _list_entries(text, table.header_line if table else 0)


def _table_entries(table: Table) -> Iterator[RawSeed | Problem]:
    at = table.positions["url"]
    for name in table.header if "person" not in table.positions else ():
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
        yield RawSeed(f"line {line}", {field: cells[n] for field, n in table.positions.items()})


def _list_entries(text: str, header_line: int) -> Iterator[RawSeed]:
    lines = {
        number: line
        for number, written in enumerate(text.split("\n"), 1)
        if (line := written.strip().strip(',;"\t '))
        and line[0] != "#"
        and (number > header_line or seed_url(line))
    }
    tabular = [number for number, line in lines.items() if _is_row(line)]
    if len(tabular) > len(lines) / 2:
        raise BadInputError(
            f"line {tabular[0]} has several cells, but no header names a url column:"
            " add one, such as url,title,snippet"
        )
    for number, line in lines.items():
        if bullet := _BULLET.match(line):
            line = line[bullet.end() :]
        if link := _MARKDOWN.match(line):
            yield RawSeed(f"line {number}", {"url": link[2], "title": link[1]})
        else:
            yield from (RawSeed(f"line {number}", {"url": url}) for url in _urls_in(line))


def _is_row(line: str) -> bool:
    """Whether a line has cells beside its URL, which might name different people."""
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
        url = part if _SPACED_FILE.fullmatch(part) else part.split()[0].rstrip(",;")
        if seed_url(url):
            urls.append(url)
    return urls or [line]
