"""How often the walkers from one result visit each URL: by drawing lots, or in expectation."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Mapping

from crawler.walk.graph import Node, Walking
from crawler.walk.parameters import Walk


def sampled_visits(start: str, known: dict[str, Node], walk: Walk) -> Walking[Counter[str]]:
    """Follow every walker to its end, a wave at a time. What it asks for is added to `known`."""
    # Late, since a crawl of results alone needs no NumPy.
    import numpy as np

    digest = hashlib.sha256(start.encode(errors="replace")).digest()
    random = np.random.default_rng([walk.random_seed, int.from_bytes(digest)])
    visits: Counter[str] = Counter()
    wave = Counter({start: walk.walkers})
    while wave:
        visits.update(wave)
        # Drawn first, so that a page where every walker stops need not be fetched.
        drawn = random.binomial(list(wave.values()), walk.c).tolist()
        going = {url: walkers for url, walkers in zip(wave, drawn, strict=True) if walkers}
        if wanted := [url for url in going if url not in known]:
            known.update((yield wanted))
        wave = Counter()
        for url, walkers in going.items():
            node = known[url]
            if node.targets:
                arrivals = random.multinomial(walkers, node.chances)
                wave.update({node.targets[i]: int(arrivals[i]) for i in arrivals.nonzero()[0]})
    return visits


def expected_visits(start: str, known: Mapping[str, Node], walk: Walk) -> dict[str, float]:
    """The mean of `sampled_visits`, were walkers to stop at every page that is not known."""
    import numpy as np

    sources = {url: node for url, node in known.items() if node.targets}
    row = {url: position for position, url in enumerate(sources)}
    visits: defaultdict[str, float] = defaultdict(float, {start: walk.walkers})
    if start not in row:
        return visits
    system = np.eye(len(row))
    for url, node in sources.items():
        for target, chance in zip(node.targets, node.chances, strict=True):
            if target in row:
                system[row[target], row[url]] -= walk.c * chance
    leaving = np.linalg.solve(system, [walk.c * walk.walkers * (url == start) for url in row])
    for node, walkers in zip(sources.values(), leaving.tolist(), strict=True):
        for target, chance in zip(node.targets, node.chances, strict=True):
            visits[target] += walkers * chance
    return visits
