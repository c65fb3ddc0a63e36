"""Seeds: a name's search results, in any of the forms that people have them in."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from crawler.seeds.formats import parse_seeds
from crawler.seeds.lists import holds_seeds
from crawler.seeds.raw import SHORTENED, RawSeed, gather
from crawler.seeds.seed_list import SeedList, query_name
from crawler.seeds.typed_urls import is_shortened, seed_url, split_urls
from crawler.seeds.weps import find_descriptions
from crawler.store.cases import MAX_RESULTS
from crawler.store.records import Page, Seed
from crawler.urls import page_url
from namesakes.errors import BadInputError
from namesakes.naming import infer_name, name_key
from namesakes.problems import masked, nothing_usable, quoted, report
from namesakes.terminal import warn
from namesakes.user_files import read_text

__all__ = ["SeedList", "read_cases", "shared_name"]

_SUFFIXES = (
    *(".txt", ".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xml"),
    *(".xlsx", ".xls", ".ods", ".html", ".htm", ".mhtml", ".mht"),
)
# These are also the endings of countries' domains.
_FILE_NAME = re.compile(r"[^/:]*\.(?:md|zip|py|sh)")


def read_cases(
    seeds: str, person: str | None = None, encoding: str | None = None, limit: int = MAX_RESULTS
) -> list[SeedList]:
    """The cases in a list of URLs, a file or a folder. What cannot be used is printed.

    `limit` is the most results that a case may have.
    """
    if not seeds.strip():
        raise BadInputError("there are no seeds: give URLs, or a file of them")
    path = Path(os.path.expanduser(seeds))  # noqa: PTH111 - Path's own raises on an unknown user.
    # Unlike Path's, these accept a list of URLs that is too long to be a file's name.
    if os.path.isdir(path):  # noqa: PTH112
        return _chosen(_read_folder(path, person, encoding, limit), person)
    if os.path.exists(path):  # noqa: PTH110
        return _chosen(_read_file(path, person, encoding, limit), person)
    urls = split_urls(seeds)
    if _FILE_NAME.fullmatch(seeds) or not any(seed_url(url) or is_shortened(url) for url in urls):
        raise BadInputError(f"there is no file {masked(seeds)[:300]}, and it is not a URL")
    raw_seeds = (RawSeed(f"URL {number}", {"url": url}) for number, url in enumerate(urls, 1))
    return _chosen(_reported("seeds", gather(raw_seeds, limit)), person)


def _chosen(cases: list[SeedList], person: str | None) -> list[SeedList]:
    """The cases that `person` asks for: it names a single one, and picks one of several."""
    if not person or not person.strip():
        return cases
    for case in cases:
        if len(cases) == 1 or name_key(case.name or "") == name_key(person):
            return [case.renamed(person)]
    raise BadInputError(
        f"none of the {len(cases):,} cases is {quoted(person)}: leave the person out for all"
        f" of them, such as {quoted(cases[0].name or '')}"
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


def _read_file(path: Path, person: str | None, encoding: str | None, limit: int) -> list[SeedList]:
    text = read_text(path, encoding, is_wanted=holds_seeds)
    try:
        cases = parse_seeds(text, person, limit)
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None
    return _reported(path, [_named(case, case.query) for case in cases])


def _named(case: SeedList, hint: str) -> SeedList:
    """Name a case after a query or a file, less any words that are not the results' name."""
    if case.name or not hint:
        return case
    shared = infer_name(_text(seed, {}) for seed in case.seeds)
    within = shared and re.search(rf"(?<!\w){re.escape(name_key(shared))}(?!\w)", name_key(hint))
    return replace(case, name=shared if within else query_name(hint))


def _reported(source: object, cases: list[SeedList]) -> list[SeedList]:
    problems = cases[0].problems
    if not cases[0].seeds:
        # In text copied from a results page, the other lines are only titles and snippets.
        causes = [problem for problem in problems if problem.endswith(SHORTENED)] or problems
        raise nothing_usable(source, "seeds (a URL a line, or a url column)", causes)
    report(source, problems)
    return cases


def _read_folder(
    folder: Path, person: str | None, encoding: str | None, limit: int
) -> list[SeedList]:
    files = find_descriptions(folder) or sorted(
        file
        for file in folder.glob("[!.~]*")
        if file.suffix.lower() in _SUFFIXES and file.stem.lower() != "readme"
    )
    by_name: dict[str, SeedList] = {}
    for file in files:
        try:
            cases = _read_file(file, person, encoding, limit)
        except BadInputError as error:
            warn(str(error))
            continue
        for case in cases:
            case = _named(case, re.sub(r"^(\w+)-(\w+)$", r"\1 \2", file.stem))
            known = by_name.setdefault(key := name_key(case.name or ""), case)
            if known is not case:
                by_name[key] = replace(known, seeds=_joined(known.seeds, case.seeds))
    if not by_name:
        raise BadInputError(f"{folder} holds no file of seeds ({', '.join(_SUFFIXES)})")
    return list(by_name.values())


def _joined(first: Sequence[Seed], second: Sequence[Seed]) -> tuple[Seed, ...]:
    urls = {seed.url for seed in first}
    return (*first, *(replace(seed, rank=None) for seed in second if seed.url not in urls))
