"""Whether a page has withdrawn what it once said of a person."""

import re
import unicodedata

from crawler.store.records import Page

# A removal notice or a paywall's offer is short, and says less than half of what it replaces.
_LONGEST_NOTICE = 600
_NOTICE = re.compile(
    r"\b(?:removed|withdrawn|retracted|deleted|taken down|unpublished|expired|unavailable"
    r"|no longer (?:available|exists|online)|not (?:be )?found)\b"
)


def has_withdrawn(name: str, before: Page, after: Page) -> bool:
    """Whether `after` has less of the name, or has put a notice in place of most of `before`."""
    named_before, named_after = _parts_of_name(name, before), _parts_of_name(name, after)
    if named_after < named_before:
        return True
    if not any(named_before) and any(named_after):
        return False
    lost = sum(map(len, set(before.content).difference(after.blocks)))
    added = " ".join(set(after.content).difference(before.blocks))
    if len(added) > _LONGEST_NOTICE or 2 * lost < sum(map(len, before.content)):
        return False
    if 2 * len(added) < lost:
        return True
    # An edit that happens to use such a word keeps most of the other words.
    old, new = (set(_folded(" ".join(page.content)).split()) for page in (before, after))
    return bool(_NOTICE.search(added.lower())) and 2 * len(old & new) < len(old)


def _parts_of_name(name: str, page: Page) -> tuple[int, int]:
    """How many of the name's words are in the content, and in the content or the title."""
    content, title = _folded("\n".join(page.content)), _folded(page.title)
    words = [_pattern(word) for word in re.findall(r"\w+", _folded(name)) if not _is_initial(word)]
    in_content, in_either = (
        sum(bool(word.search(text)) for word in words) for text in (content, f"{title}\n{content}")
    )
    return in_content, in_either


def _pattern(word: str) -> re.Pattern[str]:
    """A script with letter case has spaces too, and a name in it may take an ending."""
    return re.compile(rf"\b{word}\w{{0,3}}\b" if word.islower() else word)


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.islower()


def _folded(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()
