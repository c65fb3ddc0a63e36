"""From probabilities for pairs to people, and a confidence for each result."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from clusterer.methods.comparison import Clustering, Clusters, Constraints
from clusterer.methods.learned.model import Model
from clusterer.methods.learned.network import Array, log_odds
from clusterer.methods.learned.spreading import spread
from clusterer.methods.linkage import average_linkage, clusters_of
from clusterer.text.matrices import averaging

Mask = NDArray[np.bool_]

#: Clusters are joined while the mean probability between their results is at least this.
THRESHOLD = 0.5


def decide(
    similarity: Array, directories: Mask, model: Model, constraints: Constraints
) -> Clustering:
    """The people, and how sure each result's place is."""
    similarity = spread(similarity, constraints)
    clusters = people(similarity, directories, constraints)
    odds = model.placing(placing_inputs(similarity, directories, clusters))
    return Clustering(clusters, expit(odds[:, 0]))


def people(similarity: Array, directories: Mask, constraints: Constraints) -> Clusters:
    """Average linkage. Directories join only once the people are settled, and so bridge none."""
    if not directories.any():
        return average_linkage(similarity, threshold=THRESHOLD, constraints=constraints)
    walled = similarity * ~directories * ~directories[:, None]
    clusters = average_linkage(walled, threshold=THRESHOLD, constraints=constraints)
    labels, means = _means(similarity, clusters)
    means[np.arange(len(labels)), labels] = 0
    corrected = {result for pair in constraints.same for result in pair}
    apart = np.array(constraints.different, np.intp).reshape(-1, 2)
    loose = [at for at in np.flatnonzero(directories).tolist() if at not in corrected]
    means[:, labels[loose]] = 0
    for at in loose:
        means[at, labels[apart[(apart == at).any(axis=1)]]] = 0
        if means[at].max() >= THRESHOLD:
            labels[at] = means[at].argmax()
    return clusters_of(labels)


def placing_inputs(similarity: Array, directories: Mask, clusters: Clusters) -> Array:
    """For each result: how near it is to its own person, and to the nearest other."""
    labels, means = _means(similarity, clusters)
    results = np.arange(len(labels))
    company = np.bincount(labels)[labels] - 1
    own = (means[results, labels] * (company + 1) - similarity.diagonal()) / company.clip(1)
    means[results, labels] = 0
    rival, joined = log_odds(means.max(axis=1)), company > 0
    cohesion = (np.bincount(labels, own) / np.bincount(labels))[labels]
    # Two tight groups with a weak bond between them have a high mean, but a low quartile.
    weakest = np.zeros(len(labels), np.float32)
    for cluster in (list(cluster) for cluster in clusters if len(cluster) > 1):
        sample = cluster[:: len(cluster) // 50 + 1]
        weakest[cluster] = np.quantile(
            similarity[np.ix_(cluster, sample)], 0.25, axis=1, method="lower"
        )
    columns = [
        log_odds(weakest) * joined,
        log_odds(own) * joined,
        log_odds(cohesion) * joined,
        rival * joined,
        rival * ~joined,
        np.log(means.sum(axis=1) + 0.02) * ~joined,
        joined,
        np.log1p(company.clip(max=50)),
        directories,
    ]
    return np.array(columns, np.float32).T


#: Whether confidence rises or falls with each of the `placing_inputs`.
PLACING_SIGNS = (1, 1, 1, -1, -1, -1, 0, 0, 0)


def _means(similarity: Array, clusters: Clusters) -> tuple[NDArray[np.intp], Array]:
    """Each result's cluster, and its mean similarity to each cluster."""
    labels = np.zeros(len(similarity), np.intp)
    for number, cluster in enumerate(clusters):
        labels[list(cluster)] = number
    return labels, (averaging(clusters, len(labels)) @ similarity).T
