"""Personalised PageRank solved exactly by SciPy, with none of the walk's own code."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu


def indegrees(links: Mapping[str, Sequence[str]]) -> Counter[str]:
    return Counter(target for url, targets in links.items() for target in targets if target != url)


def exact_visits(
    links: Mapping[str, Sequence[str]], starts: Sequence[str], c: float
) -> dict[str, dict[str, float]]:
    """For each start, a walker's expected visits to every other page that it can reach."""
    index = {url: position for position, url in enumerate(links)}
    weight = {url: 1 / math.log(math.e + count) for url, count in indegrees(links).items()}
    steps = sparse.lil_array((len(index), len(index)))
    for url, targets in links.items():
        others = [target for target in targets if target != url]
        total = sum(weight[target] for target in others)
        for target in others:
            steps[index[target], index[url]] = weight[target] / total
    solver = splu(sparse.csc_array(sparse.eye_array(len(index)) - c * steps))
    answers = {}
    for start in starts:
        visits = solver.solve(np.eye(1, len(index), index[start])[0])
        answers[start] = {
            url: float(visits[at])
            for url, at in index.items()
            if url != start and visits[at] > 1e-15
        }
    return answers
