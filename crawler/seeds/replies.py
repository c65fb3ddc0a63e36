"""Seeds in JSON: objects with a `url`, and the replies of SearXNG, Brave and SerpApi."""

import json
import re
from collections.abc import Iterator

from crawler.seeds.raw import FIELDS, RawSeed
from namesakes.errors import BadInputError
from namesakes.problems import Problem
from namesakes.tables import heading

_START = re.compile(r"""\s*(?:\{|\[\s*[\[\]{"'])""")
_OPENS = re.compile(r"[\[{]$|^\s*\[")
# Comments, and the fence of a code block.
_ASIDE = re.compile(r"^(?://|#|```).*", re.MULTILINE)
_RESULTS = ("web.results", "organic_results", "results")
_QUERY = ("query.original", "search_parameters.q", "query")


def is_json(text: str) -> bool:
    """Whether a file's text is meant as JSON or JSON Lines."""
    return bool(_START.match(_ASIDE.sub("", text[:10_000])))


def read_json(text: str) -> tuple[list[RawSeed | Problem], str]:
    """The entries in one JSON value or in several, and the query that they answer, if any."""
    entries: list[RawSeed | Problem] = []
    queries = []
    for line, value in _values(_ASIDE.sub("", text)):
        if isinstance(value, Problem):
            entries.append(value)
            continue
        for number, item in enumerate(value, 1) if isinstance(value, list) else [(0, value)]:
            entries += reply_seeds(item, f"item {number}" if number else f"line {line}")
            queries += [query for path in _QUERY if isinstance(query := dig(item, path), str)]
    if len(set(queries)) > 1:
        raise BadInputError("it answers several queries: save each name's replies in its own file")
    return entries, queries[0] if queries else ""


def reply_seeds(item: object, place: str) -> list[RawSeed]:
    """The results in a service's reply, or the item itself as one."""
    for path in _RESULTS:
        if isinstance(results := dig(item, path), list):
            person = {"person": _fields(item).get("person", "")}
            return [
                RawSeed(f"{place}, result {number}", person | _fields(result))
                for number, result in enumerate(results, 1)
            ]
    return [RawSeed(place, _fields(item))]


def dig(value: object, path: str) -> object:
    """What lies at a dotted path in JSON, or None."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _fields(item: object) -> dict[str, str]:
    if not isinstance(item, dict):
        return {"url": item if isinstance(item, str) else ""}
    given = {
        heading(key): str(value) for key, value in item.items() if type(value) in (str, int, float)
    }
    return {
        field: given[name]
        for field, names in FIELDS.items()
        for name in reversed(names)
        if name in given
    }


def _values(text: str) -> Iterator[tuple[int, object]]:
    """Each value with its line. Where each line is one, a broken line does not stop the rest."""
    decoder = json.JSONDecoder(strict=False)
    lines = text.split("\n")
    filled = [line.rstrip(", \t") for line in lines if line.strip()]
    whole = [line.startswith("{") and line.endswith("}") for line in filled]
    if len(whole) > 1 and sum(whole) >= len(whole) / 2 and not _OPENS.search(filled[0]):
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    yield number, decoder.decode(line.rstrip(", \t"))
            except (ValueError, RecursionError):
                yield number, Problem(f"line {number}: this is not JSON")
        return
    end, counted, number = 0, 0, 1
    while start := re.compile(r"[^\s,]").search(text, end):
        number += text.count("\n", counted, counted := start.start())
        try:
            value, end = decoder.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            raise BadInputError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
        except (ValueError, RecursionError):
            raise BadInputError("its JSON is nested too deeply, or has an endless number") from None
        yield number, value
