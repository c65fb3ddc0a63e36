"""What the user asked of a crawl, as options of `walk` or as arguments of the spider."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from crawler.urls import Scope
from crawler.walk.parameters import PPR8, PPR16, Walk
from namesakes.errors import BadInputError


@dataclass(frozen=True, slots=True, kw_only=True)
class CrawlOptions:
    """`docs/crawling.md` describes each."""

    seeds: str | None = None
    person: str | None = None
    search: str | None = None
    subjects: Path | None = None
    query: tuple[str, ...] = ()
    encoding: str | None = None
    db: str | None = field(default=None, repr=False)
    k: int = 8
    walk: Literal["frugal", "paper"] = "frugal"
    scope: Scope = "domain"
    random_seed: int = 0
    max_pages: int | None = None
    max_time: float | None = None
    max_age: float = 7
    allow_private: bool = False
    scheduler: str | None = None

    @property
    def walk_parameters(self) -> Walk | None:
        chosen = PPR16 if self.k == 16 else PPR8
        chosen = replace(chosen, mode=self.walk, scope=self.scope, random_seed=self.random_seed)
        return chosen if self.k else None

    def check(self) -> None:
        """Refuse options that name no source of results, or more than one."""
        if self.seeds is not None and self.search:
            raise BadInputError("give --seeds or --search, not both")
        if self.subjects and self.person:
            raise BadInputError("give --subjects or --person, not both")
        if (self.subjects or self.query) and not self.search:
            raise BadInputError("--subjects and --query need --search searxng or --search brave")
        if self.seeds is None and not (self.search and (self.person or self.subjects)):
            raise BadInputError(
                "there are no seeds: give --seeds FILE (with make, SEEDS=FILE), or set SEARXNG_URL"
                " or BRAVE_API_KEY and give --person with --search"
            )
