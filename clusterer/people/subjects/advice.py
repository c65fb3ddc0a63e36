"""What would help, when a subject's description leaves the answer in doubt."""

from collections.abc import Iterator, Mapping, Sequence

from clusterer.findings import name_results
from clusterer.people.subjects.assessment import Basis, Ground
from clusterer.people.subjects.clues import Clues
from clusterer.people.subjects.records import MatchedResult, Verdict
from clusterer.text.facts import Facts
from namesakes.terminal import count

#: A description with fewer telling words than this is thin.
_ENOUGH_WORDS = 3


def advise(
    clues: Clues,
    results: Mapping[int, MatchedResult],
    grounds: Sequence[Ground],
    facts: Sequence[Facts],
) -> Iterator[str]:
    """Sentences for the user. None of them repeats any part of the description."""
    if clues.missing:
        yield (
            f"{count(clues.missing, 'page')} that you gave as theirs could not be used, not being"
            " among the results. `python -m crawler walk` adds a page to the case."
        )
    pairs = zip(results, grounds, strict=True)
    if doubted := [rank for rank, ground in pairs if ground.basis is Basis.DOUBTED_FACT]:
        yield (
            f"One of your facts is contradicted by {name_results(doubted)}, where much else fits."
            " Check that it is right."
        )
    verdicts = {result.verdict for result in results.values()}
    if Verdict.SUBJECT in verdicts:
        return
    thin = len(clues.words) < _ENOUGH_WORDS
    if thin or Verdict.CHECK in verdicts:
        lead = "There is too little description to be sure. " * thin
        yield f"{lead}It would help to give {_wanted(clues, facts)}."


def _wanted(clues: Clues, facts: Sequence[Facts]) -> str:
    wanted = ["an employer, an occupation, a town or the people they work with (--about)"]
    if not clues.facts.born and (dated := sum(bool(page.born) for page in facts)):
        wanted.append(
            f"their date of birth (--born), as {count(dated, 'page gives', 'pages give')} one"
        )
    return "; ".join([*wanted, "or a page that you know to be theirs (--result)"])
