"""From what a person's pages say to a description, with a label that a human would write."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import fsum

from clusterer.findings import Description
from clusterer.people.labels.facts import Facts
from clusterer.people.labels.passages import shortened, telling_words
from clusterer.text.names import fold

_LISTED = 5
_HEADINGS = 20
_LONGEST = 70
#: An occupation beside the name weighs 1, so that one passing mention is too little.
_ENOUGH = 0.55
#: The weights at which an organisation or a place is listed, and may be in the label.
_LEAST, _NEAR = 0.45, 0.7


@dataclass(frozen=True, slots=True)
class PageClues:
    """What one page gives towards a description."""

    facts: Facts
    variants: tuple[str, ...]
    site: str
    #: The parts of its title that say more than the name.
    headings: tuple[str, ...]
    words: frozenset[str]


def describe(people: Sequence[Sequence[PageClues]]) -> list[Description]:
    """Describe each person from their pages, surest first. A repeated label gets its site."""
    descriptions = []
    taken = set()
    for pages in people:
        description = _describe(pages)
        if (
            description.label in taken
            and description.sites
            and description.sites[0] not in description.label
        ):
            description = replace(
                description, label=f"{description.label} ({description.sites[0]})"
            )
        taken.add(description.label)
        descriptions.append(description)
    return descriptions


def _describe(pages: Sequence[PageClues]) -> Description:
    # Among many pages, what one of them says far from the name is as likely a stray as a fact.
    least = min(max(len(pages) / 12, _LEAST), _NEAR)
    places = _ranked((page.facts.places for page in pages), least)
    organisations = _ranked((page.facts.organisations for page in pages), least)
    sites = _commonest(page.site for page in pages)
    occupation, holders = _occupation(pages)
    setting = _setting(pages, holders)
    if occupation:
        parts = [occupation, setting]
    elif setting in organisations:
        parts = [setting, *list(places)[:1]]
    else:
        parts = [_topic(pages), setting]
    label = ", ".join(_distinct(parts))
    return Description(
        (label if len(label) <= _LONGEST else parts[0])
        or (f"found on {sites[0]}" if sites else "nothing known"),
        _commonest(variant for page in pages for variant in page.variants),
        tuple(_distinct(organisations)),
        tuple(_distinct(places)),
        sites,
    )


def _setting(pages: Sequence[PageClues], holders: Sequence[PageClues]) -> str:
    """The organisation or place with most weight. It must speak for many of the pages.

    One that the `holders` of the occupation give comes first: were two people wrongly joined,
    one's trade beside the other's firm would be a falsehood.
    """
    least = min(max(len(pages) / 6, _NEAR), 2)
    places = _ranked((page.facts.places for page in pages), least)
    weights = {place: 0.6 * weight for place, weight in places.items()}
    weights |= _ranked((page.facts.organisations for page in pages), least)
    held = {fold(name) for page in holders for name in page.facts.organisations | page.facts.places}
    return max(weights, key=lambda name: (fold(name) in held, weights[name]), default="")


def _ranked(pages: Iterable[dict[str, float]], least: float) -> dict[str, float]:
    """Phrases by their weight over all pages, each in its best spelling."""
    weights = defaultdict[str, float](float)
    spelling: dict[str, str] = {}
    for page in pages:
        for phrase, weight in page.items():
            key = fold(phrase)
            weights[key] += weight
            if spelling.setdefault(key, phrase).isupper():
                spelling[key] = phrase
    order = sorted(weights, key=lambda key: -weights[key])
    return {_unshouted(spelling[key]): weights[key] for key in order if weights[key] >= least}


def _occupation(pages: Sequence[PageClues]) -> tuple[str, list[PageClues]]:
    """The occupation with most weight, if any, and the pages that give it.

    "Jazz pianist" is a vote for "pianist" too, and wins if it has a third of those votes.
    """
    heads = defaultdict[str, dict[str, float]](dict)
    for phrase, weight in _ranked((page.facts.occupations for page in pages), 0).items():
        heads[phrase.partition(" of ")[0].split()[-1]][phrase] = weight
    head = max(heads, key=lambda head: sum(heads[head].values()), default="")
    phrases, total = heads[head], sum(heads[head].values())
    if total < max(_ENOUGH, len(pages) / 20):
        return "", []
    exact = (phrase for phrase in phrases if phrase != head and phrases[phrase] >= total / 3)
    return next(exact, head), [page for page in pages if phrases.keys() & page.facts.occupations]


def _topic(pages: Sequence[PageClues]) -> str:
    """For want of better: the title that the other sites' pages echo most, else another name."""
    by_site = {page.site: page.words for page in pages}
    sites = Counter(word for words in by_site.values() for word in words)

    def echo(heading: str) -> float:
        words = telling_words(heading) & sites.keys()
        # A set has no fixed order, and `sum` would round by the order.
        return fsum(max(sites[word] - 1, 0.01) for word in words) / (len(words) + 2)

    if headings := [heading for page in pages[:_HEADINGS] for heading in page.headings]:
        return f"“{shortened(_unshouted(max(headings, key=echo)), _LONGEST - 25)}”"
    names = _ranked((page.facts.names for page in pages), len(pages) / 5)
    return f"mentioned with {next(iter(names))}" if names else ""


def _distinct(phrases: Iterable[str]) -> list[str]:
    """The phrases, less any that is part of an earlier one or holds one."""
    kept: list[str] = []
    for phrase in filter(None, phrases):
        if len(kept) < _LISTED and not any(phrase in other or other in phrase for other in kept):
            kept.append(phrase)
    return kept


def _commonest(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(item for item, _ in Counter(filter(None, items)).most_common(_LISTED))


def _unshouted(phrase: str) -> str:
    return phrase.title() if phrase.isupper() and len(phrase) > 6 else phrase
