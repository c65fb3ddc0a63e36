"""`python -m crawler import`."""

import shlex
from collections import Counter
from pathlib import Path

import click

from crawler.commands.status import by_status
from crawler.store.records import Status
from namesakes.cli import db_option, encoding_option, examples
from namesakes.terminal import count, say


@click.command(
    "import",
    epilog=examples(
        "python -m crawler import weps2007/training",
        'python -m crawler import saved-pages --person "Jane Hunter"',
        'python -m crawler import crawl.warc.gz --person "Jane Hunter"',
    ),
)
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--person",
    metavar="NAME",
    help="Whom the pages are about, or one case of a corpus.  [default: the name that most share]",
)
@db_option
@encoding_option
@click.option(
    "-s",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    help="Change a limit: MAX_RESULTS, MAX_LINKS or DOWNLOAD_MAXSIZE.",
)
def command(
    path: Path, person: str | None, db: str | None, encoding: str | None, settings: tuple[str, ...]
) -> None:
    """Store a WePS corpus, a folder of saved pages or a WARC, with no network."""
    from crawler.importing import import_path
    from crawler.importing.bodies import ImportLimits
    from namesakes.workers import raise_failures

    imported = import_path(path, db, person, ImportLimits.from_settings(settings), encoding)
    cases = imported.cases
    if imported.inferred:
        say(f'The name that most results share is "{imported.inferred}"; --person gives another.')
    if cases:
        statuses: Counter[Status] = sum(cases.values(), Counter())
        what = count(len(cases), "case") if len(cases) > 1 else next(iter(cases))
        say(f"Imported {what}: {by_status(statuses)}")
        if statuses[Status.PENDING]:
            say("A pending result has no saved page, and is kept with its title and snippet.")
        for name, changes in imported.changes.items():
            for rank, change in changes.items():
                say(f"{name}, result {rank}: {change}")
        say(f"Next: python -m clusterer run{f' --db {shlex.quote(imported.store)}' if db else ''}")
    raise_failures(imported.failures, len(cases.keys() | imported.failures.keys()))
