"""Pole-based overlapping clustering (section 4.3), after Cleuziou, Martin and Vrain, 2004.

It finds tight groups, the poles, and puts each page with one or more of them. It needs no
threshold. Pages are in order of rank, and the first wins any tie.
"""

import numpy as np
from numpy.typing import NDArray

from clusterer.methods.comparison import Clusters, Floats

# Values that differ only by rounding count as equal.
_ROUNDING = 1e-6


def poboc(similarity: Floats) -> Clusters:
    """Clusters that may overlap, in order of their first page. A page with no edge stands alone."""
    joined = find_edges(similarity)
    poles = find_poles(similarity, joined)
    clusters: list[list[int]] = [[] for _ in poles]
    memberships = np.array([similarity[pole].mean(axis=0) for pole in poles]).T
    for page in np.flatnonzero(joined.any(axis=1)).tolist():
        for pole in _places(memberships[page]):
            clusters[pole].append(page)
    placed = {page for cluster in clusters for page in cluster}
    alone = [(page,) for page in range(len(similarity)) if page not in placed]
    return tuple(sorted({*map(tuple, filter(None, clusters)), *alone}))


def find_edges(similarity: Floats) -> NDArray[np.bool_]:
    """Two pages are joined if they are at least as alike as each is, on average, to all pages."""
    near = (similarity >= _means(similarity)[:, None] - _ROUNDING) & (similarity > 0)
    np.fill_diagonal(near, False)
    return near & near.T


def find_poles(similarity: Floats, joined: NDArray[np.bool_]) -> list[list[int]]:
    """Cliques of joined pages, each begun at the page that is furthest from those before."""
    means, free = _means(similarity), np.asarray(joined.any(axis=1))
    poles: list[list[int]] = []
    memberships, nearness = np.zeros(len(similarity)), means
    while free.any():
        start = int(np.where(free, nearness, np.inf).argmin())
        if poles and nearness[start] > means.mean() + _ROUNDING:
            break
        poles.append(_clique(start, similarity, joined))
        free[poles[-1]] = False
        memberships += similarity[poles[-1]].mean(axis=0)
        nearness = memberships / len(poles)
    return poles


def _means(similarity: Floats) -> NDArray[np.float64]:
    return np.asarray(similarity.sum(axis=1, dtype=np.float64) / max(len(similarity), 1))


def _clique(start: int, similarity: Floats, joined: NDArray[np.bool_]) -> list[int]:
    clique = [start]
    candidates = np.flatnonzero(joined[start])
    totals = similarity[start, candidates].astype(np.float64)
    while len(candidates):
        clique.append(best := int(candidates[totals.argmax()]))
        common = joined[best].take(candidates)
        candidates = candidates[common]
        totals = totals[common] + similarity[best].take(candidates)
    return sorted(clique)


def _places(memberships: Floats) -> list[int]:
    """The best pole, and each next one that is nearer to the one before than to the one after."""
    order = np.argsort(-memberships, kind="stable")
    u = memberships[order]
    kept = (u[1:-1] > 0) & (u[1:-1] >= (u[:-2] + u[2:]) / 2 - _ROUNDING)
    return [int(pole) for pole in order[: int(u[0] > 0) + int(np.cumprod(kept).sum())]]
