"""The table of evidence: how each bag is scaled, and which bags of two results are compared."""

from dataclasses import dataclass
from functools import partial
from math import inf

from clusterer.methods.learned.reading.topics import TOPICS
from clusterer.text.facts import FactKind


@dataclass(frozen=True, slots=True)
class Scaling:
    """What is done to a bag's weights before results are compared."""

    #: Each result's weights are scaled to a length of about 1.
    cosine: bool = False
    #: A thing counts for less, the more results of the case have it.
    by_case: bool = False


@dataclass(frozen=True, slots=True)
class Similarity:
    """The dot product of one result's bag with the same bag of another, or with an `other` bag."""

    #: The kind of evidence, in words that a user knows.
    kind: str
    bag: str
    other: str = ""
    #: A score around which a match starts to mean something.
    faint: float = 0.02
    #: The things are words of the two pages, and so can be quoted.
    quoted: bool = True
    #: What to call it when both results have such things and share none, if that matters.
    conflict: str = ""
    #: People of one field score well on it, so only what a pair has beyond the usual counts.
    broad: bool = False
    #: When the usual score is this high, the whole case is in one field, and the evidence fades.
    one_field: float = inf

    @property
    def topic(self) -> bool:
        """It compares dense vectors, which have no things to show."""
        return self.bag in TOPICS

    @property
    def name(self) -> str:
        return f"{self.bag} against {self.other}" if self.other else self.bag


_COSINE, _TF_IDF = Scaling(cosine=True), Scaling(cosine=True, by_case=True)
BAGS = {
    **dict.fromkeys(("close words", "near words", "words", "phrases"), _COSINE),
    **dict.fromkeys(("near sounds", "sounds", "years", "era"), _COSINE),
    **dict.fromkeys(("window", "rare words", "next words", "title", "sentence"), _TF_IDF),
    **dict.fromkeys(("names", "close names", "related words", "links", "related pages"), _TF_IDF),
    **dict.fromkeys(("site", "folders", "linked sites", "contacts"), Scaling(by_case=True)),
    **dict.fromkeys(("employer", "role", "place"), Scaling(by_case=True)),
    **dict.fromkeys(("address", "large site", "born", "died"), Scaling()),
    **dict.fromkeys(("middle initial", "middle name", "suffix"), Scaling()),
}

FACT_KINDS = {
    FactKind.EMPLOYER: "one employer",
    FactKind.ROLE: "one role",
    FactKind.PLACE: "one place",
    FactKind.BIRTHPLACE: "one place",
    FactKind.BIRTH: "one date of birth",
    FactKind.DEATH: "one date of death",
}
_NEAR, _NAMES = "words near the name", "people, organisations and places"
_page = partial(Similarity, "words on the page", broad=True)
_topic = partial(Similarity, faint=0.3, quoted=False, broad=True, one_field=0.28)
_years = partial(Similarity, "years near the name", faint=0.2, quoted=False, broad=True)
_address = partial(Similarity, faint=0.1, quoted=False, broad=True)
_link = partial(Similarity, quoted=False, broad=True)
_related = partial(Similarity, "words of related pages", quoted=False, broad=True, one_field=0.025)
_name_form = partial(Similarity, faint=0.1)
SIMILARITIES = (
    Similarity(_NEAR, "close words"),
    Similarity(_NEAR, "near words"),
    Similarity(_NEAR, "next words"),
    Similarity(_NEAR, "near sounds"),
    Similarity(_NEAR, "window", broad=True),
    _page("words"),
    _page("rare words"),
    _page("near words", "words"),
    _page("close words", "words"),
    _page("title"),
    _page("title", "near words"),
    _page("title", "words"),
    Similarity("phrases", "phrases"),
    Similarity("phrases", "sentence"),
    Similarity(_NAMES, "close names"),
    Similarity(_NAMES, "close names", "names"),
    Similarity(_NAMES, "names", broad=True),
    Similarity(_NAMES, "sounds", broad=True),
    _topic("a common topic", "close topics"),
    _topic("a common topic", "near topics"),
    _topic("a common topic", "topics"),
    _topic("a common topic", "close topics", "topics"),
    _years("years", conflict="other years"),
    _years("era", conflict="other years"),
    Similarity("e-mail addresses and other identifiers", "contacts", faint=0.3),
    _address("site and address", "site"),
    _address("site and address", "folders"),
    _address("a large site, whose pages all look alike", "large site"),
    _link("shared links", "links"),
    _link("shared links", "links", "address"),
    _address("shared links", "linked sites"),
    _address("shared links", "linked sites", "site"),
    _link("related pages", "related pages"),
    _link("related pages", "related pages", "address"),
    _related("related words"),
    _related("related words", "near words"),
    _related("related words", "words"),
    _topic("words of related pages", "related topics"),
    _topic("words of related pages", "related topics", "close topics"),
    _name_form("middle name", "middle initial", conflict="different middle names"),
    _name_form("middle name", "middle name", conflict="different middle names"),
    _name_form("suffix of the name", "suffix"),
    Similarity(FACT_KINDS[FactKind.EMPLOYER], "employer", faint=0.3),
    Similarity(FACT_KINDS[FactKind.ROLE], "role", faint=0.3, quoted=False, conflict="other roles"),
    Similarity(FACT_KINDS[FactKind.PLACE], "place", faint=0.3),
    Similarity(FACT_KINDS[FactKind.BIRTH], "born", faint=0.3),
    Similarity(FACT_KINDS[FactKind.DEATH], "died", faint=0.3),
)
