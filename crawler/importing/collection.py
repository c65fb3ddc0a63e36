"""A case made of saved pages and WARC files, which come with no list of results."""

from collections.abc import Iterator
from pathlib import Path

from crawler.importing.folder import Stored, find_files, is_page, read_saved_page
from crawler.importing.saved import Limits, SavedCase, follow_redirects
from crawler.importing.warc import is_warc, read_warc
from crawler.seeds import SeedList
from crawler.store.records import Page, Seed, Status
from namesakes.problems import Problem, nothing_usable

# Documents that a user would expect to be results, unlike images and style sheets.
_UNREADABLE = (".doc", ".docx", ".odt", ".rtf", ".pages", ".webarchive", ".wacz")


def read_collection(path: Path, limits: Limits, stored: Stored = lambda _: None) -> SavedCase:
    """Every page is a result, in the order met. Of a chain of redirects, the first URL is."""
    pages: dict[str, Page] = {}
    problems = []
    reached: set[str] = set()
    seeds = []
    for page in _read(path, pages, stored, limits):
        if isinstance(page, Problem):
            problems.append(page)
            continue
        known = pages.get(page.url)
        if not known and page.url not in reached:
            seeds.append(Seed(page.url))
            limits.check_results(len(seeds))
        if not known or known.status != Status.OK or page.status == Status.OK:
            pages[page.url] = page
        if page.redirect and page.status == Status.PENDING:
            reached.add(page.redirect)
    if not seeds:
        raise nothing_usable(path, "WePS corpus, WARC record or saved page", problems)
    return SavedCase(SeedList(None, tuple(seeds), tuple(problems)), follow_redirects(pages))


def _read(
    path: Path, taken: dict[str, Page], stored: Stored, limits: Limits
) -> Iterator[Page | Problem]:
    root = path if path.is_dir() else path.parent
    for file in find_files(path):
        try:
            if is_warc(file):
                yield from read_warc(file, limits)
            # A text file on its own is more likely a list of seeds.
            elif is_page(file) and (file != path or file.suffix != ".txt"):
                if file.stat().st_size:
                    yield read_saved_page(file, root, taken, stored, limits)
                else:
                    yield Problem(f"{file} is empty")
            elif file.suffix.lower() in _UNREADABLE:
                yield Problem(f"{file} is left out: save it as HTML, text or PDF")
        except OSError as error:
            yield Problem(f"cannot read {file}: {error.strerror}")
