"""All that is known of each result, before any two are compared."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from clusterer.methods.learned.network import Array
from clusterer.methods.learned.reading.bags import Bag, Spans, bag_of
from clusterer.methods.learned.reading.contacts import contacts
from clusterer.methods.learned.reading.names import era, name_forms, other_names
from clusterer.methods.learned.reading.passages import Passage, read_passage
from clusterer.methods.learned.reading.terms import Terms, read_terms
from clusterer.methods.learned.reading.topics import read_topics
from clusterer.methods.learned.reading.traits import read_traits
from clusterer.methods.learned.reading.urls import address_bags, link_bags
from clusterer.text.content import read_contents
from clusterer.text.facts import Fact, FactKind, Facts, case_facts
from clusterer.text.names import NameFinder, sound_key
from crawler.store.records import Case

#: Results whose terms are read in one go: enough to be quick, and few enough to bound memory.
_AT_ONCE = 250
_FACT_BAGS = {
    "born": {FactKind.BIRTH},
    "died": {FactKind.DEATH},
    "employer": {FactKind.EMPLOYER},
    "role": {FactKind.ROLE},
    "place": {FactKind.PLACE, FactKind.BIRTHPLACE},
}


@dataclass(frozen=True, slots=True)
class Profile:
    """One result. Profiles from different cases can be compared, as the name is in none."""

    language: str
    terms: Terms
    #: Each of the terms, as the result writes it.
    spellings: Spans
    #: All other evidence, by the name of its bag. An empty bag may be missing.
    bags: dict[str, Bag]
    topics: dict[str, Array]
    traits: dict[str, float]
    facts: Facts
    soft_404: bool

    def spell(self, key: int, bags: Iterable[str]) -> str:
        """How the result writes a thing of one of these bags, or else a term. It may be unknown."""
        held = [(bag.keys, bag.spellings) for name in bags if (bag := self.bags.get(name))]
        for keys, spellings in (*held, (self.terms.keys, self.spellings)):
            if spellings and len(found := np.flatnonzero(keys == key)):
                return spellings[int(found[0])]
        return ""


def read_profiles(case: Case, copies: Sequence[Collection[str]] = ()) -> list[Profile]:
    """A profile for each result. `copies` has the other addresses of each one's page."""
    finder, facts = NameFinder(case.name, case.aliases), case_facts(case)
    passages = [
        read_passage(result, content, finder.for_page(result.page))
        for result, content in zip(case.results, read_contents(case), strict=True)
    ]
    profiles = {}
    for language, positions in _by_language(passages):
        read = read_terms([passages[at] for at in positions], finder, language)
        for at, (own, related) in zip(positions, read, strict=True):
            passage = passages[at]
            bags = {
                **address_bags(passage.result.page.url, copies[at] if copies else ()),
                **link_bags(passage.content),
                **name_forms(passage),
                **other_names(passage, finder),
                **era(passage),
                **_fact_bags(facts[at]),
                "contacts": contacts(passage),
                "related words": _related_words(related, passage.text),
            }
            profiles[at] = Profile(
                language,
                own,
                Spans(passage.text, own.spans),
                bags,
                read_topics(own, related),
                read_traits(passage, facts[at]),
                facts[at],
                passage.content.soft_404,
            )
    return [profiles[at] for at in range(len(passages))]


def _by_language(passages: Sequence[Passage]) -> Iterable[tuple[str, list[int]]]:
    positions = defaultdict(list)
    for at, passage in enumerate(passages):
        positions[passage.content.language or "en"].append(at)
    return (
        (language, each[start : start + _AT_ONCE])
        for language, each in positions.items()
        for start in range(0, len(each), _AT_ONCE)
    )


def _related_words(terms: Terms, text: str) -> Bag:
    weights = (terms["most rarity"] - 3).clip(0, 3) * (1 + terms["count"])
    held = np.flatnonzero(weights)
    return Bag(terms.keys[held], weights[held], Spans(text, terms.spans[held]))


def _fact_bags(facts: Facts) -> dict[str, Bag]:
    """Facts that make one person likelier. Those that settle the matter are in `certainties`."""
    bags = {}
    for bag, kinds in _FACT_BAGS.items():
        quotes = {_gist(fact): fact.quote for fact in facts.facts if fact.kind in kinds}
        bags[bag] = bag_of(dict.fromkeys(quotes, 1), quotes)
    return bags


def _gist(fact: Fact) -> str:
    if fact.period:
        return str(fact.period.first.year)
    return " ".join(map(sound_key, fact.value.split()))
