"""How much each term of each result counts, given the case that the result is in.

A word that most of the case has marks a shared field or language. One that a few results have,
each of them close to the name, marks a shared life. A small network learns the difference.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clusterer.methods.learned.network import Array, Indices, Network
from clusterer.methods.learned.reading.bags import Keys
from clusterer.methods.learned.reading.passages import WINDOW
from clusterer.methods.learned.reading.profiles import Profile
from clusterer.methods.learned.reading.terms import TERM_FEATURES, Terms

#: The bags whose weights are learned: one for each output of the network.
LEARNED_BAGS = ("close words", "near words", "words", "phrases", "near sounds", "sounds")
_TRAITS = ("length", "density of mentions", "named in the title", "only a byline")
_OF_THE_CASE = (
    *("share of the case", "share of the language", "holders near the name"),
    *("holders that capitalise it", "size of the case"),
)
WEIGHING_FEATURES = (*TERM_FEATURES, *_TRAITS, *_OF_THE_CASE)
_CLOSE = 80
#: Beyond this, a larger case says nothing more of a term.
LARGE_CASE = 120


@dataclass(frozen=True, slots=True)
class CaseTerms:
    """The terms of all the results of a case. An entry is one term of one result."""

    entries: Terms
    #: For each entry: its result, and its term's place among the `keys`.
    result: Indices
    term: Indices
    keys: Keys
    #: For each entry, a row of the features that the entry alone does not give.
    context: Array

    def rows(self, chosen: Indices | slice = slice(None)) -> Array:
        """A column for each of the `WEIGHING_FEATURES`."""
        return np.hstack([self.entries.features[chosen], self.context[chosen]], dtype=np.float32)


def case_terms(profiles: Sequence[Profile]) -> CaseTerms:
    """Put the results' terms together, and count who holds each."""
    parts = [profile.terms for profile in profiles]
    entries = Terms(
        np.concatenate([part.keys for part in parts]),
        np.concatenate([part.features for part in parts]),
        np.zeros((0, 2), np.int32),
    )
    sizes = [len(part.keys) for part in parts]
    result = np.repeat(np.arange(len(parts)), sizes)
    keys, term, holders = np.unique(entries.keys, return_inverse=True, return_counts=True)
    _, language, speakers = np.unique(
        [profile.language for profile in profiles], return_inverse=True, return_counts=True
    )
    near = np.exp(np.exp(entries["distance"]) / -200)
    columns = [
        *(np.repeat([profile.traits[name] for profile in profiles], sizes) for name in _TRAITS),
        _log_share(holders, len(parts))[term],
        _log_share(holders[term], speakers[language][result]),
        (np.bincount(term, near, len(keys)) / holders)[term],
        (np.bincount(term, entries["capitalised"], len(keys)) / holders)[term],
        np.full(len(term), np.log(min(len(parts), LARGE_CASE))),
    ]
    return CaseTerms(entries, result, term, keys, np.array(columns, np.float32).T)


def priors(terms: Terms) -> Array:
    """Each entry's weight in each of the `LEARNED_BAGS`, before the network has scaled it."""
    distance, sound, phrase = (
        np.exp(terms["distance"]) - 10,
        terms["sound"] > 0,
        terms["phrase"] > 0,
    )
    word, near = ~sound & ~phrase, distance <= WINDOW
    held = {
        "close words": ~sound & (distance <= _CLOSE),
        "near words": word & near,
        "words": word,
        "phrases": phrase,
        "near sounds": sound & near,
        "sounds": sound,
    }
    # Left to itself, the network makes do with what snippets show, and overrates words of prose.
    rarity = (((terms["least rarity"] + terms["most rarity"]) / 2 - 2.8).clip(0, 2.5) / 2) ** 1.3
    return np.array([held[bag] * rarity for bag in LEARNED_BAGS]).T


def scaled(prior: Array, outputs: Array) -> Array:
    """From the network's outputs to weights."""
    return np.asarray(np.exp(outputs.clip(-12, 8)) * prior)


def term_weights(terms: CaseTerms, network: Network) -> dict[str, Array]:
    """Each entry's weight in each bag of terms: the learned ones, and some that are not."""
    entries = terms.entries
    learned = scaled(priors(entries), network.of_rows(terms.rows()))
    word = (entries["sound"] == 0) & (entries["phrase"] == 0)
    rarity = (entries["most rarity"] - 3).clip(0, 3.5)
    near = np.exp(entries["distance"]) - 10 <= WINDOW
    return {
        **dict(zip(LEARNED_BAGS, learned.T, strict=True)),
        "window": rarity * word * near * (1 + entries["count"]),
        "rare words": rarity * word * (1 + entries["count"]),
        "next words": (0.5 + rarity) * (entries["words from the name"] < np.log(3.5)),
        "title": rarity * word * entries["in title"],
        "sentence": (entries["phrase"] > 0) * entries["on a line with the name"] * near,
    }


def _log_share(holders: Indices, results: Indices | int) -> Array:
    return np.asarray(np.log((holders / (results + 10)).clip(1 / (LARGE_CASE + 10), 1)))
