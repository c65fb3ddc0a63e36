"""The features from which the model judges whether each result is the subject's."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from clusterer.methods.comparison import Floats
from clusterer.methods.learned.network import Features, log_odds
from clusterer.people.subjects.case_view import CaseView, stemmed
from clusterer.people.subjects.clues import Clues

#: A case that is larger than any in training is taken to be of this size.
_LARGE = 100
#: Of a long description, only this many of the rarest words and phrases are sought.
_MOST_TERMS = 60
#: A term's weight is its rarity less this.
_UNTELLING = 3


def match_features(view: CaseView, match: Floats) -> Features:
    """`match` is each result's probability of being one person with a description or a page."""
    sizes = np.bincount(view.people)
    carries = ~view.directories
    means = _by_person(view, match)
    best, top = int(means.argmax()), int((match * carries).argmax())
    nearest = np.argsort(-match * carries, kind="stable")[:_LARGE]
    to_nearest = view.similarity[:, nearest] * (nearest != np.arange(len(view))[:, None])
    through = to_nearest * (match * carries)[nearest]
    features: dict[str, ArrayLike] = {
        **_in_context("match", log_odds(match)),
        **_in_context("mean match of the person", log_odds(means), view),
        "best match of the person": log_odds(_best_by_person(view, match))[view.people],
        "match of the circle": log_odds(view.circle_mean(match)),
        "best match through another result": log_odds(through.max(axis=1)),
        "likeness to those that match": log_odds(
            through.sum(axis=1) / (match[nearest].sum() + 0.01)
        ),
        "likeness to the best result": log_odds(view.similarity[top]),
        "likeness to the best person": log_odds(view.similarity[view.people == best].mean(axis=0)),
        "share of the matches": log_odds(match / (match.sum() + 0.01)),
        "person's share of the matches": log_odds(means / (means.sum() + 0.01))[view.people],
        "place by match": np.log1p(np.searchsorted(np.sort(-match), -match).clip(max=_LARGE)),
        "size of the person": np.log(sizes.clip(max=_LARGE))[view.people],
        "person's share of the case": (sizes / len(view))[view.people],
        "likeness to the person": log_odds(view.typicality),
        "confidence": log_odds(view.confidence),
        "directory": view.directories,
        "unread": view.unread,
        "blank": view.blank,
        "mean match": log_odds(match.mean(keepdims=True)),
        "median match": log_odds(np.median(match, keepdims=True)),
        "size of the case": np.log(min(len(view), _LARGE)),
        "people for each result": len(sizes) / len(view),
        "largest person's share": sizes.max() / len(view),
        "length": np.log([len(text) + 100 for text in view.texts]),
    }
    return _for_each_result(view, features)


def description_features(view: CaseView, match: Floats, clues: Clues) -> Features:
    """`match_features`, and how much of the description each result and each person accounts for.

    What none of a person's pages says is the best sign that the subject is someone else.
    """
    return {
        **match_features(view, match),
        **_shared("words", view, view.texts, clues.words),
        **_shared("close words", view, view.close_texts, clues.words),
        **_shared("phrases", view, view.texts, clues.phrases),
    }


def find_terms(texts: Sequence[str], terms: Mapping[str, float]) -> tuple[Floats, Floats]:
    """A row for each text with 1 for each term that it has, and the terms' weights."""
    rarest = sorted(terms, key=lambda term: (-terms[term], term))[:_MOST_TERMS]
    weights = {stemmed(term): terms[term] - _UNTELLING for term in reversed(rarest)}
    held = np.array([[term in text for term in weights] for text in texts], float)
    return held, np.array(list(weights.values()))


def _shared(
    name: str, view: CaseView, texts: Sequence[str], terms: Mapping[str, float]
) -> Features:
    held, weights = find_terms(texts, terms)
    people = np.zeros((view.people.max() + 1, len(weights)))
    np.add.at(people, view.people, held)
    shares = people / np.bincount(view.people)[:, None]
    # A term that one person's pages have says more than one that everybody's have.
    telling = weights / np.sqrt(shares.sum(axis=0).clip(1))
    parts = weights / weights.sum()
    features: dict[str, ArrayLike] = {
        **_in_context(name, np.log1p(held @ telling)),
        **_in_context(f"{name} of the person", np.log1p((people > 0) @ telling), view),
        **_in_context(f"usual {name} of the person", np.log1p(shares @ telling), view),
        f"{name} of the circle": np.log1p(view.circle_mean(held @ telling)),
        f"most telling of the {name}": (held * telling).max(axis=1, initial=0),
        f"number of {name}": np.log1p(held.sum(axis=1)),
        f"share of the {name}": np.sqrt(held @ parts),
        f"person's share of the {name}": np.sqrt((people > 0) @ parts)[view.people],
        f"case's share of the {name}": np.sqrt(held.any(axis=0) @ parts),
        f"weight of the {name} sought": np.log1p(weights.sum()),
    }
    return _for_each_result(view, features)


def _for_each_result(view: CaseView, features: Mapping[str, ArrayLike]) -> Features:
    """A feature of the whole case has the same value for each."""
    return {name: np.broadcast_to(value, len(view)) for name, value in features.items()}


def _in_context(name: str, values: Floats, of_people: CaseView | None = None) -> Features:
    """A value of each result or person, with its lead over the best of the rest, and the best."""
    second, first = np.sort(np.append(values, min(values.min(), 0)))[-2:]
    each = values[of_people.people] if of_people else values
    lead = each - np.where(each == first, second, first)
    return {name: each, f"lead by {name}": lead, f"best {name}": first}


def _by_person(view: CaseView, values: Floats) -> Floats:
    return np.bincount(view.people, values) / np.bincount(view.people)


def _best_by_person(view: CaseView, values: Floats) -> Floats:
    best = np.zeros(view.people.max() + 1)
    np.maximum.at(best, view.people, values)
    return best
