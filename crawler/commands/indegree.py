"""`python -m crawler indegree`."""

from pathlib import Path

import click

from namesakes.cli import db_option, encoding_option, examples
from namesakes.terminal import count, say


@click.command("indegree", epilog=examples("python -m crawler indegree majestic_million.csv"))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@db_option
@encoding_option
def command(file: Path, db: str | None, encoding: str | None) -> None:
    """Load sites' in-degrees: a CSV of domain,indegree, or the Majestic Million."""
    from crawler.importing.link_tables import read_indegrees
    from crawler.store.database import open_store
    from crawler.store.related import save_indegrees

    indegrees = read_indegrees(file, encoding)
    with open_store(db, create=True) as store:
        total = save_indegrees(store, sorted(indegrees.items()))
    say(f"Loaded the in-degrees of {count(total, 'site')}. Walks use them from now on.")
