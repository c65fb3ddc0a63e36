"""The answer for one subject. It holds nothing of the description that a page does not say."""

from dataclasses import dataclass
from enum import StrEnum

from clusterer.findings import Sentence
from crawler.store.records import Status
from namesakes.terminal import count


class Verdict(StrEnum):
    """Whose a result is. The surest comes first."""

    SUBJECT = "subject"
    CHECK = "check"
    OTHER = "other"


class Update(StrEnum):
    """What has become of one of a subject's pages since the last match."""

    NEW = "new"
    CHANGED = "changed"
    GONE = "gone"


@dataclass(frozen=True, slots=True)
class FlaggedWord:
    """One of the user's words, and the passage in which a page has it."""

    word: str
    passage: Sentence
    #: Only an earlier version of the page has it.
    earlier: bool = False


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class MatchedResult:
    """A result, and what was made of it for one subject."""

    rank: int
    url: str
    verdict: Verdict
    #: That the result is about the subject.
    probability: float
    reason: str
    title: str
    site: str
    status: Status
    #: The whole page was read, so a word that is not flagged is not on it.
    read: bool
    #: The days of publication and of the fetch, in ISO form. Empty where they are not known.
    published: str
    fetched: str
    sentence: Sentence
    #: In `review`, the user said that the page is the subject's (True) or is not (False).
    settled: bool | None = None
    note: str = ""
    flagged: tuple[FlaggedWord, ...] = ()
    change: Update | None = None
    #: What has become of the page since it was first read, such as "changed on 2026-03-01".
    history: str = ""
    #: Of the bytes that were fetched, if they were kept.
    sha256: str = ""

    def __repr__(self) -> str:
        return f"<MatchedResult {self.rank}: {self.verdict}, {self.probability:.2f}>"

    def row(self) -> dict[str, object]:
        """As plain values, none of which is a list."""
        return {
            "rank": self.rank,
            "url": self.url,
            "verdict": self.verdict.value,
            "probability": self.probability,
            "reason": self.reason,
            "change": self.change and self.change.value,
            "flagged": "; ".join(found.word for found in self.flagged),
            "note": self.note,
            "settled": self.settled,
            "title": self.title,
            "site": self.site,
            "published": self.published or None,
            "fetched": self.fetched or None,
            "status": self.status.value,
            "history": self.history,
            "sha256": self.sha256 or None,
            "sentence": str(self.sentence),
        }


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Match:
    """A verdict on every result of a case, for one subject."""

    id: str
    name: str
    #: By rank, in order.
    results: dict[int, MatchedResult]
    #: What the user could do for a better answer, a sentence each.
    advice: tuple[str, ...] = ()
    #: The words that were sought in the pages.
    flag_words: tuple[str, ...] = ()
    #: The time of the match that changes are counted from, in ISO form. Empty for the first.
    since: str = ""
    #: The ranks whose verdicts have fallen since then.
    downgraded: tuple[int, ...] = ()

    def __repr__(self) -> str:
        return f"<Match {self.label}: {self.outcome}>"

    @property
    def label(self) -> str:
        return self.name if self.id == self.name else f"{self.name} ({self.id})"

    @property
    def pages(self) -> tuple[MatchedResult, ...]:
        """The subject's, oldest first, and then those that give no date."""
        theirs = self._with(Verdict.SUBJECT)
        return tuple(sorted(theirs, key=lambda page: (not page.published, page.published)))

    @property
    def to_check(self) -> tuple[MatchedResult, ...]:
        """Those that may be the subject's, likeliest first."""
        return tuple(sorted(self._with(Verdict.CHECK), key=lambda page: -page.probability))

    @property
    def listed(self) -> tuple[MatchedResult, ...]:
        """All that go in the dossier."""
        return self.pages + self.to_check

    @property
    def found(self) -> bool:
        return bool(self._with(Verdict.SUBJECT))

    @property
    def outcome(self) -> str:
        """Such as "10 pages, and 2 to check, among 40 results"."""
        theirs, unsure = len(self._with(Verdict.SUBJECT)), len(self._with(Verdict.CHECK))
        among = f"among {count(len(self.results), 'result')}"
        if theirs:
            return f"{count(theirs, 'page')}{f', and {unsure:,} to check,' * bool(unsure)} {among}"
        but = f", but {count(unsure, 'page is', 'pages are')} left to check" * bool(unsure)
        return f"not found {among}{but}"

    def updated(self, update: Update) -> tuple[MatchedResult, ...]:
        return tuple(page for page in self.results.values() if page.change is update)

    def rows(self) -> list[dict[str, object]]:
        """A flat row for each result, as `pandas.DataFrame` takes them."""
        whose = {"subject": self.id, "person": self.name}
        return [whose | result.row() for result in self.results.values()]

    def _with(self, verdict: Verdict) -> list[MatchedResult]:
        return [result for result in self.results.values() if result.verdict is verdict]
