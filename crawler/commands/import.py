"""`python -m crawler import`."""

from pathlib import Path

import click

from namesakes.cli import db_option
from namesakes.terminal import count, say


@click.command("import")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@db_option
def command(path: Path, db: str | None) -> None:
    """Store a WePS corpus."""
    from crawler.importing import import_path
    from crawler.store.database import open_store

    with open_store(db, create=True) as store:
        say(f"Imported {count(len(import_path(store, path)), 'case')}.")
