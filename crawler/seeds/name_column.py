"""A column called "name", which holds people in a customer list and titles in a list of links."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from crawler.seeds.raw import RawSeed
from namesakes.problems import Problem
from namesakes.subjects import whole_name

_SAMPLE_ROWS = 200
# Digits, a title's separators, a domain, or more words than a name has.
_TITLE = re.compile(r"[\d|:/@?!·]|\s[-–—]\s|\w\.(?:com|org|net)\b|^(?:\S+\s+){6}")


def with_people(raw_seeds: Iterator[RawSeed | Problem]) -> Iterator[RawSeed | Problem]:
    """The results, each with its name as its person, unless the names are plainly titles.

    In doubt they are people: too many cases are seen at once, but two people in one case are not.
    """
    sample = list(islice(raw_seeds, _SAMPLE_ROWS))
    rows = [raw.fields for raw in sample if isinstance(raw, RawSeed)]
    names = set(filter(None, map(whole_name, rows)))
    are_titles = sum(bool(_TITLE.search(name[:200])) for name in names) * 2 >= len(names) > 0
    has_people = any(row.get("person") for row in rows)
    field = "title" if are_titles else "person"
    for raw in chain(sample, raw_seeds):
        if isinstance(raw, RawSeed) and (are_titles or not (has_people or raw.query)):
            value = raw.fields.get(field) or whole_name(raw.fields)
            raw = replace(raw, fields={**raw.fields, field: value})
        yield raw
