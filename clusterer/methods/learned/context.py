"""The second pass: the features of a pair in the light of the whole case."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import squareform

from clusterer.methods.learned.network import Array, Features, Indices, log_odds
from clusterer.methods.learned.pairs import Overlaps, of_both
from clusterer.methods.learned.weighing import LARGE_CASE

#: The similarities that are compared between circles, and against the rest of the case.
_POOLED = (
    *("close words", "near words", "words", "phrases", "near sounds", "next words"),
    *("close names", "rare words", "era", "links", "related words"),
    *("close topics", "near topics", "topics", "years", "related pages"),
)
_RELATIVE = ("close words", "near words", "words", "near sounds", "near topics")


def context_features(likely: Array, seen: Overlaps, left: Indices, right: Indices) -> Features:
    """`likely` is the square of an earlier pass's probabilities, with 0 on its diagonal."""
    size = len(likely)
    cells = left * size + right
    # A directory resembles several people, and must not carry evidence between them.
    carries = 1 - seen.traits["lists namesakes"]
    company = likely * carries + np.eye(size, dtype=np.float32)
    # Each result's circle: itself and those that are likely to be the same person.
    circles = company**2 / (company**2).sum(axis=1, keepdims=True)
    squares = (
        *_of_probabilities(likely, company * carries[:, None], circles),
        *_of_circles(seen, circles),
    )
    features = {name: square.take(cells) for name, square in squares}
    of_each = {
        "best probability": log_odds(likely.max(axis=1)),
        "mean probability": log_odds(likely.sum(axis=1) / (size - 1)),
        "size of the circle": np.log1p((likely**2).sum(axis=1).clip(max=LARGE_CASE)),
    }
    of_case = {
        "mean probability in the case": log_odds(likely.mean(keepdims=True)).item(),
        "size of the case": np.log(min(size, LARGE_CASE)),
    }
    # In some kinds of text any two results are alike. What counts then is a pair's similarity
    # beside that of each one's nearest neighbours, and beside what is usual in the case.
    for name in _RELATIVE:
        square = _hollow(seen.scores[name])
        ranked = np.sort(square)[:, 1:]
        nearest = np.log(ranked[:, -3:].mean(axis=1) + 0.01)
        usual = np.log(ranked[:, (size - 2) // 3] + 0.003)
        of_each |= {f"nearest by {name}": nearest, f"usual by {name}": usual}
        of_case |= {f"nearest in the case by {name}": np.median(nearest)}
        of_case |= {f"usual in the case by {name}": np.median(usual)}
        features[f"joined at by {name}"] = np.log(_joined_at(square, "average").take(cells) + 0.003)
        features[f"correlation by {name}"] = _correlations(square).take(cells)
    whole = {name: np.full(len(cells), value, np.float32) for name, value in of_case.items()}
    return {**features, **of_both(of_each, left, right), **whole}


def _of_probabilities(likely: Array, company: Array, circles: Array) -> Iterator[tuple[str, Array]]:
    between = circles @ company @ circles.T
    best = log_odds(likely.max(axis=1))
    yield "probability", log_odds(likely)
    yield "probability below the best", log_odds(likely) - np.minimum.outer(best, best)
    yield "joined at by average linkage", log_odds(_joined_at(company, "average"))
    yield "joined at by single linkage", log_odds(_joined_at(company, "single"))
    yield "common neighbours", log_odds(_cosines(company @ company.T).clip(0, 1))
    yield "probability between circles", log_odds((between + between.T) / 2)
    yield "correlation of probabilities", _correlations(likely)


def _of_circles(seen: Overlaps, circles: Array) -> Iterator[tuple[str, Array]]:
    for name in _POOLED:
        pooled = circles @ seen.scores[name] @ circles.T
        yield f"{name} of circles", np.log(_cosines(pooled, slack=0.01) + 0.01)
    for name, stated in seen.stated.items():
        # A result that is silent takes after its circle.
        source = np.where(stated[:, None] > 0, np.eye(len(stated), dtype=np.float32), circles)
        share, agreed = source @ stated, source @ seen.scores[name] @ source.T
        yield f"conflict of {name} of circles", np.sqrt((np.outer(share, share) - agreed).clip(0))


def _joined_at(similarity: Array, way: Literal["average", "single"]) -> Array:
    """For each pair, the similarity at which a linkage tree brings the two together."""
    tree = linkage(1 - squareform(similarity, checks=False).astype(float).clip(0, 1), way)
    return squareform((1 - cophenet(tree)).astype(np.float32).clip(0))


def _correlations(square: Array) -> Array:
    """Whether two results resemble the same others."""
    filled = np.sqrt(square + np.diag(square.max(axis=1)))
    centred = filled - filled.mean(axis=1, keepdims=True)
    return _cosines(centred @ centred.T, slack=0.01)


def _cosines(products: Array, slack: float = 1e-6) -> Array:
    lengths = np.sqrt(products.diagonal() + np.float32(slack))
    return np.asarray(products / lengths / lengths[:, None])


def _hollow(square: Array) -> Array:
    return np.asarray(square - np.diag(square.diagonal()))
