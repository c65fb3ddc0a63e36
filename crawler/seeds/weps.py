"""WePS descriptions.

They are read by pattern. As published they hold bare ampersands, quotes and control characters,
on which an XML parser stops or, told to recover, silently drops part of a URL.
"""

import re
from dataclasses import replace
from pathlib import Path

from crawler.extraction.text import unescape
from crawler.seeds.seed_list import SeedList, query_name, wording
from crawler.store.records import Seed

# The group is literal text, in which no comment starts.
_COMMENT = re.compile(r"(<!\[CDATA\[(?:.*?\]\]>|.*))|<!--(?:.*?-->|.*)", re.DOTALL)
_CORPUS = re.compile(r"<corpus\b", re.IGNORECASE)
_DOC = re.compile(r"<doc\b", re.IGNORECASE)
# A value ends at a quote that is followed by another attribute or by the end of the tag.
_ATTRIBUTE = re.compile(
    r"""\s*+([\w:-]++)\s*+=\s*+(?:(["'])(.*?)\2(?=\s*+(?:[\w:-]++\s*+=\s*+["'\d]|/?>))|(\d+))""",
    re.DOTALL,
)
_SNIPPET = re.compile(r"<snippet\s*>(.*?)(?:</snippet|</doc|\Z)", re.DOTALL | re.IGNORECASE)
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>")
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


def read_description(text: str) -> SeedList:
    """The name and results in a description of WePS-1, 2 or 3."""
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    head, *docs = _DOC.split(text)
    corpus = _attributes(_CORPUS.split(head)[-1])
    seeds: list[Seed] = []
    problems = []
    ranks = set()
    line = head.count("\n") + 1
    for doc in docs:
        attributes = _attributes(doc)
        url, written = attributes.get("url", "").strip(), attributes.get("rank", "").strip()
        rank = int(written) if re.fullmatch("[0-9]{1,9}", written) else None
        if not url or rank is None:
            problems.append(f"line {line}: a <doc> needs a rank and a url")
        elif rank in ranks:
            problems.append(f"line {line}: rank {rank} is already taken")
        else:
            ranks.add(rank)
            found = _SNIPPET.search(doc)
            snippet = unescape(_CDATA.sub("", found[1])) if found else ""
            seeds.append(Seed(url, wording(attributes.get("title", "")), wording(snippet), rank))
        line += doc.count("\n")
    if not re.search(r"</corpus\s*>", docs[-1] if docs else "</corpus>", re.IGNORECASE):
        problems.append(f"line {line}: the file ends before </corpus>, so results may be missing")
    if "search_string" in corpus and _are_swapped(seeds):
        seeds = [replace(seed, title=seed.snippet, snippet=seed.title) for seed in seeds]
    name = query_name(corpus.get("search_string") or corpus.get("searchstring", ""))
    return SeedList(name, tuple(sorted(seeds, key=lambda seed: seed.rank or 0)), tuple(problems))


def _attributes(tag: str) -> dict[str, str]:
    attributes = {}
    position = 0
    while found := _ATTRIBUTE.match(tag, position):
        attributes[found[1].lower()] = unescape(found[3] or found[4] or "")
        position = found.end()
    return attributes


def _are_swapped(seeds: list[Seed]) -> bool:
    """WePS-1 was published with each title and snippet in the other's place."""
    longer = [len(seed.title) > len(seed.snippet) for seed in seeds if seed.title and seed.snippet]
    excerpts = sum(("..." in seed.title) - ("..." in seed.snippet) for seed in seeds)
    return sum(longer) > 0.7 * len(longer) and excerpts > 0
