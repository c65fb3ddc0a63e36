"""Personalised PageRank from each result (Smirnova et al., 2010, section 3.2), as plain logic.

A walk is a generator. It yields the URLs that it needs next and is sent their nodes, so the
network, the store or a dictionary can feed it, and timing cannot change its answer.
"""

from crawler.walk.stored import walk_stored

__all__ = ["walk_stored"]
