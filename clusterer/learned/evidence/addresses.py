"""Where results are on the web, and where they lead."""

import re
from collections import Counter
from collections.abc import Sequence

from clusterer.content.phrases import EMAIL
from clusterer.content.words import RAREST, rarities
from clusterer.content.links import is_hub
from clusterer.learned.evidence.bags import Bag, bag_of
from clusterer.learned.passages import Passage
from crawler.urls import host, site

_LETTERS = re.compile(r"[a-z]{4,}")


def sites(passages: Sequence[Passage]) -> list[Bag]:
    """The site, and the folders of it. In one archive or on one platform they say nothing."""
    urls = [passage.result.page.url for passage in passages]
    places = [{site(url): 1.0} if host(url) and not is_hub(url) else {} for url in urls]
    folders = [
        dict.fromkeys(_folders(url), 1.0) if place else {}
        for url, place in zip(urls, places, strict=True)
    ]
    return [bag_of("site and address", _uncommon(held)) for held in (places, folders)]


def address_words(passages: Sequence[Passage], ignored: frozenset[str]) -> Bag:
    """The rare words in the URL."""
    table = rarities()
    held = []
    for passage in passages:
        address = passage.result.page.url[:300].lower().partition("//")[2].partition("/")[2]
        for word in sorted(ignored):
            address = address.replace(word, " ") if len(word) > 2 else address
        rare = {word: table.get(word, RAREST) - 4 for word in _LETTERS.findall(address)}
        held.append({word: min(weight, 2) / 2 for word, weight in rare.items() if weight > 0})
    return bag_of("site and address", _uncommon(held), damped=True)


def links(passages: Sequence[Passage]) -> list[Bag]:
    """The pages and the sites that results link to. A result counts as linking to itself."""
    pages, places = [], []
    for passage in passages:
        own, outward = passage.result.page.url, passage.content.links
        weight = (1 + len(outward) / 5) ** -0.5
        pages.append({_bare(url): weight for url in outward} | {_bare(own): 1.0})
        mail = (
            [email.rpartition("@")[2] for email in EMAIL.findall(passage.own)[:3]]
            if "@" in passage.text
            else []
        )
        led = [*outward, *(f"http://{name.lower()}/" for name in mail)]
        places.append({site(url): weight for url in (*led, own) if host(url) and not is_hub(url)})
    return [
        bag_of("shared links", pages, damped=True),
        bag_of("shared links", _uncommon(places), damped=True),
    ]


def related_pages(passages: Sequence[Passage]) -> Bag:
    """The related pages. A result counts as related to itself."""
    held = (
        {_bare(url): 0.5 for url in passage.content.related} | {_bare(passage.result.page.url): 1}
        for passage in passages
    )
    return bag_of("related pages", held, damped=True)


def _uncommon(held: list[dict[str, float]]) -> list[dict[str, float]]:
    """Less what most of the results have."""
    counts = Counter(thing for things in held for thing in things)
    most = max(0.6 * len(held), 2)
    return [{k: weight for k, weight in things.items() if counts[k] <= most} for things in held]


def _folders(url: str) -> list[str]:
    parts = _bare(url).partition("?")[0].split("/")
    return ["/".join(parts[:depth]) + "/" for depth in range(1, min(max(len(parts), 2), 4))]


def _bare(url: str) -> str:
    address = url.partition("//")[2].removeprefix("www.") or url
    return re.sub(r"/(?:(?:index|default)\.\w{3,4})?$", "", address)
