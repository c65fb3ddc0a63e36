"""The profiles of a case as sparse matrices, with a row for each result."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from clusterer.methods.learned.network import Array, Indices, Network
from clusterer.methods.learned.reading.bags import EMPTY, Keys
from clusterer.methods.learned.reading.profiles import Profile
from clusterer.methods.learned.reading.topics import TOPICS
from clusterer.methods.learned.similarities import BAGS
from clusterer.methods.learned.weighing import case_terms, term_weights


@dataclass(frozen=True, slots=True)
class Vectors:
    """All the matrices have the same columns: the things that occur more than once."""

    profiles: Sequence[Profile]
    #: The key of each column.
    keys: Keys
    #: By the name of a bag.
    weights: dict[str, sparse.csr_array]
    #: By the name of a topic: a dense row for each result.
    topics: dict[str, Array]
    #: By the name of a bag or a topic: how much each result has in it, shared or not.
    amounts: dict[str, Array]


def vectorise(profiles: Sequence[Profile], network: Network) -> Vectors:
    """Weigh and scale every bag. `network` weighs the terms."""
    size, terms = len(profiles), case_terms(profiles)
    of_terms = term_weights(terms, network)
    others = {
        name: [profile.bags.get(name, EMPTY) for profile in profiles]
        for name in BAGS
        if name not in of_terms
    }
    other_keys = [np.concatenate([bag.keys for bag in bags]) for bags in others.values()]
    keys, column = np.unique(np.concatenate([terms.keys, *other_keys]), return_inverse=True)
    term_column, *other_columns = np.split(
        column, np.cumsum([len(terms.keys), *map(len, other_keys[:-1])])
    )
    entry_column = term_column[terms.term]
    shared = np.bincount(np.concatenate([entry_column, *other_columns]), minlength=len(keys)) > 1
    renumbered = np.where(shared, np.cumsum(shared, dtype=np.int32) - 1, -1)

    entries = {}
    for name, weights in of_terms.items():
        held = np.flatnonzero(weights)
        entries[name] = terms.result[held], renumbered[entry_column[held]], weights[held]
    for (name, bags), columns in zip(others.items(), other_columns, strict=True):
        rows = np.repeat(np.arange(size), [len(bag.keys) for bag in bags])
        entries[name] = rows, renumbered[columns], np.concatenate([bag.weights for bag in bags])
    shape = size, int(shared.sum())
    matrices = {name: _matrix(name, *each, shape) for name, each in entries.items()}
    topics = {name: np.array([profile.topics[name] for profile in profiles]) for name in TOPICS}
    return Vectors(
        profiles,
        keys[shared],
        {name: matrix for name, (matrix, _) in matrices.items()},
        topics,
        {name: amount for name, (_, amount) in matrices.items()}
        | {name: (rows**2).sum(axis=1) for name, rows in topics.items()},
    )


def _matrix(
    bag: str, rows: Indices, columns: Indices, weights: Array, shape: tuple[int, int]
) -> tuple[sparse.csr_array, Array]:
    """A column of -1 is a thing that only one result has. It counts towards that row's length."""
    scaling, size = BAGS[bag], shape[0]
    if scaling.by_case:
        holders = np.where(columns < 0, 1, np.bincount(columns + 1)[columns + 1])
        weights = weights * np.log1p((size + 10) / holders) / np.log1p((size + 10) / 2)
    amounts = np.bincount(rows, weights**2, size).astype(np.float32)
    if scaling.cosine:
        # The added 1 keeps a result that says almost nothing from matching another fully.
        weights = weights / np.sqrt(amounts + 1)[rows]
    kept = np.flatnonzero(columns >= 0)
    starts = np.searchsorted(rows[kept], np.arange(size + 1)).astype(np.int32)
    table = weights[kept].astype(np.float32), columns[kept].astype(np.int32), starts
    return sparse.csr_array(table, shape=shape), amounts
