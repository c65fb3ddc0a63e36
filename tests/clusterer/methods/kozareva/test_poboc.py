import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusterer.methods.kozareva.poboc import find_edges, find_poles, poboc

# Three pairs, a page between the first two pairs, and a page like no other.
WORKED = np.array(
    [
        [1.0, 0.9, 0.0, 0.0, 0.0, 0.0, 0.2, 0.0],
        [0.9, 1.0, 0.0, 0.0, 0.0, 0.0, 0.6, 0.0],
        [0.0, 0.0, 1.0, 0.8, 0.0, 0.0, 0.5, 0.0],
        [0.0, 0.0, 0.8, 1.0, 0.0, 0.0, 0.1, 0.0],
        [0.0, 0.0, 0.0, 0.0, 1.0, 0.7, 0.0, 0.0],
        [0.0, 0.0, 0.0, 0.0, 0.7, 1.0, 0.0, 0.0],
        [0.2, 0.6, 0.5, 0.1, 0.0, 0.0, 1.0, 0.0],
        [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0],
    ]
)


def test_poles_and_overlaps_are_those_worked_out_step_by_step():
    # Page 6 has a mean of .3, which rules out its .2 and .1.
    joined = find_edges(WORKED)
    assert np.argwhere(np.triu(joined)).tolist() == [[0, 1], [1, 6], [2, 3], [2, 6], [4, 5]]
    # Page 4 has the lowest mean, and pages 0 and 2 are each the first with no membership so far.
    # Page 6's mean membership, (0 + .4 + .3) / 3, is below the overall .244, so it starts a pole.
    assert find_poles(WORKED, joined) == [[4, 5], [0, 1], [2, 3], [1, 6]]
    # Page 0 has .95, .55, 0, 0 and joins two poles, as .55 ≥ (.95 + 0) / 2. So does page 1, with
    # .95, .8, 0, 0. Page 6, with .8, .4, .3, 0, joins one, as .4 < (.8 + .3) / 2.
    assert poboc(WORKED) == ((0, 1), (0, 1, 6), (2, 3), (4, 5), (7,))


def test_no_pole_starts_at_a_page_that_is_near_the_others():
    similarity = WORKED.copy()
    similarity[6, [0, 3]] = similarity[[0, 3], 6] = 0.3
    # Page 6's mean membership is now (0 + .45 + .4) / 3, above the overall .253.
    assert find_poles(similarity, find_edges(similarity)) == [[4, 5], [0, 1], [2, 3]]
    assert poboc(similarity) == ((0, 1, 6), (2, 3, 6), (4, 5), (7,))


@pytest.mark.parametrize(
    ("similarity", "expected"),
    [
        (np.zeros((0, 0)), ()),
        (np.ones((1, 1)), ((0,),)),
        (np.ones((3, 3)), ((0, 1, 2),)),
        (np.full((7, 7), 0.1), (tuple(range(7)),)),
        (np.zeros((3, 3)), ((0,), (1,), (2,))),
        (np.eye(3), ((0,), (1,), (2,))),
    ],
)
def test_degenerate_matrices_get_an_answer(similarity, expected):
    assert poboc(similarity) == expected


@given(st.integers(0, 10**6), st.integers(1, 30))
def test_poles_are_cliques_that_cannot_grow_and_every_page_is_placed(seed, size):
    upper = np.triu(np.random.default_rng(seed).integers(0, 5, (size, size)) / 4, 1)
    similarity = upper + upper.T + np.eye(size)
    joined = find_edges(similarity)
    for pole in find_poles(similarity, joined):
        beside_all = (joined | np.eye(size, dtype=bool))[pole].all(axis=0)
        assert np.flatnonzero(beside_all).tolist() == pole
    assert set().union(*poboc(similarity)) == set(range(size))
