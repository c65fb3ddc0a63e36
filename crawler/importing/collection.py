"""A case made of saved pages and WARC files, which come with no list of results."""

from collections.abc import Iterator
from pathlib import Path

from crawler.importing.bodies import ImportLimits
from crawler.importing.folder import StoredPage, find_files, is_page, read_saved_page
from crawler.importing.saved_pages import SavedCase, SavedPages
from crawler.importing.warc import is_warc, read_warcs
from crawler.seeds import SeedList
from crawler.store.cases import check_result_count
from crawler.store.records import Page, Seed, Status
from crawler.urls import page_url
from namesakes.problems import Problem, nothing_usable

# Documents that a user would expect to be results, unlike images and style sheets.
_UNREADABLE = (".doc", ".docx", ".odt", ".rtf", ".pages", ".webarchive")


def read_collection(
    path: Path, limits: ImportLimits, stored: StoredPage = lambda _: None
) -> SavedCase:
    """Every page is a result, in the order met. Of a chain of redirects, the first URL is."""
    pages = SavedPages()
    problems = []
    #: For each URL that was first met as the target of a redirect, the URL that led there.
    sources: dict[str, str] = {}
    starts = 0
    for page in _read(path, pages, stored, limits):
        if isinstance(page, Problem):
            problems.append(page)
            continue
        starts += page.url not in pages and page.url not in sources
        check_result_count(starts, limits.results)
        pages.add(page)
        if (target := _http_target(page)) and target not in pages:
            sources.setdefault(target, page.url)
    seeds = tuple(Seed(url) for url in pages if _is_result(url, sources.get(url), pages))
    if not seeds:
        raise nothing_usable(path, "WePS corpus, WARC record or saved page", problems)
    return SavedCase(SeedList(None, seeds, tuple(problems)), pages)


def _http_target(page: Page) -> str | None:
    return page_url(page.redirect) if page.redirect and page.status == Status.PENDING else None


def _is_result(url: str, source: str | None, pages: SavedPages) -> bool:
    """A page whose source leads elsewhere at another time would be lost if it were no result."""
    if source is None:
        return True
    return pages.outline(url).status == Status.OK and _http_target(pages.outline(source)) != url


def _read(
    path: Path, taken: SavedPages, stored: StoredPage, limits: ImportLimits
) -> Iterator[Page | Problem]:
    root = path if path.is_dir() else path.parent
    files = find_files(path)
    archives = list(filter(is_warc, files))
    for file in files:
        # Archives refer to each other, so all are read in the first one's turn.
        if is_warc(file):
            yield from read_warcs(archives, limits) if file == archives[0] else ()
        elif file.suffix.lower() in _UNREADABLE:
            yield Problem(f"{file} is left out: save it as HTML, text or PDF")
        # A text file on its own is more likely a list of seeds.
        elif file != path or file.suffix != ".txt":
            try:
                if is_page(file):
                    yield read_saved_page(file, root, taken, stored, limits)
            except OSError as error:
                yield Problem(f"cannot read {file}: {error.strerror}")
