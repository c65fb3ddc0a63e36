"""What every process of a crawl is told, and what it reports back."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from crawler.walk.parameters import Walk
from namesakes.errors import NamesakesError

# Why a crawl stops with work left. Scrapy has reasons of its own.
PAGE_BUDGET = "the page budget is spent"
TIME_BUDGET = "the time budget is spent"


class CrawlInterruptedError(NamesakesError):
    """Ctrl-C."""

    exit_status = 130

    def __init__(self) -> None:
        super().__init__("interrupted")


class SpiderClosingError(NamesakesError):
    """Scrapy is closing the spider, or a middleware has asked it to, for this reason."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CrawlPlan:
    """The same for every case of a crawl."""

    #: None fetches the results alone.
    walk: Walk | None
    #: Stands for all that the related pages depend on, but the pages.
    recipe: str
    #: A page fetched since this is not tried again, even if it failed.
    started: datetime
    fresh_since: datetime
    deadline: datetime | None
    max_pages: int | None
    #: Other processes of this crawl may want the same pages.
    shared: bool = False

    @property
    def out_of_time(self) -> bool:
        return self.deadline is not None and datetime.now(UTC) >= self.deadline


@dataclass(slots=True)
class CrawlProgress:
    """What a crawl has done so far."""

    #: Pages asked for, and how many of those are at hand.
    wanted: int = 0
    ready: int = 0
    #: Pages that had to be sought on the web.
    fetched: int = 0
    #: Those of them that failed, and keep the text of an earlier crawl.
    unrefreshed: int = 0
    #: Pages that a pipeline kept from the store.
    dropped: int = 0
    #: The first failure of a pipeline, a feed or an extension.
    component_error: str | None = None
    #: Why it stopped with work left.
    stopped: str | None = None
    #: Results whose walks are unfinished.
    walks_left: int = 0
    #: The cases that failed.
    failures: dict[str, Exception] = field(default_factory=dict)

    def note_error(self, message: str | None) -> None:
        self.component_error = self.component_error or message

    def add(self, other: "CrawlProgress") -> None:
        self.wanted += other.wanted
        self.ready += other.ready
        self.fetched += other.fetched
        self.unrefreshed += other.unrefreshed
        self.dropped += other.dropped
        self.note_error(other.component_error)
        self.stopped = self.stopped or other.stopped
        self.walks_left += other.walks_left
        self.failures |= other.failures
