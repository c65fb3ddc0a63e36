"""The schema.org data of a page, in JSON-LD and microdata: its statements, and its people."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.extraction.text import plain

Item = dict[str, Any]

_PERSON_PROPERTIES = """name alternateName givenName additionalName familyName honorificPrefix
    honorificSuffix birthDate deathDate birthPlace deathPlace jobTitle hasOccupation worksFor
    affiliation alumniOf nationality homeLocation workLocation address email telephone sameAs url
    identifier""".split()  # noqa: SIM905
# The properties whose text tells of the page's subject.
_TELLING = frozenset(
    """headline alternativeHeadline description disambiguatingDescription abstract articleBody
    memberOf award knowsAbout location streetAddress addressLocality addressRegion spouse parent
    children colleague author creator performer about""".split()  # noqa: SIM905
).union(_PERSON_PROPERTIES) - {"url", "identifier"}
# These describe the site, and are the same on all its pages.
_OF_THE_SITE = frozenset(
    {"publisher", "isPartOf", "breadcrumb", "potentialAction", "logo", "image"}
)
_SITE_TYPES = ("WebSite", "BreadcrumbList", "SiteNavigationElement", "ImageObject")
_BYLINES = frozenset({"author", "creator", "contributor", "editor"})
_NAMING = ("name", "@value", "addressLocality", "address", "addressRegion", "url", "@id")
_MOST_PEOPLE, _MOST_VALUES, _LONGEST_VALUE, _DEEPEST = 100, 20, 300, 20
_MOST_CHARACTERS = 50_000
_JSON_START = re.compile(r"\{|\[\s*\{")
_JSON = json.JSONDecoder(strict=False)


def json_ld(script: str) -> object:
    """The data in a script, around which comments and CDATA markers are common."""
    try:
        return (
            _JSON.raw_decode(script, start.start())[0]
            if (start := _JSON_START.search(script))
            else None
        )
    except (ValueError, RecursionError):
        return None


def microdata_people(tree: LexborHTMLParser) -> list[Item]:
    """The people that a document marks up with `itemtype`, as JSON-LD would give them."""
    scopes = tree.css('[itemscope][itemtype$="schema.org/Person"]')[:_MOST_PEOPLE]
    return [
        {
            (scope.attributes.get("itemprop") or "").partition(" ")[0]: _item(scope)
            | {"@type": "Person"}
        }
        for scope in scopes
    ]


def _item(scope: LexborNode, depth: int = 0) -> Item:
    item: Item = {}
    waiting = list(scope.iter())[::-1]
    while waiting and sum(map(len, item.values())) < _MOST_VALUES:
        node = waiting.pop()
        attributes = node.attributes
        if "itemscope" not in attributes:
            waiting += list(node.iter())[::-1]
        for name in (attributes.get("itemprop") or "").split():
            if name not in _PERSON_PROPERTIES and name not in _NAMING:
                continue
            if "itemscope" in attributes:
                value: object = _item(node, depth + 1) if depth < 2 else None
            else:
                is_address = name in ("url", "sameAs", "email")
                written = ("content", "datetime", "href") if is_address else ("content", "datetime")
                value = next(filter(None, map(attributes.get, written)), None) or node.text()
                value = str(value).strip()[:_LONGEST_VALUE]
            item.setdefault(name, []).append(value)
    return item


def items(data: object, key: str = "", depth: int = 0) -> Iterator[tuple[str, Item]]:
    """Each object that does not describe the site, with the property that it is the value of."""
    if depth > _DEEPEST:
        return
    if isinstance(data, list):
        for value in data:
            yield from items(value, key, depth + 1)
    elif isinstance(data, dict) and data.get("@type") not in _SITE_TYPES:
        yield key, data
        for name, value in data.items():
            if isinstance(value, list | dict) and name not in _OF_THE_SITE:
                yield from items(value, name, depth + 1)


def statements(found: Iterable[tuple[str, Item]]) -> Iterator[str]:
    """The texts that tell of the page's subject."""
    for key, item in found:
        for name, value in item.items():
            if name in _TELLING or (name == "@value" and key in _TELLING):
                yield from (text for text in _listed(value) if isinstance(text, str))


def people(found: list[tuple[str, Item]]) -> list[Item]:
    """Each person, flat: a property has a text or a list of them. `author` marks a byline."""
    described = {
        item["@id"]: item for _, item in found if len(item) > 1 and isinstance(item.get("@id"), str)
    }
    roles: dict[int, set[str]] = {}
    persons: dict[int, Item] = {}
    for key, written in found:
        item = _resolved(written, described)
        if "Person" in _listed(item.get("@type")) or (key in _BYLINES and "@type" not in item):
            persons[id(item)] = item
            roles.setdefault(id(item), set()).add(key)
    flat, room = [], _MOST_CHARACTERS
    for number, item in list(persons.items())[:_MOST_PEOPLE]:
        person: Item = {
            name: texts[0] if len(texts) == 1 else texts
            for name in _PERSON_PROPERTIES
            if name in item and (texts := _texts(item[name], described))
        }
        if roles[number] & _BYLINES and not roles[number] & {"mainEntity", "about"}:
            person["author"] = True
        if (room := room - len(str(person))) < 0:
            break
        if person.keys() & {"name", "familyName"} and person not in flat:
            flat.append(person)
    return flat


def _resolved(item: Item, described: dict[str, Item]) -> Item:
    """The object that a reference by `@id` stands for."""
    return described.get(reference, item) if isinstance(reference := item.get("@id"), str) else item


def _texts(values: object, described: dict[str, Item], depth: int = 0) -> list[str]:
    """A nested thing is reduced to its name, and an address to its town."""
    texts = []
    for value in _listed(values)[:_MOST_VALUES]:
        if isinstance(value, str | int):
            texts.append(plain(str(value)[:_LONGEST_VALUE]).removeprefix("mailto:"))
        elif isinstance(value, dict) and depth < 2:
            thing = _resolved(value, described)
            if "value" in thing:
                parts = [thing.get("propertyID") or thing.get("name"), thing["value"]]
                texts.append(":".join(_texts(parts, described, depth + 1)))
            else:
                name = next(filter(None, map(thing.get, _NAMING)), None)
                texts += _texts(_listed(name)[:1], described, depth + 1)
    return list(dict.fromkeys(filter(None, texts)))


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
