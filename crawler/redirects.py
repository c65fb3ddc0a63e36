"""Following redirects, for a crawl and an import alike.

A step is a `Page` whose `redirect` names the next URL. An HTTP redirect has no content. A refresh,
in a header or in the markup, has its own content too, which counts if the refresh leads nowhere.
"""

import html
import string
from collections.abc import Callable, Sequence
from dataclasses import replace
from urllib.parse import quote

import can_ada
import frostwork

from crawler.limits import MAX_REDIRECTS
from crawler.store.records import Page, Status
from crawler.urls import canonical

REDIRECT_CODES = (301, 302, 303, 307, 308)
# A page with this many characters of text is more than a notice that it has moved.
_SUBSTANCE = 500
# A page that waits longer before it moves on was meant to be read.
_MAX_REFRESH_SECONDS = 10


def http_redirect(url: str, code: int, location: bytes | None) -> Page | None:
    """The step that a response makes, a failure if it cannot be made, or None if it is no redirect.

    The target keeps its tracking parameters, since a site may insist on them.
    """
    if code not in REDIRECT_CODES or not location:
        return None
    written = _escaped(location)
    try:
        target = can_ada.parse(url) + written
    except ValueError:
        return Page(url, Status.FAILED, f"redirects to a malformed URL: {written[:200]}")
    if not canonical(target.href):
        return Page(url, Status.UNSUPPORTED, f"redirects to a {target.protocol[:50]} URL")
    target.username = target.password = ""
    address = target.href.partition("#")[0]
    return Page(url, Status.PENDING, f"redirects to {address[:200]}", redirect=address)


def with_refresh(page: Page, header: bytes | None) -> Page:
    """The page as a step to where its `Refresh` header leads, if it has one that counts."""
    if not header or page.status != Status.OK:
        return page
    # The HTML standard gives the header the meaning of this element.
    element = f'<meta http-equiv="refresh" content="{html.escape(_escaped(header))}">'
    target = refresh_target(element, page.url, page.url)
    return replace(page, redirect=target) if target else page


def refresh_target(element: str, url: str, base: str) -> str | None:
    """Where the markup of a meta refresh leads, if that is elsewhere and soon."""
    refresh = frostwork.navigation(element, base).meta_refresh
    if refresh is None or refresh.delay > _MAX_REFRESH_SECONDS:
        return None
    target = canonical(refresh.url, base)
    return None if target in (url, base) else target


def next_url(chain: Sequence[Page], limit: int = MAX_REDIRECTS) -> str | None:
    """The canonical URL to read after these steps, or None if they end, loop or are too many."""
    return None if _fault(chain, limit) else _target(chain[-1])


def final_page(chain: Sequence[Page], limit: int = MAX_REDIRECTS) -> Page:
    """The page that stands for the first URL of a chain that can be followed no further."""
    fault = _fault(chain, limit)
    end = Page(chain[0].url, Status.FAILED, fault, chain[0].fetched_at) if fault else chain[-1]
    if end.status != Status.OK:
        end = next((step for step in chain if sum(map(len, step.blocks)) >= _SUBSTANCE), end)
    return replace(end, redirect=None) if end.redirect else end


def leading_to(step: Page, end: Page) -> Page:
    """What the store keeps for a step, given the final page of its chain."""
    if step.url == end.url:
        return end
    # Transient with its end, which may be an error page that it will stop leading to.
    return Page(step.url, end.status, end.detail, step.fetched_at, end.transient, end.url)


def follow_saved(page: Page, saved: Callable[[str], Page | None]) -> Page:
    """What the store keeps for a page whose redirects can be followed among saved pages only."""
    chain = [page]
    while (url := next_url(chain)) and (step := saved(url)):
        chain.append(step)
    return leading_to(page, final_page(chain))


def _target(step: Page) -> str | None:
    return canonical(step.redirect) if step.redirect else None


def _fault(chain: Sequence[Page], limit: int) -> str | None:
    if not (target := _target(chain[-1])):
        return None
    if any(step.url == target for step in chain):
        return "a redirect loop"
    return f"more than {limit} redirects (REDIRECT_MAX_TIMES)" if len(chain) > limit else None


def _escaped(header: bytes) -> str:
    """Escaped byte by byte, so that the server is sent what it wrote, in whatever encoding."""
    return quote(header, safe=string.punctuation + " ")
