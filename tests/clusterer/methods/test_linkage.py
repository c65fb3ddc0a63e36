from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusterer.methods.comparison import Constraints
from clusterer.methods.linkage import average_linkage

seeds, sizes, thresholds = st.integers(0, 10**6), st.integers(2, 14), st.floats(0.05, 0.9)


def random_similarity(random, size):
    upper = np.triu(random.random((size, size)), 1)
    return upper + upper.T + np.eye(size)


def random_pairs(random, size, number):
    return [tuple(random.choice(size, 2, replace=False).tolist()) for _ in range(number)]


def naive_linkage(similarity, threshold, links=(), apart=()):
    clusters = [{at} for at in range(len(similarity))]
    for link in map(set, links):
        merged = link.union(*(cluster for cluster in clusters if cluster & link))
        clusters = [cluster for cluster in clusters if not cluster & link] + [merged]
    while True:
        merges = [
            (np.mean([similarity[pair] for pair in product(a, b)]), a, b)
            for a, b in combinations(clusters, 2)
            if not any(set(pair) <= a | b for pair in apart)
        ]
        best, a, b = max(merges, key=lambda merge: merge[0], default=(-1, None, None))
        if best < threshold:
            return tuple(sorted(tuple(sorted(cluster)) for cluster in clusters))
        clusters = [cluster for cluster in clusters if cluster not in (a, b)] + [a | b]


@given(seeds, sizes, thresholds, st.integers(0, 4))
def test_linkage_agrees_with_a_naive_implementation(seed, size, threshold, linked):
    random = np.random.default_rng(seed)
    similarity, links = random_similarity(random, size), random_pairs(random, size, linked)
    found = average_linkage(similarity, threshold=threshold, links=links)
    assert found == naive_linkage(similarity, threshold, links)


@given(seeds, sizes, thresholds)
def test_a_forbidden_merge_is_skipped_and_the_others_go_ahead(seed, size, threshold):
    random = np.random.default_rng(seed)
    similarity, apart = random_similarity(random, size), tuple(random_pairs(random, size, 3))
    found = average_linkage(similarity, threshold=threshold, constraints=Constraints((), apart))
    assert found == naive_linkage(similarity, threshold, apart=apart)


@given(seeds, sizes, thresholds)
def test_corrections_hold_whatever_the_links_and_similarities(seed, size, threshold):
    random = np.random.default_rng(seed)
    truth, pairs = random.integers(3, size=size), random_pairs(random, size, 6)
    same = tuple(pair for pair in pairs if truth[pair[0]] == truth[pair[1]])
    different = tuple(pair for pair in pairs if pair not in same)
    found = average_linkage(
        random_similarity(random, size),
        threshold=threshold,
        constraints=Constraints(same, different),
        links=random_pairs(random, size, size),
    )
    person = {at: cluster for cluster in found for at in cluster}
    assert sorted(at for cluster in found for at in cluster) == list(range(size))
    assert all(person[a] == person[b] for a, b in same)
    assert all(person[a] != person[b] for a, b in different)


def test_a_result_linked_to_both_sides_of_a_correction_goes_with_the_more_alike():
    similarity = np.array([[1, 0.2, 0], [0.2, 1, 0.6], [0, 0.6, 1]])
    apart = Constraints(different=((0, 2),))
    found = average_linkage(similarity, threshold=0.9, constraints=apart, links=[(0, 1), (1, 2)])
    assert found == ((0,), (1, 2))


def test_a_similarity_at_the_threshold_joins():
    similarity = np.array([[1, 0.7], [0.7, 1]], np.float32)
    assert average_linkage(similarity, threshold=0.7) == ((0, 1),)
    assert average_linkage(similarity, threshold=0.701) == ((0,), (1,))


@pytest.mark.parametrize(("size", "expected"), [(0, ()), (1, ((0,),))])
def test_too_few_results_to_compare_are_no_trouble(size, expected):
    assert average_linkage(np.eye(size), threshold=0.1) == expected
