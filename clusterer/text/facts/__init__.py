"""What a page states about the bearer of the name, and whether two pages can both be true."""

from clusterer.text.facts.comparing import agreements, conflict_matrix, conflicts
from clusterer.text.facts.reader import case_facts, read_description, read_facts
from clusterer.text.facts.records import Fact, FactKind, Facts, Period

__all__ = [
    "Fact",
    "FactKind",
    "Facts",
    "Period",
    "agreements",
    "case_facts",
    "conflict_matrix",
    "conflicts",
    "read_description",
    "read_facts",
]
