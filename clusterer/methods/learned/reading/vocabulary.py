"""What unlabelled search results for many names show about a word or phrase.

"Profile" turns up evenly under every name and so tells no two people apart, however rare it is in
print. "Quarterback" comes in clumps. Terms are kept as checksums, and only if many names have them.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from clusterer.methods.learned.reading.bags import Keys, key_of

PATH = Path(__file__).with_name("vocabulary.npz")
#: Each is a logarithm.
HABITS = ("names with the term", "results with the term", "clumping")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """A row of `HABITS` for each of the sorted keys."""

    keys: Keys
    habits: NDArray[np.float16]

    def habits_of(self, keys: Keys) -> NDArray[np.float16]:
        """Zeros for a term that is not known."""
        at = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        habits: NDArray[np.float16] = self.habits[at]
        habits[self.keys[at] != keys] = 0
        return habits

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
    return key_of(f"//{site}")
