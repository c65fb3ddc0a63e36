"""Sparse matrices from rows of weights."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
from scipy import sparse


def from_rows(rows: Sequence[Mapping[int, float]], width: int) -> sparse.csr_array:
    """A matrix with each row's weights, which are given by column."""
    columns = np.fromiter((column for row in rows for column in row), np.int32)
    weights = np.fromiter((weight for row in rows for weight in row.values()), np.float32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array((weights, columns, starts), shape=(len(rows), width))


def incidence(rows: Iterable[Iterable[int]], width: int) -> sparse.csr_array:
    """A matrix with a 1 in each of a row's columns."""
    return from_rows([dict.fromkeys(sorted(row), 1) for row in rows], width)


def averaging(groups: Sequence[Collection[int]], width: int) -> sparse.csr_array:
    """A matrix that, multiplied by another, gives the mean of each group's rows."""
    return from_rows([dict.fromkeys(group, 1 / len(group)) for group in groups], width)
