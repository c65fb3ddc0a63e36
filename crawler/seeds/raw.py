"""Results as a file gives them, and their gathering into cases."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from crawler.extraction.text import one_line
from crawler.seeds.seed_list import SeedList, wording
from crawler.seeds.typed_urls import is_shortened, seed_url
from crawler.store.cases import MAX_RESULTS, check_result_count
from crawler.store.records import Seed
from crawler.urls import canonical
from namesakes.errors import BadInputError
from namesakes.naming import name_key
from namesakes.problems import Problem, quoted
from namesakes.subjects import NAME_COLUMNS, plain_name
from namesakes.tables import whole_number

SHORTENED = "is a shortened address: copy the link itself, or save the results page and give that"

#: What each field may be called, in a header or in JSON. The earlier name wins.
FIELDS = {
    "url": ("url", "urls", "link", "links", "href", "uri", "resulturl", "pageurl", "webaddress"),
    "title": ("title", "pagetitle"),
    "snippet": ("snippet", "description", "content", "summary"),
    "person": ("person", "personname"),
    "rank": ("rank", "position"),
    **NAME_COLUMNS,
}


@dataclass(frozen=True, slots=True)
class RawSeed:
    """One result's fields as they were written, and where: "line 7", "result 3"."""

    place: str
    fields: Mapping[str, str]
    #: The search that found it, where the file says.
    query: str = ""


def gather(raw_seeds: Iterable[RawSeed | Problem], limit: int = MAX_RESULTS) -> list[SeedList]:
    """A list for each person, or one with no name. The first has the problems.

    A URL that is repeated for a person counts once. Reading stops where a case passes the limit.
    """
    people: dict[str, tuple[str | None, dict[str, Seed]]] = {}
    problems: list[str] = []
    unnamed: list[str] = []
    query, usable = "", 0
    for read, raw in enumerate(raw_seeds, 1):
        if isinstance(raw, Problem):
            problems.append(raw)
        elif seed := _seed(raw, problems):
            usable += 1
            query = _one_query(query, raw.query)
            person = one_line(plain_name(raw.fields.get("person", "")))
            _, seeds = people.setdefault(name_key(person), (person or None, {}))
            known = seeds.setdefault(seed.url, seed)
            # A named case that is only somewhat too large fails later, alone, when it is saved.
            if not person or len(seeds) > 4 * limit:
                check_result_count(len(seeds), limit)
            if known is not seed:
                title, snippet = known.title or seed.title, known.snippet or seed.snippet
                seeds[seed.url] = replace(known, title=title, snippet=snippet)
            if not person:
                unnamed.append(raw.place)
        if read - usable > max(MAX_RESULTS, limit, 10 * usable):
            raise BadInputError(f"this is no list of results, as few lines hold one: {problems[0]}")
    # A name that is typed once, at the top, is every row's. Any other gap may be another person's.
    if len(people) == 2 and len(unnamed) == usable - 1 and next(iter(people)):
        rest = people.pop("")[1]
        people = {key: (name, seeds | rest | seeds) for key, (name, seeds) in people.items()}
    elif unnamed and len(people) > 1:
        del people[""]
        problems += [f"{place}: the person is missing" for place in unnamed]
    first, *others = [
        SeedList(name, _ranked(list(seeds.values())), query=query)
        for name, seeds in people.values()
    ] or [SeedList(None, ())]
    return [replace(first, problems=tuple(problems)), *others]


def _one_query(known: str, query: str) -> str:
    if known and query and known != query:
        raise BadInputError("it answers several queries: save each name's replies in its own file")
    return known or query


def _seed(raw: RawSeed, problems: list[str]) -> Seed | None:
    fields = raw.fields
    written = fields.get("url", "").strip()
    if not (url := seed_url(written)):
        cause = f"{quoted(written)} {SHORTENED if is_shortened(written) else 'is not a URL'}"
        problems.append(f"{raw.place}: {cause if written else 'the URL is missing'}")
        return None
    if not canonical(url):
        problems.append(f"{raw.place}: {quoted(url)} is kept, but only http and https are fetched")
    written = fields.get("rank", "").strip()
    rank = whole_number(written.removeprefix("#"))
    if written and rank is None:
        problems.append(f"{raw.place}: {quoted(written)} is not a rank; the next free one is used")
    title, snippet = wording(fields.get("title", "")), wording(fields.get("snippet", ""))
    return Seed(url, title, snippet, rank)


def _ranked(seeds: list[Seed]) -> tuple[Seed, ...]:
    """Ranks that repeat were counted afresh on each page of results, so only the order counts."""
    ranks = [seed.rank for seed in seeds if seed.rank is not None]
    repeat = len(set(ranks)) < len(ranks)
    return tuple(replace(seed, rank=None) if repeat else seed for seed in seeds)
