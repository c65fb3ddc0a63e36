"""What a page's schema.org data states of the person."""

import json
from collections.abc import Iterator, Mapping

from clusterer.text.facts.accounts import spells_name
from clusterer.text.facts.dates import date_at
from clusterer.text.facts.fields import stated
from clusterer.text.facts.identifiers import email, number_at, profile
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


class StructuredData:
    """The people in `Page.structured`, sorted into those who bear the name and the rest."""

    def __init__(self, structured: str, finder: NameFinder) -> None:
        entries: list[Entry] = json.loads(structured or "[]")
        self._finder = finder
        self._named = [entry for entry in entries if _is_named(entry, finder)]
        #: A bearer of the name wrote the page.
        self.is_author = any(entry.get("author") for entry in self._named)
        self.has_other_author = any(e.get("author") and e not in self._named for e in entries)

    def facts(self) -> list[Fact]:
        return [fact for entry in self._named for fact in _read_entry(entry, self._finder)]


def _read_entry(entry: Entry, finder: NameFinder) -> Iterator[Fact]:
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
