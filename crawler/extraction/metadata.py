"""What a page says about itself: title, description, Open Graph and JSON-LD."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from crawler.extraction.text import one_line, unescape

_MAX_TITLE, _MAX_DESCRIPTION, _MAX_METADATA = 1000, 2000, 20_000

_OPEN_GRAPH = (
    *("og:title", "og:description", "twitter:title", "twitter:description"),
    *("profile:first_name", "profile:last_name", "profile:username"),
)
# The schema.org properties whose text tells of the page's subject.
_TELLING = frozenset(
    """name alternateName givenName additionalName familyName honorificPrefix honorificSuffix
    headline alternativeHeadline description disambiguatingDescription abstract articleBody
    jobTitle hasOccupation worksFor affiliation alumniOf memberOf award knowsAbout nationality
    birthDate deathDate birthPlace deathPlace homeLocation workLocation location address
    streetAddress addressLocality addressRegion email telephone sameAs spouse parent children
    colleague author creator performer about""".split()  # noqa: SIM905
)
# These describe the site, and are the same on all its pages.
_OF_THE_SITE = frozenset(
    {"publisher", "isPartOf", "breadcrumb", "potentialAction", "logo", "image"}
)
_SITE_TYPES = ("WebSite", "BreadcrumbList", "SiteNavigationElement", "ImageObject")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


@dataclass(frozen=True, slots=True)
class Metadata:
    """The page's own account of itself."""

    title: str
    description: str
    #: Open Graph and JSON-LD, a line a statement.
    statements: str
    base: str | None
    #: The markup of the first refresh that a browser with scripts would obey.
    refresh: str | None


def read_metadata(elements: list[tuple[LexborNode, str | None]]) -> Metadata:
    """The metadata in a page's `title`, `meta`, `base` and `script` elements."""
    title = base = refresh = None
    named: dict[str, str] = {}
    structured: list[str] = []
    for element, parent in elements:
        tag, attributes = element.tag, element.attributes
        if tag == "meta":
            if content := attributes.get("content"):
                for key in ("name", "property"):
                    named.setdefault((attributes.get(key) or "").lower(), content)
                if (attributes.get("http-equiv") or "").lower() == "refresh":
                    refresh = refresh or (None if parent == "noscript" else element.html)
        elif tag == "script":
            if "ld+json" in (attributes.get("type") or "").lower():
                structured += _json_ld(element.text())
        elif tag == "title":
            title = title or one_line(element.text().replace("</>", ""))
        else:
            base = base or attributes.get("href")
    lines = map(_plain, [*(named[key] for key in _OPEN_GRAPH if key in named), *structured])
    return Metadata(
        title=(title or _plain(named.get("og:title", "")))[:_MAX_TITLE].rstrip(),
        description=_plain(named.get("description") or named.get("og:description", ""))[
            :_MAX_DESCRIPTION
        ].rstrip(),
        statements="\n".join(dict.fromkeys(filter(None, lines)))[:_MAX_METADATA].rstrip(),
        base=base,
        refresh=refresh,
    )


def _plain(text: str) -> str:
    """Publishing systems leave tags and entities in these fields."""
    return one_line(_TAG.sub(" ", unescape(text[:_MAX_METADATA].replace("</>", ""))))


def _json_ld(source: str) -> list[str]:
    try:
        # Comments and CDATA markers around the data are common.
        start = re.search(r"\{|\[\s*\{", source)
        data = json.JSONDecoder(strict=False).raw_decode(source, start.start())[0] if start else []
        return list(_statements(data, telling=False))
    except (ValueError, RecursionError):
        return []


def _statements(data: object, *, telling: bool) -> Iterator[str]:
    if isinstance(data, str):
        if telling:
            yield data
    elif isinstance(data, list):
        for item in data:
            yield from _statements(item, telling=telling)
    elif isinstance(data, dict) and data.get("@type") not in _SITE_TYPES:
        for key, value in data.items():
            if key not in _OF_THE_SITE:
                yield from _statements(
                    value, telling=key in _TELLING or (telling and key == "@value")
                )
