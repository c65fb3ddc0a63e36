"""The table of methods. Importing it loads none of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from crawler.store.records import Case, Kind
from namesakes.errors import BadInputError

if TYPE_CHECKING:
    from clusterer.methods.comparison import Comparison


@dataclass(frozen=True, slots=True, kw_only=True)
class Parameters:
    """The papers' parameters that apply to stored results. The defaults are the papers' own."""

    #: Use at most this many related pages a result, in place of each run's own 8 or 16.
    #: More than 8 are taken from the walk with k=16.
    k: int | None = None
    #: The cosine below which average linkage stops.
    threshold: float = 0.1
    #: The damping of the PageRank that ranks domains.
    damping: float = 0.85
    #: For `learned`: the content of a file from `train`, in place of the shipped model.
    model: bytes | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.k is not None and self.k < 1:
            raise BadInputError(f"k must be 1 or more, not {self.k}")
        if not 0 <= self.threshold <= 1:
            raise BadInputError(f"the threshold must be from 0 to 1, not {self.threshold}")
        if not 0 < self.damping < 1:
            raise BadInputError(f"the damping must be between 0 and 1, not {self.damping}")


PAPERS = Parameters()


@dataclass(frozen=True, slots=True)
class RelatedSource:
    """Where a method gets related pages. A result's list is that of the first kind that it has."""

    kinds: tuple[Kind, ...]
    description: str
    #: The commands that make them.
    remedy: str


@dataclass(frozen=True, slots=True)
class Method:
    """A row of the table."""

    #: `module:name` of a function from a case and parameters to a comparison.
    function: str
    #: The related pages that it cannot do without.
    needs: tuple[RelatedSource, ...] = ()
    #: Those that it reads if they are there.
    welcomes: tuple[Kind, ...] = ()
    #: It reads the lexicon of domains.
    lexicon: bool = False

    @property
    def kinds(self) -> frozenset[Kind]:
        """Every kind of related pages that it reads."""
        return frozenset(self.welcomes).union(*(source.kinds for source in self.needs))


PPR8 = RelatedSource(
    (Kind.PPR8,),
    "related pages from the walk with k=8",
    "`python -m crawler walk --k 8` or `python -m crawler import`",
)
PPR16 = RelatedSource(
    (Kind.PPR16,),
    "related pages from the walk with k=16",
    "`python -m crawler walk --k 16` or `python -m crawler import`",
)
G = RelatedSource(
    (Kind.IMPORTED, Kind.COCITED),
    "imported or co-cited related pages",
    "`python -m crawler related FILE` or a finished `python -m crawler walk`",
)

METHODS: Mapping[str, Method] = {
    "learned": Method(
        "clusterer.methods.learned.method:learned", welcomes=(Kind.PPR8, Kind.PPR16, Kind.IMPORTED)
    ),
    "ppr-hac": Method("clusterer.methods.smirnova.variants:ppr_hac", (PPR8,)),
    "ppr-hac-ext": Method("clusterer.methods.smirnova.variants:ppr_hac_ext", (PPR16,)),
    "g-hac": Method("clusterer.methods.smirnova.variants:g_hac", (G,)),
    "g-hac-ext": Method("clusterer.methods.smirnova.variants:g_hac_ext", (G,)),
    "ppr": Method("clusterer.methods.smirnova.variants:ppr", (PPR8,)),
    "g": Method("clusterer.methods.smirnova.variants:g", (G,)),
    "ppr-g": Method("clusterer.methods.smirnova.variants:ppr_g", (PPR8, G)),
    "hac": Method("clusterer.methods.smirnova.variants:hac"),
    "domains-pr-cos": Method("clusterer.methods.kozareva.variants:pr_cos", lexicon=True),
    "domains-pr-euc": Method("clusterer.methods.kozareva.variants:pr_euc", lexicon=True),
    "domains-tfidf-cos": Method("clusterer.methods.kozareva.variants:tfidf_cos", lexicon=True),
    "domains-tfidf-euc": Method("clusterer.methods.kozareva.variants:tfidf_euc", lexicon=True),
    "domains-bin-cos": Method("clusterer.methods.kozareva.variants:bin_cos", lexicon=True),
    "domains-bin-euc": Method("clusterer.methods.kozareva.variants:bin_euc", lexicon=True),
    "one-in-one": Method("clusterer.methods.baselines:one_in_one"),
    "all-in-one": Method("clusterer.methods.baselines:all_in_one"),
}
DEFAULT = "learned"


def walked(parameters: Parameters) -> RelatedSource:
    """The walk that serves the runs with K = 8."""
    return PPR16 if parameters.k and parameters.k > 8 else PPR8


def find_method(method: str, parameters: Parameters = PAPERS) -> Method:
    """The row of a method, or a refusal that lists the methods."""
    if method not in METHODS:
        raise BadInputError(f"there is no method {method!r}: choose from {', '.join(METHODS)}")
    row = METHODS[method]
    return replace(row, needs=tuple(walked(parameters) if s is PPR8 else s for s in row.needs))


def stamp(method: str) -> str:
    """Stands for what a method reads outside the store. It refuses a method that lacks it."""
    if not find_method(method).lexicon:
        return ""
    from clusterer.methods.kozareva.location import lexicon_stamp

    return lexicon_stamp()


def compare(case: Case, method: str, parameters: Parameters = PAPERS) -> "Comparison":
    """A method's view of a case. It refuses a case whose related pages were never sought."""
    row = find_method(method, parameters)
    for source in row.needs:
        if case.kinds.isdisjoint(source.kinds):
            raise BadInputError(
                f"{method} needs {source.description}, which {case.name} lacks: "
                f"make them with {source.remedy}, or choose another method"
            )
    comparison: Comparison = resolve_name(row.function)(case, parameters)
    return comparison


def caveats(case: Case, method: str, parameters: Parameters = PAPERS) -> tuple[str, ...]:
    """What to tell the user when a method's related pages were sought and none was found.

    This is no refusal: it is the true state of a case whose pages have no outside links, and one
    such name must not stop a corpus from being scored.
    """
    return tuple(
        f"{case.name} has no {source.description}, so {method} ran without them: "
        f"they come from {source.remedy}, given pages with links"
        for source in find_method(method, parameters).needs
        if not any(result.related.get(kind) for result in case.results for kind in source.kinds)
    )
