"""HTML, parsed as a browser parses it."""

import re

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from crawler.extraction.challenge import is_challenge
from crawler.extraction.frame import Partition, partition
from crawler.extraction.inline import with_markers
from crawler.extraction.layout import lay_out
from crawler.extraction.links import MAX_URL_LENGTH, mail_addresses, resolve_links
from crawler.extraction.metadata import read_metadata
from crawler.extraction.structured import microdata_people
from crawler.extraction.text import plain
from crawler.redirects import refresh_target
from crawler.store.records import Page, Status
from crawler.urls import canonical

# Empty in XHTML, but in HTML such an element would take in the rest of the page.
_SELF_CLOSED = re.compile(rb"<(script|title|iframe|textarea|style)(\s[^<>]*)?/>")
# A browser shows what such a template holds. The parser ignores the end tag that is left over.
_SHADOW_ROOT = re.compile(rb"<template(?=\s[^<>]{0,200}shadowroot)")
_PERSON = "schema.org/Person"
# Formatting elements are cut out, and their microdata would go with them.
_FORMATTED_PROPERTY = re.compile(
    rb"<(b|i|em|strong)((?=\s[^<>]{0,200}itemprop)[^<>]*+>[^<]*+)</\1>"
)


def read_html(url: str, source: str, max_links: int) -> Page:
    """A page with the text that a browser without scripts shows, and its links."""
    tree = LexborHTMLParser(_prepared(source), options=LexborDocumentOptions.WO_EVENTS)
    microdata = microdata_people(tree) if _PERSON in source else []
    is_frameset = tree.body is None
    layout = lay_out(tree)
    metadata = read_metadata(url, layout, microdata)
    parts = partition(layout)
    if is_challenge(metadata.title, parts.blocks, source):
        return Page(url, Status.BLOCKED, "the site sent a check for robots in place of the page")
    base = (metadata.base and canonical(metadata.base[:MAX_URL_LENGTH], url)) or url
    links = resolve_links(layout.addresses, url=url, base=base, limit=max_links)
    in_content = parts.content_addresses
    return Page(
        url,
        Status.OK,
        "the page is only a set of frames that show other pages" if is_frameset else "",
        redirect=refresh_target(metadata.refresh, url, base) if metadata.refresh else None,
        title=metadata.title,
        description=metadata.description,
        metadata=metadata.statements,
        blocks=parts.blocks + _unshown_article(metadata.article, parts),
        frame_blocks=parts.frame_blocks,
        links=tuple(links),
        frame_links=frozenset(
            position
            for position, written in enumerate(links.values())
            if in_content.isdisjoint(written)
        ),
        emails=mail_addresses(layout.addresses),
        published=metadata.published,
        structured=metadata.people,
    )


def _unshown_article(article: str, parts: Partition) -> tuple[str, ...]:
    """The article that JSON-LD holds, on a page that leaves it to scripts to show it."""
    if not article:
        return ()
    shown = sum(len(text) for at, text in enumerate(parts.blocks) if at not in parts.frame_blocks)
    lines = tuple(filter(None, map(plain, article.splitlines())))
    return lines if sum(map(len, lines)) > 2 * shown else ()


def _prepared(source: str) -> bytes:
    markup = source.encode()
    if markup.startswith(b"<?xml") or b"/1999/xhtml" in markup[:500]:
        markup = _SELF_CLOSED.sub(rb"<\1\2></\1>", markup)
    if _PERSON in source:
        markup = _FORMATTED_PROPERTY.sub(rb"<span\2</span>", markup)
    if "shadowroot" in source:
        markup = _SHADOW_ROOT.sub(b"<wbr", markup)
    return with_markers(markup)
