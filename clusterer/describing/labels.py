"""From what a person's pages say to a description, with a label that a human would write."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from clusterer.describing.facts import Facts
from clusterer.findings import Description
from clusterer.names import fold

_LISTED = 5
_LONGEST = 70
#: An occupation beside the name weighs 1, so that one passing mention is too little.
_ENOUGH = 0.55
_TITLE_PARTS = re.compile(r"\s+[-–—|·»:]+\s+|: |\n|\.\.\.|…")


@dataclass(frozen=True, slots=True)
class Source:
    """What one page gives towards a description."""

    facts: Facts
    variants: tuple[str, ...]
    site: str
    #: With the name cut out.
    title: str


def describe(people: Sequence[Sequence[Source]]) -> list[Description]:
    """A description of each person. Where two would have one label, the later gives its site."""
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


def _describe(pages: Sequence[Source]) -> Description:
    # Among many pages, what only one of them says is as likely a stray as a fact.
    least = min(len(pages) / 12, 1.2)
    organisations = _ranked((page.facts.organisations for page in pages), least)
    places = _ranked((page.facts.places for page in pages), least)
    organisations = {name: n for name, n in organisations.items() if name not in places}
    sites = _commonest(page.site for page in pages)
    occupation = _occupation(pages)
    settings = {name: 0.6 * n for name, n in places.items()} | organisations
    setting = max(settings, key=settings.__getitem__, default="")
    parts = [occupation, setting]
    if not occupation:
        topics = _ranked((page.facts.names for page in pages), max(1.05, len(pages) / 5))
        named = [*list(organisations)[:1], *list(topics)[:1], *list(places)[:1]]
        parts = _distinct(named)[:2]
        if not organisations and not topics:
            parts = _distinct([_topic(pages), *parts])
    label = ", ".join(filter(None, parts))
    if len(label) > _LONGEST:
        label = parts[0]
    return Description(
        label or (f"named on {sites[0]}" if sites else "nothing known"),
        _commonest(variant for page in pages for variant in page.variants),
        tuple(_distinct(organisations)[:_LISTED]),
        tuple(_distinct(places)[:_LISTED]),
        sites,
    )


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


def _occupation(pages: Sequence[Source]) -> str:
    """ "Jazz pianist" is a vote for "pianist" too, and wins if it is most of those votes."""
    phrases = _ranked((page.facts.occupations for page in pages), 0)
    heads = defaultdict[str, dict[str, float]](dict)
    for phrase, weight in phrases.items():
        heads[phrase.partition(" of ")[0].split()[-1]][phrase] = weight
    if not heads:
        return ""
    head = max(heads, key=lambda head: sum(heads[head].values()))
    total = sum(heads[head].values())
    if total < max(_ENOUGH, len(pages) / 20):
        return ""
    exact = (phrase for phrase, n in heads[head].items() if phrase != head and n >= total / 3)
    return next(exact, head)


def _topic(pages: Sequence[Source]) -> str:
    """The part of a title that most pages have, in quotation marks, for want of anything better."""
    parts = Counter(
        part
        for page in pages
        for piece in _TITLE_PARTS.split(page.title)
        if len(part := piece.strip(" ,.;:-–—|()'\"")) > 11
    )
    if not parts:
        return ""
    topic = _unshouted(parts.most_common(1)[0][0])
    return f"“{topic if len(topic) < 50 else topic[:48].rsplit(' ', 1)[0] + '…'}”"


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
