"""From probabilities for pairs to people."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clusterer.methods.comparison import Clusters, Constraints
from clusterer.methods.learned.certainties import Certainties
from clusterer.methods.learned.network import Array, Indices, Mask
from clusterer.methods.linkage import Link, average_linkage, clusters_of
from clusterer.text.matrices import averaging

#: Clusters are joined while the mean probability between their results is at least this.
THRESHOLD = 0.4
#: A similarity that still forbids a join when it is averaged over every pair of the largest case.
_FORBIDDEN = -1e8


@dataclass(frozen=True, slots=True)
class Judgement:
    """All that deciding needs to know of the distinct results of a case."""

    #: A square of probabilities, with the certainties imposed on it.
    similarity: Array
    certainties: Certainties
    #: By name: a value for each result.
    traits: dict[str, Array]

    @property
    def directories(self) -> Mask:
        return self.traits["lists namesakes"] > 0


def people(judged: Judgement, constraints: Constraints, links: Sequence[Link] = ()) -> Clusters:
    """Average linkage. Directories join only once the people are settled, and so bridge none."""
    similarity, directories = judged.similarity, judged.directories
    walled = similarity * ~directories * ~directories[:, None]
    walled[judged.certainties.apart] = _FORBIDDEN
    links = [*links, *judged.certainties.joined]
    clusters = average_linkage(walled, threshold=THRESHOLD, constraints=constraints, links=links)
    alone = {cluster[0] for cluster in clusters if len(cluster) == 1}
    if not (loose := [at for at in np.flatnonzero(directories).tolist() if at in alone]):
        return clusters
    labels, means = cluster_means(similarity, clusters)
    means[:, labels[loose]] = 0
    differing = np.array(constraints.different, np.intp).reshape(-1, 2)
    for at in loose:
        means[at, labels[differing[(differing == at).any(axis=1)]]] = 0
        means[at, labels[judged.certainties.apart[at]]] = 0
        if means[at].max() >= THRESHOLD:
            labels[at] = means[at].argmax()
    return clusters_of(labels)


def cluster_means(similarity: Array, clusters: Clusters) -> tuple[Indices, Array]:
    """Each result's cluster, and its mean similarity to each cluster."""
    labels = np.zeros(len(similarity), np.intp)
    for number, cluster in enumerate(clusters):
        labels[list(cluster)] = number
    return labels, (averaging(clusters, len(labels)) @ similarity).T
