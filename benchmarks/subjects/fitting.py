"""Fitting the subject model to trials."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from benchmarks.accuracy.corpora import SNIPPETS
from benchmarks.subjects.trials import KNOWN_PAGE, SubjectTrial
from clusterer.methods.learned.network import Features, Network
from clusterer.methods.learned.training.perceptrons import classifier
from clusterer.people.subjects.features import description_features, match_features
from clusterer.people.subjects.model import SubjectModel

#: Its namesakes are real and its labels good. Those of `weps1-pages` often split a person.
_WEIGHTS = {SNIPPETS: 2}
#: The share that is kept of the strangers' pages that match least. They weigh that much more.
_EASY_SHARE = 0.25

#: The features of some results, whether each is the subject's, and its weight.
Examples = tuple[Features, np.ndarray, np.ndarray]


def read_examples(trials: Sequence[SubjectTrial]) -> list[tuple[SubjectTrial, Examples]]:
    """Sources count alike, and a subject with many pages for less than their number."""
    sizes, random = Counter(trial.source for trial in trials), np.random.default_rng(0)
    examples = []
    for trial in trials:
        if trial.kind == KNOWN_PAGE:
            match = trial.view.similarity[min(trial.clues.given)]
            features = match_features(trial.view, match)
        elif (match := trial.similarity) is not None:
            features = description_features(trial.view, match, trial.clues)
        else:
            continue
        hard = trial.theirs | (match >= min(np.quantile(match, 0.85), 0.2))
        kept = trial.judged & (hard | (random.random(len(hard)) < _EASY_SHARE))
        share = _WEIGHTS.get(trial.source, 1) / sizes[trial.source]
        weights = np.where(hard, 1, 1 / _EASY_SHARE) * share / max(trial.theirs.sum(), 1) ** 0.5
        rows = {name: values[kept] for name, values in features.items()}
        examples.append((trial, (rows, trial.theirs[kept], weights[kept])))
    return examples


def fit(examples: Sequence[tuple[SubjectTrial, Examples]]) -> SubjectModel:
    described = [each for trial, each in examples if trial.kind != KNOWN_PAGE]
    known = [each for trial, each in examples if trial.kind == KNOWN_PAGE]
    return SubjectModel(_network(described), _network(known))


def _network(examples: Sequence[Examples]) -> Network:
    features, labels, weights = zip(*examples, strict=True)
    labels, weights = np.concatenate(labels), np.concatenate(weights)
    return classifier(features, labels, weights, hidden=(32,), members=4, passes=8, decay=0.5)
