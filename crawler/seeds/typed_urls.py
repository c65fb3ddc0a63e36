"""URLs as people type them, and as search engines wrap them."""

import base64
import re
from urllib.parse import parse_qs, unquote

from crawler.extraction.links import MAX_URL_LENGTH
from crawler.urls import canonical, has_public_suffix, host
from namesakes.logins import without_login

_HTTP = re.compile(r"https?:/", re.IGNORECASE)
# No crawl fetches these, but they are results all the same, with a title and a snippet.
_UNFETCHABLE = re.compile(r"(?:ftp|file):/|data:\w*[/,;]", re.IGNORECASE)
_BARE_HOST = re.compile(r"([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?(?:[/?#]|$)")
_PRIVATE_HOST = re.compile(r"localhost|\d+(?:\.\d+){3}|\[.*|www\..+\..+|.+\.(?:test|example|local)")
_SEPARATOR = re.compile(r"([,;\s]+)")

# How an engine shows an address: "example.com › news › 2025", or with a part left out.
_SHORTENED = re.compile(
    r"(?:https?://)?(?:[\w-]+\.)+[\w-]+(?::\d+)?(?:/?\s*[›»>]\s*[^\s›»>]|/[^\s?#]*?(?:…|/\.\.\.(?!\.)|\.\.\.(?!\S)))"
)

# Each wrapper's address up to its query, and the parameters that may hold the real URL.
_WRAPPERS = {
    re.compile(rf"https?://(?:[\w-]+\.)*{address}\?"): parameters
    for address, parameters in {
        r"google(?:\.\w{2,3}){1,2}/(?:url|scholar_url|imgres)": ("url", "imgrefurl", "q"),
        r"bing\.com/(?:ck/a|news/apiclick\.aspx|newtabredir|alink/link)": ("url", "u"),
        r"duckduckgo\.com/l/?": ("uddg",),
        r"(?:facebook\.com/l\.php|l\.instagram\.com/)": ("u",),
        r"linkedin\.com/(?:redir/redirect|safety/go)/?": ("url",),
        r"youtube\.com/redirect": ("q",),
        r"safelinks\.protection\.(?:outlook\.com|office365\.us|partner\.outlook\.cn)/[^?]*": (
            "url",
        ),
        r"(?:office(?:365)?\.(?:com|net)|live\.com|microsoft)/[^?]*safelinks?\.html": ("url",),
    }.items()
}
_YAHOO = re.compile(r"https?://(?:[\w-]+\.)*search\.yahoo\.com/.*?/RU=([^/]+)")


def seed_url(written: str) -> str | None:
    """The URL that was meant: with a scheme, out of any wrapper, and with no user or password.

    None if there is none.
    """
    url = written.strip().strip("\"'“”‘’<>\u200b\u200e\u200f\ufeff").strip()
    if len(url) > MAX_URL_LENGTH or "\n" in url:
        return None
    url = without_login(url)
    if _UNFETCHABLE.match(url):
        return url
    if is_shortened(url):
        return None
    if url.startswith("/url?"):
        url = f"https://google.com{url}"
    elif not _HTTP.match(url):
        bare = _BARE_HOST.match(url := url.removeprefix("//"))
        if not bare or not (bare[2] or is_host(bare[1].lower())):
            return None
        # Sites that want https redirect to it; the reverse seldom holds.
        url = f"http://{url}"
    if not (resolved := canonical(url)):
        return None
    inner = _unwrapped(resolved)
    return (inner and _HTTP.match(inner) and seed_url(inner)) or url


def is_shortened(text: str) -> bool:
    """Whether a text starts with an address as an engine shows it, which leads to no page."""
    return bool(_SHORTENED.match(text))


def split_urls(text: str) -> list[str]:
    """Split a list where a separator is followed by a URL, since URLs hold commas too."""
    first, *rest = _SEPARATOR.split(text.strip(",; \t\r\n"))
    urls = [[first]]
    in_query = "?" in first
    for separator, piece in zip(rest[::2], rest[1::2], strict=True):
        # After a "›" comes a part of the same address, which may look like a host: "node.js".
        in_trail = urls[-1][-1].endswith(("›", "»")) or urls[-1][-1] == ">"
        bare_may_start = not in_trail and (
            not in_query or len(separator) > 1 or separator.isspace()
        )
        if _HTTP.match(piece) or (bare_may_start and seed_url(piece)):
            urls.append([piece])
            in_query = False
        else:
            urls[-1] += separator, piece
        in_query = in_query or "?" in piece
    return ["".join(pieces) for pieces in urls]


def is_host(name: str) -> bool:
    """Whether a word with no scheme before it is a host's name, and not a file's."""
    if _PRIVATE_HOST.fullmatch(name):
        return True
    return "." in name and has_public_suffix(host(canonical(f"http://{name}") or ""))


def _unwrapped(url: str) -> str | None:
    if found := _YAHOO.match(url):
        return unquote(found[1])
    for wrapper, parameters in _WRAPPERS.items():
        if found := wrapper.match(url):
            query = parse_qs(url[found.end() :].replace("&amp;", "&").replace("+", "%2B"))
            target = next((query[name][0] for name in parameters if name in query), "")
            if not target.startswith("a1"):
                return target
            try:
                return base64.urlsafe_b64decode(f"{target[2:]}==").decode()
            except ValueError:
                return None
    return None
