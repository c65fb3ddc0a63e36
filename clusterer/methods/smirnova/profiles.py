"""Page profiles (section 3.3): a result's top terms, promoted by its related pages.

The paper weighs terms by frequency alone. Here the name is left out, since it would join all short
pages, and frequency is multiplied by a word's rarity in English. Rarity within the case would split
its main person, whose words are the commonest there.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from wordfreq import zipf_frequency

from clusterer.findings import Evidence
from clusterer.methods.comparison import Floats
from clusterer.methods.smirnova.graph import RelatedPages
from clusterer.methods.smirnova.terms import count_terms, count_words, stem
from clusterer.text.full_text import TextReader, result_text
from clusterer.text.matrices import from_rows
from clusterer.text.plain_words import words
from crawler.store.records import Case

_PROFILE_TERMS = 30
_ROWS_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class TermProfiles:
    """One profile for each result."""

    #: Each term's weight, in a vector of unit length. Empty where there is no text.
    weights: Sequence[dict[str, float]]
    #: The word that each of those terms most often stands for in the result.
    spellings: Sequence[dict[str, str]]

    def cosines(self) -> Floats:
        """The cosine of every pair of profiles."""
        size = len(self.weights)
        columns: dict[str, int] = {}
        numbered = [
            {columns.setdefault(term, len(columns)): weight for term, weight in row.items()}
            for row in self.weights
        ]
        vectors = from_rows(numbered, len(columns))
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
        if not terms:
            return ()
        spellings = tuple((self.spellings[first][t], self.spellings[second][t]) for t in terms)
        shared = tuple(word for word, _ in spellings)
        return (Evidence("shared words", min(1, sum(parts.values())), shared, spellings=spellings),)


def build_profiles(case: Case, related: RelatedPages, read: TextReader) -> TermProfiles:
    """Count terms, let the related pages vote, keep the top 30, and weigh them by tf-idf."""
    name = set(map(stem, words(case.name)))
    voters = {url: page for pages in related for url, page in pages.items() if page}
    votes = {url: count_terms(count_words(read(page))) for url, page in voters.items()}
    weights, spellings = [], []
    for result, pages in zip(case.results, related, strict=True):
        written = count_words(result_text(result, read))
        promoted = reweight(count_terms(written), [votes[url] for url in pages if url in votes])
        for term in name:
            del promoted[term]
        top = dict(promoted.most_common(_PROFILE_TERMS))
        spellings.append(spelt := _spellings(top, written))
        weights.append(_unit({term: tf * _idf(spelt[term]) for term, tf in top.items()}))
    return TermProfiles(weights, spellings)


def reweight(frequencies: Counter[str], related: Sequence[Counter[str]]) -> Counter[str]:
    """tf′ = tf + Σ tf · tf(r) over the related pages r, always from the original tf."""
    promoted = frequencies.copy()
    for page in related:
        for term in frequencies.keys() & page.keys():
            promoted[term] += frequencies[term] * page[term]
    return promoted


def _idf(word: str) -> float:
    # A Zipf frequency is the logarithm of a word's count in a billion words.
    return 9 - zipf_frequency(word, "en")


def _unit(weights: dict[str, float]) -> dict[str, float]:
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}


def _spellings(terms: Collection[str], written: Counter[str]) -> dict[str, str]:
    candidates = [word for word in written if stem(word) in terms]
    return {stem(word): word for word in sorted(candidates, key=written.__getitem__)}
