"""What a result is like by itself, which says how far its evidence can be trusted."""

from collections.abc import Sequence
from math import log1p

import numpy as np

from clusterer.methods.learned.directories import lists_namesakes
from clusterer.methods.learned.network import Array
from clusterer.methods.learned.passages import SUMMARY, TEXT, TITLE, Passage

#: Two of the columns.
LENGTH, LISTS_NAMESAKES = 0, -1


def traits(passages: Sequence[Passage]) -> Array:
    """A row for each result."""
    return np.array([_traits(passage) for passage in passages], np.float32)


def _prose(passage: Passage) -> float:
    """The share of the words around the first mention that are in lower case: high in prose."""
    at = next((m.start for m in passage.mentions if m.start >= passage.ends[SUMMARY]), 0)
    words = passage.own[max(0, at - 500) : at + 1000].split()
    return 3 * sum(map(str.islower, words)) / (len(words) + 10)


def _traits(passage: Passage) -> list[float]:
    full = [m for m in passage.mentions if m.full]
    length = passage.ends[TEXT]
    return [
        log1p(length / 100),
        log1p(len(passage.mentions)),
        log1p(1000 * len(passage.mentions) / (length + 200)),
        bool(full),
        bool(full) and full[0].start < passage.ends[TITLE],
        sum(bool(m.middle) for m in full) / max(len(full), 1),
        not passage.content.title,
        _prose(passage),
        lists_namesakes(passage),
    ]
