"""All that is known of each result of a case, before any two are compared."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from clusterer.content import read_contents
from clusterer.learned.evidence import addresses, contradictions
from clusterer.learned.evidence.bags import Bag
from clusterer.learned.evidence.identifiers import identifiers
from clusterer.learned.evidence.names import other_names
from clusterer.learned.evidence.words import Wording, read_wording
from clusterer.learned.network import Array, Network
from clusterer.learned.passages import read_passage
from clusterer.learned.terms import read_terms
from clusterer.learned.traits import LISTS_NAMESAKES, traits
from clusterer.learned.vocabulary import Vocabulary
from clusterer.names import NameFinder
from crawler.store.records import Case


@dataclass(frozen=True, slots=True)
class Profiles:
    """Of a case with at least one result."""

    ranks: list[int]
    wording: Wording
    #: Those whose weights are not learned. The name window comes first.
    bags: list[Bag]
    traits: Array
    stand_ins: NDArray[np.bool_]

    @property
    def directories(self) -> NDArray[np.bool_]:
        return self.traits[:, LISTS_NAMESAKES] > 0

    def weighed(self, network: Network) -> list[Bag]:
        """Every bag, starting with those whose weights the network gives."""
        return [*self.wording.weighed(network), *self.bags]


def read_profiles(case: Case, vocabulary: Vocabulary) -> Profiles:
    """Gather every kind of evidence."""
    finder = NameFinder(case.name)
    read = zip(case.results, read_contents(case), strict=True)
    passages = [read_passage(result, content, finder) for result, content in read]
    wording = read_wording(read_terms(passages, case.name, finder.words), passages, vocabulary)
    bags = [
        wording.name_window(),
        wording.related_words(),
        other_names(passages, finder.words),
        identifiers(passages, finder.words),
        *addresses.sites(passages),
        addresses.address_words(passages, finder.words),
        *addresses.links(passages),
        addresses.related_pages(passages),
        *contradictions.name_forms(passages),
        *contradictions.life_dates(passages),
    ]
    ranks = [result.rank for result in case.results]
    stand_ins = np.array([passage.content.stand_in for passage in passages])
    return Profiles(ranks, wording, bags, traits(passages), stand_ins)
