"""Where a result is on the web, and where it leads."""

import re
from collections.abc import Collection
from functools import lru_cache

from clusterer.methods.learned.reading.bags import Bag, bag_of
from clusterer.methods.learned.reading.vocabulary import load_vocabulary
from clusterer.text.content import Content
from clusterer.text.content.links import is_hub
from crawler.urls import host, site

_INDEX = re.compile(r"/(?:(?:index|default)\.\w{3,4})?$")


def address_bags(url: str, copies: Collection[str]) -> dict[str, Bag]:
    """A page's own address and those of its copies, its site, and the folders that it is in."""
    if not host(url):
        return {}
    home, weight = site(url), _particular(site(url))
    return {
        "address": bag_of(dict.fromkeys(map(_bare, (url, *copies)), 1)),
        "site": bag_of({home: weight}),
        "large site": bag_of({home: 1 - weight}),
        "folders": bag_of(dict.fromkeys(_folders(url), weight)),
    }


def link_bags(content: Content) -> dict[str, Bag]:
    """The pages and the sites that it links to, and its related pages."""
    weight = (1 + len(content.links) / 5) ** -0.5
    sites = dict.fromkeys(map(site, content.links))
    return {
        "links": bag_of(dict.fromkeys(map(_bare, content.links), weight)),
        "linked sites": bag_of({each: weight * _particular(each) for each in sites}),
        "related pages": bag_of(dict.fromkeys(map(_bare, content.related), 0.5)),
    }


@lru_cache(maxsize=1 << 14)
def _particular(home: str) -> float:
    """From 1 for a site that no other name's results are on, to 0 for one that all are on."""
    return 0 if is_hub(f"http://{home}/") else max(0, 1 - load_vocabulary().site_spread(home) / 5)


def _folders(url: str) -> list[str]:
    parts = _bare(url).partition("?")[0].split("/")
    return ["/".join(parts[:depth]) + "/" for depth in range(1, min(max(len(parts), 2), 4))]


def _bare(url: str) -> str:
    return _INDEX.sub("", url.partition("//")[2].removeprefix("www.") or url)
