"""What an element's tag and attributes say of it: that it is a menu, a notice, or the content."""

import re
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from itertools import product
from operator import add


class Marking(IntEnum):
    """Whether an element may be frame. Where several apply, the highest counts."""

    NONE = 0
    #: A class or id that names a part of the frame. Wrappers of whole pages have those too.
    NAMED = 1
    #: A class or id that names the body of an article, which overrules one that names frame.
    BODY = 2
    #: Readers' comments.
    COMMENTS = 3
    #: A header, footer, sidebar or small print. An article's own header is not marked.
    MARGIN = 4
    #: An element or role that is frame by definition, or a consent notice.
    CERTAIN = 5
    HIDDEN = 6
    #: The role of the content itself, which overrules the rest.
    MAIN = 7


# Looking up an enum's member is slow.
_NONE, _BODY_MARK, _HIDDEN = Marking.NONE, Marking.BODY, Marking.HIDDEN
TAG_MARKS = {
    **dict.fromkeys(["header", "footer", "aside"], Marking.MARGIN),
    **dict.fromkeys(["nav", "dialog", "search", "button", "select"], Marking.CERTAIN),
    # It mostly asks for scripts, but on a page that scripts build it may hold the article.
    "noscript": Marking.NAMED,
    "figcaption": Marking.NAMED,
    # What is embedded is mostly advertisements, players and trackers.
    "iframe": Marking.CERTAIN,
}
_RARER_ATTRIBUTES = frozenset({"role", "style", "hidden", "aria-label", "itemprop"})
TELLING_ATTRIBUTES = _RARER_ATTRIBUTES | {"class", "id"}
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
    r"(?:article|entry|post|story|newsletter|mat-sidenav)[-_]*(?:body|content|container|text)"
    r"|type-post|hentry|node-+type-[a-z-]+",
    re.IGNORECASE,
)
# By id, role and class: tabs, accordions, streamed React and fade-ins, all shown by scripts.
_REVEALED = re.compile(
    r"^S:[\da-f]+ |\btab-?(?:pane|content)|accordion|\bcollaps|read-?more|\bwow\b"
    r"|(?<![a-z])(?:bio|biography|abstract)(?![a-z])"
)


def _compounds(firsts: str, seconds: str) -> str:
    return " ".join(map("".join, product(firsts.split(), seconds.split())))


# What one word of a name says, or two that follow each other, written as one.
_WORDS = {
    Marking.NONE: _compounds(
        "social",
        "work science sciences psychology policy studies justice impact care history research",
    ),
    Marking.NAMED: """
        nav navi navbar navigation menu menubar sidebar breadcrumb breadcrumbs masthead siteheader
        globalheader topbar toolbar share sharing sharedaddy addthis addtoany newsletter subscribe
        social signup ad ads advert advertisement adsbygoogle promo sponsored outbrain taboola
        related relatedposts recommended recommendation recommendations trending mostread
        mostpopular pagination pager skiplink skipto popup modal consent gdpr ccpa tags tagcloud
        login rating ratings caption captions credit credits postmeta postmetadata entrymeta
        articlemeta sronly screenreader visuallyhidden
    """
    + _compounds("top main side left right sub site global", "nav navi navigation menu"),
    Marking.COMMENTS: """
        comment comments commentlist commentslist commentform respond disqus kommentar kommentare
    """,
    Marking.MARGIN: """
        footer sitefooter pagefooter foot cookie cookies copyright colophon disclaimer
    """,
    Marking.CERTAIN: """
        onetrust didomi usercentrics truste osano iubenda cmplz cky qccmp borlabs ccwindow ccbanner
        spmessage cookiebot cookieconsent cookielaw
    """
    + _compounds(
        "cookie cookies consent gdpr privacy",
        "banner bar notice notification popup modal message wall dialog",
    ),
}
_MARK_OF = {word: mark for mark, words in _WORDS.items() for word in words.split()}
_TELLING_WORDS = frozenset(_MARK_OF)
_NOT_SHOWN = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)")
_LONGEST_VALUE = 300


def attribute_mark(attributes: Mapping[str, str | None]) -> Marking:
    """What an element's attributes say about it."""
    mark = _NONE
    if classes := attributes.get("class"):
        mark = _class_mark(classes[:_LONGEST_VALUE])
    if name := attributes.get("id"):
        mark = max(mark, _name_mark(name[:_LONGEST_VALUE]))
    if not _RARER_ATTRIBUTES.isdisjoint(attributes):
        for attribute in _RARER_ATTRIBUTES.intersection(attributes):
            found = _value_mark(attribute, (attributes[attribute] or "")[:_LONGEST_VALUE])
            if found > mark and not (found is _HIDDEN and _is_revealed(attributes)):
                mark = found
    return mark


def _is_revealed(attributes: Mapping[str, str | None]) -> bool:
    return bool(
        _REVEALED.search(" ".join(attributes.get(n) or "" for n in ("id", "role", "class")))
    )


@lru_cache(maxsize=1 << 12)
def _value_mark(attribute: str, value: str) -> Marking:
    if attribute == "hidden":
        return _NONE if value == "until-found" else _HIDDEN
    if attribute == "style":
        return _HIDDEN if _NOT_SHOWN.search(value.lower()) else _NONE
    if attribute == "role":
        return (
            Marking.MAIN
            if value == "main"
            else Marking.CERTAIN
            if value.lower() in _ROLES
            else _NONE
        )
    if attribute == "itemprop":
        return Marking.BODY if value == "articleBody" else _NONE
    return Marking.CERTAIN if _words_mark(value) is Marking.CERTAIN else _NONE


@lru_cache(maxsize=1 << 14)
def _class_mark(classes: str) -> Marking:
    names = classes.split()
    # Medium and its like number their styles "ab ac ad ae".
    if "ad" in names and sum(len(name) <= 2 for name in names) > 2:
        names.remove("ad")
    marks = [_NONE, *map(_name_mark, names)]
    return _BODY_MARK if _BODY_MARK in marks else max(marks)


@lru_cache(maxsize=1 << 14)
def _name_mark(name: str) -> Marking:
    """What one class or id says."""
    if _BODY.fullmatch(name):
        return _BODY_MARK
    if not _words_mark(name) or _INCIDENTAL.match(name):
        return _NONE
    return _words_mark(_HASH.sub("", name))


def _words_mark(name: str) -> Marking:
    words = list(map(str.lower, _WORD.findall(name)))
    words += map(add, words[:-1], words[1:])
    if _TELLING_WORDS.isdisjoint(words):
        return _NONE
    marks = [_MARK_OF[word] for word in _TELLING_WORDS.intersection(words)]
    return _NONE if _NONE in marks else max(marks)
