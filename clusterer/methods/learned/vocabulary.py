"""What unlabelled search results for many names show about a word or phrase.

"Profile" turns up evenly under every name and so tells no two people apart, however rare it is in
print. "Quarterback" comes in clumps. Terms are kept as checksums, and only if many names have them.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from clusterer.methods.learned.network import Array
from clusterer.methods.learned.terms import Terms

Keys = NDArray[np.uint32]

PATH = Path(__file__).with_name("vocabulary.npz")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """A row for each of the sorted keys."""

    keys: Keys
    #: How many names have the term, how many results, and how much it clumps: all logarithms.
    habits: NDArray[np.float16]

    def habits_of(self, keys: Keys) -> Array:
        """Zeros for a term that is not known."""
        at = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where((self.keys[at] == keys)[:, None], self.habits[at], 0).astype(np.float32)

    def site_spread(self, site: str) -> float:
        """The logarithm of the number of names with results on a site."""
        key = np.uint32(site_key(site))
        at = self.keys.searchsorted(key)
        return float(self.habits[at, 0]) if at < len(self.keys) and self.keys[at] == key else 0


@cache
def load_vocabulary() -> Vocabulary:
    """The one that is shipped. Every model is trained with it."""
    with np.load(PATH) as arrays:
        return Vocabulary(arrays["keys"], arrays["habits"])


def site_key(site: str) -> int:
    """The checksum of a site."""
    return crc32(f"//{site}".encode(errors="replace"))


def term_keys(terms: Terms) -> Keys:
    """The checksum of each term."""
    keys = np.array([crc32(word.encode(errors="replace")) for word in terms.words], np.uint32)
    first, second = keys[terms.first], keys[terms.second]
    return np.where(terms.first == terms.second, first, first * np.uint32(0x9E3779B1) + second + 1)
