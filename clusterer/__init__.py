"""Sort the results of a case into people. The names here are the Python API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from clusterer.batch import report_cases as report_cases
    from clusterer.corrections import different as different
    from clusterer.corrections import list_corrections as list_corrections
    from clusterer.corrections import same as same
    from clusterer.corrections import undo as undo
    from clusterer.findings import Findings as Findings
    from clusterer.kozareva.building import build_lexicon as build_lexicon
    from clusterer.methods import Parameters as Parameters
    from clusterer.report.folder import write_report as write_report
    from clusterer.runs import explain as explain
    from clusterer.runs import find_people as find_people
    from clusterer.runs import name_person as name_person
    from clusterer.scoring import paired_t_tests as paired_t_tests
    from clusterer.scoring import score as score
    from clusterer.texts import cluster_texts as cluster_texts
    from crawler.store.cases import case_names as case_names
    from crawler.store.database import open_store as open_store

# Imported on first use, as NumPy and SQLAlchemy would slow every `--help`.
_HOMES = {
    "Findings": "clusterer.findings",
    "Parameters": "clusterer.methods",
    "build_lexicon": "clusterer.kozareva.building",
    "case_names": "crawler.store.cases",
    "cluster_texts": "clusterer.texts",
    "different": "clusterer.corrections",
    "explain": "clusterer.runs",
    "find_people": "clusterer.runs",
    "list_corrections": "clusterer.corrections",
    "name_person": "clusterer.runs",
    "open_store": "crawler.store.database",
    "paired_t_tests": "clusterer.scoring",
    "report_cases": "clusterer.batch",
    "same": "clusterer.corrections",
    "score": "clusterer.scoring",
    "undo": "clusterer.corrections",
    "write_report": "clusterer.report.folder",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
