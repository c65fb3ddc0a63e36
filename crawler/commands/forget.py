"""`python -m crawler forget`."""

import click

from namesakes.cli import db_option, examples
from namesakes.terminal import count, say


@click.command("forget", epilog=examples('python -m crawler forget "Jane Hunter"'))
@click.argument("name")
@db_option
def command(name: str, db: str | None) -> None:
    """Remove a case, its people and corrections, and every page that no other case needs."""
    from crawler.store.cases import find_case
    from crawler.store.database import open_store
    from crawler.store.forgetting import forget

    with open_store(db) as store:
        name = find_case(store, name)
        removed = forget(store, name)
    say(f"Forgot {name}, and {count(removed, 'page')} that no other case needs.")
    say("Reports already written still hold the case: delete them too.")
