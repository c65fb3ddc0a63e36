"""`python -m crawler status`."""

from collections import Counter

import click

from crawler.store.records import Status
from namesakes.cli import db_option, examples
from namesakes.terminal import count, say


@click.command(
    "status",
    epilog=examples("python -m crawler status", 'python -m crawler status --person "Jane Hunter"'),
)
@db_option
@click.option("--person", "people", metavar="NAME", multiple=True, help="Only this case.")
def command(db: str | None, people: tuple[str, ...]) -> None:
    """List the cases in the store, with their results by status."""
    from crawler.store.cases import choose_cases, status_counts
    from crawler.store.database import open_store

    with open_store(db) as store:
        choose_cases(store, people)
        counts = status_counts(store, people)
    for name, statuses in counts.items():
        say(f"{name}: {by_status(statuses)}")
    if len(counts) > 1:
        say(f"{count(len(counts), 'case')}: {by_status(sum(counts.values(), Counter()))}")


def by_status(statuses: Counter[Status]) -> str:
    """Such as "40 results (38 ok, 1 robots, 1 gone)"."""
    parts = ", ".join(f"{statuses[status]:,} {status}" for status in Status if statuses[status])
    return f"{count(statuses.total(), 'result')} ({parts})"
