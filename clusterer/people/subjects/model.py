"""From a row of pair probabilities to the probability that each result is the subject's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from clusterer.findings import Evidence, Summary
from clusterer.methods.comparison import Floats
from clusterer.methods.table import DEFAULT, compare
from clusterer.people.compared_case import ComparedCase
from clusterer.people.grouping import Grouping
from clusterer.people.subjects.clues import Clues
from crawler.store.records import Result


@dataclass(frozen=True, slots=True)
class Probe:
    """The description compared with each result."""

    similarity: Floats
    evidence: Callable[[int], tuple[Evidence, ...]]


def probe_case(compared: ComparedCase, description: Result) -> Probe:
    """Compare the case again with the description as one more page."""
    results = compared.case.results
    comparison = compare(replace(compared.case, results=(*results, description)), DEFAULT)
    return Probe(comparison.similarity[-1, :-1], lambda at: comparison.evidence(at, len(results)))


class SubjectModel:
    """Takes each result to be as likely as its person's results are on average."""

    def __init__(self, grouping: Grouping, summaries: Sequence[Summary]) -> None:
        self._grouping = grouping

    def from_description(self, probe: Probe, clues: Clues) -> Floats:
        return self._smoothed(probe.similarity)

    def from_result(self, at: int) -> Floats:
        return self._smoothed(self._grouping.comparison.similarity[at])

    def _smoothed(self, row: Floats) -> Floats:
        means = np.zeros(len(row))
        for group in self._grouping.groups:
            means[group] = row[group].mean()
        return np.asarray((row + means) / 2).clip(max=0.999)
