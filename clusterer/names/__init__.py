"""Finding a person's name in text, and the other names around it."""

from clusterer.names.finder import Form, Mention, NameFinder
from clusterer.names.proper import proper_names
from clusterer.names.spelling import fold

__all__ = ["Form", "Mention", "NameFinder", "fold", "proper_names"]
