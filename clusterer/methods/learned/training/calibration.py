"""Making probabilities honest, from what models said of cases that they had never seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from clusterer.methods.comparison import Clusters, Constraints
from clusterer.methods.learned.deciding import people
from clusterer.methods.learned.method import settled
from clusterer.methods.learned.model import Model, PairModel
from clusterer.methods.learned.network import Array, Mask
from clusterer.methods.learned.placing import placing_features
from clusterer.methods.learned.training.examples import Example
from clusterer.methods.learned.training.fitting import sample_pairs
from clusterer.methods.learned.training.perceptrons import classifier


@dataclass(frozen=True, slots=True)
class Prediction:
    """An example, as it was judged by a model that was trained without it."""

    example: Example
    #: A square of log odds.
    odds: Array


def calibrated(pairs: PairModel, predictions: Sequence[Prediction]) -> Model:
    """The whole model: its pair probabilities rescaled, and a confidence for each placement."""
    predictions = [each for each in predictions if each.example.teaches]
    slope, shift = _platt_scaling(predictions)
    features, right, weights = [], [], []
    for each in predictions:
        judged = settled(expit(slope * each.odds + shift), each.example.profiles)
        clusters, placed = people(judged, Constraints()), each.example.placed
        features.append({k: v[placed] for k, v in placing_features(judged, clusters).items()})
        right.append(rightly_placed(each.example.members, clusters)[placed])
        weights.append(np.full(placed.sum(), each.example.share / max(placed.sum(), 10)))
    placing = classifier(
        features, np.concatenate(right), np.concatenate(weights), hidden=(16,), members=3, passes=8
    )
    last = pairs.passes[-1]
    scaled = replace(
        last,
        weights=(*last.weights[:-1], slope * last.weights[-1]),
        biases=(*last.biases[:-1], slope * last.biases[-1] + shift),
    )
    return Model(replace(pairs, passes=(*pairs.passes[:-1], scaled)), placing)


def rightly_placed(members: Array, clusters: Clusters) -> Mask:
    """A result is about its cluster's main person; or it stands alone, and rightly so."""
    right = np.zeros(len(members), bool)
    for cluster in clusters:
        own = members[list(cluster)]
        counts = own.sum(axis=0)
        if own.any(axis=1).sum() > 1:
            right[list(cluster)] = own[:, counts.argmax()] * (counts.max() > 1)
        else:
            right[list(cluster)] = own @ (members.sum(axis=0) == 1)
    return right


def _platt_scaling(predictions: Sequence[Prediction]) -> tuple[float, float]:
    """The passes were fitted to the pairs that matter most. This fits them to any pair."""
    random = np.random.default_rng(0)
    samples = [sample_pairs(each.example, random) for each in predictions]
    odds = [p.odds[s.left, s.right] for p, s in zip(predictions, samples, strict=True)]
    weights = np.concatenate([sample.weights for sample in samples])
    line = LogisticRegression().fit(
        np.concatenate(odds)[:, None],
        np.concatenate([sample.same for sample in samples]),
        sample_weight=weights / weights.mean(),
    )
    # A few easy names would otherwise make every probability 0 or 1.
    return float(np.clip(line.coef_[0, 0], 0.5, 1.5)), float(np.clip(line.intercept_[0], -1, 1))
