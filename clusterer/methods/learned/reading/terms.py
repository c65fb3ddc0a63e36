"""The terms of each result: its words, two-word phrases and sounds, and where each stands.

A sound is a word's key across scripts and inflections, by which two languages can share a name.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clusterer.methods.learned.network import Array, Indices
from clusterer.methods.learned.reading.bags import Keys
from clusterer.methods.learned.reading.passages import (
    ADDRESS,
    RELATED,
    SUMMARY,
    TEXT,
    TITLE,
    WINDOW,
    Passage,
)
from clusterer.methods.learned.reading.tokens import Tokens, read_tokens
from clusterer.methods.learned.reading.vocabulary import HABITS, load_vocabulary
from clusterer.text.names import NameFinder
from clusterer.text.rarity import RAREST

#: Words commoner than this, such as "with" and "their", are passed over.
_STOP = 2.9
#: In characters. Farther from the name, only capitalised phrases are kept.
_PHRASE_REACH = 400
_PARTS = {"in title": TITLE, "in summary": SUMMARY, "in text": TEXT, "in address": ADDRESS}
TERM_FEATURES = (
    *("phrase", "sound", "with the name", "least rarity", "most rarity", "unknown word", "number"),
    *("length", "capitalised", "count", "distance", "nearness", "on a line with the name"),
    *("words from the name", "before the name", "position", "English", *_PARTS, *HABITS),
)


@dataclass(frozen=True, slots=True)
class Terms:
    """Each array has a row for each distinct term of one result, or of several in turn."""

    keys: Keys
    #: A column for each of the `TERM_FEATURES`.
    features: NDArray[np.float16]
    #: Where it starts and ends in the passage, at its nearest to the name.
    spans: NDArray[np.int32]

    def __getitem__(self, feature: str) -> Array:
        return self.features[:, TERM_FEATURES.index(feature)].astype(np.float32)


def read_terms(
    passages: Sequence[Passage], finder: NameFinder, language: str
) -> list[tuple[Terms, Terms]]:
    """For each passage, which must be in this language: its own terms, and its related pages'."""
    tokens = read_tokens(passages, finder, language)
    left, right, sound = _occurrences(tokens)
    phrase_keys = tokens.stem[left] * np.uint32(0x9E3779B1) + tokens.stem[right] + np.uint32(1)
    keys = np.where(
        sound, tokens.sound[left], np.where(left == right, tokens.stem[left], phrase_keys)
    )
    owner = 2 * tokens.passage[left] + (tokens.part[left] == RELATED)
    # In a phrase with the name, it is the other word's place that counts.
    anchor = np.where(tokens.stem[left] == 0, right, left)
    distance = np.abs(tokens.offset[anchor])
    cell = (owner << 32) | keys
    order = np.argsort((cell << 13) | distance, kind="stable")
    left, right, sound = left[order], right[order], sound[order]
    anchor, distance, cell = anchor[order], distance[order], cell[order]
    nearest = np.flatnonzero(np.diff(cell, prepend=-1))

    def total(values: NDArray[Any]) -> Array:
        return np.add.reduceat(values.astype(np.float32), nearest)

    first, second, keys = left[nearest], right[nearest], keys[order[nearest]]
    occurrences, part = np.diff(nearest, append=len(cell)), tokens.part[left]
    named_lines = tokens.line[tokens.offset == 0]
    columns = {
        "phrase": first != second,
        "sound": sound[nearest],
        "with the name": (tokens.stem[first] == 0) | (tokens.stem[second] == 0),
        "least rarity": np.minimum(tokens.rarity[first], tokens.rarity[second]),
        "most rarity": (rarity := np.maximum(tokens.rarity[first], tokens.rarity[second])),
        "unknown word": rarity == RAREST,
        "number": tokens.number[first] | tokens.number[second],
        "length": tokens.length[anchor[nearest]].clip(max=5),
        "capitalised": total(tokens.capital[left] & tokens.capital[right]) / occurrences,
        "count": np.log(occurrences),
        "distance": np.log(distance[nearest] + 10),
        "nearness": np.log1p(total(np.exp(distance / -150))),
        "on a line with the name": total(np.isin(tokens.line, named_lines, kind="table")[left]) > 0,
        "words from the name": np.log(_steps_from_the_name(tokens)[anchor[nearest]]),
        "before the name": (tokens.offset[anchor[nearest]] < 0) * np.exp(distance[nearest] / -60),
        "position": np.log(np.minimum.reduceat(tokens.start[left], nearest) + 100),
        "English": language == "en",
        **{name: total(part == each) > 0 for name, each in _PARTS.items()},
        **dict(zip(HABITS, load_vocabulary().habits_of(keys).T, strict=True)),
    }
    features = np.empty((len(TERM_FEATURES), len(keys)), np.float32)
    for row, name in zip(features, TERM_FEATURES, strict=True):
        row[:] = columns[name]
    table = features.T.astype(np.float16, order="C")
    spans = np.column_stack([tokens.start[first], tokens.end[second]]).astype(np.int32)
    bounds = np.searchsorted(cell[nearest] >> 32, np.arange(2 * len(passages) + 1)).tolist()
    read = [Terms(keys[a:b], table[a:b], spans[a:b]) for a, b in pairwise(bounds)]
    return list(zip(read[::2], read[1::2], strict=True))


def _occurrences(tokens: Tokens) -> tuple[Indices, Indices, NDArray[np.bool_]]:
    """Of each word, phrase and sound: its first token, its last, and whether it is a sound."""
    distance = np.abs(tokens.offset)
    kept = np.flatnonzero(tokens.rarity > _STOP)
    own = kept[tokens.part[kept] != RELATED]
    left, right = own[:-1], own[1:]
    adjacent = (tokens.clause[left] == tokens.clause[right]) & (right - left <= 3)
    adjacent &= tokens.stem[left] != tokens.stem[right]
    adjacent &= (distance[left] < _PHRASE_REACH) | (tokens.capital[left] & tokens.capital[right])
    words = kept[tokens.stem[kept] != 0]
    sounds = own[(tokens.sound[own] != 0) & (tokens.capital[own] | (distance[own] <= WINDOW))]
    left = np.concatenate([words, left[adjacent], sounds])
    right = np.concatenate([words, right[adjacent], sounds])
    return left, right, np.arange(len(left)) >= len(left) - len(sounds)


def _steps_from_the_name(tokens: Tokens) -> Indices:
    """For each token, the words between it and a mention in the same clause, from 1 to 12."""
    steps = np.full(len(tokens.offset), 12)
    named = np.flatnonzero(tokens.offset == 0)
    for step in range(11, 0, -1):
        for near in (named - step).clip(0), (named + step).clip(max=len(steps) - 1):
            steps[near[tokens.clause[near] == tokens.clause[named]]] = step
    return steps
