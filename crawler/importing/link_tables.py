"""Tables about links from outside services: sites' in-degrees, and pages' related pages."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from crawler.seeds.typed_urls import seed_url, split_urls
from crawler.urls import canonical, domain, host
from namesakes.errors import BadInputError
from namesakes.problems import Problem, nothing_usable, quoted, report
from namesakes.tables import Columns, Table, find_table, whole_number
from namesakes.user_files import read_text

_INDEGREE_COLUMNS = {"domain": ("domain", "site", "host"), "indegree": ("indegree", "refsubnets")}
_RELATED_COLUMNS = {"url": ("url",), "related_url": ("relatedurl", "related")}
_PLAIN_HOST = re.compile(r"[a-z0-9_-]+(?:\.[a-z0-9_-]+)+")


def read_indegrees(path: Path, encoding: str | None = None) -> dict[str, int]:
    """Each site's in-degree: the largest, where lines disagree. Unusable lines are printed."""
    problems: list[str] = []
    indegrees: dict[str, int] = {}
    for line, (written, number) in _rows(path, encoding, _INDEGREE_COLUMNS, problems):
        site = written if _PLAIN_HOST.fullmatch(written) else _host(written)
        indegree = whole_number(number)
        if "." not in site:
            problems.append(f"line {line}: {quoted(written)} is not a domain")
        elif indegree is None:
            problems.append(f"line {line}: {quoted(number)} is not a count of links")
        else:
            site = domain(site) if site[:4] == "www." and site[4:] == domain(site) else site
            if indegree > indegrees.get(site, -1):
                indegrees[site] = indegree
    if not indegrees:
        raise nothing_usable(path, "in-degrees", problems)
    report(path, problems)
    return indegrees


def read_related(path: Path, encoding: str | None = None) -> dict[str, list[str]]:
    """Each canonical URL's related pages, in the file's order. Unusable lines are printed."""
    problems: list[str] = []
    lists: dict[str, dict[str, None]] = {}
    for line, cells in _rows(path, encoding, _RELATED_COLUMNS, problems):
        url, related = urls = [canonical(seed_url(cell) or "") for cell in cells]
        if not url or not related:
            problems.append(f"line {line}: {quoted(cells[urls.index(None)])} is not a URL")
        elif related != url:
            lists.setdefault(url, {})[related] = None
    if not lists:
        raise nothing_usable(path, "related pages", problems)
    report(path, problems)
    return {url: list(related) for url, related in lists.items()}


def _rows(
    path: Path, encoding: str | None, columns: Columns, problems: list[str]
) -> Iterator[tuple[int, Sequence[str]]]:
    text = read_text(
        path, encoding, is_wanted=lambda text: find_table(text, columns, list(columns))
    )
    table = find_table(text, columns, list(columns)) or _headless(text, list(columns))
    if not table:
        raise BadInputError(f"{path} needs the columns {' and '.join(columns)}: add that header")
    first, second = columns
    for row in table.rows():
        if isinstance(row, Problem):
            problems.append(row)
            continue
        line, cells = row
        if len(cells) > len(table.header):
            # The commas may be those of two URLs.
            cells = split_urls(table.delimiter.join(cells))
        if len(cells) == len(table.header):
            fields = table.fields(cells)
            yield line, (fields[first].strip(), fields[second].strip())
        else:
            problems.append(table.overfull(line))


def _headless(text: str, fields: list[str]) -> Table | None:
    """A table of two columns needs no header, if it starts with a site or a URL."""
    first = re.match(r"\s*([^,;\t\n]+)([,;\t])[^,;\t\n]+$", text, re.MULTILINE)
    if first and seed_url(first[1]):
        return Table(text, first[2], 0, fields, {fields[0]: 0, fields[1]: 1})
    return None


def _host(written: str) -> str:
    return host(canonical(written if "://" in written else f"http://{written}") or "").rstrip(".")
