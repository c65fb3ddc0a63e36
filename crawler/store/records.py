"""What goes into the store and what comes out. Importing this costs nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

#: In the `detail` of a page of which only the start was read.
TRUNCATED = "truncated: "


class Status(StrEnum):
    """What became of a fetch."""

    OK = "ok"
    PENDING = "pending"
    ROBOTS = "robots"
    BLOCKED = "blocked"
    GONE = "gone"
    FAILED = "failed"
    UNSUPPORTED = "unsupported"
    TOO_LARGE = "too-large"
    PRIVATE = "private"


class Kind(StrEnum):
    """Where a list of related pages comes from."""

    PPR8 = "ppr8"
    PPR16 = "ppr16"
    COCITED = "cocited"
    IMPORTED = "imported"


@dataclass(frozen=True, slots=True)
class Capture:
    """A page's original bytes, with any content coding taken off."""

    body: bytes = field(repr=False)
    content_type: str
    #: The body was cut short.
    truncated: bool = False


@dataclass(frozen=True, slots=True)
class Page:
    """What is known of one canonical URL."""

    url: str
    status: Status
    detail: str = ""
    fetched_at: datetime | None = None
    #: The failure may pass, so a later crawl tries again.
    transient: bool = False
    #: Where its redirects end. Such a page has no content, and the status of the page there.
    redirect: str | None = None
    title: str = ""
    #: The meta description.
    description: str = ""
    #: What Open Graph and JSON-LD say, a line each.
    metadata: str = ""
    #: All visible text, in reading order. No block is empty or holds a line break.
    blocks: tuple[str, ...] = ()
    #: Positions in `blocks` of what the markup shows to be frame: menus, footers, notices.
    frame_blocks: frozenset[int] = frozenset()
    #: Canonical URLs, each once, in reading order.
    links: tuple[str, ...] = ()
    #: Positions in `links` of those that occur in the frame alone.
    frame_links: frozenset[int] = frozenset()
    #: The addresses of its `mailto:` links.
    emails: tuple[str, ...] = ()
    #: The ISO 639-1 code of its content's language. Empty if that is not known.
    language: str = ""
    #: When the page says that it was published: YYYY-MM-DD, YYYY-MM, YYYY, or empty.
    published: str = ""
    #: A JSON list of the schema.org people that it describes. `author` is true for a byline.
    structured: str = ""
    #: Set on its way into the store, for the page of a result. A loaded page has none.
    capture: Capture | None = field(default=None, compare=False)

    @property
    def content(self) -> tuple[str, ...]:
        """The blocks that are not frame."""
        return tuple(block for n, block in enumerate(self.blocks) if n not in self.frame_blocks)

    @property
    def truncated(self) -> bool:
        """Whether only the start of the page was read."""
        return TRUNCATED in self.detail or bool(self.capture and self.capture.truncated)


@dataclass(frozen=True, slots=True)
class Version:
    """What a page said for a time. `page.fetched_at` is when it was last seen to say so."""

    page: Page
    first_read_at: datetime | None
    #: Of the original bytes, which a page of format 0003 or only passed by a walk lacks.
    sha256: str | None = None
    #: When those bytes were fetched.
    captured_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Change:
    """What has become of a result's page since it was first read."""

    #: When it was first seen to say what it says now, if it once said something else.
    changed_at: datetime | None = None
    #: When the site first answered that the page is gone or forbidden, if it still does.
    gone_since: datetime | None = None
    #: That answer, such as "HTTP 404 Not Found".
    gone_detail: str = ""
    #: The latest version has dropped what was said of the person, so an earlier one is given.
    withdrawn: bool = False

    def __str__(self) -> str:
        """Such as "gone since 2027-01-04 (HTTP 404 Not Found)"."""
        parts = []
        if self.changed_at:
            parts.append(f"changed on {self.changed_at:%Y-%m-%d}")
        if self.gone_since:
            parts.append(f"gone since {self.gone_since:%Y-%m-%d} ({self.gone_detail})")
        if self.withdrawn or self.gone_since:
            parts.append("the earlier text is used")
        return "; ".join(parts)


@dataclass(frozen=True, slots=True)
class Seed:
    """A search result as the user gave it. With no rank, it takes the next free one."""

    url: str
    title: str = ""
    snippet: str = ""
    rank: int | None = None


@dataclass(frozen=True, slots=True)
class Related:
    """A related page of a result. `page` is where its redirects end, if it is stored."""

    url: str
    score: float
    page: Page | None = None


@dataclass(frozen=True, slots=True)
class Result:
    """A search result, with `url` as the seeds gave it and `page` where its redirects end."""

    rank: int
    url: str
    title: str
    snippet: str
    page: Page
    #: Best first. A kind with no pages may be absent.
    related: Mapping[Kind, tuple[Related, ...]] = field(default_factory=dict)
    #: None unless its page has changed or gone.
    change: Change | None = None


@dataclass(frozen=True, slots=True)
class Case:
    """A name and its results, in order of rank."""

    name: str
    results: tuple[Result, ...]
    #: The kinds of related pages that have been sought for every result, found or not.
    kinds: frozenset[Kind] = frozenset()
    #: Other names that its person goes by. They are not stored with the case.
    aliases: tuple[str, ...] = ()
