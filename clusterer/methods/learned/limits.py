"""Limits on what the networks may conclude, however alike the rest of a case makes two results."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from clusterer.methods.learned.network import Array
from clusterer.methods.learned.pairs import Overlaps
from clusterer.methods.learned.similarities import SIMILARITIES

#: A score below this share of its similarity's `faint` is no evidence.
_TRACE = 0.03
#: A topic or a period is shared with too many people to connect two results by itself.
_VAGUE = ("years", "era", "large site")
#: The most for results that no chain of evidence connects, or with two middle names.
_UNLIKELY = 0.3
#: The same for a byline and a page about somebody. They may be joined, but only as doubtful.
_BYLINE = 0.45
#: What can show that the writer of a story is also the person of another page.
_OF_THE_WRITER = ("contacts", "employer", "site", "links against address")


def limited(probabilities: Array, seen: Overlaps) -> Array:
    """The networks would give a stray page to the main person merely because most pages are."""
    shares = np.zeros(probabilities.shape, bool)
    for each in SIMILARITIES:
        if not each.topic and each.bag not in _VAGUE:
            shares |= seen.scores[each.name] > _TRACE * each.faint
    chains = connected_components(shares, directed=False)[1]
    # A story matches the pages of the person whom it is about, who is seldom its writer.
    byline = seen.traits["only a byline"] > 0
    story = (byline[:, None] != byline) & ~np.any([seen.scores[s] for s in _OF_THE_WRITER], axis=0)
    unlikely = chains[:, None] != chains
    for bag in "middle initial", "middle name":
        unlikely |= seen.conflicts(bag) > 0
    most = np.where(unlikely, _UNLIKELY, np.where(story, _BYLINE, 1))
    return np.minimum(probabilities, most, dtype=np.float32)
