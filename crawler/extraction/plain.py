"""Plain text."""

from crawler.extraction.links import resolve_links, written_urls
from crawler.extraction.text import paragraphs
from crawler.store.records import Page, Status


def read_plain(url: str, text: str, max_links: int) -> Page:
    """A page with the text's paragraphs, and the URLs written in it as links."""
    links = resolve_links(written_urls(text), url=url, base=url, limit=max_links)
    return Page(url, Status.OK, blocks=tuple(paragraphs(text)), links=tuple(links))
