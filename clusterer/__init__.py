"""Sort a case's results into people, or find one person's. The names here are the Python API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from clusterer.evaluation.scoring import paired_t_tests as paired_t_tests
    from clusterer.evaluation.scoring import score as score
    from clusterer.findings import Findings as Findings
    from clusterer.methods.kozareva.building import build_lexicon as build_lexicon
    from clusterer.methods.table import Parameters as Parameters
    from clusterer.people.subjects.records import Match as Match
    from clusterer.report.dossier.folder import write_dossier as write_dossier
    from clusterer.report.folder import write_report as write_report
    from clusterer.runs.corrections import different as different
    from clusterer.runs.corrections import list_corrections as list_corrections
    from clusterer.runs.corrections import merge as merge
    from clusterer.runs.corrections import move as move
    from clusterer.runs.corrections import name_person as name_person
    from clusterer.runs.corrections import same as same
    from clusterer.runs.corrections import split as split
    from clusterer.runs.corrections import undo as undo
    from clusterer.runs.many_cases import report_cases as report_cases
    from clusterer.runs.many_subjects import report_subjects as report_subjects
    from clusterer.runs.stored_case import explain as explain
    from clusterer.runs.stored_case import find_people as find_people
    from clusterer.runs.subjects import match_subject as match_subject
    from clusterer.runs.subjects import note_page as note_page
    from clusterer.runs.subjects import settle_page as settle_page
    from clusterer.runs.texts import cluster_texts as cluster_texts
    from clusterer.runs.texts import match_texts as match_texts
    from crawler.store.cases import case_names as case_names
    from crawler.store.database import open_store as open_store
    from namesakes.subjects import Subject as Subject

# Imported on first use, as NumPy and SQLAlchemy would slow every `--help`.
_HOMES = {
    "Findings": "clusterer.findings",
    "Match": "clusterer.people.subjects.records",
    "Parameters": "clusterer.methods.table",
    "Subject": "namesakes.subjects",
    "build_lexicon": "clusterer.methods.kozareva.building",
    "case_names": "crawler.store.cases",
    "cluster_texts": "clusterer.runs.texts",
    "different": "clusterer.runs.corrections",
    "explain": "clusterer.runs.stored_case",
    "find_people": "clusterer.runs.stored_case",
    "list_corrections": "clusterer.runs.corrections",
    "match_subject": "clusterer.runs.subjects",
    "match_texts": "clusterer.runs.texts",
    "merge": "clusterer.runs.corrections",
    "move": "clusterer.runs.corrections",
    "name_person": "clusterer.runs.corrections",
    "note_page": "clusterer.runs.subjects",
    "open_store": "crawler.store.database",
    "paired_t_tests": "clusterer.evaluation.scoring",
    "report_cases": "clusterer.runs.many_cases",
    "report_subjects": "clusterer.runs.many_subjects",
    "same": "clusterer.runs.corrections",
    "score": "clusterer.evaluation.scoring",
    "settle_page": "clusterer.runs.subjects",
    "split": "clusterer.runs.corrections",
    "undo": "clusterer.runs.corrections",
    "write_dossier": "clusterer.report.dossier.folder",
    "write_report": "clusterer.report.folder",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
