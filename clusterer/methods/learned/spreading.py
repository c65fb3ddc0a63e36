"""What a correction implies for the results around it."""

import numpy as np

from clusterer.methods.comparison import Constraints
from clusterer.methods.learned.network import Array
from clusterer.methods.linkage import clusters_of, link_clusters

_NEGLIGIBLE = 0.05
#: A result this like a rival stays out of it, even if it is more like the group.
_CLAIMED = 0.8


def spread(similarity: Array, constraints: Constraints) -> Array:
    """The probabilities, given that the corrections are true.

    Once a and b are one person, whatever matches a also matches whatever matches b. Without this,
    an answer about two people's typical pages would move one page, and leave the people apart.
    """
    if not constraints.same:
        return similarity
    labels = link_clusters(similarity, (), Constraints(same=constraints.same))
    apart = labels[np.array(constraints.different, np.intp).reshape(-1, 2)]
    updated = similarity.copy()
    for group in clusters_of(labels):
        if len(group) == 1:
            continue
        rows = similarity[list(group)]
        match, through = rows.max(axis=0), rows.argmax(axis=0)
        # A page that was moved away from a person must not bring that person along.
        own = labels[group[0]]
        rivals = np.isin(labels, apart[(apart == own).any(axis=1)]) & (labels != own)
        match *= similarity[rivals].max(axis=0, initial=0) < np.minimum(match, _CLAIMED)
        match[list(group)], through[list(group)] = 1, range(len(group))
        near = np.flatnonzero(match > _NEGLIGIBLE)
        # Being told what was plain already is no news, and must change nothing.
        news = (2 - 2 * rows[:, list(group)]).clip(0, 1)
        np.fill_diagonal(news, 0)
        both = np.outer(match[near], match[near]) * news[np.ix_(through[near], through[near])]
        block = np.ix_(near, near)
        updated[block] += both * (1 - updated[block])
    return updated
