"""The answer for one case: all that is printed, saved, exported and shown in the report.

A result is referred to by its rank.
"""

from dataclasses import dataclass
from enum import StrEnum

from crawler.store.records import Status
from namesakes.errors import BadInputError


class Flag(StrEnum):
    """A reason to take care with a result."""

    UNREAD = "unread"
    NO_NAME = "no-name"
    NO_CONTENT = "no-content"
    DIRECTORY = "directory"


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
    #: More of the page's words, for the search box.
    words: str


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
    why: Explanation | None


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
    """A correction, with the ranks that its URLs have in the case."""

    number: int
    same: bool
    rank: int
    other: int

    def __str__(self) -> str:
        verdict = "the same person" if self.same else "different people"
        return f"results {self.rank} and {self.other} are {verdict}"


@dataclass(frozen=True, slots=True)
class Change:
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
    changes: tuple[Change, ...]
    #: What the method had to do without.
    caveats: tuple[str, ...]
    #: Similarities are probabilities.
    calibrated: bool
    #: The method obeys corrections.
    correctable: bool

    @property
    def unread(self) -> tuple[Summary, ...]:
        return tuple(result for result in self.results.values() if result.status is not Status.OK)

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
