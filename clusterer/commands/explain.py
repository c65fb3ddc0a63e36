"""`python -m clusterer explain`."""

import click

from namesakes.cli import db_option, examples
from namesakes.terminal import say


@click.command("explain", epilog=examples('python -m clusterer explain "Jane Hunter" 3 7'))
@click.argument("name")
@click.argument("ranks", type=int, nargs=2, metavar="RANK RANK")
@db_option
@click.option("--method", metavar="METHOD", help="[default: the one last run on the case]")
def command(name: str, ranks: tuple[int, int], db: str | None, method: str | None) -> None:
    """Show the evidence for and against two results being about one person."""
    from clusterer import open_store
    from clusterer.report.terminal import explanation_lines, result_line
    from clusterer.runs.stored_case import Runner

    with open_store(db) as store:
        runner = Runner.as_last_run(store, name, method)
        pair = runner.explain(*ranks)
        results = {result.rank: result for result in runner.compared().case.results}
    for rank in ranks:
        say(result_line(results[rank]))
    for line in (f"Method: {runner.method}", *runner.caveats, *explanation_lines(pair)):
        say(line)
