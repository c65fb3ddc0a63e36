"""A URL's canonical form, and the site that it belongs to."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

import can_ada

if TYPE_CHECKING:
    from tldextract import TLDExtract

Scope = Literal["domain", "host"]

_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|msclkid|mc_cid|mc_eid|igshid)(?:=|$)")


def canonical(url: str, base: str | None = None) -> str | None:
    """The URL as a browser resolves it, less fragment, credentials and tracking parameters.

    None unless it is a well-formed `http` or `https` URL.
    """
    return resolver(base)(url)


def resolver(base: str | None) -> Callable[[str], str | None]:
    """`canonical` for the many links of one page, whose base is parsed only once."""
    try:
        parse = can_ada.parse if base is None else can_ada.parse(base).__add__
    except (ValueError, TypeError):
        parse = can_ada.parse

    def resolve(url: str) -> str | None:
        try:
            parsed = parse(url)
            href = parsed.href
        except (ValueError, TypeError):
            return None
        if not href.startswith(("http://", "https://")):
            return None
        if "@" in href:
            parsed.username = parsed.password = ""
            href = parsed.href
        address, _, query = href.partition("#")[0].partition("?")
        if query and _TRACKING.search(query):
            query = "&".join(part for part in query.split("&") if not _TRACKING.match(part))
        return f"{address}?{query}" if query else address

    return resolve


def page_url(url: str) -> str:
    """The URL under which a result's page is stored: canonical, where it has such a form."""
    return canonical(url) or url


def host(url: str) -> str:
    """The host of a canonical URL, without its port. Empty for anything else."""
    if not url.startswith(("http://", "https://")):
        return ""
    authority = url.split("/", 3)[2]
    return authority if authority.endswith("]") else authority.rsplit(":", 1)[0]


def site(url: str, scope: Scope = "domain") -> str:
    """The site of a canonical URL: its registrable domain, or under `host` scope its host.

    A host with no public suffix is a site of its own, and so is a URL with no host.
    """
    name = host(url)
    return (name if scope == "host" else domain(name)) or url


@lru_cache(maxsize=1 << 14)
def domain(hostname: str) -> str:
    """The registrable domain of a host, with private suffixes such as `github.io` respected."""
    return _suffixes()(hostname).top_domain_under_public_suffix or hostname


def has_public_suffix(hostname: str) -> bool:
    """Whether a host's name ends as those on the public web do, unlike `urls.txt`."""
    found = _suffixes()(hostname)
    return bool(found.suffix and (found.domain or found.is_private))


@cache
def _suffixes() -> "TLDExtract":
    from tldextract import TLDExtract

    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
