"""Page profiles (section 3.3): a result's top terms, promoted by its related pages.

The paper ranks terms by frequency alone. Here frequency is multiplied by inverse document
frequency within the case, and the name is left out, or words that all results have join them all.
"""

import heapq
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from clusterer.comparison import Evidence, Floats
from clusterer.reading import Content, result_text
from clusterer.smirnova.graph import RelatedPages
from clusterer.smirnova.terms import count_terms, count_words, stem, words
from crawler.store.records import Case

_PROFILE_TERMS = 30
_ROWS_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class Profiles:
    """One profile for each result."""

    #: Each term's weight, in a vector of unit length. Empty where there is no text.
    weights: Sequence[dict[str, float]]
    #: The word that each of those terms most often stands for in the result.
    spellings: Sequence[dict[str, str]]

    def cosines(self) -> Floats:
        """The cosine of every pair of profiles."""
        size = len(self.weights)
        columns: dict[str, int] = {}
        indices = [columns.setdefault(term, len(columns)) for row in self.weights for term in row]
        values = [weight for row in self.weights for weight in row.values()]
        starts = np.cumsum([0, *map(len, self.weights)])
        vectors = sparse.csr_array((values, indices, starts), shape=(size, len(columns)))
        transposed = vectors.T.tocsr()
        cosines = np.empty((size, size), np.float32)
        for start in range(0, size, _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            cosines[rows] = (vectors[rows] @ transposed).toarray()
        return np.minimum(cosines, 1, out=cosines)

    def evidence(self, first: int, second: int) -> tuple[Evidence, ...]:
        """The words in both profiles, by their part in the cosine."""
        ours, theirs = self.weights[first], self.weights[second]
        parts = {term: weight * theirs[term] for term, weight in ours.items() if term in theirs}
        terms = sorted(parts, key=lambda term: (-parts[term], term))
        shared = tuple(self.spellings[first][term] for term in terms)
        return (Evidence("shared words", min(1, sum(parts.values())), shared),) if shared else ()


def build_profiles(case: Case, related: RelatedPages, content: Content) -> Profiles:
    """Count terms, let the related pages vote, and keep the top 30."""
    written = [count_words(result_text(result, content)) for result in case.results]
    frequencies = [count_terms(counts) for counts in written]
    results_with = Counter(term for counts in frequencies for term in counts)
    for word in words(case.name):
        results_with.pop(stem(word), None)
    rarity = {term: math.log((len(written) + 1) / found) for term, found in results_with.items()}
    voters = {url: page for pages in related for url, page in pages.items() if page}
    votes = {url: count_terms(count_words(content(page))) for url, page in voters.items()}

    weights = []
    for counts, pages in zip(frequencies, related, strict=True):
        promoted = reweight(counts, [votes[url] for url in pages if url in votes])
        weights.append(_top({t: tf * rarity[t] for t, tf in promoted.items() if t in rarity}))
    return Profiles(weights, list(map(_spellings, weights, written)))


def reweight(frequencies: Counter[str], related: Sequence[Counter[str]]) -> Counter[str]:
    """tf′ = tf + Σ tf · tf(r) over the related pages r, always from the original tf."""
    promoted = frequencies.copy()
    for page in related:
        for term in frequencies.keys() & page.keys():
            promoted[term] += frequencies[term] * page[term]
    return promoted


def _top(weights: dict[str, float]) -> dict[str, float]:
    terms = heapq.nlargest(_PROFILE_TERMS, weights, key=weights.__getitem__)
    length = math.hypot(*(weights[term] for term in terms))
    return {term: weights[term] / length for term in terms}


def _spellings(profile: dict[str, float], written: Counter[str]) -> dict[str, str]:
    candidates = [word for word in written if stem(word) in profile]
    return {stem(word): word for word in sorted(candidates, key=written.__getitem__)}
