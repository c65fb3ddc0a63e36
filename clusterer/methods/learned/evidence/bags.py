"""What every kind of evidence comes down to."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from clusterer.methods.learned.network import Array


@dataclass(frozen=True, slots=True)
class Bag:
    """A weight for each thing that each result has. Two results score their dot product."""

    #: In words that a user knows.
    kind: str
    weights: sparse.csr_array
    #: The thing in a column, as a reader would know it.
    spell: Callable[[int], str]
    #: A score around which a match starts to mean something.
    faint: float = 0.02
    #: What to call it when two results both have such things and share none, if that matters.
    conflict: str = ""
    #: -1 if a match speaks against a join.
    sign: int = 1


def bag_of(
    kind: str,
    held: Iterable[Mapping[str, float]],
    *,
    cosine: bool = False,
    damped: bool = False,
    faint: float = 0.1,
    conflict: str = "",
) -> Bag:
    """A bag from each result's things. If `damped`, those that many results have count for less."""
    numbers: dict[str, int] = {}
    spelt: list[str] = []
    columns, values, ends = [], [], [0]
    for things in held:
        for thing, weight in things.items():
            columns.append(numbers.setdefault(thing.casefold(), len(numbers)))
            values.append(weight)
            if len(numbers) > len(spelt):
                spelt.append(thing)
        ends.append(len(columns))
    table = (np.array(values, np.float32), np.array(columns, np.int32), np.array(ends, np.int32))
    weights = sparse.csr_array(table, shape=(len(ends) - 1, len(spelt)))
    weights.sum_duplicates()
    if damped:
        share = np.bincount(weights.indices)[weights.indices] / max(weights.shape[0], 30)
        np.divide(weights.data, np.sqrt(1 + 10 * share, dtype=np.float32), out=weights.data)
    return Bag(kind, unit_rows(weights) if cosine else weights, spelt.__getitem__, faint, conflict)


def unit_rows(weights: sparse.csr_array, slack: float = 1e-6) -> sparse.csr_array:
    """Each row scaled to length 1, or to less if its squared length is not well above `slack`."""
    rows = np.repeat(np.arange(weights.shape[0]), np.diff(weights.indptr))
    lengths: Array = np.sqrt(np.bincount(rows, weights.data**2) + slack, dtype=np.float32)
    return sparse.csr_array(
        (weights.data / lengths[rows], weights.indices, weights.indptr), shape=weights.shape
    )
