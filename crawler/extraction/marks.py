"""What an element's tag and attributes say of it: that it is a menu, a notice, or the content."""

import re
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache


class Mark(IntEnum):
    """Whether an element may be frame. Where several apply, the highest counts."""

    NONE = 0
    #: A class or id that names a part of the frame. Wrappers of whole pages have those too.
    NAMED = 1
    #: A class or id that names the body of an article, which overrules one that names frame.
    BODY = 2
    #: Readers' comments.
    COMMENTS = 3
    #: A header, footer or sidebar, which within an article is the article's own.
    MARGIN = 4
    #: An element or role that is frame by definition, or a consent notice.
    CERTAIN = 5
    HIDDEN = 6
    #: The role of the content itself, which overrules the rest.
    MAIN = 7


# Looking up an enum's member is slow.
_NONE, _HIDDEN = Mark.NONE, Mark.HIDDEN
TAG_MARKS = {
    **dict.fromkeys(["header", "footer", "aside"], Mark.MARGIN),
    **dict.fromkeys(["nav", "dialog", "search", "button", "select"], Mark.CERTAIN),
    # It mostly asks for scripts, but on a page that scripts build it may hold the article.
    "noscript": Mark.NAMED,
    "figcaption": Mark.NAMED,
    # What is embedded is mostly advertisements, players and trackers.
    "iframe": Mark.CERTAIN,
}
TELLING_ATTRIBUTES = frozenset({"class", "id", "role", "style", "hidden", "aria-label", "itemprop"})
_ROLES = frozenset(
    {"navigation", "banner", "contentinfo", "complementary", "search", "menu", "menubar"}
    | {"dialog", "alertdialog", "toolbar"}
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Generated names spell words by chance: "block-9f3ad41c".
_HASH = re.compile(r"(?<![^\W_])(?=[^\W_]*\d[a-wyzA-Z])[^\W_]+")
# Classes that tell a state or a topic, such as "has-sidebar", "tag-cookies" and "pt-navbar".
_INCIDENTAL = re.compile(
    r"(?:has|with|without|no|is|tag|category|topic|layout|[pm][tblr])[-_]|.*[:\[]"
    r"|.*[-_](?:enabled|disabled|pending|accepted|open|closed)$"
)
_BODY = re.compile(
    r"(?:article|entry|post|story|newsletter|mat sidenav) (?:body|content|container|text)"
    r"|type post|hentry|node type [a-z ]+"
)
# By id, role and class: tabs, accordions, streamed React and fade-ins, all shown by scripts.
_REVEALED = re.compile(
    r"^S:[\da-f]+ |\btab-?(?:pane|content)|accordion|\bcollaps|read-?more|\bwow\b"
    r"|(?<![a-z])(?:bio|biography|abstract)(?![a-z])"
)
_CONSENT = re.compile(
    r"\b(?:onetrust|didomi|usercentrics|truste|osano|iubenda|cmplz|cky|qc cmp|borlabs"
    r"|cc (?:window|banner)|sp message|cookies? ?(?:bot|consent|law)|(?:cookies?|consent|gdpr"
    r"|privacy) ?(?:banner|bar|notice|notification|popup|modal|message|wall|dialog))\b"
)
_COMMENTS = re.compile(r"\b(?:comments?(?:list|form)?|respond|disqus|kommentare?)\b")
_PARTS = re.compile(
    r"\b(?:(?:top|main|side|left|right|sub|site|global)?(?:nav|navi|navbar|navigation|menu|menubar)"
    r"|(?:site|page)?footer|foot|sidebar|breadcrumbs?|masthead|(?:site|global) ?header|top ?bar"
    r"|toolbar|share|sharing|sharedaddy|addthis|addtoany|cookies?|newsletter|subscribe"
    r"|social(?! (?:work|scien|psych|polic|studies|justice|impact|history|care|research))"
    r"|signup|ads?|advert|advertisement|adsbygoogle|promo|sponsored|outbrain|taboola"
    r"|related|relatedposts|recommended|recommendations?|trending|most (?:read|popular)"
    r"|pagination|pager|copyright|colophon|disclaimer|skip (?:link|to)|popup|modal"
    r"|consent|gdpr|ccpa|tags|tagcloud|login|ratings?|captions?|credits?"
    r"|(?:post|entry|article) ?meta\w*"
    r"|sr only|screen reader|visually ?hidden)\b"
)
_WORDINGS = ((_CONSENT, Mark.CERTAIN), (_COMMENTS, Mark.COMMENTS), (_PARTS, Mark.NAMED))
_NOT_SHOWN = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
_LONGEST_VALUE = 300


def attribute_mark(attributes: Mapping[str, str | None]) -> Mark:
    """What an element's attributes say about it."""
    mark = _NONE
    for name, value in attributes.items():
        if name in TELLING_ATTRIBUTES:
            found = _value_mark(name, value and value[:_LONGEST_VALUE])
            if found > mark and not (found is _HIDDEN and _is_revealed(attributes)):
                mark = found
    return mark


def _is_revealed(attributes: Mapping[str, str | None]) -> bool:
    return bool(
        _REVEALED.search(" ".join(attributes.get(n) or "" for n in ("id", "role", "class")))
    )


@lru_cache(maxsize=1 << 14)
def _value_mark(attribute: str, value: str | None) -> Mark:
    if attribute == "hidden":
        return Mark.NONE if value == "until-found" else Mark.HIDDEN
    if not value:
        return _NONE
    if attribute in ("class", "id"):
        names = value.split()
        # Medium and its like number their styles "ab ac ad ae".
        if "ad" in names and sum(len(name) <= 2 for name in names) > 2:
            names.remove("ad")
        marks = set(map(_name_mark, names))
        return Mark.BODY if Mark.BODY in marks else max(marks, default=_NONE)
    if attribute == "style":
        return Mark.HIDDEN if _NOT_SHOWN.search(value) else _NONE
    if attribute == "role":
        return Mark.MAIN if value == "main" else Mark.CERTAIN if value.lower() in _ROLES else _NONE
    if attribute == "itemprop":
        return Mark.BODY if value == "articleBody" else _NONE
    return Mark.CERTAIN if _CONSENT.search(value.lower()) else _NONE


@lru_cache(maxsize=1 << 14)
def _name_mark(name: str) -> Mark:
    """What one class or id says."""
    words = " ".join(_WORD.findall(name)).lower()
    if _BODY.fullmatch(words):
        return Mark.BODY
    for wording, mark in _WORDINGS:
        if wording.search(words) and not _INCIDENTAL.match(name):
            unhashed = " ".join(_WORD.findall(_HASH.sub("", name))).lower()
            return mark if wording.search(unhashed) else _NONE
    return _NONE
