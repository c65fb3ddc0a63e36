"""Where results are on the web, and where they lead."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from clusterer.methods.learned.evidence.bags import Bag, bag_of
from clusterer.methods.learned.passages import Passage
from clusterer.methods.learned.vocabulary import Vocabulary
from clusterer.text.content.links import is_hub
from crawler.urls import host, site


def sites(passages: Sequence[Passage], vocabulary: Vocabulary) -> list[Bag]:
    """The site, and the folders of it. A site that has pages on many names says little."""
    places, folders, large = [], [], []
    for passage in passages:
        url = passage.result.page.url
        weight = _particular(site(url), vocabulary) if host(url) else 0
        places.append({site(url): weight} if weight else {})
        folders.append(dict.fromkeys(_folders(url), weight) if weight else {})
        large.append({site(url): 1 - weight} if host(url) and weight < 1 else {})
    template = replace(bag_of("a large site, whose pages all look alike", large), sign=-1)
    return [*(bag_of("site and address", _uncommon(held)) for held in (places, folders)), template]


def links(passages: Sequence[Passage], vocabulary: Vocabulary) -> list[Bag]:
    """The pages and the sites that results link to. A result counts as linking to itself."""
    pages, places = [], []
    for passage in passages:
        own, outward = passage.result.page.url, passage.content.links
        weight = (1 + len(outward) / 5) ** -0.5
        pages.append({_bare(url): weight for url in outward} | {_bare(own): 1.0})
        led = dict.fromkeys(map(site, outward), weight) | ({site(own): 1.0} if host(own) else {})
        places.append({place: led[place] * _particular(place, vocabulary) for place in led})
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


def _particular(place: str, vocabulary: Vocabulary) -> float:
    """From 1 for a site that no other name's results are on, to 0 for one that all are on."""
    return 0 if is_hub(f"http://{place}/") else max(0, 1 - vocabulary.site_spread(place) / 5)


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
