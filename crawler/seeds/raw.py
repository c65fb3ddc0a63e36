"""Results as a file gives them, and their gathering into cases."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from crawler.extraction.text import one_line
from crawler.seeds.seed_list import SeedList, wording
from crawler.seeds.typed_urls import seed_url
from crawler.store.records import Seed
from crawler.urls import canonical
from namesakes.naming import name_key
from namesakes.problems import Problem, quoted
from namesakes.tables import whole_number

#: What each field may be called, in a header or in JSON. The earlier name wins.
FIELDS = {
    "url": ("url", "urls", "link", "links", "href", "uri", "resulturl", "pageurl", "webaddress"),
    "title": ("title", "pagetitle"),
    "snippet": ("snippet", "description", "content", "summary"),
    "person": ("person", "personname"),
    "rank": ("rank", "position"),
}


@dataclass(frozen=True, slots=True)
class RawSeed:
    """One result's fields as they were written, and where: "line 7", "result 3"."""

    place: str
    fields: Mapping[str, str]


def gather(entries: Iterable[RawSeed | Problem]) -> list[SeedList]:
    """One listing for each person, and one with no name for the rest. The first has the problems.

    A URL that is repeated for a person counts once.
    """
    people: dict[str, tuple[str | None, dict[str, Seed]]] = {}
    problems: list[str] = []
    unnamed: list[str] = []
    for entry in entries:
        if isinstance(entry, Problem):
            problems.append(entry)
        elif seed := _seed(entry, problems):
            person = one_line(entry.fields.get("person", ""))
            _, seeds = people.setdefault(name_key(person), (person or None, {}))
            known = seeds.setdefault(seed.url, seed)
            if known is not seed:
                title, snippet = known.title or seed.title, known.snippet or seed.snippet
                seeds[seed.url] = replace(known, title=title, snippet=snippet)
            if not person:
                unnamed.append(entry.place)
    if unnamed and len(people) == 2:
        rest = people.pop("")[1]
        people = {key: (name, seeds | rest | seeds) for key, (name, seeds) in people.items()}
    elif unnamed and len(people) > 2:
        del people[""]
        problems += [f"{place}: the person is missing" for place in unnamed]
    first, *others = [
        SeedList(name, _ranked(list(seeds.values()))) for name, seeds in people.values()
    ] or [SeedList(None, ())]
    return [replace(first, problems=tuple(problems)), *others]


def _seed(entry: RawSeed, problems: list[str]) -> Seed | None:
    fields = entry.fields
    written = fields.get("url", "").strip()
    if not (url := seed_url(written)):
        cause = f"{quoted(written)} is not a URL" if written else "the URL is missing"
        problems.append(f"{entry.place}: {cause}")
        return None
    if not canonical(url):
        problems.append(
            f"{entry.place}: {quoted(url)} is kept, but only http and https are fetched"
        )
    written = fields.get("rank", "").strip()
    rank = whole_number(written.removeprefix("#"))
    if written and rank is None:
        problems.append(
            f"{entry.place}: {quoted(written)} is not a rank; the next free one is used"
        )
    title, snippet = wording(fields.get("title", "")), wording(fields.get("snippet", ""))
    return Seed(url, title, snippet, rank)


def _ranked(seeds: list[Seed]) -> tuple[Seed, ...]:
    """Ranks that repeat were counted afresh on each page of results, so only the order counts."""
    ranks = [seed.rank for seed in seeds if seed.rank is not None]
    repeat = len(set(ranks)) < len(ranks)
    return tuple(replace(seed, rank=None) if repeat else seed for seed in seeds)
