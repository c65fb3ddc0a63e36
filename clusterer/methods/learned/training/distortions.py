"""Cosines as other kinds of text would give them, so that no fixed level is taken to mean much.

On the web of the corpora, any faint likeness means one person. In news and in short modern pages
strangers are that alike too, and one person's results far more so.
"""

from dataclasses import replace

import numpy as np

from clusterer.methods.learned.network import Array
from clusterer.methods.learned.pairs import Overlaps

_FIELDS = 4


def with_background(seen: Overlaps, random: np.random.Generator) -> Overlaps:
    """As if all the results had some wording in common."""
    likeness = _between(0.01, 0.1, random) * _noise(len(seen.traits), 0.4, random)
    return _raised(seen, likeness, random)


def with_tight_groups(seen: Overlaps, members: Array, random: np.random.Generator) -> Overlaps:
    """As if each person's results said much the same, and people of one field a little of it."""
    size, people = members.shape
    shares = members / members.sum(axis=1, keepdims=True).clip(1)
    fields = shares @ np.eye(_FIELDS)[random.integers(_FIELDS, size=people)]
    same, alike = shares @ shares.T, fields @ fields.T
    strangers = _between(0.01, 0.25, random) * alike * (1 - same)
    strangers += _between(0.002, 0.08, random) * (1 - alike)
    # Many strangers still share nothing at all.
    some = random.random((size, size)) < random.uniform(0.2, 1.3)
    patches = np.triu(random.exponential(1, (size, size)) * some, 1)
    likeness = (same + strangers * (patches + patches.T)) * _noise(size, 0.25, random)
    return _raised(seen, _between(0.08, 0.7, random) * likeness, random)


def _raised(seen: Overlaps, likeness: Array, random: np.random.Generator) -> Overlaps:
    scores = seen.scores.copy()
    # Words near the name, words on the page, phrases and the name window.
    for at, part in enumerate([1, 1.1, random.uniform(0, 0.7), random.uniform(0.5, 1.2)]):
        floor = (part * likeness * _noise(len(likeness), 0.15, random)).clip(max=0.8)
        np.fill_diagonal(floor, 0)
        scores[at] += floor * (1 - scores[at])
    return replace(seen, scores=scores)


def _between(low: float, high: float, random: np.random.Generator) -> float:
    return float(low * (high / low) ** random.random())


def _noise(size: int, spread: float, random: np.random.Generator) -> Array:
    """Symmetric factors around 1, partly of each result and partly of each pair."""
    factors = random.lognormal(0, spread, size) * random.lognormal(0, spread, (size, size))
    return np.asarray(factors * factors.T, np.float32)
