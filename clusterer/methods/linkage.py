"""Joining results: along links, transitively, and then by average linkage.

Corrections outrank links, and links outrank similarity.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from clusterer.methods.comparison import Clusters, Constraints, Floats, Pair
from clusterer.text.matrices import averaging

#: For each result, the number of its cluster, counting from 0.
Labels = NDArray[np.intp]
#: Results that belong together: a pair, or all those that share something.
Link = Sequence[int]

# A distance that still forbids a merge when it is averaged over every pair in the largest case.
_APART = 1e18
# A similarity that equals the threshold joins, even after rounding to single precision.
_ROUNDING = 1e-7
_UNCORRECTED = Constraints()


def average_linkage(
    similarity: Floats,
    *,
    threshold: float,
    constraints: Constraints = _UNCORRECTED,
    links: Iterable[Link] = (),
) -> Clusters:
    """Starting from the link clusters, merge the two most alike until none reach `threshold`.

    Two clusters are as alike as the mean over all pairs of their results. Clusters come in order
    of their first result.
    """
    groups = link_clusters(similarity, links, constraints)
    return clusters_of(_agglomerate(similarity, groups, constraints.different, threshold))


def link_clusters(similarity: Floats, links: Iterable[Link], constraints: Constraints) -> Labels:
    """Join linked results, and those corrected to be the same, transitively.

    Where links would join two results that are corrected to be different, similarity decides on
    which side each of the others falls, and the links across are dropped.
    """
    size, links = len(similarity), list(links)
    groups = _components(size, [*constraints.same, *links])
    contested = [(a, b) for a, b in constraints.different if groups[a] == groups[b]]
    if not contested:
        return groups
    sides = groups.copy()
    corrected = _components(size, constraints.same)
    for group in sorted({groups[a] for a, _ in contested}):
        members = np.flatnonzero(groups == group)
        apart = np.searchsorted(members, [pair for pair in contested if groups[pair[0]] == group])
        within = similarity[np.ix_(members, members)]
        start = np.unique(corrected[members], return_inverse=True)[1]
        split = _agglomerate(within, start, [(a, b) for a, b in apart], float(within.min()))
        sides[members] = sides.max() + 1 + split
    kept = [
        [link[index] for index in side] for link in links for side in clusters_of(sides[list(link)])
    ]
    return _components(size, [*constraints.same, *kept])


def clusters_of(labels: Labels) -> Clusters:
    """The positions that have each label, in order of the first."""
    clusters: dict[int, list[int]] = {}
    for position, label in enumerate(labels.tolist()):
        clusters.setdefault(label, []).append(position)
    return tuple(map(tuple, clusters.values()))


def group_means(similarity: Floats, groups: Sequence[Link]) -> Floats:
    """For each two groups, the mean similarity of their results."""
    mean = averaging(groups, len(similarity))
    return np.asarray(mean @ (mean @ similarity).T)


def _components(size: int, links: Iterable[Link]) -> Labels:
    edges = np.array([edge for link in links for edge in pairwise(link)], np.intp).reshape(-1, 2)
    if not len(edges):
        return np.arange(size)
    graph = sparse.coo_array((np.ones(len(edges)), (edges[:, 0], edges[:, 1])), shape=(size, size))
    return connected_components(graph, directed=False)[1].astype(np.intp)


def _agglomerate(
    similarity: Floats, groups: Labels, apart: Sequence[Pair], threshold: float
) -> Labels:
    if not groups.any():
        return groups
    # SciPy starts from single results. It behaves as if it started from the groups when each pair
    # has the mean of its two groups, and a group's own results are nearer than any others.
    origin = float(similarity.max()) + 1
    if groups.max() + 1 < len(groups):
        members = sorted(clusters_of(groups), key=lambda group: groups[group[0]])
        similarity = group_means(similarity, members)[np.ix_(groups, groups)]
    distances = squareform(similarity, checks=False).astype(np.float64, copy=False)
    del similarity
    np.subtract(origin, distances, out=distances)
    distances[squareform(groups[:, None] == groups, checks=False)] = 0
    for first, second in map(sorted, apart):
        row = len(groups) * first - first * (first + 1) // 2
        distances[row + second - first - 1] = _APART
    tree = linkage(distances, method="average")
    return fcluster(tree, origin - threshold + _ROUNDING, criterion="distance").astype(np.intp) - 1
