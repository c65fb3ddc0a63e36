"""The paper's runs (section 5), each a choice of weighting and of similarity."""

from collections.abc import Callable
from functools import partial

import numpy as np

from clusterer.findings import Evidence
from clusterer.methods.comparison import Clustering, Comparison, Floats
from clusterer.methods.kozareva.lexicon import load_lexicon
from clusterer.methods.kozareva.poboc import poboc
from clusterer.methods.kozareva.similarity import cosine, euclidean
from clusterer.methods.kozareva.vectors import (
    DomainVectors,
    Weighting,
    binary,
    by_pagerank,
    by_tfidf,
)
from clusterer.methods.table import Parameters
from crawler.store.records import Case


def _run(
    weighting: Weighting, alike: Callable[[Floats], Floats], case: Case, parameters: Parameters
) -> Comparison:
    domains = DomainVectors(case, load_lexicon(parameters.damping), weighting)
    similarity = alike(domains.vectors)
    np.fill_diagonal(similarity, 1)
    clustering = Clustering(poboc(similarity))

    def evidence(first: int, second: int) -> tuple[Evidence, ...]:
        shared, weight = domains.shared(first, second), float(similarity[first, second])
        return (Evidence("shared domains", weight, shared),) if shared else ()

    threshold = float(similarity.mean()) if similarity.size else 0
    return Comparison(similarity, lambda _: clustering, evidence, threshold, correctable=False)


pr_cos = partial(_run, by_pagerank, cosine)
pr_euc = partial(_run, by_pagerank, euclidean)
tfidf_cos = partial(_run, by_tfidf, cosine)
tfidf_euc = partial(_run, by_tfidf, euclidean)
bin_cos = partial(_run, binary, cosine)
bin_euc = partial(_run, binary, euclidean)
