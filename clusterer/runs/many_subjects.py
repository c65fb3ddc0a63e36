"""Matching many subjects, on every core or on Dask workers, into a folder of dossiers."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from clusterer.methods.table import Parameters
from clusterer.people.subjects.flagging import WordFlagger
from clusterer.people.subjects.records import Match
from clusterer.report.dossier.folder import Dossier, check_folder, write_summary
from clusterer.report.dossier.summary import SummaryRow
from clusterer.runs.subjects import SubjectRunner
from crawler.store.cases import load_versions
from crawler.store.database import Store, open_store
from crawler.store.records import Status
from namesakes.errors import BadInputError, NamesakesError
from namesakes.naming import name_key
from namesakes.subjects import Subject, read_subjects
from namesakes.workers import spread


@dataclass(frozen=True, slots=True)
class ReportedSubjects:
    """What became of many subjects."""

    #: One for each subject, in the order in which they were given.
    rows: list[SummaryRow]
    #: The summary's HTML file, if one was asked for.
    summary: Path | None
    #: The subjects who have no dossier, each with the error.
    failures: dict[Subject, Exception]


def report_subjects(
    store: Store,
    subjects: Iterable[Subject] | str | os.PathLike[str],
    *,
    folder: str | os.PathLike[str] = "dossiers",
    flags: str | Iterable[str] = (),
    parameters: Parameters | None = None,
    scheduler: str | None = None,
    summary: bool = True,
    each: Callable[[Subject, Match], object] = lambda subject, match: None,
) -> ReportedSubjects:
    """Match the subjects, or those in a table, and write their dossiers. A failure stops no other.

    `each` is given every subject with their match, as it becomes known.
    """
    listed = (
        read_subjects(Path(subjects)) if isinstance(subjects, str | os.PathLike) else [*subjects]
    )
    folder = check_folder(folder, summary=summary)
    if scheduler:
        store.require_shared()
    job = partial(_match_case, store.url, WordFlagger(flags), parameters)
    rows: dict[Subject, SummaryRow] = {}
    failures: dict[Subject, Exception] = {}
    for namesakes, answers in spread(job, _by_case(listed), scheduler=scheduler):
        dossiers = [answers] * len(namesakes) if isinstance(answers, Exception) else answers
        for subject, answer in zip(namesakes, _write(dossiers, folder, store), strict=True):
            if isinstance(answer, Exception):
                failures[subject] = answer
                named = replace(subject, id=subject.id or subject.name)
                rows[subject] = SummaryRow.of_failure(named, answer)
            else:
                match, page = answer
                rows[subject] = SummaryRow.of(match, page.relative_to(folder).as_posix())
                each(subject, match)
    ordered = [rows[subject] for subject in listed]
    return ReportedSubjects(ordered, write_summary(ordered, folder) if summary else None, failures)


def _by_case(subjects: Sequence[Subject]) -> list[list[Subject]]:
    """Subjects who share a name share the work on its case."""
    keys = Counter((name_key(one.name), name_key(one.id or one.name)) for one in subjects)
    cases = defaultdict(list)
    for subject in subjects:
        if keys[name_key(subject.name), name_key(subject.id or subject.name)] > 1:
            raise BadInputError(f"two subjects called {subject.name} need an id each of their own")
        cases[name_key(subject.name)].append(subject)
    return list(cases.values())


def _match_case(
    db: str, flagger: WordFlagger, parameters: Parameters | None, subjects: Sequence[Subject]
) -> list[Dossier | Exception]:
    with open_store(db) as store:
        answers = SubjectRunner(store, subjects[0].name, parameters).match(subjects, flagger)
    return [answer if isinstance(answer, Exception) else Dossier.of(answer) for answer in answers]


def _write(
    dossiers: Sequence[Dossier | Exception], folder: Path, store: Store
) -> Iterator[tuple[Match, Path] | Exception]:
    """The dossiers of one case. They are written here, as a worker may be on another machine."""
    versions = cache(partial(load_versions, store))
    for dossier in dossiers:
        if isinstance(dossier, Exception):
            yield dossier
            continue
        match = dossier.match
        fetched = any(page.status is Status.OK for page in match.listed)
        try:
            yield match, dossier.write(folder, store, versions(match.name) if fetched else {})
        except (NamesakesError, OSError) as error:
            yield error
