"""Learning how much each term counts, from how well the cosines then tell people apart."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.special import expit

from clusterer.learned.evidence.words import KINDS, Wording, term_weights
from clusterer.learned.network import Array, Network
from clusterer.learned.training.descent import Step, descend

O = dict(
    results=40,
    floor=0.004,
    count=1000,
    hidden=16,
    rate=0.01,
    decay=1e-4,
    slope=1.5,
    mid=0.02,
    own=0.3,
    local=0.5,
)


def learn_weights(wordings: Sequence[Wording], members: Sequence[Array], shares: Array) -> Network:
    """`members` has, for each case, a row for each result and a column for each person."""

    def step(random: np.random.Generator) -> Step:
        case = random.choice(len(wordings), p=shares)
        wording, member = wordings[case], members[case]
        placed = np.flatnonzero(member.sum(axis=1) == 1)
        chosen = np.sort(random.permutation(placed)[: O["results"]])
        entries = np.flatnonzero(np.isin(wording.terms.result, chosen, kind="table"))
        rows = np.searchsorted(chosen, wording.terms.result[entries])
        terms, parts = wording.terms.term[entries], wording.parts[entries]
        same = member[chosen] @ member[chosen].T
        return wording.inputs[entries].astype(np.float32), lambda outputs: _gradient(
            term_weights(outputs, parts), rows, terms, same
        )

    sample = np.vstack([wording.inputs[::200] for wording in wordings]).astype(np.float32)
    return descend(
        step,
        sample,
        count=O["count"],
        hidden=O["hidden"],
        outputs=len(KINDS),
        rate=O["rate"],
        decay=O["decay"],
    )


def _gradient(weights: Array, rows, terms, same: Array) -> Array:
    size = len(same)
    holders = np.bincount(terms)
    shared = np.flatnonzero(holders[terms] > 1)
    columns = (np.cumsum(holders > 1) - 1)[terms[shared]]
    lengths = np.sqrt([np.bincount(rows, column**2, size) + 1 for column in weights.T]).astype(
        np.float32
    )
    units = weights.T / lengths[:, rows]
    vectors = np.zeros((len(units), size, int((holders > 1).sum())), np.float32)
    vectors[:, rows[shared], columns] = units[:, shared]
    cosines = vectors @ vectors.transpose(0, 2, 1)
    people = same.sum(axis=1)
    stakes = 2 / np.add.outer(people, people) * (1 - np.eye(size, dtype=np.float32))
    stakes /= stakes.sum() + 1e-9

    def slope(cosine):
        odds = O["slope"] * np.log((cosine + O["floor"]) / O["mid"])
        g = stakes * (expit(odds) - same)
        if O["local"]:
            shift = 0.0
            for _ in range(4):
                p = expit(odds + shift)
                shift -= np.clip(
                    ((stakes * (p - same)).sum() + 0.01 * shift)
                    / ((stakes * p * (1 - p)).sum() + 0.01),
                    -1.5,
                    1.5,
                )
            g = (1 - O["local"]) * g + O["local"] * stakes * (expit(odds + shift) - same)
        return g * O["slope"] / (cosine + O["floor"])

    pulls = slope(cosines.mean(axis=0)) / len(cosines) + O["own"] * np.array(
        [slope(c) for c in cosines]
    )
    along = np.zeros_like(units)
    along[:, shared] = (
        2 * (pulls.astype(np.float32) @ vectors)[:, rows[shared], columns] * units[:, shared]
    )
    totals = np.array([np.bincount(rows, each, size) for each in along], np.float32)
    return (along - units**2 * totals[:, rows]).T
