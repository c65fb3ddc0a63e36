"""What a walk is asked to do."""

from dataclasses import dataclass, replace
from typing import Literal

from crawler.store.records import Kind
from crawler.urls import Scope
from namesakes.errors import BadInputError


@dataclass(frozen=True, slots=True, kw_only=True)
class Walk:
    """A walk's parameters. The defaults are the paper's first setting."""

    #: Related pages a result. They are stored as `ppr8` up to 8, and as `ppr16` above.
    k: int = 8
    #: The chance that a walker goes on from a page.
    c: float = 0.2
    walkers: int = 2000
    mode: Literal["frugal", "paper"] = "frugal"
    scope: Scope = "domain"
    #: Only `paper` draws random numbers.
    random_seed: int = 0

    def __post_init__(self) -> None:
        if self.k < 1 or self.walkers < 1 or not 0 < self.c < 1 or self.random_seed < 0:
            raise BadInputError(
                "a walk needs k and walkers of 1 or more, c between 0 and 1,"
                " and a random seed of 0 or more"
            )
        if self.mode not in ("frugal", "paper") or self.scope not in ("domain", "host"):
            raise BadInputError("a walk's mode is frugal or paper, and its scope domain or host")

    @property
    def kind(self) -> Kind:
        return Kind.PPR8 if self.k <= 8 else Kind.PPR16


PPR8 = Walk()
PPR16 = replace(PPR8, k=16, c=0.3, walkers=4000)
