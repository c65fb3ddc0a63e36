"""`python -m crawler related`."""

from pathlib import Path

import click

from namesakes.cli import db_option, encoding_option, examples
from namesakes.errors import BadInputError
from namesakes.terminal import count, say


@click.command("related", epilog=examples("python -m crawler related similar-pages.csv"))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@db_option
@encoding_option
def command(file: Path, db: str | None, encoding: str | None) -> None:
    """Load an outside service's related pages: a CSV of url,related_url, best first."""
    from crawler.importing.link_tables import read_related
    from crawler.store.database import open_store
    from crawler.store.related import save_imported

    lists = read_related(file, encoding)
    with open_store(db) as store:
        matched = save_imported(store, lists)
    if not matched:
        raise BadInputError(f"no url in {file} is a result in the store: crawl or import it first")
    say(f"Loaded related pages for {count(matched, 'result')}, from {count(len(lists), 'URL')}.")
