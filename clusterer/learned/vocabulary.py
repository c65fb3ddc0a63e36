"""What unlabelled search results for many names show about a word or phrase.

"Profile" turns up evenly under every name and so tells no two people apart, however rare it is in
print. "Quarterback" comes in clumps. Terms are kept as checksums, and only if many names have them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from clusterer.learned.network import Array
from clusterer.learned.terms import Terms

Keys = NDArray[np.uint32]


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """A row for each of the sorted keys."""

    keys: Keys
    #: How many names have the term, how many results, and how much it clumps: all logarithms.
    habits: NDArray[np.float16]

    def rows(self, keys: Keys) -> NDArray[np.intp]:
        """The row of each key, or -1."""
        at = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[at] == keys, at, -1)

    def habits_of(self, keys: Keys) -> Array:
        """Zeros for a term that is not known."""
        rows = self.rows(keys)
        return np.where(rows[:, None] < 0, 0, self.habits[rows]).astype(np.float32)


def word_keys(words: Sequence[str]) -> Keys:
    """The checksum of each word."""
    return np.array([crc32(word.encode(errors="replace")) for word in words], np.uint32)


def term_keys(terms: Terms) -> Keys:
    """The checksum of each term. That of a single word is its `word_keys`."""
    keys = word_keys(terms.words)
    first, second = keys[terms.first], keys[terms.second]
    return np.where(terms.first == terms.second, first, first * np.uint32(0x9E3779B1) + second + 1)
