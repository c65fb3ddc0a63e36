"""Other people, organisations and places."""

from collections.abc import Sequence
from math import exp

import numpy as np

from clusterer.methods.learned.evidence.bags import Bag, bag_of
from clusterer.methods.learned.passages import Passage
from clusterer.text.names import fold
from clusterer.text.names.proper import proper_spans
from clusterer.text.rarity import RAREST, rarities


def other_names(passages: Sequence[Passage], ignored: frozenset[str]) -> Bag:
    """Runs of capitalised words, weighted by rarity and by nearness to the name."""
    held = (_names(passage, ignored) for passage in passages)
    return bag_of("people, organisations and places", held, cosine=True, faint=0.02)


def _names(passage: Passage, ignored: frozenset[str]) -> dict[str, float]:
    text, table = passage.own, rarities()
    spans = proper_spans(text)
    starts, ends = np.array(spans, np.intp).reshape(-1, 2).T
    names: dict[str, float] = {}
    for (start, end), distance in zip(spans, passage.distances(starts, ends).tolist(), strict=True):
        words = fold(name := text[start:end]).split()
        rarity = sum(max(table.get(word, RAREST) - 3, 0) for word in words if word not in ignored)
        if distance and rarity:
            weight = min(rarity, 5) * (0.25 + exp(-distance / 200))
            names[name] = max(weight, names.get(name, 0))
    return names
