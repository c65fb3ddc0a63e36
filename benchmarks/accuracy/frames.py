"""Today's web, from `modern-pages`: its frames around other text, and its pages as strangers."""

import json
import lzma
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random

from benchmarks.accuracy.mentions import NAME, Labelled
from benchmarks.data import unpacked
from crawler.extraction import read_page
from crawler.store.records import Case, Page, Result, Status
from crawler.urls import canonical, site

#: Blocks of a frame that are put above a text, and as many below it.
_FRAME_BLOCKS = 25


@cache
def modern_pages() -> list[Page]:
    """One page of each site, as the crawler reads it."""
    pages = {}
    with lzma.open(unpacked("modern-pages.jsonl.xz"), "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            if (url := canonical(row["url"])) and site(url) not in pages:
                body = row["html"].encode(errors="replace")
                pages[site(url)] = read_page(url, body, "text/html; charset=utf-8")
    return [page for page in pages.values() if page.status is Status.OK and _prose(page)]


def strangers(pages: Sequence[Page], random: Random) -> Labelled:
    """Each page is given the name, at the start of a sentence or two of its own."""
    results = []
    for rank, page in enumerate(pages):
        blocks, prose = list(page.blocks), _prose(page)
        for at in random.sample(prose, min(len(prose), random.randint(1, 3))):
            blocks[at] = f"{NAME} {blocks[at]}"
        title = f"{NAME}: {page.title}" if random.random() < 0.3 else page.title
        results.append(
            Result(rank, page.url, "", "", replace(page, title=title, blocks=tuple(blocks)))
        )
    gold = tuple(frozenset({rank}) for rank in range(len(pages)))
    return Labelled(Case(NAME, tuple(results)), gold, tuple(page.url for page in pages))


def framed(case: Case, models: Sequence[Page], random: Random, *, hosted: bool) -> Case:
    """Each result gets the frame of one of the models. Half of the frames have no markup.

    If `hosted`, the results also move to those sites, whoever they are about.
    """
    marked = {model.url: random.random() < 0.5 for model in models}

    def change(result: Result) -> Result:
        page, model = result.page, random.choice(models)
        if not page.blocks:
            return result
        frame = [model.blocks[at] for at in sorted(model.frame_blocks)]
        top, bottom = frame[:_FRAME_BLOCKS], frame[_FRAME_BLOCKS:][-_FRAME_BLOCKS:]
        blocks = (*top, *page.blocks, *bottom)
        links = (*page.links, *(model.links[at] for at in sorted(model.frame_links)))
        frame_blocks, frame_links = {at + len(top) for at in page.frame_blocks}, {*page.frame_links}
        if marked[model.url]:
            frame_blocks.update(range(len(top)), range(len(blocks) - len(bottom), len(blocks)))
            frame_links.update(range(len(page.links), len(links)))
        page = replace(
            page,
            url=f"https://{site(model.url)}/{random.getrandbits(40)}" if hosted else page.url,
            title=f"{page.title} | {site(model.url)}" if hosted else page.title,
            blocks=blocks,
            links=links,
            frame_blocks=frozenset(frame_blocks),
            frame_links=frozenset(frame_links),
        )
        return replace(result, url=page.url, page=page)

    return replace(case, results=tuple(map(change, case.results)))


def _prose(page: Page) -> list[int]:
    return [at for at, b in enumerate(page.blocks) if len(b) > 80 and at not in page.frame_blocks]
