"""What a crawl is asked to do, and what a process is handed and hands back."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from scrapy.settings import Settings

from crawler.fetching.proxies import Proxies
from crawler.walk.parameters import Walk

# Why a crawl stops with work left. Scrapy has reasons of its own.
PAGE_BUDGET = "the page budget is spent"
TIME_BUDGET = "the time budget is spent"


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """The same for every case of a crawl. Dask logs its `repr`, which holds no password."""

    db: str = field(repr=False)
    settings: Settings = field(repr=False)
    #: For a worker whose own environment names none.
    proxies: Proxies = field(repr=False)
    #: None fetches the results alone.
    walk: Walk | None
    #: Stands for all that the related pages depend on, but the pages.
    recipe: str
    allow_private: bool
    #: A page fetched since this is not tried again, even if it failed.
    started: datetime
    fresh_since: datetime
    deadline: datetime | None

    @property
    def out_of_time(self) -> bool:
        return self.deadline is not None and datetime.now(UTC) >= self.deadline


@dataclass(frozen=True, slots=True, kw_only=True)
class Batch:
    """What one run of the spider does."""

    names: tuple[str, ...] = ()
    #: Results that have no case yet, as its name is to be read from them.
    urls: tuple[str, ...] = ()
    #: How many results the named cases have.
    size: int = 0
    max_pages: int | None = None
    #: Other batches are running, and may want the same pages.
    spread: bool = False


@dataclass(slots=True)
class Tally:
    """What a batch has done so far, or all of them."""

    #: Pages asked for, and how many of those are at hand.
    wanted: int = 0
    ready: int = 0
    #: Pages that had to be sought on the web.
    fetched: int = 0
    #: Those of them that failed, and keep the text of an earlier crawl.
    unrefreshed: int = 0
    #: Why it stopped with work left.
    stopped: str | None = None
    #: Results whose walks are unfinished.
    walks_left: int = 0
    #: The cases that failed.
    failures: dict[str, Exception] = field(default_factory=dict)

    def add(self, other: "Tally") -> None:
        self.wanted += other.wanted
        self.ready += other.ready
        self.fetched += other.fetched
        self.unrefreshed += other.unrefreshed
        self.stopped = self.stopped or other.stopped
        self.walks_left += other.walks_left
        self.failures |= other.failures
