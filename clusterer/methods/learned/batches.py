"""A large case, compared a batch at a time so that the work grows with its size, not its square.

A batch is a run of results that resemble each other, together with a sample of the whole case: the
anchors. Two results that meet in no batch are compared by way of the anchors.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import depth_first_order, minimum_spanning_tree

from clusterer.methods.learned.deciding import THRESHOLD
from clusterer.methods.learned.network import Array, Indices
from clusterer.methods.learned.vectors import Vectors
from clusterer.methods.learned.weighing import LEARNED_BAGS
from clusterer.methods.linkage import average_linkage

#: A case of up to this many results is one batch.
_WHOLE = 320
_ANCHORS = 100
_RUN = 150
#: Only terms that at most this many results have are used to put the results in order.
_MOST_HOLDERS = 60


def in_batches(vectors: Vectors, probabilities: Callable[[Indices], Array]) -> Array:
    """The square for all results, from a function that gives it for some of them."""
    size = len(vectors.profiles)
    if size <= _WHOLE:
        return probabilities(np.arange(size))
    order = _alike_in_a_row(vectors)
    chosen = np.linspace(0, size - 1, _ANCHORS).astype(np.intp)
    anchors, rest = order[chosen], np.delete(order, chosen)
    runs = np.array_split(rest, -(-len(rest) // _RUN))
    batches = [np.concatenate([anchors, run]) for run in runs]
    squares = [probabilities(batch) for batch in batches]
    among_anchors = np.mean([square[:_ANCHORS, :_ANCHORS] for square in squares], axis=0)
    to_anchors = np.zeros((size, _ANCHORS), np.float32)
    for run, square in zip(runs, squares, strict=True):
        to_anchors[run] = square[_ANCHORS:, :_ANCHORS]
    people = average_linkage(among_anchors, threshold=THRESHOLD)
    to_people = np.column_stack([to_anchors[:, person].mean(axis=1) for person in people])
    # Being with one person rules out the others, so only the likeliest counts.
    nearest, belonging = to_people.argmax(axis=1), to_people.max(axis=1)
    shares = np.array([np.bincount(person, minlength=_ANCHORS) / len(person) for person in people])
    between = shares @ among_anchors @ shares.T
    np.fill_diagonal(between, 1)
    similarity = np.minimum(between, between.T)[:, nearest].astype(np.float32, order="C")[nearest]
    for rows in np.array_split(np.arange(size), size // 100):
        similarity[rows[0] : rows[-1] + 1] *= np.outer(belonging[rows], belonging)
    for batch, square in zip(batches, squares, strict=True):
        similarity[np.ix_(batch, batch)] = square
    similarity[np.ix_(anchors, anchors)] = among_anchors
    return np.asarray(similarity, np.float32)


def nearest_to_last(vectors: Vectors) -> Indices:
    """The other results that make one batch with the last: all of them, or those most like it."""
    weights = _wording(vectors)
    shared = weights[:-1] @ weights[[-1]].toarray()[0]
    return np.sort(np.argsort(-shared, kind="stable")[:_WHOLE])


def _wording(vectors: Vectors) -> sparse.csr_array:
    return sparse.hstack([vectors.weights[bag] for bag in LEARNED_BAGS], format="csr")


def _alike_in_a_row(vectors: Vectors) -> Indices:
    """A walk round the tree that joins each result to those most like it."""
    weights = _wording(vectors)
    rare = weights[:, np.bincount(weights.indices, minlength=weights.shape[1]) <= _MOST_HOLDERS]
    size = weights.shape[0]
    distances = sparse.triu(rare @ rare.T, 1, format="csr")
    distances.data = 1 / (1 + distances.data)
    # Neighbours in order are joined at a higher cost, so that the tree reaches every result.
    chain = sparse.eye_array(size, k=1, format="csr")
    tree = minimum_spanning_tree(distances + 2 * (chain > (distances > 0)))
    return depth_first_order(tree, 0, directed=False, return_predecessors=False).astype(np.intp)
