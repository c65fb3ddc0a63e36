from dataclasses import astuple
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusterer.evaluation.measures import mean, measure
from clusterer.evaluation.weps import read_gold

clusterings = st.lists(st.sets(st.integers(0, 9), min_size=1), min_size=1, max_size=5)


def purity(judged, truth):
    return sum(max(len(c & t) for t in truth) for c in judged) / sum(map(len, judged))


def bcubed(judged, truth):
    def shared(clusters, a, b):
        return sum(a in cluster and b in cluster for cluster in clusters)

    ranks = set().union(*truth)
    return fmean(
        fmean(min(n, shared(truth, a, b)) / n for b in ranks if (n := shared(judged, a, b)))
        for a in ranks
    )


@given(clusterings, clusterings)
def test_measures_agree_with_their_definitions_when_clusters_overlap(gold, answer):
    labelled = set().union(*gold)
    whole = [cluster & labelled for cluster in answer]
    whole += [{rank} for rank in labelled.difference(*answer)]
    found = measure(gold, answer)
    assert found.purity == pytest.approx(purity(whole, gold))
    assert found.inverse_purity == pytest.approx(purity(gold, whole))
    assert found.bcubed_precision == pytest.approx(bcubed(whole, gold))
    assert found.bcubed_recall == pytest.approx(bcubed(gold, whole))


@pytest.mark.parametrize(("alpha", "expected"), [(0.5, 2 / 3), (0.2, 5 / 6), (1, 0.5), (0, 1)])
def test_alpha_is_the_weight_of_precision(alpha, expected):
    found = measure([{1}, {2}], [{1, 2}], alpha=alpha)
    assert (found.purity_f, found.bcubed_f) == pytest.approx((expected, expected))


@pytest.mark.parametrize(
    ("name", "joined", "expected"),
    [
        ("weps1-snippets", False, (1, 0.4746, 0.6123, 1, 0.4286, 0.5714)),
        ("weps1-snippets", True, (0.2884, 1, 0.4022, 0.1753, 0.9800, 0.2489)),
        ("weps1-pages", False, (1, 0.3688, 0.4697, 1, 0.3643, 0.4654)),
        ("weps1-pages", True, (0.6952, 1, 0.7853, 0.6017, 0.9960, 0.6984)),
    ],
)
def test_the_baselines_have_their_known_scores(corpus, name, joined, expected):
    golds = read_gold(corpus(name)).values()
    found = mean(measure(gold, [range(1000)] if joined else []) for gold in golds)
    assert astuple(found) == pytest.approx(expected, abs=5e-5)
