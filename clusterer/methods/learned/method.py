"""The stages of `learned`, in order."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np
from threadpoolctl import ThreadpoolController

from clusterer.findings import Evidence, Flag
from clusterer.methods.comparison import Clustering, Clusters, Comparison, Probe
from clusterer.methods.learned.batches import in_batches, nearest_to_last
from clusterer.methods.learned.certainties import read_certainties
from clusterer.methods.learned.correcting import decide
from clusterer.methods.learned.deciding import THRESHOLD, Judgement
from clusterer.methods.learned.explaining import DECISIVE, Explainer
from clusterer.methods.learned.judging import judge, judge_last
from clusterer.methods.learned.limits import limited
from clusterer.methods.learned.model import Model, PairModel, load_model
from clusterer.methods.learned.network import Array, Indices
from clusterer.methods.learned.pairs import overlaps, traits_of
from clusterer.methods.learned.reading.profiles import Profile, read_profiles
from clusterer.methods.learned.vectors import Vectors, vectorise
from clusterer.methods.table import Parameters
from clusterer.text.copies import without_copies
from crawler.store.records import Case, Result


def learned(case: Case, parameters: Parameters) -> Comparison:
    """By the shipped model, or the one in the parameters."""
    model = load_model(parameters.model)
    if not case.results:
        return Comparison(np.zeros((0, 0)), lambda _: Clustering(()), lambda *_: (), THRESHOLD)
    distinct = without_copies(case)
    profiles = read_profiles(distinct.case, distinct.urls)
    return compare_profiles(case, profiles, distinct.groups, model)


def compare_profiles(
    case: Case, profiles: Sequence[Profile], groups: Clusters, model: Model
) -> Comparison:
    """All that follows the reading. `groups` has the results that each profile stands for."""
    # More threads would add up in another order, and gain nothing on arrays this small.
    with _threads().limit(limits=1):
        vectors = vectorise(profiles, model.pairs.terms)
        judged = settled(probabilities(vectors, model.pairs), profiles)
    originals = np.zeros(sum(map(len, groups)), np.intp)
    for original, group in enumerate(groups):
        originals[list(group)] = original
    soft_404s = np.array([profile.soft_404 for profile in profiles])
    marked = {Flag.DIRECTORY: judged.directories, Flag.NO_CONTENT: soft_404s}
    flags = {
        at: frozenset(flag for flag, profile_has in marked.items() if profile_has[original])
        for at, original in enumerate(originals.tolist())
    }
    return Comparison(
        judged.similarity[np.ix_(originals, originals)],
        cluster=partial(decide, judged, groups, model.placing),
        evidence=partial(_evidence, Explainer(vectors, model.pairs.passes[0]), originals),
        threshold=THRESHOLD,
        calibrated=True,
        flags={at: each for at, each in flags.items() if each},
        copies=tuple(tuple(sorted(group)) for group in groups if len(group) > 1),
        probe=partial(_probe, case, profiles, judged.similarity, originals, model.pairs),
    )


def probabilities(vectors: Vectors, model: PairModel) -> Array:
    """What the networks make of each pair of distinct results."""

    def of_batch(results: Indices) -> Array:
        seen = overlaps(vectors, results)
        return limited(judge(seen, model.passes), seen)

    return in_batches(vectors, of_batch)


def settled(similarity: Array, profiles: Sequence[Profile]) -> Judgement:
    """Those probabilities, overruled where the facts settle the matter."""
    certainties = read_certainties([profile.facts for profile in profiles])
    return Judgement(certainties.imposed_on(similarity), certainties, traits_of(profiles))


def _evidence(
    explainer: Explainer, originals: Indices, one: int, other: int
) -> tuple[Evidence, ...]:
    first, second = originals[sorted((one, other))].tolist()
    found = explainer.evidence(first, second)
    return (Evidence("copies of one text", DECISIVE), *found) if first == second else found


def _probe(
    case: Case,
    profiles: Sequence[Profile],
    similarity: Array,
    originals: Indices,
    model: PairModel,
    description: Result,
) -> Probe:
    """No fact settles anything here, as what a user remembers may be wrong in part."""
    (described,) = read_profiles(replace(case, results=(description,)))
    with _threads().limit(limits=1):
        vectors = vectorise([*profiles, described], model.terms)
        near = nearest_to_last(vectors)
        seen = overlaps(vectors, np.append(near, len(profiles)))
        judged = judge_last(seen, model.passes, similarity[np.ix_(near, near)])
    # A result that was too far off to be judged matches as those that are like it do.
    row = (similarity[:, near] ** 2 @ judged) / (1 + (similarity[:, near] ** 2).sum(axis=1))
    row[near] = judged
    explainer = Explainer(vectors, model.passes[0])
    return Probe(row[originals], lambda at: explainer.evidence(originals[at], len(profiles)))


@cache
def _threads() -> ThreadpoolController:
    return ThreadpoolController()
