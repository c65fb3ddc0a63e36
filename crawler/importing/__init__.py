"""Filling the store from files, with no network."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from crawler.importing.corpus import read_corpus_case
from crawler.seeds.weps import find_descriptions
from crawler.store.cases import save_case
from crawler.store.database import Store, open_store
from crawler.store.pages import save_pages
from crawler.store.related import save_cocited
from crawler.walk import walk_stored
from namesakes.workers import spread


def import_path(store: Store, path: Path) -> list[str]:
    names = []
    for _, saved in spread(read_corpus_case, find_descriptions(path)):
        if isinstance(saved, Exception):
            raise saved
        name = save_case(store, saved.listing.name, saved.listing.seeds)
        save_pages(store, saved.pages)
        names.append(name)
    for _, error in spread(partial(_relate, store.url), names):
        if error:
            raise error
    return names


def _relate(db: str, name: str) -> None:
    with open_store(db) as store:
        walk_stored(store, name)
        save_cocited(store, name)
