"""Synset ranking (section 3.2): one personalised PageRank for each domain."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

# The weight that may still move in a step, summed over synsets, in any one domain.
_TOLERANCE = 1e-6


def pagerank(
    graph: sparse.csr_array, labels: sparse.csr_array, damping: float
) -> NDArray[np.float32]:
    """Solve PR = (1 - d) e + d Σ PR(i) / outdegree(i), as a matrix of synsets by domains.

    `graph` has a 1 for each edge, from row to column. A domain's e is spread evenly over the
    synsets that `labels` gives it. As in the paper's equation, weight that reaches a synset with
    no edge is not handed on.
    """
    onward = sparse.diags_array(damping / np.maximum(graph.sum(axis=1), 1))
    votes = (onward @ graph).T.tocsr().astype(np.float32)
    share = sparse.diags_array((1 - damping) / np.maximum(labels.sum(axis=0), 1))
    ranks: NDArray[np.float32] = (labels @ share).astype(np.float32).toarray()
    # Most synsets are in no gloss. They vote once, and the iteration goes on without them.
    cited = np.flatnonzero(np.diff(votes.indptr))
    moving = votes[cited] @ ranks
    among, gained = votes[cited][:, cited], np.zeros_like(moving)
    while moving.sum(axis=0).max(initial=0) > _TOLERANCE:
        gained += moving
        moving = among @ moving
    ranks[cited] += gained
    return ranks


def top_domains(
    graph: sparse.csr_array, labels: sparse.csr_array, damping: float
) -> sparse.csr_array:
    """Each synset's PageRank in the domain where it is highest. The rest are discarded (4.1)."""
    ranks = pagerank(graph, labels, damping)
    reached = np.flatnonzero(ranks.any(axis=1))
    best = ranks.argmax(axis=1)[reached]
    return sparse.csr_array((ranks[reached, best], (reached, best)), shape=ranks.shape)
