"""WePS corpora, in either layout. The gold is never opened."""

from dataclasses import replace
from pathlib import Path

from crawler.importing.saved import Limits, SavedCase, follow_redirects, read_body, read_file
from crawler.seeds.seed_list import query_name
from crawler.seeds.weps import is_description, read_description
from crawler.urls import page_url
from namesakes.errors import BadInputError
from namesakes.user_files import read_text


def read_corpus_case(description: Path, limits: Limits) -> SavedCase:
    """The case that a description lists, with those of its pages that were saved."""
    text = read_text(description)
    if not is_description(text):
        raise BadInputError(f"{description} is not a WePS description: it has no <corpus>")
    listing = read_description(text, limits.results)
    if not listing.seeds:
        raise BadInputError(f"{description} lists no result: it has no <doc> with a rank and a url")
    limits.check_results(len(listing.seeds))
    files = _saved_pages(description)
    pages = {}
    problems = list(listing.problems)
    # Of two ranks with one URL, the first gives the page.
    for seed in listing.seeds:
        if seed.rank in files and (url := page_url(seed.url)) not in pages:
            try:
                body, saved_at = read_file(files[seed.rank], limits)
            except OSError as error:
                problems.append(f"cannot read {files[seed.rank]}: {error.strerror}")
                continue
            if body:
                pages[url] = read_body(url, body, "", saved_at, limits)
    name = listing.name or query_name(description.stem) or description.name
    return SavedCase(replace(listing, name=name, problems=tuple(problems)), follow_redirects(pages))


def _saved_pages(description: Path) -> dict[int, Path]:
    """By rank: `raw/007/index.html` in WePS-1, and `007.html` later."""
    everyones = description.absolute().parent.parent / "web_pages"
    folder = everyones / description.stem
    if not folder.is_dir():
        wanted = description.stem.casefold()
        folder = next((f for f in everyones.glob("*") if f.name.casefold() == wanted), folder)
    numbered = [(file.stem, file) for file in folder.glob("*.*")]
    numbered += [(file.parent.name, file) for file in folder.glob("raw/*/index.*")]
    # The HTML comes last, and wins, where a text version was saved beside it.
    numbered.sort(key=lambda pair: (pair[1].suffix == ".html", pair[1]))
    return {int(number): file for number, file in numbered if number.isdecimal()}
