"""What a page says about itself: title, description, date, Open Graph and schema.org data."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from crawler.extraction import structured
from crawler.extraction.layout import Layout
from crawler.extraction.text import one_line, plain

_MAX_TITLE, _MAX_DESCRIPTION, _MAX_METADATA = 1000, 2000, 20_000

_OPEN_GRAPH = (
    *("og:title", "og:description", "twitter:title", "twitter:description"),
    *("profile:first_name", "profile:last_name", "profile:username"),
)
_AUTHORS = frozenset({"author", "citation_author", "dc.creator"})
# The most trusted first.
_DATES = (
    *("article:published_time", "datepublished", "citation_publication_date", "citation_date"),
    *("dcterms.issued", "dc.date.issued", "parsely-pub-date", "pubdate", "publishdate", "dc.date"),
    "date",
)
_DATE = re.compile(r"\s*((?:1[5-9]|20)\d\d)(?:([-/]?)(\d\d?)(?:\2(\d\d?))?)?(?![\d/-])", re.ASCII)
_DATE_IN_PATH = re.compile(r"/((?:199|20\d)\d/[01]\d(?:/[0-3]\d)?)/")
_PUBLICATION = re.compile(r"(?i)publish|pubdate|entry-date|post-date")


@dataclass(frozen=True, slots=True)
class Metadata:
    """The page's own account of itself."""

    title: str
    description: str
    #: Open Graph and JSON-LD, a line a statement.
    statements: str
    #: As `Page.published` and `Page.structured`.
    published: str
    people: str
    #: The article's text, where JSON-LD gives it.
    article: str
    base: str | None
    #: The markup of the first refresh that a browser with scripts would obey.
    refresh: str | None


def read_metadata(url: str, layout: Layout, microdata: list[structured.Item]) -> Metadata:
    """The metadata in a page's `title`, `meta`, `base`, `time` and `script` elements."""
    title = base = refresh = None
    named: dict[str, str] = {}
    data: list[object] = []
    bylines = []
    for element, parent in layout.describing:
        tag, attributes = element.tag, element.attributes
        if tag == "meta":
            if content := attributes.get("content"):
                for key in filter(None, map(attributes.get, ("name", "property", "itemprop"))):
                    named.setdefault(key.lower(), content)
                    if key.lower() in _AUTHORS:
                        bylines.append(("author", {"name": content}))
                if (attributes.get("http-equiv") or "").lower() == "refresh":
                    refresh = refresh or (None if parent == "noscript" else element.html)
        elif tag == "script":
            if "ld+json" in (attributes.get("type") or "").lower():
                data.append(structured.json_ld(element.text()))
        elif tag == "title":
            title = title or one_line(element.text().replace("</>", ""))
        else:
            base = base or attributes.get("href")
    items = list(structured.items(data))
    said = [*(named[key] for key in _OPEN_GRAPH if key in named), *structured.statements(items)]
    lines = (plain(text[:_MAX_METADATA]) for text in dict.fromkeys(said))
    people = structured.people([*items, *structured.items(microdata), *bylines])
    description = named.get("description") or named.get("og:description", "")
    own = [item for key, item in items if key in ("", "@graph", "mainEntity")]
    return Metadata(
        title=(title or plain(named.get("og:title", "")))[:_MAX_TITLE].rstrip(),
        description=plain(description)[:_MAX_DESCRIPTION].rstrip(),
        statements="\n".join(dict.fromkeys(filter(None, lines)))[:_MAX_METADATA].rstrip(),
        published=_first_date(
            [
                *(item.get("datePublished") for item in own),
                *map(named.get, _DATES),
                *(time.get("datetime") for time in layout.times if _PUBLICATION.search(str(time))),
                *_DATE_IN_PATH.findall(url),
            ]
        ),
        people=json.dumps(people, ensure_ascii=False) if people else "",
        article=next((a for item in own if isinstance(a := item.get("articleBody"), str)), ""),
        base=base,
        refresh=refresh,
    )


def _first_date(candidates: Iterable[object]) -> str:
    """The first that begins with a true date, year first, as precise as it was written."""
    for candidate in candidates:
        if isinstance(candidate, str) and (written := _DATE.match(candidate)):
            parts = [int(part) for part in written.group(1, 3, 4) if part]
            with suppress(ValueError):
                return date(*[*parts, 1, 1][:3]).isoformat()[: 1 + 3 * len(parts)]
    return ""
