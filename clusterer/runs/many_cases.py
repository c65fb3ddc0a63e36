"""Clustering many cases, on every core or on Dask workers, into one report."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from clusterer.findings import Findings
from clusterer.methods.table import DEFAULT, Parameters, stamp
from clusterer.report.folder import write_rendered
from clusterer.report.folder.spool import Rendered, render
from clusterer.report.folder.update import Origin
from clusterer.runs.stored_case import find_people
from crawler.store.cases import case_names, choose_cases
from crawler.store.database import Store, open_store
from namesakes.errors import NamesakesError
from namesakes.workers import spread


@dataclass(frozen=True, slots=True)
class ReportedCases:
    """What became of many cases."""

    #: The report's first page. None if every case failed.
    index: Path | None
    #: The cases that could not be clustered, each with its error.
    failures: dict[str, Exception]
    #: The other cases that the report holds, from earlier runs into its folder.
    kept: tuple[str, ...] = ()


def report_cases(
    store: Store,
    names: Collection[str] = (),
    *,
    method: str | None = None,
    parameters: Parameters | None = None,
    folder: str | os.PathLike[str] = "report",
    scheduler: str | None = None,
    each: Callable[[Findings], object] = lambda findings: None,
) -> ReportedCases:
    """Cluster the named cases, or else all, and write their report. A bad case stops no other.

    `each` is given every case's findings, in order, as they become known.
    """
    method = method or DEFAULT
    # An unknown method or a missing lexicon is refused once, not once a case.
    stamp(method)
    chosen = choose_cases(store, [names] if isinstance(names, str) else names)
    store.require_writable()
    if scheduler:
        store.require_shared()
    job = partial(_report_case, store.url, method, parameters, several=len(chosen) > 1)
    failures: dict[str, Exception] = {}

    def found() -> Iterator[Rendered]:
        for name, answer in spread(job, chosen, scheduler=scheduler):
            if isinstance(answer, Exception):
                failures[name] = answer
            else:
                each(answer.findings)
                yield answer

    written = write_rendered(found(), folder, origin=_origin(store, folder), failed=failures)
    if not written:
        return ReportedCases(None, failures)
    return ReportedCases(written.index, failures, written.kept)


def _origin(store: Store, folder: str | os.PathLike[str]) -> Origin:
    def names() -> list[str] | None:
        # A database that has stopped has forgotten nothing.
        with suppress(NamesakesError):
            return case_names(store)
        return None

    if not store.is_sqlite:
        return Origin([str(store)], names)
    path = Path(store.url).resolve()
    locations = [str(path)]
    # The store and the report may be moved together. On another drive there is no such path.
    with suppress(ValueError):
        locations.append(os.path.relpath(path, Path(folder).expanduser().resolve()))
    return Origin(locations, names)


def _report_case(
    db: str, method: str, parameters: Parameters | None, name: str, *, several: bool
) -> Rendered:
    with open_store(db) as store:
        return render(find_people(store, name, method, parameters), several=several)
