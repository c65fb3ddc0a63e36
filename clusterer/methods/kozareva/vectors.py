"""Domain vectors (section 4.1): the words of a page, mapped to domains in one of three ways."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from clusterer.methods.comparison import Floats
from clusterer.methods.kozareva.lemmas import Words, read_words
from clusterer.methods.kozareva.lexicon import Lexicon
from crawler.store.records import Case

_DOMAINS_CITED = 5
_WORDS_CITED = 3

#: What one use of each word adds to each domain.
Weighting = Callable[[Words, Lexicon], Floats]


def by_pagerank(words: Words, lexicon: Lexicon) -> Floats:
    """Each sense of a word counts for the one domain in which its PageRank is highest."""
    return _summed(words, lexicon.ranked.sign())


def by_tfidf(words: Words, lexicon: Lexicon) -> Floats:
    """Each sense counts for its domains, and for less the more results have them."""
    weights = _summed(words, lexicon.labels)
    results_with = np.count_nonzero(words.counts @ weights, axis=0)
    weights *= np.log((words.counts.shape[0] + 1) / np.maximum(results_with, 1))
    return weights


def binary(words: Words, lexicon: Lexicon) -> Floats:
    """A word counts once for each domain that any of its senses has."""
    return np.sign(_summed(words, lexicon.labels))


def _summed(words: Words, domains_of_synsets: sparse.csr_array) -> Floats:
    return np.asarray((words.senses @ domains_of_synsets).toarray())


class DomainVectors:
    """Each result's weight in each domain, and the words that gave it."""

    def __init__(self, case: Case, lexicon: Lexicon, weighting: Weighting) -> None:
        self._domains = lexicon.domains
        self._words = read_words(case, lexicon)
        self._weights = weighting(self._words, lexicon)
        #: Results by domains.
        self.vectors: Floats = self._words.counts @ self._weights

    def shared(self, first: int, second: int) -> tuple[str, ...]:
        """The domains that weigh most in both results, each with its words in one and the other."""
        both = self.vectors[first] * self.vectors[second]
        top = np.argsort(-both, kind="stable")[: min(_DOMAINS_CITED, np.count_nonzero(both))]
        return tuple(
            f"{self._domains[domain].replace('_', ' ')} ({ours} / {theirs})"
            for domain, ours, theirs in zip(
                top, self._leading(first, top), self._leading(second, top), strict=True
            )
        )

    def _leading(self, result: int, domains: NDArray[np.intp]) -> list[str]:
        counts, spellings = self._words.counts, self._words.spellings
        row = slice(*counts.indptr[result : result + 2])
        used = counts.indices[row]
        cited = []
        for parts in self._weights[np.ix_(used, domains)].T * counts.data[row]:
            found = np.flatnonzero(parts)
            best = used[found[np.argsort(-parts[found], kind="stable")[:_WORDS_CITED]]]
            cited.append(", ".join(dict.fromkeys(spellings[word] for word in best)))
        return cited
