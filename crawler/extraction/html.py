"""HTML, parsed as a browser parses it."""

import re
from itertools import repeat

import frostwork
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from crawler.extraction.challenge import is_challenge
from crawler.extraction.layout import INERT, lay_out
from crawler.extraction.links import MAX_URL_LENGTH, mail_addresses, resolve_links
from crawler.extraction.metadata import read_metadata
from crawler.store.records import Page, Status
from crawler.urls import canonical

# A parser copies every unclosed formatting element into every later paragraph, so that 50 KB of
# markup can fill a gigabyte. So none reaches it. Their tags say nothing and are a third of an old
# page's: the plain ones are cut out, and the rest (the group) are renamed. Testing the first
# letter apart, spelt in both cases, halves the time.
_STYLES = (
    rb"[bBiIuUsS]|[fF](?i:ont)|[sS](?i:trong|mall|trike)|[eE][mM]|[iI][mM][gG]|[tT][tT]"
    rb"|[bB](?i:ig)|[cC](?i:ode)|[nN](?i:obr)"
)
_FORMATTING = re.compile(
    rb"""<(?=/?+[aAbBcCeEfFiInNsSuU]|/?+[tT][tT])(?:
        /?+(?:%b)(?:>|\s[^<>"']*+(?:"[^<>"]*+"[^<>"']*+)*+(?<!--)>)
        |(/?+(?:[aA]|%b))(?=[\s/>])
    )"""
    % (_STYLES, _STYLES),
    re.VERBOSE,
)
# A parser ignores "</>", unless an earlier tag lacks its ">".
_STAND_INS = {None: f"{INERT}</>".encode()} | {
    name.encode(): f"<{name}{INERT}".encode() for name in ("a", "A", "/a", "/A")
}
# Empty in XHTML, but in HTML such an element would take in the rest of the page.
_SELF_CLOSED = re.compile(rb"<(script|title|iframe|textarea|style)(\s[^<>]*)?/>")
# A page that waits longer before it moves on was meant to be read.
_MAX_REFRESH_SECONDS = 10


def read_html(url: str, source: str, max_links: int) -> Page:
    """A page with the text that a browser without scripts shows, and its links."""
    tree = LexborHTMLParser(_prepared(source), options=LexborDocumentOptions.WO_EVENTS)
    layout = lay_out(tree)
    metadata = read_metadata(layout.describing)
    if is_challenge(metadata.title, layout.blocks, source):
        return Page(url, Status.BLOCKED, "the site sent a check for robots in place of the page")
    base = (metadata.base and canonical(metadata.base[:MAX_URL_LENGTH], url)) or url
    links = resolve_links(layout.addresses, url=url, base=base, limit=max_links)
    in_content = layout.content_addresses
    return Page(
        url,
        Status.OK,
        redirect=_refresh_target(metadata.refresh, url, base) if metadata.refresh else None,
        title=metadata.title,
        description=metadata.description,
        metadata=metadata.statements,
        blocks=tuple(layout.blocks),
        frame_blocks=layout.frame_blocks,
        links=tuple(links),
        frame_links=frozenset(
            position
            for position, written in enumerate(links.values())
            if in_content.isdisjoint(written)
        ),
        emails=mail_addresses(layout.addresses),
    )


def _prepared(source: str) -> bytes:
    markup = source.encode()
    if markup.startswith(b"<?xml") or b"/1999/xhtml" in markup[:500]:
        markup = _SELF_CLOSED.sub(rb"<\1\2></\1>", markup)
    pieces = _FORMATTING.split(markup)
    pieces[1::2] = map(_STAND_INS.get, pieces[1::2], repeat(b"<wbr"))
    return b"".join(pieces)


def _refresh_target(element: str, url: str, base: str) -> str | None:
    refresh = frostwork.navigation(element, base).meta_refresh
    if refresh is None or refresh.delay > _MAX_REFRESH_SECONDS:
        return None
    target = canonical(refresh.url, base)
    return None if target in (url, base) else target
