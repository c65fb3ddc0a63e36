import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from clusterer.methods.kozareva.pagerank import pagerank


@given(st.integers(0, 10**6), st.integers(1, 25), st.floats(0, 0.4), st.floats(0.1, 0.95))
def test_pagerank_agrees_with_a_direct_solution(seed, size, density, damping):
    random = np.random.default_rng(seed)
    graph = (random.random((size, size)) < density).astype(np.float32)
    labels = (random.random((size, 3)) < 0.3).astype(np.float32)
    steps = graph / np.maximum(graph.sum(axis=1, keepdims=True), 1)
    start = labels / np.maximum(labels.sum(axis=0), 1)
    exact = np.linalg.solve(np.eye(size) - damping * steps.T, (1 - damping) * start)
    found = pagerank(sparse.csr_array(graph), sparse.csr_array(labels), damping)
    np.testing.assert_allclose(found, exact, atol=5e-5)
