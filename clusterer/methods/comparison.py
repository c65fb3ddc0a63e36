"""What every method returns, and so all that the rest of the clusterer knows of methods.

A result is referred to by its position in `Case.results`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clusterer.findings import Evidence, Flag
from crawler.store.records import Result

Floats = NDArray[np.floating[Any]]
Pair = tuple[int, int]
#: Every result is in at least one cluster. Only the `domains-*` methods put one in several.
Clusters = tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class Constraints:
    """The user's corrections. They never contradict each other, and hold transitively."""

    same: tuple[Pair, ...] = ()
    different: tuple[Pair, ...] = ()


@dataclass(frozen=True, slots=True)
class Clustering:
    """A method's answer."""

    clusters: Clusters
    #: For each result, the probability that it is rightly placed, if the method can tell.
    confidence: Floats | None = None


@dataclass(frozen=True, slots=True)
class Probe:
    """How a description of one person compares with each result of a case."""

    #: For each result, the probability that it is about that person.
    similarity: Floats
    #: For a result's position. Of each pair of spellings, the result's comes first.
    evidence: Callable[[int], tuple[Evidence, ...]]


@dataclass(frozen=True, slots=True)
class Comparison:
    """A method's view of a case. It is the costly part, and corrections do not change it."""

    #: Square and symmetric, from 0 to 1.
    similarity: Floats
    #: Quick enough to call again after each correction.
    cluster: Callable[[Constraints], Clustering]
    #: What the method used for a pair, strongest first.
    evidence: Callable[[int, int], tuple[Evidence, ...]]
    #: The similarity around which the method starts to join results.
    threshold: float
    #: The similarity is the probability that two results are about one person.
    calibrated: bool = False
    #: `cluster` obeys its constraints.
    correctable: bool = True
    #: What the method itself noticed about results.
    flags: Mapping[int, frozenset[Flag]] = field(default_factory=dict)
    #: Groups of results that are one page, or nearly one text. Each group stays together.
    copies: Clusters = ()
    #: Compares a description with the results, if the method can. It changes nothing of the case.
    probe: Callable[[Result], Probe] | None = None
