"""`python -m clusterer different`."""

import click

from namesakes.cli import db_option, examples
from namesakes.terminal import say


@click.command("different", epilog=examples('python -m clusterer different "Jane Hunter" 3 7'))
@click.argument("name")
@click.argument("ranks", type=int, nargs=2, metavar="RANK RANK")
@db_option
def command(name: str, ranks: tuple[int, int], db: str | None) -> None:
    """Record that two results are about different people. It holds in every later run."""
    from clusterer import different, open_store
    from clusterer.report.terminal import recorded_line, regrouped_lines
    from clusterer.runs.stored_case import regrouping_since
    from crawler.store.corrections import load_feedback

    with open_store(db) as store:
        before = load_feedback(store, name)
        say(recorded_line(ruling := different(store, name, *ranks)))
        for line in regrouped_lines(*regrouping_since(store, name, before)) if ruling else ():
            say(line)
