"""What the user sees of a crawl: a progress bar, then the results by status."""

import shlex
from collections import Counter
from collections.abc import Sequence

from crawler.commands.status import by_status
from crawler.crawling.run import Crawl, Options, Outcome, nothing_fetched
from crawler.seeds import SeedList
from crawler.store.cases import load_case, status_counts
from crawler.store.database import Store
from crawler.store.location import locate
from crawler.store.records import Status
from namesakes.errors import NamesakesError
from namesakes.terminal import count, progress_bar, say
from namesakes.workers import raise_failures

# With more cases than this, only those with no result read get a line.
_CASES_LISTED = 20


def crawl_with_progress(store: Store, listings: Sequence[SeedList], options: Options) -> Outcome:
    with progress_bar("Crawling", unit="pages") as bar:

        def show(ready: int, wanted: int) -> None:
            bar.total = wanted
            bar.update(ready - bar.n)

        crawl = Crawl(store, options, show)
        try:
            crawl.run(listings)
        except KeyboardInterrupt:
            bar.close()
            say("What has arrived is saved. The same command carries on.")
            raise
    return crawl.outcome


def sum_up(store: Store, outcome: Outcome, cases: int) -> None:
    """Print what became of the results, and raise if a case failed or no result was read."""
    tally = outcome.tally
    names = [name for name in outcome.names if name not in tally.failures]
    counts = status_counts(store, names) if names else {}
    total = sum(counts.values(), Counter[Status]())
    if outcome.inferred:
        say(f"Most results name {outcome.names[0]}. If they are about another, give --person.")
    for name, statuses in counts.items():
        if len(counts) <= _CASES_LISTED or not statuses[Status.OK]:
            say(f"{name}: {by_status(statuses)}")
    if len(counts) > 1:
        say(f"{count(len(counts), 'case')}: {by_status(total)}")
    if total[Status.OK]:
        skipped = f" {count(outcome.skipped, 'case')} had nothing left." if outcome.skipped else ""
        say(f"Asked the web for {count(tally.fetched, 'page')}.{skipped}")
    if tally.unrefreshed:
        say(f"Kept the older text of {count(tally.unrefreshed, 'page')} that failed this time.")
    if tally.stopped:
        left = f"{count(total[Status.PENDING], 'result')} to fetch"
        left += f" and {count(tally.walks_left, 'walk')} to finish" if tally.walks_left else ""
        say(f"Stopped early, as {tally.stopped}. Left: {left}. The same command carries on.")
    if total[Status.OK]:
        default = locate(None) == store.engine.url
        say(
            "Next: python -m clusterer run"
            + ("" if default else f" --db {shlex.quote(str(store))}")
        )
    raise_failures(tally.failures, cases)
    if not total[Status.OK]:
        if tally.stopped:
            raise NamesakesError(f"no result could be fetched before it stopped: {tally.stopped}")
        raise nothing_fetched(result.page for result in load_case(store, names[0], ()).results)
