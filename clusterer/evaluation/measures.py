"""How well an answer agrees with the gold: purity and extended B-cubed.

The definitions are those of the WePS evaluations, in which clusters may overlap on both sides
(Amigó, Gonzalo, Artiles and Verdejo, 2009).
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import astuple, dataclass
from itertools import product
from statistics import fmean

#: The clusters that hold a result: those being judged, and those that they are judged by.
_Places = tuple[frozenset[int], frozenset[int]]


@dataclass(frozen=True, slots=True)
class Measures:
    """Each is from 0 to 1, and higher is better."""

    purity: float
    inverse_purity: float
    purity_f: float
    bcubed_precision: float
    bcubed_recall: float
    bcubed_f: float


def measure(
    gold: Iterable[Collection[int]], answer: Iterable[Collection[int]], *, alpha: float = 0.5
) -> Measures:
    """Score one name. Only results in the gold count, and one that the answer omits stands alone.

    `alpha` is the weight in F of purity, or of precision.
    """
    people = [set(cluster) for cluster in gold]
    labelled = set[int]().union(*people)
    if not labelled:
        raise ValueError("the gold places no result")
    found = [labelled.intersection(cluster) for cluster in answer]
    found += [{rank} for rank in labelled.difference(*found)]

    in_gold, in_answer = _holders(people), _holders(found)
    places = Counter((in_answer[rank], in_gold[rank]) for rank in sorted(labelled))
    swapped = Counter({(truth, guess): size for (guess, truth), size in places.items()})
    purity, inverse = _purity(places), _purity(swapped)
    precision, recall = _bcubed(places), _bcubed(swapped)
    return Measures(
        purity, inverse, _f(purity, inverse, alpha), precision, recall, _f(precision, recall, alpha)
    )


def mean(measures: Iterable[Measures]) -> Measures:
    """The average over names. F is averaged like the rest, not worked out from the averages."""
    return Measures(*map(fmean, zip(*map(astuple, measures), strict=True)))


def _holders(clusters: list[set[int]]) -> dict[int, frozenset[int]]:
    holders = defaultdict(list)
    for number, cluster in enumerate(clusters):
        for rank in cluster:
            holders[rank].append(number)
    return {rank: frozenset(numbers) for rank, numbers in holders.items()}


def _purity(places: Counter[_Places]) -> float:
    overlaps = defaultdict[int, Counter[int]](Counter)
    for (judged, truth), size in places.items():
        for cluster, person in product(judged, truth):
            overlaps[cluster][person] += size
    placed = sum(len(judged) * size for (judged, _), size in places.items())
    return sum(max(overlap.values()) for overlap in overlaps.values()) / placed


def _bcubed(places: Counter[_Places]) -> float:
    """B-cubed precision. Results in the same clusters score alike, so each lot is scored once."""
    lots_in = defaultdict[tuple[int, int], list[_Places]](list)
    sizes = Counter[frozenset[int]]()
    for lot, size in places.items():
        sizes[lot[0]] += size
        for cell in product(*lot):
            lots_in[cell].append(lot)
    touching = defaultdict[int, set[frozenset[int]]](set)
    for judged in sizes:
        for cluster in judged:
            touching[cluster].add(judged)
    companions = {
        judged: sum(sizes[other] for other in set().union(*(touching[each] for each in judged)))
        for judged in sizes
    }

    total = 0.0
    for (judged, truth), size in places.items():
        agreeing = {lot for cell in product(judged, truth) for lot in lots_in[cell]}
        credit = sum(
            places[lot] * min(1, len(truth & lot[1]) / len(judged & lot[0])) for lot in agreeing
        )
        total += size * credit / companions[judged]
    return total / places.total()


def _f(precision: float, recall: float, alpha: float) -> float:
    return 1 / (alpha / precision + (1 - alpha) / recall)
