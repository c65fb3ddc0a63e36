"""Spreading a crawl's batches over other processes, each of which runs the spider on its share."""

import signal
import threading
import urllib.request
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from scrapy.settings import BaseSettings

from crawler.crawling.batch import BatchCrawl
from crawler.crawling.plan import CrawlInterruptedError, CrawlPlan, CrawlProgress
from crawler.store.cases import NoSuchCaseError
from crawler.store.database import Store, open_store
from crawler.store.related import save_cocited
from namesakes.errors import NamesakesError
from namesakes.workers import cores, is_abandoned, spread

if TYPE_CHECKING:
    from crawler.spiders.walker import WalkerSpider

#: Cases with their numbers of results, or else the URLs of results that have no case yet.
CaseBatch = dict[str, int] | tuple[str, ...]

# Results in a batch. It bounds memory, and is enough that another process repays its start.
_BATCH = 3000
# Smaller, so that every worker has some and a killed one loses little.
_REMOTE_BATCH = 500
_REMOTE_BATCHES = 32


def in_batches(sizes: Mapping[str, int], *, remote: bool) -> list[dict[str, int]]:
    """The cases in batches with about equally many results."""
    total = sum(sizes.values())
    if remote:
        number = max(_REMOTE_BATCHES, total // _REMOTE_BATCH)
    else:
        number = 1 if total <= _BATCH else -(-total // (_BATCH * cores())) * cores()
    batches: dict[int, dict[str, int]] = {}
    before = 0
    for name, size in sizes.items():
        batches.setdefault(before * number // max(total, 1), {})[name] = size
        before += size
    return list(batches.values())


def cocite(store: Store, name: str) -> None:
    # A case that was forgotten meanwhile needs nothing more.
    with suppress(NoSuchCaseError):
        save_cocited(store, name)


class Workers:
    """This machine's cores, or a scheduler's workers.

    Its methods hold up the event loop until they are done, as that has no requests meanwhile.
    """

    def __init__(self, spider: "WalkerSpider", db: str, scheduler: str | None) -> None:
        self._progress, self._db, self._scheduler = spider.progress, db, scheduler
        self._settings = spider.settings.copy()
        self._settings.frozen = False

    def crawl(
        self, batches: Sequence[CaseBatch], plan: CrawlPlan, show: Callable[[float], None]
    ) -> None:
        """`show` is told what share of the batches is done."""
        progress = self._progress
        rounds = [batches] if plan.max_pages is None else [[batch] for batch in batches]
        done = 0
        for together in rounds:
            left = None if plan.max_pages is None else plan.max_pages - progress.fetched
            job = _BatchJob(
                plan=replace(plan, max_pages=left, shared=True),
                db=self._db,
                settings=self._settings,
                proxies=urllib.request.getproxies(),
                on_dask=bool(self._scheduler),
            )
            with _interruptible():
                for batch, answer in spread(job.run, together, scheduler=self._scheduler):
                    if isinstance(answer, str):
                        raise NamesakesError(answer)
                    if isinstance(answer, Exception):
                        names = batch if isinstance(batch, dict) else [""]
                        progress.failures |= dict.fromkeys(names, answer)
                    else:
                        progress.add(answer)
                    show((done := done + 1) / len(batches))

    def cocite(self, batches: Sequence[Iterable[str]]) -> None:
        job = _CocitationJob(self._db)
        with _interruptible():
            for _, error in spread(job.run, batches, scheduler=self._scheduler):
                if error:
                    raise error


@dataclass(frozen=True, slots=True, kw_only=True)
class _BatchJob:
    """Dask logs a job's `repr`, which must hold no password."""

    plan: CrawlPlan
    db: str = field(repr=False)
    settings: BaseSettings = field(repr=False)
    #: For a worker whose own environment names none.
    proxies: dict[str, str] = field(repr=False)
    on_dask: bool

    def run(self, batch: CaseBatch) -> CrawlProgress | str:
        """What was done, or else why no other batch could succeed either."""
        # Here, since the spider imports this module.
        from crawler.crawling.runner import run_spider

        settings = self.settings.copy()
        if not (settings["PROXIES"] or urllib.request.getproxies().keys() - {"no"}):
            settings.set("PROXIES", self.proxies, "cmdline")
        spider = run_spider(partial(self._crawl, batch), settings)
        if isinstance(spider.error, NamesakesError):
            return str(spider.error)
        if spider.error:
            raise spider.error
        return spider.progress

    async def _crawl(self, batch: CaseBatch, spider: "WalkerSpider") -> None:
        watch = _stop_if_abandoned if self.on_dask else lambda: None
        crawl = BatchCrawl(spider, spider.open_store(self.db), self.plan, watch)
        await (crawl.crawl_cases(batch) if isinstance(batch, dict) else crawl.crawl_unnamed(batch))


@dataclass(frozen=True, slots=True)
class _CocitationJob:
    db: str = field(repr=False)

    def run(self, names: Iterable[str]) -> None:
        with open_store(self.db) as store:
            for name in names:
                cocite(store, name)


def _stop_if_abandoned() -> None:
    if is_abandoned():
        raise NamesakesError("the command that asked for this crawl has ended")


@contextmanager
def _interruptible() -> Iterator[None]:
    """Scrapy and asyncio handle these signals on the event loop, which is being held up."""
    in_main = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM) if in_main else ()
    usual = {number: signal.signal(number, signal.default_int_handler) for number in numbers}
    try:
        yield
    except KeyboardInterrupt:
        raise CrawlInterruptedError from None
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
