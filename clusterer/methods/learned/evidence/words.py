"""Words and phrases. How much each counts is learned from where it stands and what it is like."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from clusterer.methods.learned.evidence.bags import Bag, unit_rows
from clusterer.methods.learned.network import Array, Network
from clusterer.methods.learned.passages import RELATED, WINDOW
from clusterer.methods.learned.terms import Terms
from clusterer.methods.learned.vocabulary import Vocabulary, term_keys
from clusterer.text.rarity import RAREST

_NEAR = "words near the name"
#: One for each output of the network that weighs terms.
KINDS = (_NEAR, "words on the page", "phrases")


@dataclass(frozen=True, slots=True)
class Wording:
    """The terms of a case, ready to be weighed."""

    terms: Terms
    #: For each entry: the network's inputs, and its weight in each of the `KINDS` before that.
    inputs: NDArray[np.float16]
    priors: NDArray[np.float16]

    def weighed(self, network: Network) -> list[Bag]:
        """A bag for each of the `KINDS`."""
        weights = term_weights(network(self.inputs.astype(np.float32)), self.priors)
        return [_bag(kind, self.terms, weights[:, at], slack=1) for at, kind in enumerate(KINDS)]


def term_weights(outputs: Array, priors: NDArray[np.float16]) -> Array:
    """From the network's outputs to weights."""
    return np.asarray(np.exp(outputs.clip(-12, 8)) * priors)


def read_wording(terms: Terms, vocabulary: Vocabulary) -> Wording:
    """Describe each entry of the terms."""
    first, second = terms.rarity[terms.first], terms.rarity[terms.second]
    phrase = terms.first != terms.second
    digits = np.array([word[:1].isdigit() for word in terms.words])
    holders = np.bincount(terms.term, minlength=len(phrase))
    of_term = [
        np.minimum(first, second),
        np.maximum(first, second),
        np.maximum(first, second) == RAREST,
        phrase,
        (terms.first == 0) | (terms.second == 0),
        digits[terms.first] | digits[terms.second],
        np.array([min(len(word), 5) for word in terms.words])[terms.first],
        np.log((holders + 1) / (terms.size + 10)),
        np.bincount(terms.term, terms.capitalised, len(phrase)) / holders,
        *vocabulary.habits_of(term_keys(terms)).T,
    ]
    of_entry = [
        np.log(terms.count),
        np.log(terms.distance + 10),
        np.log1p(terms.nearness),
        terms.capitalised,
        *terms.fields,
    ]
    columns = np.array(of_term, np.float16).T[terms.term], np.array(of_entry, np.float16).T
    single = ~phrase[terms.term]
    parts = np.column_stack([single & (terms.distance <= WINDOW), single, ~single])
    parts &= np.delete(terms.fields, RELATED, axis=0).T.any(axis=1, keepdims=True)
    # Left to itself, the network makes do with what snippets show, and overrates words of prose.
    rarity = (((first + second) / 2 - 2.8).clip(max=2.5) / 2) ** 1.3
    return Wording(terms, np.hstack(columns), (parts * rarity[terms.term, None]).astype(np.float16))


def name_window(terms: Terms) -> Bag:
    """The words within 300 characters of the name, by their rarity. Nothing is learned."""
    return _bag(
        _NEAR, terms, _rarity(terms) * (1 + np.log(terms.count)) * (terms.distance <= WINDOW)
    )


def related_words(terms: Terms) -> Bag:
    """The words of the related pages, by their rarity."""
    return _bag("words of related pages", terms, _rarity(terms) * terms.fields[RELATED])


def _rarity(terms: Terms) -> Array:
    """For each entry. 0 for a phrase."""
    single = terms.first == terms.second
    return np.asarray((terms.rarity[terms.first] - 3).clip(0, 3.5) * single)[terms.term]


def _bag(kind: str, terms: Terms, weights: Array, slack: float = 1e-6) -> Bag:
    held = np.flatnonzero(weights)
    ends = np.searchsorted(terms.result[held], np.arange(terms.size + 1))
    table = (weights[held], terms.term[held].astype(np.int32), ends.astype(np.int32))
    matrix = sparse.csr_array(table, shape=(terms.size, len(terms.first)))
    return Bag(kind, unit_rows(matrix, slack), terms.spell)
