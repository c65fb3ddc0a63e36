"""What a page's schema.org data states of the person."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress

from clusterer.text.facts.dates import date_at
from clusterer.text.facts.fields import stated
from clusterer.text.facts.identifiers import email, number_at, profile, spells_name
from clusterer.text.facts.life import dated
from clusterer.text.facts.records import Fact, FactKind
from clusterer.text.names import NameFinder

Entry = Mapping[str, object]

_DATES = {"birthDate": FactKind.BIRTH, "deathDate": FactKind.DEATH}
_NAMED = {
    "worksFor": FactKind.EMPLOYER,
    "affiliation": FactKind.EMPLOYER,
    "homeLocation": FactKind.PLACE,
    "workLocation": FactKind.PLACE,
    "address": FactKind.PLACE,
    "birthPlace": FactKind.BIRTHPLACE,
}
_LONGEST_VALUE, _LONGEST_ROLE = 300, 50


def entries_for(structured: str, finder: NameFinder) -> list[Entry]:
    """The people in `Page.structured` who bear the name."""
    with suppress(ValueError):
        return [entry for entry in json.loads(structured or "[]") if _is_named(entry, finder)]
    return []


def read_entry(entry: Entry, finder: NameFinder) -> Iterator[Fact]:
    for key, kind in _DATES.items():
        for value in _values(entry, key):
            if when := date_at(value, 0):
                yield dated(kind, when.period, value)
    for title in _values(entry, "jobTitle"):
        known = stated(FactKind.ROLE, title, title)
        yield from known or [Fact(FactKind.ROLE, title, title)] * (len(title) <= _LONGEST_ROLE)
    for key, kind in _NAMED.items():
        for value in _values(entry, key):
            if not value.startswith(("http", "#")):
                yield Fact(kind, value, value)
    for value in _values(entry, "identifier", "sameAs", "url"):
        number = number_at(value, 0, "")
        account = profile(value)
        # Publishing systems fill an author's `sameAs` with the accounts of the site.
        if account and (not entry.get("author") or account.single or spells_name(account, finder)):
            yield account
        elif number:
            yield from number.facts
    for value in _values(entry, "email"):
        if spells_name(address := email(value), finder):
            yield address


def _is_named(entry: Entry, finder: NameFinder) -> bool:
    names = [
        *_values(entry, "name", "alternateName"),
        " ".join(_values(entry, "givenName", "familyName")),
    ]
    return any(mention.full for name in names for mention in finder.find(name, 1))


def _values(entry: Entry, *keys: str) -> Iterator[str]:
    for key in keys:
        value = entry.get(key)
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, str) and 0 < len(item) <= _LONGEST_VALUE:
                yield item
