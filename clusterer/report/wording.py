"""The words that the report and the terminal share."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence

from clusterer.findings import Evidence, Explanation, Findings, Flag, Question, Quote, Summary
from clusterer.people.confidence import EVEN
from clusterer.people.reasons import conflict
from crawler.store.records import Status
from namesakes.terminal import count

FLAGS = {
    Flag.UNREAD: "page not read",
    Flag.NO_NAME: "name not found in the text",
    Flag.NO_CONTENT: "page not really read",
    Flag.DIRECTORY: "may list several people",
}
_STATUSES = {
    Status.OK: "What came back is an error message, a login wall or an empty page",
    Status.PENDING: "Not fetched yet",
    Status.ROBOTS: "The site asks crawlers to keep out",
    Status.BLOCKED: "The site refused the request",
    Status.GONE: "The page is gone",
    Status.FAILED: "The fetch failed",
    Status.UNSUPPORTED: "This kind of address or file cannot be read",
    Status.TOO_LARGE: "The page is too large",
    Status.PRIVATE: "The address is on a private network",
}


def overview(findings: Findings) -> str:
    return overview_of([len(person.members) for person in findings.people], len(findings.results))


def overview_of(sizes: Sequence[int], results: int) -> str:
    """Such as "40 results: 4 people with several pages, and 7 pages that stand alone"."""
    singles = sizes.count(1)
    several = len(sizes) - singles
    people = count(several, "person", "people") + " with several pages" * bool(singles)
    parts = [
        people * bool(several),
        count(singles, "page that stands alone", "pages that stand alone") * bool(singles),
    ]
    return f"{count(results, 'result')}: {', and '.join(filter(None, parts))}"


def by_reason(unread: Iterable[Summary]) -> dict[str, list[Summary]]:
    """The results that could not be read, under the reason for each."""
    reasons: dict[str, list[Summary]] = {}
    for result in unread:
        reason = _STATUSES[result.status]
        if result.unread_because:
            reason = result.unread_because[0].upper() + result.unread_because[1:]
        elif result.status is not Status.OK and result.detail.lower() not in reason.lower():
            reason += f" ({result.detail})"
        reasons.setdefault(reason, []).append(result)
    return reasons


def by_change(findings: Findings) -> dict[str, list[int]]:
    """The ranks of the results whose pages have changed or gone, under what became of them."""
    changes: dict[str, list[int]] = {}
    for result in findings.results.values():
        if result.change:
            changes.setdefault(result.change, []).append(result.rank)
    return changes


def ignores_answers(findings: Findings) -> bool:
    """The case has a `same` or a `different`, and its method obeys neither."""
    return not (findings.correctable or all(one.kind.moves for one in findings.corrections))


def side(piece: Evidence) -> str:
    return "for" if piece.weight > 0 else "against" if piece.weight < 0 else "neutral"


def verdict(pair: Explanation) -> str:
    """What was made of two results, in a sentence or two."""
    said = f"Placed with {'the same person' if pair.together else 'different people'}."
    if pair.evidence and pair.calibrated:
        said += f" On these two pages alone, the chance of one person is {_chance(pair)}."
    elif pair.evidence:
        said += f" Their similarity is {pair.similarity:.2f}."
    if pair.corrected is None:
        return said
    return f"{said} Your corrections make them {'the same' if pair.corrected else 'different'}."


def shortfall(pair: Explanation) -> str:
    """Why a page stands alone in spite of the evidence that ties it to its closest match."""
    if pair.corrected is False:
        return "Your corrections outweigh this evidence."
    if not pair.calibrated:
        return f"Their similarity of {pair.similarity:.2f} was not enough to join them."
    if pair.similarity < EVEN:
        return f"That is not enough: the chance that the two are one person is {_chance(pair)}."
    return "One match is not enough: a page joins a person only if it fits their pages as a whole."


def _chance(pair: Explanation) -> str:
    return f"about {min(max(round(pair.similarity * 100), 1), 99)}%"


def stakes(question: Question) -> str:
    """Why a question is asked, and what its answer could do."""
    few, many = (f"a group of {n:,} pages" if n > 1 else "one page" for n in question.sides)
    many = "another" if few == many else many
    if question.pair.together:
        return f"Joined, but with some doubt. “Different” could part {few} from {many}."
    return f"Kept apart, but alike in some ways. “Same” could join {few} to {many}."


def marked(quote: Quote) -> Iterator[tuple[str, bool]]:
    """A quote in pieces, each with whether it is evidence."""
    done = 0
    for start, end in quote.marks:
        yield quote.text[done:start], False
        yield quote.text[start:end], True
        done = end
    yield quote.text[done:], False


def details(piece: Evidence, pair: Explanation) -> str:
    """What a piece of evidence consists of. Two facts that differ come in the pair's order."""
    return conflict(piece, pair) or ", ".join(piece.details)


def argument(name: str) -> str:
    """A name as it is typed in a shell. Double quotes, where they are safe, work on Windows too."""
    quoted = f'"{name}"' if re.fullmatch(r"[\w .,'’-]+", name) else shlex.quote(name)
    return f"-- {quoted}" if name.startswith("-") else quoted
