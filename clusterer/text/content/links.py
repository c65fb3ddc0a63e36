"""The links and related pages that a result's content leads to, apart from its frame's."""

import re
from collections.abc import Collection

from crawler.store.records import Kind, Page, Related, Result
from crawler.urls import site
from namesakes.hubs import HUBS

_PLUMBING = re.compile(
    r"""[/.\-_](?:share[rs]?|sharing|sharearticle|share-offsite|intent|submit|bookmark|pin/create
    |privacy|privacy-?policy|cookies?|consent|terms|tos|legal|licen[sc]es?|policies
    |log-?in|sign-?in|sign-?up|subscribe|getflashplayer|readstep2?|acrobat)(?:[/.?\-_]|$)""",
    re.X | re.I,
)
_MOST_LINKS = 300


def is_plumbing(url: str) -> bool:
    """It is a share button, a policy, a login, or the front page of one of the web's hubs."""
    path = "/" + "".join(url.split("/", 3)[3:])
    return bool(_PLUMBING.search(path)) or (path == "/" and is_hub(url))


def is_hub(url: str) -> bool:
    """It is on a site that everyone links to, or has a page on."""
    return site(url) in HUBS


def outward_links(page: Page) -> list[str]:
    """The links to other sites, but for those in a marked frame and plumbing."""
    own = site(page.url)
    links = (url for at, url in enumerate(page.links) if at not in page.frame_links)
    outward = [url for url in links if site(url) != own][:_MOST_LINKS]
    return [url for url in outward if not is_plumbing(url)]


def related_pages(result: Result, links: Collection[str]) -> list[Related]:
    """The related pages, less those that the walk reached only by links other than `links`."""
    walked = result.related.get(Kind.PPR8) or result.related.get(Kind.PPR16, ())
    by_content = _reached(set(links), walked)
    by_frame = _reached(set(result.page.links).difference(links), walked, frames=True)
    kept = [r for r in walked if r.url in by_content or (links and r.url not in by_frame)]
    return [r for r in (*kept, *result.related.get(Kind.IMPORTED, ())) if not is_plumbing(r.url)]


def address_of(related: Related) -> str:
    """Where the related page's redirects end, if that is known."""
    return related.page.url if related.page else related.url


def _reached(start: set[str], related: tuple[Related, ...], *, frames: bool = False) -> set[str]:
    pages = {r.url: r.page for r in related if r.page and r.page.links}
    reached = set(start)
    while waiting := reached & pages.keys():
        for url in waiting:
            page = pages.pop(url)
            reached.update(page.links if frames else outward_links(page))
    return reached
