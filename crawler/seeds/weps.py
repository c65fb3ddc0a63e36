"""WePS descriptions: a name's results, with their ranks."""

import re
from dataclasses import replace
from pathlib import Path

from crawler.extraction.text import unescape
from crawler.seeds.seed_list import SeedList, query_name, wording
from crawler.store.cases import check_result_count
from crawler.store.records import Seed
from namesakes.logins import without_login
from namesakes.weps_markup import weps_tags

_CORPUS = re.compile(r"<corpus\b", re.IGNORECASE)
_DESCRIPTION_FOLDERS = ("description_files", "metadata")


def find_descriptions(path: Path) -> list[Path]:
    """The descriptions that a path stands for: one, their folder, a corpus, or several corpora."""
    if path.is_file():
        return [path] if path.suffix.lower() == ".xml" else []
    if path.resolve().name in _DESCRIPTION_FOLDERS:
        folders = [path]
    else:
        patterns = ("*/" * depth + name for depth in range(3) for name in _DESCRIPTION_FOLDERS)
        folders = [folder for pattern in patterns for folder in path.glob(pattern)]
    return sorted(file for folder in folders for file in folder.glob("[!.]*.[xX][mM][lL]"))


def is_description(text: str) -> bool:
    """Whether a file's text is a WePS description."""
    return text.lstrip().startswith("<") and bool(_CORPUS.search(text, 0, 4000))


def read_description(text: str, limit: int) -> SeedList:
    """The name and results in a description of WePS-1, 2 or 3."""
    corpus: dict[str, str] = {}
    ranked: dict[int, Seed] = {}
    problems = []
    open_rank = tag = None
    for tag in weps_tags(text):
        attributes = {name: unescape(value) for name, value in tag.attributes.items()}
        if tag.name == "corpus" and not ranked:
            corpus = attributes
        elif tag.name == "snippet" and open_rank is not None:
            ranked[open_rank] = replace(ranked[open_rank], snippet=wording(unescape(tag.text)))
            open_rank = None
        elif tag.name == "doc":
            url, rank = attributes.get("url", "").strip(), attributes.get("rank", "").strip()
            open_rank = None
            if not url or not re.fullmatch("[0-9]{1,9}", rank):
                problems.append(f"line {tag.line}: a <doc> needs a rank and a url")
            elif int(rank) in ranked:
                problems.append(f"line {tag.line}: rank {int(rank)} is already taken")
            else:
                open_rank, title = int(rank), wording(attributes.get("title", ""))
                ranked[open_rank] = Seed(without_login(url), title, rank=open_rank)
                check_result_count(len(ranked), limit)
    if tag and ranked and tag.name != "/corpus":
        problems.append(f"line {tag.line}: the file ends before </corpus>: results may be missing")
    seeds = [ranked[rank] for rank in sorted(ranked)]
    if "search_string" in corpus and _are_swapped(seeds):
        seeds = [replace(seed, title=seed.snippet, snippet=seed.title) for seed in seeds]
    name = query_name(corpus.get("search_string") or corpus.get("searchstring", ""))
    return SeedList(name, tuple(seeds), tuple(problems))


def _are_swapped(seeds: list[Seed]) -> bool:
    """WePS-1 was published with each title and snippet in the other's place."""
    longer = [len(seed.title) > len(seed.snippet) for seed in seeds if seed.title and seed.snippet]
    excerpts = sum(("..." in seed.title) - ("..." in seed.snippet) for seed in seeds)
    return sum(longer) > 0.7 * len(longer) and excerpts > 0
