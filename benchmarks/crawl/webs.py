"""The webs that the benchmarks crawl."""

import csv
import random
from collections import defaultdict
from pathlib import Path

from benchmarks.data import unpacked
from benchmarks.main_text import labelled_pages
from crawler.seeds import read_cases
from crawler.urls import page_url


def weps_pages() -> dict[str, bytes]:
    """The saved pages of `weps1-pages`, at their original URLs."""
    corpus = unpacked("weps1-pages")
    pages: dict[str, bytes] = {}
    for description in sorted(corpus.glob("description_files/*.xml")):
        for seed in read_cases(str(description))[0].seeds:
            file = corpus / "web_pages" / description.stem / f"raw/{seed.rank:03}/index.html"
            if file.exists():
                pages.setdefault(page_url(seed.url), file.read_bytes())
    return pages


def modern_pages() -> dict[str, bytes]:
    """The pages of `modern-pages`, at their own URLs but with plain HTTP."""
    return {
        page_url(page.url).replace("https://", "http://", 1): page.html.encode()
        for page in labelled_pages()
    }


def polblogs() -> dict[str, list[str]]:
    """The links between political blogs, each blog a site of its own."""
    links: dict[str, dict[str, None]] = defaultdict(dict)
    with unpacked("polblogs.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            source, target = (f"http://n{row[end]}.test/" for end in ("source", "target"))
            links[source][target] = None
            links.setdefault(target, {})
    return {url: list(targets) for url, targets in links.items()}


def linking(links: list[str]) -> bytes:
    return "".join(f'<p>See <a href="{link}">this page</a>.</p>' for link in links).encode()


def endless(url: str, sites: int) -> bytes | None:
    """A page of 20 KB in a web with no edge: 12 links to other sites, and 30 within its own."""
    if url.endswith("/robots.txt"):
        return None
    lots = random.Random(url)
    outside = [f"http://s{lots.randrange(sites)}.test/{lots.getrandbits(40)}" for _ in range(12)]
    inside = [f"/{lots.getrandbits(40)}" for _ in range(30)]
    return b"<p>%s</p>" % (b"Words about a person, and more. " * 18) * 30 + linking(
        outside + inside
    )


def write_seeds(path: Path, cases: dict[str, list[str]]) -> Path:
    rows = (f"{name},{url}\n" for name, urls in cases.items() for url in urls)
    path.write_text("person,url\n" + "".join(rows), encoding="utf-8")
    return path
