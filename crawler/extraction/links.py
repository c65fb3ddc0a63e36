"""From the addresses that a page gives to its links and e-mail addresses."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from crawler.urls import resolver

MAX_URL_LENGTH = 8192

_WRITTEN = re.compile(r"""\b(?:https?://|(?<![@./-])www\.)[^\s<>"“”]+""", re.IGNORECASE)
_EMAIL = re.compile(r"[\w.%+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")


def resolve_links(
    addresses: Iterable[str], *, url: str, base: str, limit: int
) -> dict[str, list[str]]:
    """The first `limit` links out of the page at `url`, each with the ways it was written."""
    resolve = resolver(base)
    links: dict[str, list[str]] = {}
    for address in dict.fromkeys(addresses):
        link = resolve(address)
        if link in links:
            links[link].append(address)
        elif link and link != url and len(link) <= MAX_URL_LENGTH:
            if len(links) == limit:
                break
            links[link] = [address]
    return links


def mail_addresses(addresses: Iterable[str]) -> tuple[str, ...]:
    """The recipients of the `mailto:` links, in lower case and each once."""
    emails = (
        email.lower()
        for address in addresses
        if address.lstrip()[:7].lower() == "mailto:"
        for email in _EMAIL.findall(unquote(address.partition("?")[0][:2000]))
    )
    return tuple(dict.fromkeys(emails))


def written_urls(text: str) -> list[str]:
    """The URLs written out in running text, less the punctuation around them."""
    urls = []
    for written in _WRITTEN.findall(text):
        url = written.rstrip(".,;:!?'’]}*")
        if url.count(")") > url.count("("):
            url = url.rpartition(")")[0].rstrip(".,;:!?")
        urls.append(url if url[0] in "hH" else f"http://{url}")
    return urls
