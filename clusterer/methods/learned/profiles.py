"""All that is known of each result of a case, before any two are compared."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clusterer.methods.learned.evidence import contradictions, urls
from clusterer.methods.learned.evidence.bags import Bag
from clusterer.methods.learned.evidence.identifiers import identifiers
from clusterer.methods.learned.evidence.names import other_names
from clusterer.methods.learned.evidence.words import (
    KINDS,
    Wording,
    name_window,
    read_wording,
    related_words,
)
from clusterer.methods.learned.network import Array, Network
from clusterer.methods.learned.passages import read_passages
from clusterer.methods.learned.terms import read_terms
from clusterer.methods.learned.traits import LISTS_NAMESAKES, traits
from clusterer.methods.learned.vocabulary import load_vocabulary
from clusterer.text.names import NameFinder
from crawler.store.records import Case

#: Places among the `weighed` bags: those whose weights are learned, and the name window.
WEIGHED = slice(len(KINDS))
NAME_WINDOW = len(KINDS)


@dataclass(frozen=True, slots=True)
class Profiles:
    """Of a case with at least one result."""

    ranks: list[int]
    wording: Wording
    #: Those whose weights are not learned. The name window comes first.
    bags: list[Bag]
    traits: Array
    soft_404s: NDArray[np.bool_]

    @property
    def directories(self) -> NDArray[np.bool_]:
        return self.traits[:, LISTS_NAMESAKES] > 0

    @property
    def name_window(self) -> Bag:
        return self.bags[0]

    def weighed(self, network: Network) -> list[Bag]:
        """Every bag, starting with those whose weights the network gives."""
        return [*self.wording.weighed(network), *self.bags]


def read_profiles(case: Case) -> Profiles:
    """Gather every kind of evidence."""
    finder, vocabulary = NameFinder(case.name), load_vocabulary()
    passages = read_passages(case, finder)
    terms = read_terms(passages, finder.words)
    wording = read_wording(terms, vocabulary)
    bags = [
        name_window(terms),
        related_words(terms),
        other_names(passages, finder.words),
        identifiers(passages, finder.words),
        *urls.sites(passages, vocabulary),
        *urls.links(passages, vocabulary),
        urls.related_pages(passages),
        *contradictions.name_forms(passages),
        *contradictions.life_dates(passages),
    ]
    ranks = [result.rank for result in case.results]
    soft_404s = np.array([passage.content.soft_404 for passage in passages])
    return Profiles(ranks, wording, bags, traits(passages), soft_404s)
