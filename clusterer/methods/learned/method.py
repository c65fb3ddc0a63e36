"""The stages of `learned`, in order."""

from functools import cache, partial

import numpy as np
from threadpoolctl import ThreadpoolController

from clusterer.findings import Flag
from clusterer.methods.comparison import Clustering, Comparison
from clusterer.methods.learned.deciding import THRESHOLD, decide
from clusterer.methods.learned.explaining import Explainer
from clusterer.methods.learned.judging import judge
from clusterer.methods.learned.model import Model, load_model
from clusterer.methods.learned.profiles import Profiles, read_profiles
from clusterer.methods.table import Parameters
from crawler.store.records import Case


def learned(case: Case, parameters: Parameters) -> Comparison:
    """By the shipped model, or the one in the parameters."""
    model = load_model(parameters.model)
    if not case.results:
        return Comparison(np.zeros((0, 0)), lambda _: Clustering(()), lambda *_: (), THRESHOLD)
    return compare_profiles(read_profiles(case), model)


def compare_profiles(profiles: Profiles, model: Model) -> Comparison:
    """All that follows the reading of a case."""
    # More threads would add up in another order, and gain nothing on arrays this small.
    with _threads().limit(limits=1):
        bags = profiles.weighed(model.terms)
        similarity = judge(bags, profiles.traits, model)
    explainer = Explainer(bags, profiles.traits, model.pairs, similarity, profiles.ranks)
    marked = {Flag.DIRECTORY: profiles.directories, Flag.NO_CONTENT: profiles.soft_404s}
    return Comparison(
        similarity,
        cluster=partial(decide, similarity, profiles.directories, model),
        evidence=explainer.evidence,
        threshold=THRESHOLD,
        calibrated=True,
        flags={
            at: frozenset(flag for flag, results in marked.items() if results[at])
            for at in np.flatnonzero(profiles.directories | profiles.soft_404s).tolist()
        },
    )


@cache
def _threads() -> ThreadpoolController:
    return ThreadpoolController()
