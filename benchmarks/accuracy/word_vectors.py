"""Word vectors by latent semantic analysis of the English articles, without their labels."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from benchmarks.accuracy.corpora import standard_cases
from benchmarks.accuracy.mentions import MentionCorpus
from clusterer.methods.learned.reading.bags import Keys, key_of
from clusterer.methods.learned.reading.tokens import singular
from clusterer.methods.learned.reading.topics import LENGTH, WordVectors
from clusterer.text.names import fold
from clusterer.text.rarity import RAREST, rarities

_SOURCES = ("wikipedia-2019", "wikispeedia")
_DIMENSIONS = 200
#: In characters: how much of an article is read, and in what pieces.
_READ, _PIECE = 9000, 3000
_FEWEST_PIECES = 8
_WORD = re.compile(r"[a-z]{3,}")


def learn_word_vectors() -> WordVectors:
    """No article that is a result of a standard case is read."""
    pieces = [piece for source in _SOURCES for piece in _pieces(source) if len(piece) > 8]
    keys, columns, holders = np.unique(
        np.concatenate(pieces), return_inverse=True, return_counts=True
    )
    starts = np.cumsum([0, *map(len, pieces)])
    kept = holders >= _FEWEST_PIECES
    held = sparse.csr_array((np.ones(len(columns), np.float32), columns, starts))[:, kept]
    tf_idf = normalize(held * np.log(len(pieces) / holders[kept]))
    axes = randomized_svd(tf_idf * holders[kept] ** -0.25, _DIMENSIONS, n_iter=3, random_state=0)[2]
    # The first axis only says how common a word is.
    vectors = normalize(axes[1:].T)
    vectors = normalize(vectors - vectors.mean(axis=0))
    return WordVectors(keys[kept], np.round(LENGTH * vectors).astype(np.int8))


def _pieces(source: str) -> Iterator[Keys]:
    judged = {result.url for each, _ in standard_cases(source) for result in each.case.results}
    for url, document in MentionCorpus(source).documents.items():
        text = "" if url in judged else fold(document.text[:_READ])
        for start in range(0, len(text), _PIECE):
            keys = set(map(_key, set(_WORD.findall(text, start, start + _PIECE)))) - {0}
            yield np.array(sorted(keys), np.uint32)


@cache
def _key(word: str) -> int:
    stem = singular(word, rarities())
    return key_of(stem) if rarities().get(stem, RAREST) > 3.2 else 0
