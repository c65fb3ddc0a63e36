"""Preprocessing (section 3.3): terms, the ten-term rule, stop words and Porter's stemmer."""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache

from clusterer.text.full_text import Text
from clusterer.text.plain_words import STOP_WORDS, words

_SHORTEST_BLOCK = 10


def count_words(text: Text) -> Counter[str]:
    """How often each word occurs, less stop words and blocks of under ten terms."""
    kept = [word for heading in text.headings for word in words(heading)]
    for block in map(words, text.blocks):
        if len(block) >= _SHORTEST_BLOCK:
            kept += block
    counts = Counter(kept)
    for word in STOP_WORDS.intersection(counts):
        del counts[word]
    return counts


def count_terms(word_counts: Counter[str]) -> Counter[str]:
    """The counts of words, summed by stem."""
    terms = Counter[str]()
    for word, count in word_counts.items():
        term = stem(word)
        terms[term] = terms.get(term, 0) + count
    return terms


@lru_cache(maxsize=1 << 18)
def stem(word: str) -> str:
    """A word's Porter stem. A run too long to be a word, such as encoded data, is left whole."""
    return _stemmer()(word) if len(word) <= 40 else word


@cache
def _stemmer() -> Callable[[str], str]:
    # NLTK takes a second to import, which the runs that read no text need not pay.
    from nltk.stem.porter import PorterStemmer

    stemmer: Callable[[str], str] = PorterStemmer().stem
    return stemmer
