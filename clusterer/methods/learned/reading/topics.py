"""What a result is about, as a vector, so that "sonata" and "oboist" are seen to belong together.

The vectors of words come from latent semantic analysis of English articles. Words are kept as
checksums.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from clusterer.methods.learned.network import Array
from clusterer.methods.learned.reading.bags import Keys
from clusterer.methods.learned.reading.terms import Terms

PATH = Path(__file__).with_name("word_vectors.npz")
#: The length of a word's vector, whose elements are whole numbers so that the file is small.
LENGTH = 28
#: In characters: the distance from the name at which a word's weight has fallen to about a third.
_REACHES = {"close topics": 60, "near topics": 250}
TOPICS = (*_REACHES, "topics", "related topics")


@dataclass(frozen=True, slots=True)
class WordVectors:
    """A row for each of the sorted keys."""

    keys: Keys
    vectors: NDArray[np.int8]


@cache
def load_word_vectors() -> WordVectors:
    """Those that are shipped. Every model is trained with them."""
    with np.load(PATH) as arrays:
        return WordVectors(arrays["keys"], arrays["vectors"])


def read_topics(own: Terms, related: Terms) -> dict[str, Array]:
    """A vector for each of the `TOPICS`, whose length is near 1 if many words went into it."""
    known, vectors = _known(own)
    distance = np.exp(known["distance"]) - 10
    weights = [np.exp(distance / -reach) for reach in _REACHES.values()] + [1 + known["count"]]
    known_related, related_vectors = _known(related)
    sums = np.vstack([weights @ vectors, (1 + known_related["count"]) @ related_vectors])
    sums /= np.sqrt((sums**2).sum(axis=1, keepdims=True) + 4)
    return dict(zip(TOPICS, sums, strict=True))


def _known(terms: Terms) -> tuple[Terms, Array]:
    """The terms that have vectors, and those vectors, scaled by rarity."""
    words = load_word_vectors()
    at = np.searchsorted(words.keys, terms.keys).clip(max=len(words.keys) - 1)
    held = np.flatnonzero((words.keys[at] == terms.keys) & (terms["English"] > 0))
    known = Terms(terms.keys[held], terms.features[held], terms.spans[held])
    rarity = (known["most rarity"] - 3).clip(0, 2.5) / LENGTH
    return known, words.vectors[at[held]] * rarity[:, None]
