"""The words that the report and the terminal share."""

import re
import shlex
from collections.abc import Iterable

from clusterer.findings import Evidence, Explanation, Findings, Flag, Question, Summary
from crawler.store.records import Status
from crawler.urls import canonical, host
from namesakes.terminal import count

FLAGS = {
    Flag.UNREAD: "page not read",
    Flag.NO_NAME: "name not found in the text",
    Flag.NO_CONTENT: "an error, login or empty page",
    Flag.DIRECTORY: "may list several people",
}
_STATUSES = {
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
    """Such as "40 results: 4 people with several pages, and 7 pages that stand alone"."""
    singles = sum(len(person.members) == 1 for person in findings.people)
    several = len(findings.people) - singles
    people = count(several, "person", "people") + " with several pages" * bool(singles)
    parts = [
        people * bool(several),
        count(singles, "page that stands alone", "pages that stand alone") * bool(singles),
    ]
    return f"{count(len(findings.results), 'result')}: {', and '.join(filter(None, parts))}"


def by_reason(unread: Iterable[Summary]) -> dict[str, list[Summary]]:
    """The results that could not be read, under the reason for each."""
    reasons: dict[str, list[Summary]] = {}
    for result in unread:
        reason = _STATUSES[result.status]
        if result.detail.lower() not in reason.lower():
            reason += f" ({result.detail})"
        reasons.setdefault(reason, []).append(result)
    return reasons


def address(url: str) -> str:
    """A URL less what stands before its host: a password, or another site's name as a disguise."""
    return re.sub(r"^([^/]*//)[^/\\?#]*@", r"\1", url)


def side(piece: Evidence) -> str:
    return "for" if piece.weight > 0 else "against" if piece.weight < 0 else "neutral"


def verdict(pair: Explanation) -> str:
    """What was made of two results, in a sentence or two."""
    placed = "Placed with the same person" if pair.together else "Placed with different people"
    if not pair.evidence:
        said = f"{placed}."
    elif pair.calibrated:
        chance = min(max(round(pair.similarity * 100), 1), 99)
        said = f"{placed}. On these two pages, the chance of one person is about {chance}%."
    else:
        said = f"{placed}. Their similarity is {pair.similarity:.2f}."
    if pair.corrected is None:
        return said
    return f"{said} Your corrections make them {'the same' if pair.corrected else 'different'}."


def stakes(question: Question) -> str:
    """Why a question is asked, and what its answer could do."""
    few, many = (f"a group of {n:,} pages" if n > 1 else "one page" for n in question.sides)
    many = "another" if few == many else many
    if question.pair.together:
        return f"Joined, but with some doubt. “Different” could part {few} from {many}."
    return f"Kept apart, but alike in some ways. “Same” could join {few} to {many}."


def gist(pair: Explanation) -> str:
    """The most telling things that two results share."""
    supporting = [piece for piece in pair.evidence if piece.weight > 0]
    kept: list[str] = []
    for detail in (detail for piece in supporting for detail in piece.details[:3]):
        url = canonical(detail.split(" ")[0])
        words = f"a page on {host(url)}" if url else detail[:60]
        repeats = any(words.lower() in one.lower() or one.lower() in words.lower() for one in kept)
        if not repeats and not re.fullmatch(r"result \d+", detail):
            kept.append(words)
        if len(kept) == 3:
            break
    return ", ".join(kept or [piece.kind for piece in supporting[:1]])


def argument(name: str) -> str:
    """A name as it is typed in a shell. Double quotes, where they are safe, work on Windows too."""
    quoted = f'"{name}"' if re.fullmatch(r"[\w .,'’-]+", name) else shlex.quote(name)
    return f"-- {quoted}" if name.startswith("-") else quoted
