"""What every kind of evidence comes down to: weighted things that two results may share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from clusterer.methods.learned.network import Array

Keys = NDArray[np.uint32]


@dataclass(frozen=True, slots=True)
class Spans:
    """Pieces of a text, which are cut out only when they are asked for."""

    text: str
    spans: NDArray[np.int32]

    def __getitem__(self, at: int) -> str:
        start, end = self.spans[at].tolist()
        return self.text[int(start) : int(end)]


@dataclass(frozen=True, slots=True)
class Bag:
    """One result's things of one kind."""

    #: A checksum of each thing.
    keys: Keys
    weights: Array
    #: Each thing as this result writes it. Empty if there is nothing to quote.
    spellings: Sequence[str] | Spans = ()


EMPTY = Bag(np.zeros(0, np.uint32), np.zeros(0, np.float32))


def key_of(thing: str) -> int:
    """The checksum by which a thing is matched."""
    return crc32(thing.encode(errors="replace"))


def bag_of(weights: Mapping[str, float], spellings: Mapping[str, str] | None = None) -> Bag:
    """A bag of these things. Each is quoted as itself, unless `spellings` says otherwise."""
    if not weights:
        return EMPTY
    return Bag(
        np.fromiter(map(key_of, weights), np.uint32, len(weights)),
        np.fromiter(weights.values(), np.float32, len(weights)),
        list(weights) if spellings is None else [spellings[thing] for thing in weights],
    )
