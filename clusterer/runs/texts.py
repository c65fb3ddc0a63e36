"""Clustering and matching texts that the caller already has, with no crawl and no store."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from clusterer.findings import Findings
from clusterer.methods.table import DEFAULT, Parameters
from clusterer.people.compared_case import ComparedCase
from clusterer.people.corrections import admit
from clusterer.people.result_index import ResultIndex
from clusterer.people.subjects.describing import describe_subject, redescribe
from clusterer.people.subjects.flagging import WordFlagger
from clusterer.people.subjects.matcher import SubjectMatcher
from clusterer.people.subjects.records import Match
from clusterer.runs.given_pages import Pages, case_of
from crawler.store.corrections import Correction, Feedback
from crawler.store.people import LastRun
from crawler.store.records import Case
from crawler.store.subjects import Mark
from namesakes.errors import BadInputError

Pairs = Iterable[tuple[int, int]]


def cluster_texts(
    name: str,
    pages: Pages,
    method: str | None = None,
    parameters: Parameters | None = None,
    *,
    same: Pairs = (),
    different: Pairs = (),
) -> Findings:
    """Sort pages into people. They are ranked from 1.

    A page is `(url, text)`, `(url, text, title)`, or a dictionary or a data frame's row with those
    keys. `same` and `different` are corrections, as pairs of ranks.
    """
    case = case_of(name, pages)
    feedback = Feedback(tuple(_corrections(case, same, different)))
    compared = ComparedCase(case, method or DEFAULT, parameters or Parameters())
    return compared.findings(feedback, LastRun())


def match_texts(
    name: str,
    pages: Pages,
    about: str = "",
    *,
    results: Iterable[int] = (),
    born: str | int | date | None = None,
    aliases: str | Iterable[str] = (),
    flags: str | Iterable[str] = (),
    parameters: Parameters | None = None,
    same: Pairs = (),
    different: Pairs = (),
) -> Match:
    """Say which pages are about one person. `results` are the ranks of those known to be theirs."""
    case = case_of(name, pages)
    stored = redescribe(None, describe_subject(case.name, about, born, aliases, ""))
    index, flagger = ResultIndex(case.name, case.results), WordFlagger(flags)
    # By rank and not by URL, which texts may lack.
    marks = {index.ranks[index.position(rank)]: Mark(theirs=True) for rank in results}
    corrections = _corrections(case, same, different)
    case = replace(case, aliases=stored.subject.aliases)
    compared = ComparedCase(case, DEFAULT, parameters or Parameters())
    return SubjectMatcher(compared, corrections, flagger, {}).match(replace(stored, marks=marks))


def _corrections(case: Case, same: Pairs, different: Pairs) -> list[Correction]:
    try:
        claims = [*((True, a, b) for a, b in same), *((False, a, b) for a, b in different)]
    except (TypeError, ValueError):
        raise BadInputError("corrections are lists of pairs of ranks, such as [(1, 3)]") from None
    index = ResultIndex(case.name, case.results)
    for url in (index.urls[index.position(rank)] for _, *pair in claims for rank in pair):
        if len({case.results[at].page.blocks for at in index.positions(url)}) > 1:
            raise BadInputError(
                f"a correction would bind all the texts with the URL {url!r}: give each its own"
            )
    return admit(index, (), claims)
