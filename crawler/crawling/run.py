"""A whole crawl: saving the cases, spreading them over processes in batches, and co-citation."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import partial

from scrapy.settings import Settings

from crawler import settings as defaults
from crawler.crawling.plan import Batch, Plan, Tally
from crawler.crawling.spider import run_spider
from crawler.fetching.policy import Policy
from crawler.fetching.proxies import Proxies
from crawler.seeds import SeedList, shared_name
from crawler.store.cases import load_seeds, save_case
from crawler.store.crawls import finished_cases, indegree_checksum
from crawler.store.database import Store, open_store
from crawler.store.pages import load_pages
from crawler.store.records import Page, Status
from crawler.store.related import save_cocited
from crawler.urls import canonical
from crawler.walk.parameters import Walk
from namesakes.errors import BadInputError, NamesakesError
from namesakes.workers import cores, spread

# Results in a batch. It bounds memory, and is enough that another process repays its start.
_BATCH = 3000
# Smaller, so that every worker has some and a killed one loses little.
_REMOTE_BATCH = 500
_REMOTE_BATCHES = 32


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """`docs/crawling.md` describes each."""

    walk: Walk | None
    settings: Settings = field(repr=False)
    max_pages: int | None = None
    max_time: float | None = None
    max_age: float = 7
    allow_private: bool = False
    scheduler: str | None = None


@dataclass(slots=True)
class Outcome:
    """What a crawl has done so far."""

    #: The cases, as stored.
    names: list[str] = field(default_factory=list)
    #: Whether the one case's name was read from its results.
    inferred: bool = False
    skipped: int = 0
    tally: Tally = field(default_factory=Tally)


def make_settings(chosen: Mapping[str, str]) -> Settings:
    """The crawler's settings with the user's over them. Bad values are refused."""
    settings = Settings()
    settings.setmodule(defaults, "project")
    settings.set("LOG_ENABLED", "LOG_LEVEL" in chosen or "LOG_FILE" in chosen, "project")
    settings.setdict(chosen, "cmdline")
    Policy.of(settings)
    if settings["LOG_LEVEL"] not in logging.getLevelNamesMapping():
        raise BadInputError("LOG_LEVEL is DEBUG, INFO, WARNING, ERROR or CRITICAL")
    return settings


class Crawl:
    """`run` crawls, and leaves what it did in `outcome`."""

    def __init__(self, store: Store, options: Options, watch: Callable[[int, int], None]) -> None:
        """`watch` is told how many pages are at hand, and how many are known to be needed."""
        if options.scheduler:
            store.require_shared()
        self._store, self._options, self._watch = store, options, watch
        self._policy = Policy.of(options.settings)
        now = datetime.now(UTC)
        self._plan = Plan(
            db=store.url,
            settings=options.settings,
            proxies=Proxies(self._policy),
            walk=options.walk,
            recipe=f"{options.walk} {indegree_checksum(store)}",
            allow_private=options.allow_private,
            started=now,
            fresh_since=now - timedelta(days=options.max_age),
            deadline=now + timedelta(seconds=options.max_time) if options.max_time else None,
        )
        self.outcome = Outcome()

    def run(self, listings: Sequence[SeedList]) -> None:
        sizes = self._save_cases(listings)
        finished = finished_cases(self._store, self._plan.recipe, self._plan.fresh_since)
        left = {name: size for name, size in sizes.items() if name not in finished}
        self.outcome.skipped = len(sizes) - len(left)
        self._crawl(self._group(left))
        # Only now, or which pages had arrived first would change the answer.
        if left and not self.outcome.tally.stopped:
            cocite = partial(_cocite, self._plan)
            for _, error in spread(cocite, self._group(sizes), scheduler=self._options.scheduler):
                if error:
                    raise error

    def _save_cases(self, listings: Sequence[SeedList]) -> dict[str, int]:
        sizes = {}
        for listing in listings:
            try:
                name = listing.name or self._infer_name(listing)
                name = save_case(self._store, name, listing.seeds, limit=self._policy.max_results)
            except BadInputError as error:
                self.outcome.tally.failures[listing.name or ""] = error
            else:
                sizes[name] = len(load_seeds(self._store, name))
        self.outcome.names = list(sizes)
        return sizes

    def _infer_name(self, listing: SeedList) -> str:
        if len(listing.seeds) > self._policy.max_results:
            raise BadInputError(
                f"there are {len(listing.seeds):,} results, and the limit for a case is"
                f" {self._policy.max_results:,}: split the list"
            )
        urls = tuple(filter(None, (canonical(seed.url) for seed in listing.seeds)))
        self._crawl([Batch(urls=urls)])
        pages = load_pages(self._store, urls)
        pages |= load_pages(self._store, filter(None, (page.redirect for page in pages.values())))
        try:
            name = shared_name(listing.seeds, pages)
        except BadInputError:
            if pages and not any(page.status == Status.OK for page in pages.values()):
                raise nothing_fetched(pages.values()) from None
            raise
        self.outcome.inferred = True
        return name

    def _group(self, sizes: Mapping[str, int]) -> list[Batch]:
        """The cases in batches of about equal size."""
        total = sum(sizes.values())
        if self._options.scheduler:
            number = max(_REMOTE_BATCHES, total // _REMOTE_BATCH)
        else:
            number = 1 if total <= _BATCH else -(-total // (_BATCH * cores())) * cores()
        groups: dict[int, list[str]] = {}
        before = 0
        for name, size in sizes.items():
            groups.setdefault(before * number // max(total, 1), []).append(name)
            before += size
        return [
            Batch(names=tuple(names), size=sum(sizes[name] for name in names))
            for names in groups.values()
        ]

    def _crawl(self, batches: Sequence[Batch]) -> None:
        tally, budget = self.outcome.tally, self._options.max_pages
        if budget is None and (len(batches) > 1 or self._options.scheduler):
            self._gather(batches)
            return
        # One at a time, since each may spend only what those before it have left.
        for batch in batches:
            allowed = replace(batch, max_pages=None if budget is None else budget - tally.fetched)
            if self._options.scheduler:
                self._gather([allowed])
            else:
                tally.add(run_spider(self._plan, allowed, self._show))

    def _gather(self, batches: Sequence[Batch]) -> None:
        tally = self.outcome.tally
        job = partial(_run_elsewhere, self._plan, on_dask=bool(self._options.scheduler))
        batches = [replace(batch, spread=True) for batch in batches]
        answers = spread(job, batches, scheduler=self._options.scheduler)
        for done, (batch, answer) in enumerate(answers, 1):
            if isinstance(answer, Exception):
                tally.failures |= dict.fromkeys(batch.names, answer)
            elif isinstance(answer, str):
                raise NamesakesError(answer)
            else:
                tally.add(answer)
            self._watch(tally.ready, tally.wanted * len(batches) // done)

    def _show(self, current: Tally) -> None:
        before = self.outcome.tally
        self._watch(before.ready + current.ready, before.wanted + current.wanted)


def nothing_fetched(results: Iterable[Page]) -> NamesakesError:
    """The error for a crawl that read no result, with the commonest cause."""
    causes = Counter(page.detail for page in results)
    return NamesakesError(f"no result could be fetched: {causes.most_common(1)[0][0]}")


def _run_elsewhere(plan: Plan, batch: Batch, *, on_dask: bool) -> Tally | str:
    """The batch's tally, or else why no other batch could succeed either."""
    try:
        return run_spider(plan, batch, _stop_if_abandoned if on_dask else lambda tally: None)
    except NamesakesError as error:
        return str(error)


def _stop_if_abandoned(tally: Tally) -> None:
    """When its command ends, Dask marks a running task as cancelled but cannot stop its thread."""
    from distributed import get_worker

    worker = get_worker()
    if worker.state.tasks[worker.get_current_task()].state == "cancelled":
        raise NamesakesError("the command that asked for this crawl has ended")


def _cocite(plan: Plan, batch: Batch) -> None:
    with open_store(plan.db) as store:
        for name in batch.names:
            # A case that was forgotten meanwhile has been reported already.
            with suppress(BadInputError):
                save_cocited(store, name)
