"""Making cases from a search service, for one name or for a table of subjects."""

from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import replace

from scrapy.crawler import Crawler

from crawler.crawling.options import CrawlOptions
from crawler.seeds import SeedList
from crawler.seeds.raw import RawSeed, gather
from crawler.seeds.search import phrase
from crawler.seeds.search_services import SERVICES
from crawler.store.records import Seed
from crawler.urls import page_url
from namesakes.errors import NamesakesError
from namesakes.naming import name_key
from namesakes.problems import report
from namesakes.subjects import Subject, read_subjects
from namesakes.terminal import progress_bar, warn

# After so many names in a row have failed, the fault is the service's and the rest are not tried.
_FAILURES_IN_A_ROW = 3


class CaseSearch:
    """Of a subject, only the name and the aliases are ever sent to the service."""

    def __init__(self, crawler: Crawler, options: CrawlOptions) -> None:
        self._options = options
        self._service = SERVICES[options.search or ""](crawler.engine.download_async)
        if options.subjects:
            subjects = read_subjects(options.subjects, options.encoding)
        else:
            subjects = [Subject(" ".join((options.person or "").split()))]
            phrase(subjects[0].name)
        self._namesakes: dict[str, list[Subject]] = {}
        for subject in subjects:
            self._namesakes.setdefault(name_key(subject.name), []).append(subject)

    async def run(
        self, stored: Collection[str], failures: dict[str, Exception]
    ) -> AsyncIterator[SeedList]:
        """A list of results for each name. A name whose search fails is added to `failures`.

        Names that are not `stored` yet go first, so that a list which outlasts a quota can be
        finished by running the same command again.
        """
        known = set(map(name_key, stored))
        errors: list[NamesakesError] = []
        searched = with_results = 0
        with progress_bar("Searching", unit="names", total=len(self._namesakes)) as bar:
            for key in sorted(self._namesakes, key=known.__contains__):
                subjects = self._namesakes[key]
                found: list[RawSeed] = []
                name = subjects[0].name
                if len(errors) < _FAILURES_IN_A_ROW:
                    try:
                        await self._search(subjects, found)
                        errors.clear()
                    except NamesakesError as error:
                        errors.append(error)
                searched += bool(found) or not errors
                if errors and found:
                    warn(f"Some results for {name} are missing: {errors[-1]}")
                elif errors:
                    failures[name] = errors[-1]
                if (seeds := _seed_list(subjects, found)).seeds:
                    with_results += 1
                    yield seeds
                elif not errors and len(self._namesakes) > 1:
                    warn(f"{self._service.name} found no results for {name}.")
                bar.update()
        if not searched:
            raise errors[0]
        if not with_results and not failures:
            whom = f'"{name}"' if len(self._namesakes) == 1 else "any of the names"
            raise NamesakesError(
                f"{self._service.name} found no results for {whom}: check the spelling"
            )

    async def _search(self, subjects: Sequence[Subject], found: list[RawSeed]) -> None:
        """Add to `found`, which keeps what has come so far if the service fails."""
        names: dict[str, str] = {}
        for name in (name for one in subjects for name in (one.name, *one.aliases)):
            names.setdefault(name.casefold(), name)
        for words in dict.fromkeys(["", *self._options.query]):
            for name in names.values():
                async for result in self._service.search(name, words):
                    found.append(result)


def _seed_list(subjects: Sequence[Subject], found: Sequence[RawSeed]) -> SeedList:
    """The results in the order found, and then the pages known to be the subjects' own."""
    known = gather(
        RawSeed(f"the url of {one.name}", {"url": url}) for one in subjects for url in one.urls
    )[0]
    report("subjects", known.problems)
    by_url: dict[str, Seed] = {}
    for seed in (*gather(found)[0].seeds, *known.seeds):
        by_url.setdefault(page_url(seed.url), seed)
    ranked = (replace(seed, rank=rank) for rank, seed in enumerate(by_url.values(), 1))
    return SeedList(subjects[0].name, tuple(ranked))
