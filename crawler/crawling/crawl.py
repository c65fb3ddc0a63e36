"""A whole crawl: finding and saving the cases, crawling them in batches, and co-citation."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING

from crawler.crawling.batch import BatchCrawl
from crawler.crawling.configuration import runs_in_one_process
from crawler.crawling.options import CrawlOptions
from crawler.crawling.plan import CrawlPlan
from crawler.crawling.workers import Workers, cocite, in_batches
from crawler.seeds import SeedList, read_cases, shared_name
from crawler.store.cases import case_names, check_result_count, load_seeds, save_case
from crawler.store.crawls import finished_cases, indegree_checksum
from crawler.store.pages import load_pages
from crawler.store.records import Page, Status
from crawler.urls import canonical
from namesakes.errors import BadInputError, NamesakesError
from namesakes.terminal import progress_bar
from namesakes.workers import cores

if TYPE_CHECKING:
    from crawler.spiders.walker import WalkerSpider


class Crawl:
    """The spider's usual job. Its attributes say what it has done so far, however it ends."""

    def __init__(self, options: CrawlOptions, *, use_all_cores: bool) -> None:
        """Only a command uses all cores. A user's program may not be safe to start again."""
        self.options = options
        self._use_all_cores = use_all_cores
        self.started = datetime.now(UTC)
        #: The cases as they are stored, each with its number of results.
        self.sizes: dict[str, int] = {}
        #: Whether a case's name was read from its results.
        self.inferred = False
        #: How many cases had nothing left to do.
        self.skipped = 0

    async def __call__(self, spider: "WalkerSpider") -> None:
        options, self._spider, self._progress = self.options, spider, spider.progress
        self._limit = spider.settings.getint("MAX_RESULTS")
        options.check()
        if options.scheduler and spider.settings.getdict("FEEDS"):
            raise BadInputError("a feed (-o) cannot be written by the workers of a scheduler")
        unnamed = await self._save_cases()
        with progress_bar("Crawling", unit="pages") as self._bar:
            plan = self._make_plan()
            for seeds in unnamed:
                await self._save_unnamed(seeds, plan)
            finished = finished_cases(self._store.sync, plan.recipe, plan.fresh_since)
            left = {name: size for name, size in self.sizes.items() if name not in finished}
            self.skipped = len(self.sizes) - len(left)
            await self._crawl(left, plan)

    async def _save_cases(self) -> list[SeedList]:
        """Save the lists of results that have a name, and return the others."""
        options = self.options
        if not options.search:
            found = read_cases(options.seeds or "", options.person, options.encoding, self._limit)
            self._open_store()
            for seeds in found:
                if seeds.name:
                    self._save_case(seeds)
            return [seeds for seeds in found if not seeds.name]

        # Here, so that a crawl from a list of results need not load it.
        from crawler.crawling.searching import CaseSearch

        search = CaseSearch(self._spider.crawler, options)
        self._open_store()
        async for seeds in search.run(case_names(self._store.sync), self._progress.failures):
            self._save_case(seeds)
        return []

    def _open_store(self) -> None:
        self._store = self._spider.open_store(self.options.db)
        if self.options.scheduler:
            self._store.sync.require_shared()

    def _make_plan(self) -> CrawlPlan:
        options, now = self.options, datetime.now(UTC)
        return CrawlPlan(
            walk=options.walk_parameters,
            recipe=f"{options.walk_parameters} {indegree_checksum(self._store.sync)}",
            started=now,
            fresh_since=now - timedelta(days=options.max_age),
            deadline=now + timedelta(seconds=options.max_time) if options.max_time else None,
            max_pages=options.max_pages,
        )

    def _save_case(self, seeds: SeedList) -> None:
        store = self._store.sync
        try:
            name = save_case(store, seeds.name or "", seeds.seeds, limit=self._limit)
        except BadInputError as error:
            self._progress.failures[seeds.name or ""] = error
        else:
            self.sizes[name] = len(load_seeds(store, name))

    async def _save_unnamed(self, seeds: SeedList, plan: CrawlPlan) -> None:
        try:
            name = await self._infer_name(seeds, plan)
        except BadInputError as error:
            self._progress.failures[""] = error
        else:
            self.inferred = True
            self._save_case(replace(seeds, name=name))

    async def _infer_name(self, seeds: SeedList, plan: CrawlPlan) -> str:
        check_result_count(len(seeds.seeds), self._limit)
        store = self._store.sync
        urls = tuple(filter(None, (canonical(seed.url) for seed in seeds.seeds)))
        if self.options.scheduler:
            self._workers().crawl([urls], plan, self._show)
        else:
            await self._batch(plan).crawl_unnamed(urls)
        pages = load_pages(store, urls)
        pages |= load_pages(store, filter(None, (page.redirect for page in pages.values())))
        try:
            return shared_name(seeds.seeds, pages)
        except BadInputError:
            if pages and not any(page.status == Status.OK for page in pages.values()):
                raise nothing_fetched(pages.values()) from None
            raise

    async def _crawl(self, sizes: Mapping[str, int], plan: CrawlPlan) -> None:
        batches = self._in_batches(sizes)
        # Under a page budget, each batch may spend only what those before it have left.
        if self._needs_workers(batches) and (self.options.scheduler or plan.max_pages is None):
            self._workers().crawl(batches, plan, self._show)
        else:
            for batch in batches:
                await self._batch(plan).crawl_cases(batch)
        # Only now, or which pages had arrived first would change the answer.
        if sizes and not self._progress.stopped:
            if self._needs_workers(batches := self._in_batches(self.sizes)):
                self._workers().cocite(batches)
            else:
                for name in self.sizes:
                    await self._store.run(partial(cocite, self._store.sync, name))

    def _in_batches(self, sizes: Mapping[str, int]) -> list[dict[str, int]]:
        return in_batches(sizes, remote=bool(self.options.scheduler))

    def _needs_workers(self, batches: Sequence[object]) -> bool:
        if self.options.scheduler:
            return bool(batches)
        allowed = self._use_all_cores and not runs_in_one_process(self._spider.settings)
        return allowed and len(batches) > 1 and cores() > 1

    def _workers(self) -> Workers:
        return Workers(self._spider, self._store.sync.url, self.options.scheduler)

    def _batch(self, plan: CrawlPlan) -> BatchCrawl:
        return BatchCrawl(self._spider, self._store, plan, self._show)

    def _show(self, share_known: float = 1) -> None:
        self._bar.total = round(self._progress.wanted / share_known)
        self._bar.update(self._progress.ready - self._bar.n)


def nothing_fetched(results: Iterable[Page]) -> NamesakesError:
    """The error for a crawl that read no result, with the commonest cause."""
    causes = Counter(page.detail for page in results)
    return NamesakesError(f"no result could be fetched: {causes.most_common(1)[0][0]}")
