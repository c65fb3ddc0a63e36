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
    from clusterer.runs.stored_case import regrouping_by

    with open_store(db) as store:
        say(recorded_line(ruling := different(store, name, *ranks)))
        for line in regrouped_lines(*regrouping_by(store, name, ruling.number)) if ruling else ():
            say(line)
