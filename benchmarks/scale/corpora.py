"""WePS corpora of a chosen size, made from the shared ones."""

import random
import re
import shutil
from itertools import cycle, islice
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

from benchmarks.data import unpacked
from clusterer.evaluation.weps import write_answer
from crawler.seeds import read_cases

NAME = "Ada Quillon"
STEM = NAME.replace(" ", "_")


def some_names(folder: Path, number: int) -> Path:
    """Evenly spaced names of `weps3-results`."""
    files = sorted(unpacked("weps3-results").glob("metadata/*.xml"))
    (folder / "metadata").mkdir(parents=True)
    for file in files[:: len(files) // number][:number]:
        shutil.copy(file, folder / "metadata")
    return folder


def one_case(folder: Path, size: int) -> Path:
    """Saved pages drawn from all names of `weps1-pages`, rewritten to bear one name.

    Past the 2,552 that there are, pages come again under other URLs. The gold has one
    person for each former name, and serves only to time `score`.
    """
    corpus = unpacked("weps1-pages")
    saved = [
        (case.name, seed, page)
        for description in sorted(corpus.glob("description_files/*.xml"))
        for case in read_cases(str(description))
        for seed in case.seeds
        for page in corpus.glob(f"web_pages/{description.stem}/raw/{seed.rank:03}/index.html")
    ]
    random.Random(0).shuffle(saved)
    pages = folder / "web_pages" / STEM
    pages.mkdir(parents=True)
    root = Element("corpus", searchString=NAME)
    people: dict[str, list[int]] = {}
    for rank, (name, seed, page) in enumerate(islice(cycle(saved), size), 1):
        url = seed.url if rank <= len(saved) else seed.url.replace("://", "://copy.", 1)
        SubElement(root, "doc", rank=str(rank), url=url, title=_renamed(seed.title, name))
        text = _renamed(page.read_text("latin-1"), name)
        (pages / f"{rank:03}.html").write_text(text, "latin-1")
        people.setdefault(name, []).append(rank)
    (folder / "metadata").mkdir()
    ElementTree(root).write(folder / "metadata" / f"{STEM}.xml", "utf-8")
    write_answer(folder / "gold_standard", NAME, people.values())
    return folder


def _renamed(text: str, name: str) -> str:
    for end in (0, -1):
        text = re.sub(rf"(?i)\b{re.escape(name.split()[end])}\b", NAME.split()[end], text)
    return text
