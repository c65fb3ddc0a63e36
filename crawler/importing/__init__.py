"""Filling the store from files, with no network."""

from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from crawler.importing.bodies import ImportLimits
from crawler.importing.collection import read_collection
from crawler.importing.corpus import read_corpus
from crawler.importing.folder import StoredPage
from crawler.importing.saved_pages import SavedCase, SavedPages
from crawler.seeds import SeedList, shared_name
from crawler.seeds.weps import find_descriptions
from crawler.store.cases import load_changes, load_seeds, save_case, status_counts
from crawler.store.database import Store, open_store
from crawler.store.pages import load_pages, save_pages
from crawler.store.records import Change, Page, Status
from crawler.store.related import save_cocited
from crawler.urls import page_url
from crawler.walk import walk_stored
from namesakes.errors import BadInputError
from namesakes.naming import name_key
from namesakes.problems import report
from namesakes.terminal import progress_bar, warn
from namesakes.workers import spread


@dataclass(slots=True)
class Imported:
    """What came of an import."""

    #: For each case that was stored, its results by status.
    cases: dict[str, Counter[Status]] = field(default_factory=dict)
    failures: dict[str, Exception] = field(default_factory=dict)
    #: For each case, by rank, the pages that the import showed to have changed or gone.
    changes: dict[str, dict[int, Change]] = field(default_factory=dict)
    #: The name that the results share, where it was used for want of any other.
    inferred: str | None = None
    #: Where the cases are, with no password.
    store: str = ""


def import_path(
    path: Path,
    db: str | None,
    person: str | None,
    limits: ImportLimits,
    encoding: str | None = None,
) -> Imported:
    """Store the cases at a path, and find their related pages. A bad case stops no other."""
    descriptions = find_descriptions(path)
    person = person and person.strip()
    chosen = _chosen(descriptions, person)
    # Where the person picks a case out of a corpus, that case keeps the corpus's spelling.
    person = None if len(descriptions) > 1 else person
    imported = Imported()
    with ExitStack() as stack:
        steps = 2 * max(len(chosen), 1)
        bar = stack.enter_context(progress_bar("Importing", unit="steps", total=steps))
        store = None
        # A store is made only once a case has been read, so that bad input leaves none behind.
        with suppress(BadInputError):
            store = stack.enter_context(open_store(db))
        cases: Iterable[tuple[Path, SavedCase | Exception]] = (
            read_corpus(chosen, encoding, limits)
            if chosen
            else [(path, read_collection(path, limits, _stored(store)))]
        )
        for source, saved in cases:
            bar.update()
            if isinstance(saved, Exception):
                imported.failures[source.name] = saved
                continue
            report(source, saved.results.problems)
            if not (name := (saved.results.renamed(person) if person else saved.results).name):
                name = imported.inferred = shared_name(saved.results.seeds, saved.pages)
            store = store or stack.enter_context(open_store(db, create=True))
            try:
                name = _save_results(store, name, saved.results, limits)
                imported.changes[name] = _save_pages(store, name, saved.pages)
            except BadInputError as error:
                imported.failures[source.name] = error
        if store and (names := list(imported.changes)):
            # A walk may pass through any case's pages, so none starts until all are stored.
            for name, failure in spread(partial(_relate, store.url), names):
                bar.update()
                if failure:
                    imported.failures[name] = failure
            imported.cases, imported.store = status_counts(store, names), str(store)
    return imported


def _chosen(descriptions: list[Path], person: str | None) -> list[Path]:
    if not person or len(descriptions) < 2:
        return descriptions
    if chosen := [file for file in descriptions if name_key(file.stem) == name_key(person)]:
        return chosen
    raise BadInputError(f'the corpus has no case "{person}": leave out --person to import all')


def _stored(store: Store | None) -> StoredPage:
    def page(url: str) -> Page | None:
        found = store and load_pages(store, [url]).get(url)
        return found if found and found.status == Status.OK else None

    return page


def _save_results(store: Store, name: str, results: SeedList, limits: ImportLimits) -> str:
    name = save_case(store, name, results.seeds, limit=limits.results)
    given = {(seed.rank, page_url(seed.url)) for seed in results.seeds if seed.rank is not None}
    if given - {(seed.rank, page_url(seed.url)) for seed in load_seeds(store, name)}:
        warn(
            f'"{name}" was in the store with other results, so its ranks are not those of the gold:'
            " import this corpus into a store of its own"
        )
    return name


def _save_pages(store: Store, name: str, pages: SavedPages) -> dict[int, Change]:
    """Store a case's pages, and return the changes that they bring to light."""
    if not pages:
        return {}
    known = load_changes(store, name)
    for batch in pages.batches():
        save_pages(store, batch, ((name, page.url) for page in batch))
    return {rank: new for rank, new in load_changes(store, name).items() if new != known.get(rank)}


def _relate(db: str, name: str) -> None:
    with open_store(db) as store:
        walk_stored(store, name)
        save_cocited(store, name)
