"""The paper's runs (section 4), each a choice of related pages and of content."""

import numpy as np

from clusterer.findings import Evidence
from clusterer.methods.comparison import Clustering, Comparison, Constraints
from clusterer.methods.linkage import average_linkage, clusters_of, link_clusters
from clusterer.methods.smirnova.graph import RelatedPages, SharedPages, related_pages
from clusterer.methods.smirnova.profiles import build_profiles
from clusterer.methods.table import PPR16, G, Parameters, walked
from clusterer.text.full_text import TextReader, full_text, summary
from crawler.store.records import Case


def ppr_hac(case: Case, parameters: Parameters) -> Comparison:
    related = related_pages(case, [walked(parameters)], parameters.k or 8)
    return _two_stages(case, related, full_text, parameters)


def ppr_hac_ext(case: Case, parameters: Parameters) -> Comparison:
    return _two_stages(case, related_pages(case, [PPR16], parameters.k or 16), summary, parameters)


def g_hac(case: Case, parameters: Parameters) -> Comparison:
    return _two_stages(case, related_pages(case, [G], parameters.k or 8), full_text, parameters)


def g_hac_ext(case: Case, parameters: Parameters) -> Comparison:
    return _two_stages(case, related_pages(case, [G], parameters.k or 16), summary, parameters)


def hac(case: Case, parameters: Parameters) -> Comparison:
    return _two_stages(case, related_pages(case, [], 0), full_text, parameters)


def ppr(case: Case, parameters: Parameters) -> Comparison:
    return _links_alone(case, related_pages(case, [walked(parameters)], parameters.k or 8))


def g(case: Case, parameters: Parameters) -> Comparison:
    return _links_alone(case, related_pages(case, [G], parameters.k or 8))


def ppr_g(case: Case, parameters: Parameters) -> Comparison:
    return _links_alone(case, related_pages(case, [walked(parameters), G], parameters.k or 8))


def _links_alone(case: Case, related: RelatedPages) -> Comparison:
    shared = SharedPages(case, related)
    similarity = shared.linked().astype(np.float32)

    def cluster(constraints: Constraints) -> Clustering:
        return Clustering(clusters_of(link_clusters(similarity, shared.links, constraints)))

    return Comparison(similarity, cluster, shared.evidence, threshold=0.5)


def _two_stages(
    case: Case, related: RelatedPages, read: TextReader, parameters: Parameters
) -> Comparison:
    shared = SharedPages(case, related)
    profiles = build_profiles(case, related, read)
    similarity = profiles.cosines()
    # Linked results are joined whatever their cosine, so they are shown as more alike than others.
    # Linkage is unaffected: it averages only over pairs from different link clusters.
    linked = shared.linked()
    np.add(similarity, 1, out=similarity, where=linked)
    np.divide(similarity, 2, out=similarity, where=linked)
    np.fill_diagonal(similarity, 1)
    threshold = parameters.threshold

    def cluster(constraints: Constraints) -> Clustering:
        return Clustering(
            average_linkage(
                similarity, threshold=threshold, constraints=constraints, links=shared.links
            )
        )

    def evidence(first: int, second: int) -> tuple[Evidence, ...]:
        return shared.evidence(first, second) + profiles.evidence(first, second)

    return Comparison(similarity, cluster, evidence, threshold)
