"""What the markup shows to be a site's frame: menus, footers, notices, share buttons."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache


class Mark(IntEnum):
    """Why an element may not be content. Where several apply, the highest counts."""

    NONE = 0
    #: A class or id that names a part of the frame. Wrappers of whole pages have those too.
    NAMED = 1
    #: A header, footer or sidebar, which within an article is the article's own.
    MARGIN = 2
    #: An element or role that is frame by definition, or a consent notice.
    CERTAIN = 3
    HIDDEN = 4
    #: The role of the content itself, which overrules the rest.
    MAIN = 5


# Looking up an enum's member is slow.
_NONE = Mark.NONE
#: The elements and roles that say where the content is.
LANDMARKS = frozenset({"main", "article", "h1"})
TAG_MARKS = {
    **dict.fromkeys(["header", "footer", "aside"], Mark.MARGIN),
    **dict.fromkeys(["nav", "dialog", "search", "button", "select", "noscript"], Mark.CERTAIN),
    # What is embedded is mostly advertisements, players and trackers.
    "iframe": Mark.CERTAIN,
}
TELLING_ATTRIBUTES = frozenset({"class", "id", "role", "style", "hidden", "aria-label"})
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
    r"|.*[-_](?:enabled|disabled|pending|accepted)$"
)
# An element with such a class is the content, whatever its other classes say.
_BODY = re.compile(
    r"(?:^|,)(?:(?:article|entry|post|story|newsletter|mat sidenav) (?:body|content|container)"
    r"|type post|hentry|node type [a-z ]+)(?:,|$)"
)
# By id, role and class: tabs, accordions, streamed React and fade-ins, all shown by scripts.
_REVEALED = re.compile(
    r"^S:[\da-f]+ |\btab-?(?:pane|content)|accordion|\bcollaps|read-?more|\bwow\b"
    r"|(?<![a-z])(?:bio|biography|abstract)(?![a-z])"
)
_CONSENT = re.compile(
    r"\b(?:consent|gdpr|ccpa|onetrust|didomi|usercentrics|truste|osano|iubenda|cmplz|cky|qc cmp"
    r"|cc (?:window|banner)|privacy (?:banner|notice|popup)|sp message"
    r"|cookies? ?(?:bot|banner|bar|notice|notification|consent|law|popup|modal|message|wall))\b"
)
_PARTS = re.compile(
    r"\b(?:(?:top|main|side|left|right|sub|site|global)?(?:nav|navbar|navigation|menu|menubar)"
    r"|(?:site|page)?footer|foot|sidebar|breadcrumbs?|masthead|(?:site|global) ?header|top ?bar"
    r"|toolbar|share|sharing|sharedaddy|addthis|addtoany|cookies?|newsletter|subscribe"
    r"|social(?! (?:work|scien|psych|polic|studies|justice|impact|history|care|research))"
    r"|signup|ads?|advert|advertisement|adsbygoogle|promo|sponsored|outbrain|taboola"
    r"|related (?:posts|articles|stories|content)|recommended|trending|most (?:read|popular)"
    r"|pagination|pager|copyright|colophon|disclaimer|skip (?:link|to)|popup|modal)\b"
)
_NOT_SHOWN = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)


@dataclass(slots=True)
class Region:
    """An element that has a meaning as a whole, and the blocks and addresses in it."""

    tag: str
    mark: Mark
    in_article: bool
    first_address: int
    end_address: int = 0
    first_block: int | None = None
    end_block: int = 0
    #: The tags of the regions within it.
    holds: set[str] = field(default_factory=set)


def attribute_mark(attributes: Mapping[str, str | None]) -> Mark:
    """What an element's attributes say about it."""
    mark = _NONE
    for name, value in attributes.items():
        if name in TELLING_ATTRIBUTES and (found := _mark_of(name, value and value[:300])) > mark:
            if found is Mark.HIDDEN and _is_revealed(attributes):
                continue
            mark = found
    return mark


def _is_revealed(attributes: Mapping[str, str | None]) -> bool:
    return bool(
        _REVEALED.search(" ".join(attributes.get(n) or "" for n in ("id", "role", "class")))
    )


@lru_cache(maxsize=1 << 14)
def _mark_of(attribute: str, value: str | None) -> Mark:
    if attribute == "hidden":
        return Mark.NONE if value == "until-found" else Mark.HIDDEN
    if not value:
        return Mark.NONE
    if attribute == "style":
        return Mark.HIDDEN if _NOT_SHOWN.search(value) else Mark.NONE
    if attribute == "role":
        if value == "main":
            return Mark.MAIN
        return Mark.CERTAIN if value.lower() in _ROLES else Mark.NONE
    names = [value] if attribute == "aria-label" else value.split()
    # Medium and its like number their styles "ab ac ad ae".
    numbered = sum(len(name) <= 2 for name in names) > 2
    words = ",".join(
        " ".join(_WORD.findall(_HASH.sub("", name)))
        for name in names
        if not (_INCIDENTAL.match(name) or (numbered and len(name) <= 2))
    ).lower()
    if _BODY.search(words):
        return Mark.NONE
    if _CONSENT.search(words):
        return Mark.CERTAIN
    return Mark.NAMED if attribute != "aria-label" and _PARTS.search(words) else Mark.NONE


def wraps_content(region: Region, share: float, page_landmarks: frozenset[str]) -> bool:
    """Whether a region that holds this share of the text is the content, despite its mark."""
    landmarks = LANDMARKS & {region.tag, *region.holds}
    if "main" in landmarks:
        return True
    if region.mark is Mark.HIDDEN:
        # Scripts reveal pages that are sent hidden.
        return share > 0.9 or (share > 0.5 and bool(landmarks))
    if region.mark is Mark.CERTAIN:
        return (
            share > 0.5
            and bool(landmarks or region.holds & {"nav", "header", "footer"})
            and ("main" not in page_landmarks)
        )
    if "h1" in landmarks:
        # On a person's own site, the header or the sidebar is where they say who they are.
        return True
    if share <= 0.5:
        return False
    if landmarks:
        return "main" not in page_landmarks
    return region.mark is Mark.NAMED and not page_landmarks & {"main", "article"}
