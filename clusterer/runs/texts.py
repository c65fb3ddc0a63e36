"""Clustering texts that the caller already has, with no crawl and no store."""

from collections.abc import Iterable, Mapping, Sequence

from clusterer.findings import Findings
from clusterer.methods.table import DEFAULT, Parameters
from clusterer.people.compared_case import ComparedCase
from clusterer.people.corrections import admit
from clusterer.people.result_index import ResultIndex
from crawler.store.cases import MAX_RESULTS
from crawler.store.columns import storable
from crawler.store.corrections import Feedback
from crawler.store.people import LastRun
from crawler.store.records import Case, Page, Result, Status
from crawler.urls import page_url
from namesakes.errors import BadInputError


def cluster_texts(
    name: str,
    pages: Iterable[Sequence[str]] | Mapping[str, str],
    method: str | None = None,
    parameters: Parameters | None = None,
    *,
    same: Iterable[tuple[int, int]] = (),
    different: Iterable[tuple[int, int]] = (),
) -> Findings:
    """Sort pages into people. Each is `(url, text)` or `(url, text, title)`, ranked from 1.

    `same` and `different` are corrections, as pairs of ranks.
    """
    given = list(pages.items() if isinstance(pages, Mapping) else pages)
    if not 0 < len(given) <= MAX_RESULTS:
        raise BadInputError(f"a case has 1 to {MAX_RESULTS:,} results, not {len(given):,}")
    if not (name := " ".join(storable(name).split())):
        raise BadInputError("the name is empty: give the name that the pages were found by")
    case = Case(name, tuple(_result(rank, page) for rank, page in enumerate(given, 1)))
    try:
        claims = [*((True, a, b) for a, b in same), *((False, a, b) for a, b in different)]
    except (TypeError, ValueError):
        raise BadInputError("corrections are lists of pairs of ranks, such as [(1, 3)]") from None
    listing = ResultIndex(name, case.results)
    for url in (listing.urls[listing.position(rank)] for _, *pair in claims for rank in pair):
        if len({case.results[at].page.blocks for at in listing.positions(url)}) > 1:
            raise BadInputError(
                f"a correction would bind all the texts with the URL {url!r}: give each its own"
            )
    corrections = admit(listing, (), claims)
    analysis = ComparedCase(case, method or DEFAULT, parameters or Parameters())
    return analysis.findings(Feedback(tuple(corrections)), LastRun())


def _result(rank: int, given: Sequence[str]) -> Result:
    if not (
        isinstance(given, tuple | list)
        and len(given) in (2, 3)
        and all(isinstance(part, str) for part in given)
    ):
        raise BadInputError(f"page {rank} must be strings: (url, text) or (url, text, title)")
    url, text, title = map(storable, (*given, "")[:3])
    blocks = tuple(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    return Result(rank, url, title, "", Page(page_url(url), Status.OK, title=title, blocks=blocks))
