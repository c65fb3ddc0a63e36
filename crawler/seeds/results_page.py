"""A search engine's results page, as a browser saved it.

Engines change their class names, so only what they all do is relied on: a result's title is a link
that leaves the engine, in a heading or in markup that repeats, and its snippet stands next to it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from urllib.parse import parse_qsl, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.seeds.raw import RawSeed
from crawler.seeds.typed_urls import is_shortened, seed_url
from crawler.urls import canonical, host, site
from namesakes.errors import BadInputError

_MAX_CHARACTERS = 30_000_000
_MAX_TAGS = 100_000
#: How far above its title a result's own markup may start.
_MAX_LEVELS = 10
_MIN_SNIPPET, _MAX_SNIPPET = 25, 600

_UNKNOWN_ENGINE = "http://engine.invalid/"
_QUERY_FIELDS = ("q", "query", "p", "text", "wd", "search", "search_query")
_HEADINGS = "h2, h3, h4, [role=heading]"
_NO_RESULTS = (
    "script, style, noscript, template, svg, button, select, [hidden], nav, aside, body > header,"
    " footer, [role=navigation], [role=banner], [role=contentinfo], [role=complementary]"
)
_INLINE = frozenset(["-text", "b", "em", "i", "mark", "span", "strong", "time", "u", "wbr", "font"])
_ADVERT_LINK = re.compile(r"/(?:aclk|aclick|y\.js)\?")
_ADVERT_LABEL = re.compile(r"ads?|advert(?:isement)?|sponsored(?: results?)?|gesponsert|anzeige")


def read_results_page(html: str, url: str) -> Iterator[RawSeed]:
    """The results in a page that was saved from `url`, which is empty if it is not known."""
    if len(html) > _MAX_CHARACTERS or html.count("<") > _MAX_TAGS:
        raise BadInputError("this is too large for a results page: save fewer results at a time")
    tree = LexborHTMLParser(html)
    engine = canonical(url) or _declared_url(tree) or _UNKNOWN_ENGINE
    query = _query(tree, engine)
    says_search = any(
        re.search(r"(?i)\b(?:search|results)\b", title.text()) for title in tree.css("title")
    )
    for node in reversed(tree.css(_NO_RESULTS)):
        node.decompose()
    titles = _title_links(tree, engine)
    if not titles or not (query or says_search or _are_headed_results(titles)):
        raise BadInputError(
            "this page shows no search results: save a results page whole, once it has loaded,"
            " or store other saved pages with `python -m crawler import`"
        )
    holders = Counter(node.mem_id for link in titles.values() for node in _ancestors(link))
    for number, (target, link) in enumerate(titles.items(), 1):
        title = max(_lines(link.css_first(_HEADINGS) or link, link), key=len, default="")
        lines = _lines_beside(link, title, holders)
        if not any(_ADVERT_LABEL.fullmatch(line.lower()) for line in lines):
            snippet = max(lines, key=len, default="")[:_MAX_SNIPPET]
            fields = {"url": target, "title": title, "snippet": snippet}
            yield RawSeed(f"result {number}", fields, query)


def _declared_url(tree: LexborHTMLParser) -> str | None:
    """The engine's address, which a browser writes into links as it saves a page."""
    forms = tree.css(", ".join(f"form:has([name={field}])" for field in _QUERY_FIELDS))
    nodes = [*tree.css("base, link[rel=canonical], link[rel=search]"), *forms]
    urls = (node.attrs.get("href") or node.attrs.get("action") or "" for node in nodes)
    return next(filter(None, map(canonical, urls)), None)


def _query(tree: LexborHTMLParser, engine: str) -> str:
    """What was searched for. The address is the better witness, as the box may be retyped."""
    boxes = {
        box.attrs.get("name"): box.attrs.get("value") or box.text()
        for box in reversed(tree.css("input, textarea"))
    }
    fields = boxes | dict(parse_qsl(urlsplit(engine).query))
    values = (fields.get(name, "").strip() for name in _QUERY_FIELDS)
    return next((value for value in values if any(map(str.isalpha, value))), "")


def _title_links(tree: LexborHTMLParser, engine: str) -> dict[str, LexborNode]:
    """Each result's URL and the link of its title, in the page's order."""
    headed: dict[str, LexborNode] = {}
    alike: dict[tuple[object, ...], dict[str, LexborNode]] = defaultdict(dict)
    for link in tree.css("a[href]"):
        target = _target(link.attrs.get("href") or "", engine)
        if target and _is_headed(link) and link.text().strip():
            headed.setdefault(target, link)
        if target and site(target) != site(engine) and _lines(link, link):
            shape = (link.attrs.get("class"), *(node.tag for node in _ancestors(link)))
            alike[shape].setdefault(target, link)
    # Of a result's links to one page, the title's comes first, and so wins a tie.
    commonest = max(alike.values(), key=len, default={})
    return headed if 2 * len(headed) >= len(commonest) else commonest


def _target(href: str, engine: str) -> str | None:
    """Where a link leads, unless that is an advert or another page of the engine."""
    resolved = canonical(href.strip(), engine)
    if not resolved or _ADVERT_LINK.search(resolved):
        return None
    # Canonical, since an engine adds fragments and tracking parameters of its own.
    target = canonical(seed_url(resolved) or "") or resolved
    parts, own = urlsplit(resolved), urlsplit(engine)
    if urlsplit(target).netloc != own.netloc:
        return target
    fields = dict(parse_qsl(parts.query))
    if parts.path in (own.path, "/search"):
        return None
    wrapped = map(canonical, fields.values())
    inner = next((url for url in wrapped if url and host(url) != host(engine)), None)
    # Some engines hide the address behind a redirect of their own, which a crawl follows.
    return inner or (resolved if "url" in fields and engine != _UNKNOWN_ENGINE else None)


def _is_headed(link: LexborNode) -> bool:
    above = islice(_ancestors(link), 2)
    return bool(link.css_first(_HEADINGS)) or any(
        node.tag in ("h2", "h3", "h4") or node.attrs.get("role") == "heading" for node in above
    )


def _are_headed_results(titles: dict[str, LexborNode]) -> bool:
    """Unlike a site's own list of headlines, results lead to several sites."""
    sites = {site(url) for url, link in titles.items() if _is_headed(link)}
    return len(sites) > max(1, len(titles) / 3)


def _lines_beside(link: LexborNode, title: str, holders: Counter[int]) -> list[str]:
    """The other lines of the smallest part of the page that has this result's snippet.

    A larger part could describe a namesake, so none that holds another result is looked at.
    """
    lines: list[str] = []
    part = link
    for ancestor in _ancestors(link):
        if holders[ancestor.mem_id] > 1 or ancestor.tag in ("body", "main"):
            break
        part = ancestor
        lines = [line for line in _lines(part, link) if line != title]
        if any(len(line) >= _MIN_SNIPPET for line in lines):
            return lines
    # In a table or a flat list, the snippet is not around the title, but follows it.
    following = part.next if part.tag not in ("div", "li", "article", "section") else None
    while following and not lines and not holders[following.mem_id] and following.tag != "a":
        lines, following = _lines(following, link), following.next
    return lines


def _ancestors(node: LexborNode) -> Iterator[LexborNode]:
    for _ in range(_MAX_LEVELS):
        if node.tag == "body" or not (parent := node.parent):
            return
        yield (node := parent)


def _lines(root: LexborNode, link: LexborNode) -> list[str]:
    """An element's lines of words, less addresses and links that lead elsewhere than `link`."""
    pieces: list[str] = []
    pending: list[LexborNode | None] = [root]
    while pending:
        node = pending.pop()
        if node is None or node.tag not in _INLINE:
            pieces.append("\0")
        if node is None or _is_aside(node, link):
            continue
        if node.tag == "-text":
            pieces.append(node.text_content or "")
        elif node.is_element_node:
            end = [] if node.tag in _INLINE else [None]
            pending += [*end, *reversed(list(node.iter(include_text=True)))]
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\0"))
    return [line for line in lines if any(map(str.isalpha, line)) and not _is_address(line)]


def _is_aside(node: LexborNode, link: LexborNode) -> bool:
    if node.tag == "a":
        return node.attrs.get("href") != link.attrs.get("href")
    # Inside the link, an address may stand before the title with nothing between them.
    starts_link = (
        node.tag == "span"
        and node.next
        and link.first_child
        and link.first_child.mem_id == node.mem_id
    )
    return node.tag == "cite" or bool(starts_link and _is_address(node.text().strip()))


def _is_address(line: str) -> bool:
    return is_shortened(line) or (" " not in line and bool(seed_url(line)))
