"""The stored cases that a gold labels, as examples."""

from dataclasses import replace
from random import Random

import numpy as np
from scipy.spatial.distance import squareform

from clusterer.evaluation.weps import RankClusters
from clusterer.methods.learned.training.degrading import as_snippets, retold
from clusterer.methods.learned.training.examples import Example, read_example
from clusterer.text.matrices import incidence
from crawler.store.cases import case_names, load_case
from crawler.store.database import Store
from crawler.store.records import Case
from namesakes.naming import name_key

#: Given this many pairs of one person and of two, the first should be more alike by this factor.
_PAIRS_TO_TELL = 500
_LEAST_LIFT = 1.1
#: A real search, as it was labelled, counts for this many cases that are made from it.
_SHARE_AS_GIVEN = 5


def labelled_cases(store: Store, gold: dict[str, RankClusters]) -> list[tuple[Case, RankClusters]]:
    """Each case that the gold, which is by `name_key`, places some result of. The largest first."""
    labelled = []
    for name in case_names(store):
        if name_key(name) in gold:
            case = load_case(store, name)
            ranks = {result.rank for result in case.results}
            if people := tuple(p & ranks for p in gold[name_key(name)] if p & ranks):
                labelled.append((case, people))
    return sorted(labelled, key=lambda each: -sum(map(len, each[1])))


def read_labelled(case: Case, gold: RankClusters, *, fold: int) -> list[Example]:
    """The case as it is, and as other kinds of text. Unsound gold has a share of 0."""
    given = replace(read_example(case, gold), fold=fold)
    if _is_unsound(given):
        return [replace(given, share=0)]
    random, placed = Random(case.name), frozenset[int]().union(*gold)
    case = replace(case, results=tuple(result for result in case.results if result.rank in placed))
    examples = [replace(given, share=_SHARE_AS_GIVEN)]
    if random.random() < 0.5:
        short = read_example(retold(case, gold, random), gold)
        examples.append(replace(short, fold=fold, shape="retold", artificial=True))
    if any(result.page.blocks for result in case.results):
        unread = read_example(as_snippets(case, random, random.choice([0.3, 1])), gold)
        examples.append(replace(unread, fold=fold, shape="partly unread"))
    return examples


def _is_unsound(example: Example) -> bool:
    """Its gold has nothing to do with its text, as when it was saved under the wrong name."""
    example = example.keeping(np.flatnonzero(example.placed).tolist())
    columns: dict[int, int] = {}
    rows = [
        [columns.setdefault(key, len(columns)) for key in terms.keys[terms["nearness"] > 0.1]]
        for terms in (profile.terms for profile in example.profiles)
    ]
    held, members = incidence(rows, len(columns)), example.members
    shared = (held @ held.T).toarray()
    lengths = np.sqrt(shared.diagonal() + 1)
    cosines = squareform(shared / lengths / lengths[:, None], checks=False)
    same = squareform(members @ members.T, checks=False) > 0
    if min(same.sum(), (~same).sum()) < _PAIRS_TO_TELL:
        return False
    return bool(cosines[same].mean() < _LEAST_LIFT * cosines[~same].mean())
