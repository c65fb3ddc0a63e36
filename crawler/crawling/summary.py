"""What a command says when its crawl has ended."""

import shlex
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import redirect_stdout
from datetime import datetime
from typing import TYPE_CHECKING

from crawler.commands.status import by_status
from crawler.crawling.crawl import Crawl, nothing_fetched
from crawler.crawling.plan import CrawlInterruptedError, CrawlProgress
from crawler.store.cases import case_names, load_case, load_changes, load_seeds, status_counts
from crawler.store.database import Store, open_store
from crawler.store.location import locate
from crawler.store.records import Status
from namesakes.errors import NamesakesError
from namesakes.terminal import count, say
from namesakes.workers import raise_failures

if TYPE_CHECKING:
    from crawler.spiders.walker import WalkerSpider

# With more cases than this, only those with no result read get a line.
_CASES_LISTED = 20
_CHANGES_LISTED = 20


def report(crawl: Crawl, spider: "WalkerSpider") -> None:
    """Print what became of the results, and raise if the crawl or one of its cases failed."""
    feeds_use_stdout = any(str(uri).startswith("stdout:") for uri in spider.settings["FEEDS"])
    with redirect_stdout(sys.stderr if feeds_use_stdout else sys.stdout):
        if isinstance(spider.error, CrawlInterruptedError):
            say("What has arrived is saved. The same command carries on.")
        if spider.error:
            raise spider.error
        if not spider.store:
            raise NamesakesError(f"nothing was crawled, as {spider.progress.stopped}")
        with open_store(crawl.options.db) as store:
            _sum_up(store, crawl, spider.progress)


def _sum_up(store: Store, crawl: Crawl, progress: CrawlProgress) -> None:
    stored = set(case_names(store))
    names = [name for name in crawl.sizes if name in stored and name not in progress.failures]
    counts = status_counts(store, names) if names else {}
    total = sum(counts.values(), Counter[Status]())
    if crawl.inferred and names:
        say(f"Most results name {names[-1]}. If they are about another, give --person.")
    for name, statuses in counts.items():
        if len(counts) <= _CASES_LISTED or not statuses[Status.OK]:
            say(f"{name}: {by_status(statuses)}")
    if len(counts) > 1:
        say(f"{count(len(counts), 'case')}: {by_status(total)}")
    if total[Status.OK]:
        skipped = f" {count(crawl.skipped, 'case')} had nothing left." if crawl.skipped else ""
        say(f"Asked the web for {count(progress.fetched, 'page')}.{skipped}")
    if progress.unrefreshed:
        say(f"Kept the older text of {count(progress.unrefreshed, 'page')} that failed this time.")
    if progress.fetched:
        _list_changes(store, counts, crawl.started)
    if progress.dropped:
        say(f"A pipeline kept {count(progress.dropped, 'page')} from the store.")
    if progress.stopped:
        left = f"{count(total[Status.PENDING], 'result')} to fetch"
        if progress.walks_left:
            left += f" and {count(progress.walks_left, 'walk')} to finish"
        say(f"Stopped early, as {progress.stopped}. Left: {left}. The same command carries on.")
    if total[Status.OK]:
        say(f"Next: {_next_command(store, crawl)}")

    if progress.component_error:
        raise NamesakesError(progress.component_error)
    raise_failures(progress.failures, len(crawl.sizes.keys() | progress.failures.keys()))
    if not total[Status.OK]:
        if progress.stopped or not names:
            cause = progress.stopped or "no case is left"
            raise NamesakesError(f"no result could be fetched before it stopped: {cause}")
        raise nothing_fetched(result.page for result in load_case(store, names[0], ()).results)


def _list_changes(store: Store, names: Iterable[str], since: datetime) -> None:
    """The results whose pages this crawl found to have changed or gone."""
    lines = []
    for name in names:
        changes = {
            rank: change
            for rank, change in load_changes(store, name).items()
            if any(when and when >= since for when in (change.changed_at, change.gone_since))
        }
        urls = {seed.rank: seed.url for seed in load_seeds(store, name)} if changes else {}
        lines += [f"  {name}, result {n}, {urls[n]}: {changes[n]}" for n in sorted(changes)]
    if lines:
        say(f"{count(len(lines), 'result')} changed or went away:")
    for line in lines[:_CHANGES_LISTED]:
        say(line)
    if len(lines) > _CHANGES_LISTED:
        say(f"  and {len(lines) - _CHANGES_LISTED:,} more, which the report marks")


def _next_command(store: Store, crawl: Crawl) -> str:
    words = ["python", "-m", "clusterer"]
    options = crawl.options
    words += ["match", "--subjects", str(options.subjects)] if options.subjects else ["run"]
    if options.subjects and options.encoding:
        words += ["--encoding", options.encoding]
    if locate(None) != store.engine.url:
        words += ["--db", str(store)]
    return shlex.join(words)
