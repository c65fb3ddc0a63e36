"""The two baselines of the WePS evaluations. They read nothing, and obey no correction."""

import numpy as np

from clusterer.methods.comparison import Clustering, Clusters, Comparison, Floats
from clusterer.methods.table import Parameters
from crawler.store.records import Case


def one_in_one(case: Case, _: Parameters) -> Comparison:
    """Every result is a person of its own."""
    size = len(case.results)
    return _fixed(np.eye(size, dtype=np.float32), tuple((result,) for result in range(size)))


def all_in_one(case: Case, _: Parameters) -> Comparison:
    """All results are one person."""
    size = len(case.results)
    return _fixed(np.ones((size, size), np.float32), (tuple(range(size)),) if size else ())


def _fixed(similarity: Floats, clusters: Clusters) -> Comparison:
    return Comparison(
        similarity,
        cluster=lambda _: Clustering(clusters),
        evidence=lambda *_: (),
        threshold=0.5,
        correctable=False,
    )
