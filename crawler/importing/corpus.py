"""WePS corpora, in either layout. The gold is never opened."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from crawler.importing.bodies import ImportLimits, modified_at, read_capture, read_file
from crawler.importing.saved_pages import SavedCase, SavedPages
from crawler.seeds.seed_list import SeedList, query_name
from crawler.seeds.weps import is_description, read_description
from crawler.store.records import Capture, Page
from crawler.urls import page_url
from namesakes.errors import BadInputError
from namesakes.problems import Problem
from namesakes.user_files import read_text
from namesakes.workers import spread

#: A worker is given about this much to read at once, so that its answers take little memory.
_JOB_BYTES = 2**20

#: Some saved pages, each by its URL.
_Job = dict[str, Path]


def read_corpus(
    descriptions: Iterable[Path], encoding: str | None, limits: ImportLimits
) -> Iterator[tuple[Path, SavedCase | Exception]]:
    """The case that each description lists, with those of its pages that were saved."""
    listed: dict[Path, tuple[SeedList, list[_Job]]] = {}
    for description in descriptions:
        try:
            results = _read_results(description, encoding, limits)
            listed[description] = results, _jobs(description, results)
        except (BadInputError, OSError) as error:
            yield description, error
    everyones = (job for _, jobs in listed.values() for job in jobs)
    answers = spread(partial(_read_pages, limits=limits), everyones)
    for description, (results, jobs) in listed.items():
        yield description, _gathered(results, (read for _, read in islice(answers, len(jobs))))


def _read_results(description: Path, encoding: str | None, limits: ImportLimits) -> SeedList:
    text = read_text(description, encoding)
    if not is_description(text):
        raise BadInputError(f"{description} is not a WePS description: it has no <corpus>")
    results = read_description(text, limits.results)
    if not results.seeds:
        raise BadInputError(f"{description} lists no result: it has no <doc> with a rank and a url")
    return replace(results, name=results.name or query_name(description.stem) or description.name)


def _jobs(description: Path, results: SeedList) -> list[_Job]:
    files = _saved_files(description)
    jobs: list[_Job] = []
    taken = set()
    room = 0
    # Of two ranks with one URL, the first gives the page.
    for seed in results.seeds:
        if seed.rank in files and (url := page_url(seed.url)) not in taken:
            if not (size := files[seed.rank].lstat().st_size):
                continue
            if room <= 0:
                jobs.append({})
                room = _JOB_BYTES
            jobs[-1][url] = files[seed.rank]
            taken.add(url)
            room -= size
    return jobs


def _read_pages(job: _Job, limits: ImportLimits) -> list[Page | Problem]:
    read: list[Page | Problem] = []
    for url, file in job.items():
        try:
            capture = Capture(read_file(file, limits), "")
            read.append(read_capture(url, capture, modified_at(file), limits))
        except OSError as error:
            read.append(Problem(f"cannot read {file}: {error.strerror}"))
    return read


def _gathered(
    results: SeedList, answers: Iterable[list[Page | Problem] | Exception]
) -> SavedCase | Exception:
    pages = SavedPages()
    problems = list(results.problems)
    failure = None
    for answer in answers:
        if isinstance(answer, Exception):
            failure = answer
            continue
        for page in answer:
            if isinstance(page, Problem):
                problems.append(page)
            else:
                pages.add(page)
    return failure or SavedCase(replace(results, problems=tuple(problems)), pages)


def _saved_files(description: Path) -> dict[int, Path]:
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
