"""The text of a result that the papers' methods read."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from crawler.store.records import Page, Result, Status
from crawler.urls import canonical

_URL_NOISE = re.compile(r"\.\w{2,5}$|\b(?:index|default|home|main|page|cgi-bin)\b|[\W\d_]")


@dataclass(frozen=True, slots=True)
class Text:
    """A page's text, in the two parts that the papers treat differently."""

    #: Titles, snippets and descriptions, which count however short they are.
    headings: tuple[str, ...] = ()
    #: Running text, from which each paper drops pieces that are too short to be prose.
    blocks: tuple[str, ...] = ()


#: `summary` or `full_text`.
TextReader = Callable[[Page], Text]


def summary(page: Page) -> Text:
    """The title and the meta description."""
    return Text((page.title, page.description)) if page.status is Status.OK else Text()


def full_text(page: Page) -> Text:
    """The summary, and all but the frame. An empty shell is read by its metadata."""
    if page.status is not Status.OK:
        return Text()
    blocks = tuple(text for at, text in enumerate(page.blocks) if at not in page.frame_blocks)
    return Text((*summary(page).headings, "" if blocks else page.metadata), blocks)


def result_text(result: Result, read: TextReader) -> Text:
    """The content of a result's page, with its title and snippet, and its URL if it is unread."""
    text = read(result.page)
    headings = [result.title, result.snippet, *text.headings]
    if result.page.status is not Status.OK and (result.title or result.snippet):
        path = urlsplit(canonical(result.url) or "").path
        headings.append(_URL_NOISE.sub(" ", unquote(path)))
    return Text(tuple(dict.fromkeys(filter(None, headings))), text.blocks)
