"""The answer for one case: all that is printed, saved, exported and shown in the report.

A result is referred to by its rank.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from crawler.store.corrections import CorrectionKind
from crawler.store.records import Status
from namesakes.errors import BadInputError
from namesakes.terminal import count


class Flag(StrEnum):
    """A reason to take care with a result."""

    UNREAD = "unread"
    NO_NAME = "no-name"
    NO_CONTENT = "no-content"
    DIRECTORY = "directory"


@dataclass(frozen=True, slots=True)
class Quote:
    """A passage exactly as a result has it in its title, snippet, description or text."""

    rank: int
    text: str
    #: The start and end in `text` of each piece of evidence, in order.
    marks: tuple[tuple[int, int], ...]
    #: The paragraph begins before the passage, and goes on after it.
    cut_before: bool = False
    cut_after: bool = False


@dataclass(frozen=True, slots=True)
class Evidence:
    """One thing that speaks for (positive weight) or against two results being one person."""

    #: In words that a user knows, such as "words near the name".
    kind: str
    #: Comparable between the pieces of evidence for one pair.
    weight: float
    #: The actual words, names, links or related pages, most telling first.
    details: tuple[str, ...] = ()
    #: Where `details` are taken from text: each as the one page and as the other writes it.
    spellings: tuple[tuple[str, str], ...] = ()
    #: It is a fact about the person, such as a date of birth, and is shown before the rest.
    fact: bool = False
    #: A passage of each page that shows it. Methods leave this to `people`.
    quotes: tuple[Quote, ...] = ()


class Certainty(StrEnum):
    """A confidence in words."""

    CONFIRMED = "confirmed"
    VERY_LIKELY = "very likely"
    LIKELY = "likely"
    DOUBTFUL = "doubtful"
    UNRATED = "not rated"


@dataclass(frozen=True, slots=True)
class Sentence:
    """The words around the name. On a page without the name, its opening is all in `before`."""

    before: str = ""
    name: str = ""
    after: str = ""

    def __str__(self) -> str:
        return f"{self.before}{self.name}{self.after}"


@dataclass(frozen=True, slots=True)
class Summary:
    """A result, as far as a reader needs it."""

    rank: int
    url: str
    title: str
    site: str
    status: Status
    detail: str
    #: The day of the fetch, in ISO form. Empty if it is not known.
    fetched: str
    sentence: Sentence
    flags: tuple[Flag, ...]
    #: For the search box: each word of the page once, in lower case.
    words: str = field(repr=False)
    #: Some are missing, for lack of room or because only the start of the page was fetched.
    words_cut: bool = False
    #: The other results that are the same page, or nearly the same text.
    copies: tuple[int, ...] = ()
    #: Since when the page has been changed or gone, in words. Empty if it is as first read.
    change: str = ""
    #: Why a page that was fetched does not count as read, such as "the site asks for a login".
    unread_because: str = ""

    @property
    def unread(self) -> bool:
        """Nothing could be fetched, or what was fetched is not the page that was sought."""
        return Flag.UNREAD in self.flags or Flag.NO_CONTENT in self.flags


@dataclass(frozen=True, slots=True)
class Explanation:
    """What the method made of two results."""

    rank: int
    other: int
    similarity: float
    #: The similarity is the probability that they are about one person.
    calibrated: bool
    evidence: tuple[Evidence, ...]
    #: The two are placed with one person.
    together: bool
    #: The user's corrections make them the same (True) or different (False).
    corrected: bool | None = None


@dataclass(frozen=True, slots=True)
class Member:
    """A result's place with a person."""

    rank: int
    #: From 0 to 1: a probability where the method is calibrated. None if it weighed no evidence.
    confidence: float | None
    certainty: Certainty
    #: The pair that ties it to the person. For a single page, the nearest that was not joined.
    why: Explanation | None = field(repr=False)
    #: Why it is placed so, and only so surely, in a sentence.
    reason: str = ""

    @property
    def doubt(self) -> str | None:
        return self.reason if self.certainty is Certainty.DOUBTFUL else None


@dataclass(frozen=True, slots=True)
class Description:
    """What a person's pages say of them, most telling first."""

    label: str
    variants: tuple[str, ...] = ()
    organisations: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    sites: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Person:
    """One of the people who bear the name."""

    #: Stays with the person from run to run of one method, and is never used for another.
    id: int
    #: What the user calls this person. Empty until they say.
    given_name: str
    description: Description
    #: Surest first.
    members: tuple[Member, ...]
    #: The most typical of their results.
    core: int

    def __repr__(self) -> str:
        return f"<Person {self.id}, {self.label!r}: {count(len(self.members), 'result')}>"

    @property
    def label(self) -> str:
        return self.given_name or self.description.label

    @property
    def ranks(self) -> tuple[int, ...]:
        return tuple(sorted(member.rank for member in self.members))

    @property
    def doubtful(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.certainty is Certainty.DOUBTFUL)


@dataclass(frozen=True, slots=True)
class Question:
    """A pair that is worth a look, and how many results stand on each side of it."""

    pair: Explanation
    sides: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Tie:
    """A related page that several results share."""

    url: str
    title: str
    ranks: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Ruling:
    """A correction, with the ranks that its URLs have in the case.

    Whatever its kind, it says that `rank` and `other` are, or are not, about the same person.
    """

    number: int
    same: bool
    rank: int
    other: int
    kind: CorrectionKind
    #: `rank`, and any further results of which the same was said.
    ranks: tuple[int, ...]
    #: A later move has set it aside.
    overridden: bool = False

    def __str__(self) -> str:
        both = name_results((*self.ranks, self.other))
        host = f"the person of result {self.other}"
        moved = f"{name_results(self.ranks)} {'are' if self.ranks[1:] else 'is'}"
        said = {
            CorrectionKind.SAME: f"{both} are the same person",
            CorrectionKind.DIFFERENT: f"{both} are different people",
            CorrectionKind.MOVE: f"{moved} moved {'to' if self.same else 'away from'} {host}",
            CorrectionKind.SPLIT: f"{moved} split from {host}",
            CorrectionKind.MERGE: f"the person of result {self.rank} is merged with {host}",
        }[self.kind]
        return f"{said} (overridden by a later correction)" if self.overridden else said


def name_results(ranks: Sequence[int], most: int = 12) -> str:
    """Such as "result 4", "results 4, 7 and 9" or "results 4, 7 and 20 more"."""
    *others, last = [
        *map(str, ranks[:most]),
        *[f"{len(ranks) - most:,} more"] * (len(ranks) > most),
    ]
    return f"results {', '.join(others)} and {last}" if others else f"result {last}"


@dataclass(frozen=True, slots=True)
class Naming:
    """A name that the user gave, or took away if it is empty. Namings have numbers of their own."""

    number: int
    name: str
    #: The id of the person whom it concerns now. None if all their pages have been moved away.
    person: int | None


@dataclass(frozen=True, slots=True)
class Reassignment:
    """A result that is new since the last run (`before` is empty), or is with other people."""

    rank: int
    before: tuple[int, ...]
    after: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Findings:
    """A case sorted into people by one method."""

    name: str
    method: str
    #: Largest first.
    people: tuple[Person, ...]
    #: By rank, in order.
    results: dict[int, Summary]
    questions: tuple[Question, ...]
    ties: tuple[Tie, ...]
    corrections: tuple[Ruling, ...]
    changes: tuple[Reassignment, ...]
    #: What the method had to do without.
    caveats: tuple[str, ...]
    #: Similarities are probabilities.
    calibrated: bool
    #: The method obeys `same` and `different`. Moves hold under every method.
    correctable: bool
    namings: tuple[Naming, ...] = ()
    #: By the number of a move: the results that it left behind, but that look like those it moved.
    lookalikes: dict[int, tuple[int, ...]] = field(default_factory=dict)

    def __repr__(self) -> str:
        people = count(len(self.people), "person", "people")
        results = count(len(self.results), "result")
        return f"<Findings for {self.name!r} by {self.method}: {results}, {people}>"

    @property
    def unread(self) -> tuple[Summary, ...]:
        return tuple(result for result in self.results.values() if result.unread)

    def rows(self) -> list[dict[str, str | int | float | None]]:
        """A flat row for each result of each person, as in `people.csv`, for a data frame."""
        return [
            {
                "person": self.name,
                "method": self.method,
                "cluster": person.id,
                "label": person.label,
                "rank": member.rank,
                "url": (result := self.results[member.rank]).url,
                "confidence": member.confidence,
                "certainty": member.certainty.value,
                "title": result.title,
                "site": result.site,
                "fetched": result.fetched,
                "status": result.status.value,
                "flags": " ".join(result.flags),
                "sentence": str(result.sentence),
                "doubt": member.doubt,
            }
            for person in self.people
            for member in person.members
        ]

    def person(self, person_id: int) -> Person:
        for person in self.people:
            if person.id == person_id:
                return person
        raise BadInputError(f"{self.name} has no person {person_id}")

    def person_of(self, rank: int) -> Person:
        """The person with this result. Where people overlap, the largest."""
        for person in self.people:
            if rank in person.ranks:
                return person
        raise BadInputError(f"{self.name} has no result {rank}")
