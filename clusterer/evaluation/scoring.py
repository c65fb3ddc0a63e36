"""Scoring a folder of answers against the gold, and comparing two such folders."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean, stdev

from clusterer.evaluation.measures import Measures, mean, measure
from clusterer.evaluation.weps import find_clusterings, read_clusters
from namesakes.errors import BadInputError
from namesakes.naming import name_key


@dataclass(frozen=True, slots=True)
class Scores:
    """How well the answers agree with the gold."""

    #: For each name of the gold.
    names: dict[str, Measures]
    mean: Measures
    #: Names whose answer is missing or places no labelled result. Their results stand alone.
    unanswered: tuple[str, ...]
    #: Names that have an answer and no labelled result, and so no score.
    unlabelled: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TTest:
    """A two-tailed t-test, paired by name."""

    #: The mean of the first answers less that of the second.
    difference: float
    #: None if it is infinite or undefined.
    t: float | None
    #: None for a single name.
    p: float | None


def score(gold: str | Path, answers: str | Path, *, alpha: float = 0.5) -> Scores:
    """Score every name of the gold. `alpha` is the weight in F of purity, or of precision."""
    if not 0 <= alpha <= 1:
        raise BadInputError(f"alpha must be from 0 to 1, not {alpha}")
    truths = {name: read_clusters(path) for name, path in find_clusterings(gold).items()}
    truths = {name: people for name, people in truths.items() if people}
    if not truths:
        raise BadInputError(f"the gold in {gold} places no result in an <entity>: check the folder")
    files = find_clusterings(answers)
    partners = _partners(truths, files)
    if not partners:
        raise BadInputError(
            f"no answer in {answers} is for a name in {gold}: the answers are for names such as "
            f"{min(files)}, and the gold for names such as {min(truths)}"
        )
    names, unanswered = {}, []
    for name, people in truths.items():
        found = read_clusters(files[partners[name]]) if name in partners else ()
        names[name] = measure(people, found, alpha=alpha)
        if frozenset().union(*people).isdisjoint(frozenset().union(*found)):
            unanswered.append(name)
    unlabelled = sorted(files.keys() - partners.values())
    return Scores(names, mean(names.values()), tuple(unanswered), tuple(unlabelled))


def paired_t_tests(first: Scores, second: Scores) -> dict[str, TTest]:
    """For each measure, whether two sets of answers to one gold differ by more than chance."""
    if first.names.keys() != second.names.keys():
        raise BadInputError("a paired t-test needs two scores against the same gold")
    pairs = [(asdict(first.names[name]), asdict(second.names[name])) for name in first.names]
    return {key: _t_test([a[key] - b[key] for a, b in pairs]) for key in asdict(first.mean)}


def _t_test(differences: list[float]) -> TTest:
    from scipy.special import stdtr

    size, difference = len(differences), round(fmean(differences), 12)
    if size < 2:
        return TTest(difference, None, None)
    if not (spread := round(stdev(differences), 12)):
        return TTest(difference, None, 0.0) if difference else TTest(0.0, 0.0, 1.0)
    t = difference / spread * math.sqrt(size)
    return TTest(difference, t, 2 * float(stdtr(size - 1, -abs(t))))


def _partners(gold: Collection[str], answers: Collection[str]) -> dict[str, str]:
    """The answer for each name. File names often lose accents and punctuation."""
    partners: dict[str, str] = {}
    for key in (name_key, _bare):
        wanting = _grouped({name: key(name) for name in gold if name not in partners})
        taken = set(partners.values())
        offered = _grouped({name: key(name) for name in answers if name not in taken})
        for shared in wanting.keys() & offered.keys():
            if len(wanting[shared]) == len(offered[shared]) == 1:
                partners[wanting[shared][0]] = offered[shared][0]
    return partners


def _grouped(keys: Mapping[str, str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name, key in keys.items():
        groups[key].append(name)
    return groups


def _bare(name: str) -> str:
    return re.sub(r"[\u0300-\u036f\s.,'’\"-]", "", unicodedata.normalize("NFKD", name_key(name)))
