"""The two networks that give the probability that each result is the subject's."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from clusterer.methods.comparison import Floats
from clusterer.methods.learned.model import load_networks
from clusterer.methods.learned.network import Network
from clusterer.people.subjects.case_view import CaseView
from clusterer.people.subjects.clues import Clues
from clusterer.people.subjects.features import description_features, match_features

#: `python -m benchmarks.subjects --fit` writes it.
PATH = Path(__file__).with_name("model.npz")


@dataclass(frozen=True, slots=True)
class SubjectModel:
    """Pair probabilities will not do: they know nothing of rivals, or that nobody may fit."""

    description: Network
    known_page: Network

    def from_description(self, view: CaseView, match: Floats, clues: Clues) -> Floats:
        """`match` is the similarity of the description to each result."""
        return _probabilities(self.description(description_features(view, match, clues)))

    def from_result(self, view: CaseView, at: int) -> Floats:
        """For the person whom the result at this position is about."""
        return _probabilities(self.known_page(match_features(view, view.similarity[at])))


@cache
def load_subject_model() -> SubjectModel:
    return SubjectModel(*load_networks(PATH.read_bytes()))


def _probabilities(log_odds: Floats) -> Floats:
    # Below 1, which only the user's own word earns.
    return np.asarray(expit(log_odds[:, 0].astype(float)).clip(max=0.999))
