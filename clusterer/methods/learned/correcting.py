"""Deciding under the user's corrections, and what each implies for the results around it."""

from dataclasses import replace

import numpy as np

from clusterer.methods.comparison import Clustering, Clusters, Constraints, Pair
from clusterer.methods.learned.certainties import Certainties
from clusterer.methods.learned.deciding import Judgement, people
from clusterer.methods.learned.network import Array, Network
from clusterer.methods.learned.placing import confidence
from clusterer.methods.linkage import clusters_of, link_clusters

_NEGLIGIBLE = 0.05
#: A result this like a rival stays out of it, even if it is more like the group.
_CLAIMED = 0.8


def decide(
    judged: Judgement, groups: Clusters, placing: Network, constraints: Constraints
) -> Clustering:
    """The people of the whole case. `groups` has the results that each judged one stands for."""
    rows = {at: row for row, group in enumerate(groups) for at in group}
    # A correction outranks being a copy, so a copy that may have to leave gets a row of its own.
    parted = {at for pair in constraints.different for at in pair}
    named = parted.union(*constraints.same)
    extra = [at for group in groups for at in group[1:] if parted and at in named]
    links = [(rows[at], row) for row, at in enumerate(extra, len(groups))]
    if extra:
        judged = _with_rows(judged, [*range(len(groups)), *(rows[at] for at in extra)])
        rows |= {at: row for row, at in enumerate(extra, len(groups))}

    def by_rows(pairs: tuple[Pair, ...]) -> tuple[Pair, ...]:
        return tuple((rows[one], rows[other]) for one, other in pairs)

    constraints = Constraints(by_rows(constraints.same), by_rows(constraints.different))
    judged = replace(judged, similarity=spread(judged.similarity, constraints))
    clusters = people(judged, constraints, links)
    labels = {row: label for label, cluster in enumerate(clusters) for row in cluster}
    in_order = [rows[at] for at in range(len(rows))]
    return Clustering(
        clusters_of(np.array([labels[row] for row in in_order])),
        confidence(judged, clusters, placing)[in_order],
    )


def _with_rows(judged: Judgement, rows: list[int]) -> Judgement:
    block = np.ix_(rows, rows)
    return Judgement(
        judged.similarity[block],
        Certainties(judged.certainties.apart[block], judged.certainties.joined),
        {name: values[rows] for name, values in judged.traits.items()},
    )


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
