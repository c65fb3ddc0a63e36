"""What a walk is asked to do."""

from dataclasses import dataclass, replace
from typing import Literal

from crawler.store.records import Kind
from crawler.urls import Scope


@dataclass(frozen=True, slots=True, kw_only=True)
class Walk:
    """A walk's parameters. The defaults are the paper's first setting."""

    #: Related pages a result.
    k: int = 8
    #: The chance that a walker goes on from a page.
    c: float = 0.2
    walkers: int = 2000
    mode: Literal["frugal", "paper"] = "frugal"
    scope: Scope = "domain"
    #: Only `paper` draws random numbers.
    random_seed: int = 0

    @property
    def kind(self) -> Kind:
        return Kind(f"ppr{self.k}")


PPR8 = Walk()
PPR16 = replace(PPR8, k=16, c=0.3, walkers=4000)
