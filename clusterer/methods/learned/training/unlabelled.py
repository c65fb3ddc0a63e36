"""Learning the vocabulary from search results that have no labels."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from clusterer.methods.learned.reading.profiles import read_profiles
from clusterer.methods.learned.reading.vocabulary import Vocabulary, site_key
from crawler.store.records import Case
from crawler.urls import site

#: A term that fewer names have is not kept: it may be particular to someone.
_FEWEST_NAMES = 3


def learn_vocabulary(cases: Iterable[Case]) -> Vocabulary:
    """The habits of each term and site that the results for several names have."""
    keys, counts = [], []
    for case in cases:
        own = [p.terms.keys[p.terms["sound"] == 0] for p in read_profiles(case)]
        terms, holders = np.unique(np.concatenate(own), return_counts=True)
        sites = Counter(site_key(site(result.page.url)) for result in case.results)
        keys.append(np.concatenate([terms, np.array(list(sites), np.uint32)]))
        counts.append(np.concatenate([holders, list(sites.values())]))
    known, term = np.unique(np.concatenate(keys), return_inverse=True)
    held = np.concatenate(counts)
    names, results = np.bincount(term), np.bincount(term, held)
    within = np.bincount(term, held * (held - 1))
    across = (results**2 - np.bincount(term, held**2)) / (len(keys) - 1)
    habits = np.log(np.column_stack([names, results, (within + 1) / (across + 1)]))
    kept = names >= _FEWEST_NAMES
    return Vocabulary(known[kept], habits[kept].astype(np.float16))
