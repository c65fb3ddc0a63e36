"""Document similarity (section 4.2). Results with no domain in common have none."""

import numpy as np
from scipy.spatial.distance import pdist, squareform

from clusterer.methods.comparison import Floats


def cosine(vectors: Floats) -> Floats:
    """The cosine of the angle between every two rows."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    unit = (vectors / np.where(lengths, lengths, 1)).astype(np.float32)
    cosines: Floats = unit @ unit.T
    return np.minimum(cosines, 1, out=cosines)


def euclidean(vectors: Floats) -> Floats:
    """One less the distance between every two rows, as a share of the greatest distance."""
    # Without this, two pages with no words would be at no distance, and so be one person.
    sharing = cosine(vectors) > 0
    distances = pdist(vectors).astype(np.float32)
    similarity: Floats = (1 - squareform(distances / (distances.max(initial=0) or 1))) * sharing
    return similarity
