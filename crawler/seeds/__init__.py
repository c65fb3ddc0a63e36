"""Seeds: a name's search results, in any of the forms that people have them in."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from crawler.seeds.lists import read_lines
from crawler.seeds.raw import RawSeed, gather
from crawler.seeds.replies import is_json, read_json
from crawler.seeds.seed_list import SeedList, query_name
from crawler.seeds.typed_urls import seed_url, split_urls
from crawler.seeds.weps import find_descriptions, is_description, read_description
from crawler.store.cases import MAX_RESULTS
from crawler.store.records import Page, Seed
from crawler.urls import page_url
from namesakes.errors import BadInputError
from namesakes.naming import infer_name, name_key
from namesakes.problems import nothing_usable, quoted, report
from namesakes.terminal import warn
from namesakes.user_files import read_text

__all__ = ["SeedList", "read_cases", "shared_name"]

_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xml")
# These are also the endings of countries' domains.
_FILE_NAME = re.compile(r"[^/:]*\.(?:md|zip|py|sh)")
_DOCUMENT = re.compile(r"\s*(?:<(?:[!?]|\w+[\s>])|\{\\rtf|%PDF)")


def read_cases(
    seeds: str, person: str | None = None, encoding: str | None = None, limit: int = MAX_RESULTS
) -> list[SeedList]:
    """The cases in a list of URLs, a file or a folder. What cannot be used is printed."""
    if not seeds.strip():
        raise BadInputError("there are no seeds: give URLs, or a file of them")
    path = Path(os.path.expanduser(seeds))  # noqa: PTH111 - Path's own raises on an unknown user.
    # Unlike Path's, these accept a list of URLs that is too long to be a file's name.
    if os.path.isdir(path):  # noqa: PTH112
        return _chosen(_read_folder(path), person)
    if os.path.exists(path):  # noqa: PTH110
        return _chosen(_read_file(path), person)
    urls = split_urls(seeds)
    if _FILE_NAME.fullmatch(seeds) or not any(map(seed_url, urls)):
        raise BadInputError(f"there is no file {seeds[:300]}, and it is not a URL")
    entries = (RawSeed(f"URL {number}", {"url": url}) for number, url in enumerate(urls, 1))
    return _chosen(_reported("seeds", gather(entries)), person)


def _chosen(listings: list[SeedList], person: str | None) -> list[SeedList]:
    """The listings that `person` asks for: it names a single one, and picks one of several."""
    if not person or not person.strip():
        return listings
    for listing in listings:
        if len(listings) == 1 or name_key(listing.name or "") == name_key(person):
            return [listing.renamed(person)]
    raise BadInputError(
        f"none of the {len(listings):,} cases is {quoted(person)}: leave the person out for all"
    )


def shared_name(seeds: Iterable[Seed], pages: Mapping[str, Page]) -> str:
    """The name that most results share, given their pages by canonical URL."""
    if name := infer_name(_text(seed, pages) for seed in seeds):
        return name
    raise BadInputError("the results share no name: say whom they are about with --person")


def _text(seed: Seed, pages: Mapping[str, Page]) -> str:
    parts = [seed.title, seed.snippet]
    if page := pages.get(page_url(seed.url)):
        page = pages.get(page.redirect or "", page)
        parts += page.title, page.description, page.metadata
        parts += (block for n, block in enumerate(page.blocks) if n not in page.frame_blocks)
    return "\n".join(parts)


def _read_file(path: Path) -> list[SeedList]:
    text = read_text(path)
    try:
        listings = _parse(text)
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None
    return _reported(path, listings)


def _parse(text: str) -> list[SeedList]:
    if is_description(text):
        return [read_description(text)]
    if _DOCUMENT.match(text):
        raise BadInputError(
            "this is a document, not a list of results: give one URL a line in plain text,"
            " or store saved pages with `python -m crawler import`"
        )
    if not is_json(text):
        return gather(read_lines(text))
    entries, query = read_json(text)
    return [_named(listing, query) for listing in gather(entries)]


def _named(listing: SeedList, hint: str) -> SeedList:
    """Name a listing after a query or a file, less any words that are not the results' name."""
    if listing.name or not hint:
        return listing
    shared = infer_name(_text(seed, {}) for seed in listing.seeds)
    within = shared and re.search(rf"(?<!\w){re.escape(name_key(shared))}(?!\w)", name_key(hint))
    return replace(listing, name=shared if within else query_name(hint))


def _reported(source: object, listings: list[SeedList]) -> list[SeedList]:
    problems = listings[0].problems
    if not listings[0].seeds:
        raise nothing_usable(source, "seeds (a URL a line, or a url column)", problems)
    report(source, problems)
    return listings


def _read_folder(folder: Path) -> list[SeedList]:
    files = find_descriptions(folder) or sorted(
        file
        for file in folder.glob("[!.~]*")
        if file.suffix.lower() in _SUFFIXES and file.stem.lower() != "readme"
    )
    cases: dict[str, SeedList] = {}
    for file in files:
        try:
            listings = _read_file(file)
        except BadInputError as error:
            warn(str(error))
            continue
        for listing in listings:
            listing = _named(listing, re.sub(r"^(\w+)-(\w+)$", r"\1 \2", file.stem))
            known = cases.setdefault(key := name_key(listing.name or ""), listing)
            if known is not listing:
                cases[key] = replace(known, seeds=_joined(known.seeds, listing.seeds))
    if not cases:
        raise BadInputError(f"{folder} holds no file of seeds ({', '.join(_SUFFIXES)})")
    return list(cases.values())


def _joined(first: Sequence[Seed], second: Sequence[Seed]) -> tuple[Seed, ...]:
    urls = {seed.url for seed in first}
    return (*first, *(replace(seed, rank=None) for seed in second if seed.url not in urls))
