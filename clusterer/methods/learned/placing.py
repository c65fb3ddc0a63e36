"""How sure it is that each result is rightly placed: with its cluster's main person, or alone."""

import numpy as np
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import squareform
from scipy.special import expit

from clusterer.methods.comparison import Clusters
from clusterer.methods.learned.deciding import THRESHOLD, Judgement, cluster_means
from clusterer.methods.learned.network import Array, Features, Network, log_odds
from clusterer.text.matrices import averaging

#: Of a larger cluster, each result is set against a sample of about this size.
_SAMPLE = 100
_TRAITS = ("lists namesakes", "only a byline", "named in full", "named in the title", "length")


def confidence(judged: Judgement, clusters: Clusters, network: Network) -> Array:
    """A probability for each result."""
    fitted = expit(network(placing_features(judged, clusters))[:, 0])
    return np.asarray(np.minimum(fitted, 1 - _contested(judged, clusters)))


def _contested(judged: Judgement, clusters: Clusters) -> Array:
    """How well each result fits a rival whom only the facts of other results keep apart.

    Facts show that there are two people, but not whose a page without such facts is.
    """
    apart = judged.certainties.apart
    if not apart.any():
        return np.zeros(len(apart), np.float32)
    labels, means = cluster_means(judged.similarity, clusters)
    parted = cluster_means(apart.astype(np.float32), clusters)[1]
    rivals = (averaging(clusters, len(labels)) @ parted > 0)[labels] & (parted == 0)
    rivals[np.arange(len(labels)), labels] = False
    return np.asarray(np.where(rivals & (means >= THRESHOLD), means, 0).max(axis=1))


def placing_features(judged: Judgement, clusters: Clusters) -> Features:
    """How near each result is to its own person and to the others, and how firm that person is."""
    similarity = judged.similarity
    labels, means = cluster_means(similarity, clusters)
    results = np.arange(len(labels))
    company = np.bincount(labels)[labels] - 1
    joined = company > 0
    own = (means[results, labels] * (company + 1) - similarity.diagonal()) / company.clip(1)
    means[results, labels] = 0
    within = {name: np.zeros(len(labels)) for name in ("weakest", "strongest", "bond", "seam")}
    for cluster in (list(cluster) for cluster in clusters if len(cluster) > 1):
        for name, values in _within(similarity[np.ix_(cluster, cluster)]).items():
            within[name][cluster] = values
    within |= {
        "own mean": own,
        "cohesion": (np.bincount(labels, own) / np.bincount(labels))[labels],
    }
    uncertainty = (similarity * (1 - similarity)).sum(axis=1)
    outside = {
        "nearest rival": log_odds(means.max(axis=1)),
        "all rivals": np.log(means.sum(axis=1) + 0.02),
        "nearest outsider": log_odds(
            np.where(labels[:, None] == labels, 0, similarity).max(axis=1)
        ),
        "uncertainty": np.log(uncertainty / len(labels) + 0.005),
    }
    return {
        "joined": joined,
        "company": np.log1p(company.clip(max=50)),
        "share of the case": company / len(labels),
        "uncertainty of the case": np.full(len(labels), outside["uncertainty"].mean()),
        **{name: log_odds(values) * joined for name, values in within.items()},
        **{name: values * joined for name, values in outside.items()},
        **{f"{name}, if alone": values * ~joined for name, values in outside.items()},
        **{name: judged.traits[name] for name in _TRAITS},
    }


def _within(square: Array) -> dict[str, Array]:
    """Two tight groups with a weak bond between them have a high mean, but a low seam."""
    tree = linkage(1 - squareform(square, checks=False).astype(float).clip(0, 1), "average")
    sample = slice(None, None, len(square) // _SAMPLE + 1)
    joined_at = 1 - squareform(cophenet(tree).astype(np.float32))[:, sample]
    return {
        "weakest": np.quantile(square[:, sample], 0.25, axis=1, method="lower"),
        "strongest": (square - np.eye(len(square), dtype=np.float32)).max(axis=1),
        "bond": np.quantile(joined_at, 0.45, axis=1, method="lower"),
        "seam": np.full(len(square), 1 - tree[-1, 2]),
    }
