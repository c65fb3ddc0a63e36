"""Words and phrases. How much each counts is learned from where it stands and what it is like."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from clusterer.content.words import RAREST
from clusterer.learned.evidence.bags import Bag, unit_rows
from clusterer.learned.network import Array, Network
from clusterer.learned.passages import WINDOW, Passage
from clusterer.learned.terms import Terms
from clusterer.learned.vocabulary import Vocabulary, term_keys
from crawler.urls import site

NEAR = "words near the name"
#: One for each output of the network that weighs terms.
KINDS = (NEAR, "words on the page", "phrases")


@dataclass(frozen=True, slots=True)
class Wording:
    """The terms of a case, ready to be weighed."""

    terms: Terms
    size: int
    #: For each entry: the network's inputs, and which of the `KINDS` it is part of.
    inputs: NDArray[np.float16]
    parts: NDArray[np.bool_]

    def weighed(self, network: Network) -> list[Bag]:
        """A bag for each of the `KINDS`."""
        weights = term_weights(network(self.inputs.astype(np.float32)), self.parts)
        return [self._bag(kind, weights[:, at], slack=1) for at, kind in enumerate(KINDS)]

    def name_window(self) -> Bag:
        """The words within 300 characters of the name, by their rarity. Nothing is learned."""
        terms = self.terms
        return self._bag(NEAR, self._rarity() * (1 + np.log(terms.count)) * self.parts[:, 0])

    def related_words(self) -> Bag:
        """The words of the related pages, by their rarity."""
        single = self.parts[:, 1]
        return self._bag("words of related pages", self._rarity() * self.terms.in_related * single)

    def _rarity(self) -> Array:
        return (self.terms.rarity[self.terms.first[self.terms.term]] - 3).clip(0, 3.5)

    def _bag(self, kind: str, weights: Array, slack: float = 1e-6) -> Bag:
        terms, held = self.terms, np.flatnonzero(weights)
        ends = np.searchsorted(terms.result[held], np.arange(self.size + 1))
        table = (weights[held], terms.term[held].astype(np.int32), ends.astype(np.int32))
        matrix = sparse.csr_array(table, shape=(self.size, len(terms.first)))
        return Bag(kind, unit_rows(matrix, slack), terms.spell)


def term_weights(outputs: Array, parts: NDArray[np.bool_]) -> Array:
    """From the network's outputs to weights."""
    return np.exp(outputs.clip(-12, 8)) * parts


def read_wording(terms: Terms, passages: Sequence[Passage], vocabulary: Vocabulary) -> Wording:
    """Describe each entry of the terms."""
    size, term, result = len(passages), terms.term, terms.result
    first, second = terms.rarity[terms.first], terms.rarity[terms.second]
    phrase = terms.first != terms.second
    digits = np.array([word[:1].isdigit() for word in terms.words])
    letters = np.array([min(len(word), 5) for word in terms.words])
    holders = np.bincount(term, minlength=len(phrase))
    places = np.unique([site(p.result.page.url) for p in passages], return_inverse=True)[1]
    spread = np.bincount(np.unique(term * size + places[result]) // size, minlength=len(phrase))
    # In one archive, all of a term's results are on one site whatever the term.
    confined = np.log(holders / spread) * (places.max() + 1 > 0.2 * size)
    of_term = [
        np.minimum(first, second),
        np.maximum(first, second),
        np.maximum(first, second) == RAREST,
        phrase,
        (terms.first == 0) | (terms.second == 0),
        digits[terms.first] | digits[terms.second],
        letters[terms.first],
        np.log((holders + 1) / (size + 10)),
        confined,
        np.bincount(term, terms.capitalised, len(phrase)) / holders,
        *vocabulary.habits_of(term_keys(terms)).T,
    ]
    of_result = [
        [np.log1p(p.ends[-1] / 100), np.log1p(len(p.mentions)), not p.mentions, p.own.islower()]
        for p in passages
    ]
    of_entry = [
        np.log(terms.count),
        np.log(terms.distance + 10),
        np.log1p(terms.nearness),
        terms.capitalised,
        terms.in_title,
        terms.in_summary,
        terms.in_text,
        terms.in_related,
    ]
    inputs = np.hstack(
        [
            np.array(of_term, np.float16).T[term],
            np.array(of_result, np.float16)[result],
            np.array(of_entry, np.float16).T,
        ]
    )
    single = ~phrase[term]
    parts = np.column_stack([single & (terms.distance <= WINDOW), single, ~single])
    return Wording(terms, size, inputs, parts)
