"""Seeds in JSON: objects with a `url`, and the replies of SearXNG, Brave and SerpApi."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from crawler.seeds.raw import FIELDS, RawSeed
from namesakes.errors import BadInputError
from namesakes.problems import Problem
from namesakes.tables import heading, lines_of

_START = re.compile(r"""\s*(?:\{|\[\s*[\[\]{"'])""")
_OPENS = re.compile(r"[\[{]$|^\s*\[")
# Comments, and the fence of a code block.
_ASIDE = re.compile(r"^(?://|#|```).*", re.MULTILINE)
_RESULTS = ("web.results", "organic_results", "results")
_QUERY = ("query.original", "search_parameters.q", "query")


def is_json(text: str) -> bool:
    """Whether a file's text is meant as JSON or JSON Lines."""
    return bool(_START.match(_ASIDE.sub("", text[:10_000])))


def read_json(text: str) -> Iterator[RawSeed | Problem]:
    """The results in one JSON value or in several."""
    for line, value in _values(_ASIDE.sub("", text)):
        if isinstance(value, Problem):
            yield value
        elif isinstance(value, list):
            for number, item in enumerate(value, 1):
                yield from reply_seeds(item, f"item {number}")
        else:
            yield from reply_seeds(value, f"line {line}")


def reply_seeds(item: object, place: str) -> Iterator[RawSeed]:
    """The results in a service's reply, or the item itself as one."""
    query = next((query for path in _QUERY if isinstance(query := dig(item, path), str)), "")
    for path in _RESULTS:
        if isinstance(results := dig(item, path), list):
            person = {"person": _fields(item).get("person", "")}
            for number, result in enumerate(results, 1):
                yield RawSeed(f"{place}, result {number}", person | _fields(result), query)
            return
    yield RawSeed(place, _fields(item), query)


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
    filled = [line.rstrip(", \t\n") for line in islice(filter(str.strip, lines_of(text)), 1000)]
    whole = [line.startswith("{") and line.endswith("}") for line in filled]
    if len(whole) > 1 and sum(whole) >= len(whole) / 2 and not _OPENS.search(filled[0]):
        for number, line in enumerate(lines_of(text), 1):
            try:
                if line.strip():
                    yield number, decoder.decode(line.rstrip(", \t\n"))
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
