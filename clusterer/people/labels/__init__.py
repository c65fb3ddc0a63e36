"""Putting people into words. Nothing here affects who is placed with whom."""

from clusterer.people.labels.describer import Describer

__all__ = ["Describer"]
