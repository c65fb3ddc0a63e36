"""`python -m clusterer run`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from clusterer.methods.table import DEFAULT, METHODS, Parameters
from namesakes.cli import db_option, examples, scheduler_option
from namesakes.errors import BadInputError
from namesakes.terminal import progress_bar, say

if TYPE_CHECKING:
    from clusterer.findings import Findings

# With more cases than this, each gets one line.
_CASES_IN_FULL = 10


@click.command(
    "run",
    epilog=examples(
        "python -m clusterer run",
        'python -m clusterer run --person "Jane Hunter" --method ppr-hac --out hunter',
    ),
)
@db_option
@click.option("--person", "people", metavar="NAME", multiple=True, help="Only this case.")
@click.option("--method", metavar="METHOD", default=DEFAULT, help=f"One of {', '.join(METHODS)}.")
@click.option(
    "--model",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A model from `train`, for `learned`.  [default: the shipped model]",
)
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    default="report",
    help="The folder for the report, JSON, CSV and WePS answers.",
)
@scheduler_option
def command(
    db: str | None,
    people: tuple[str, ...],
    method: str,
    model: Path | None,
    out: Path,
    scheduler: str | None,
) -> None:
    """Sort each case's results into people, save them, and write the report."""
    from clusterer.report.terminal import case_lines
    from clusterer.runs.many_cases import report_cases
    from crawler.store.cases import choose_cases
    from crawler.store.database import open_store
    from namesakes.workers import raise_failures

    parameters = Parameters(model=_read_model(model, method)) if model else None
    with open_store(db) as store:
        names = choose_cases(store, people)
        with progress_bar("Clustering", unit="cases", total=len(names)) as bar:

            def show(findings: "Findings") -> None:
                bar.clear()
                for line in case_lines(findings, brief=len(names) > _CASES_IN_FULL):
                    say(line)
                bar.update()

            batch = report_cases(
                store,
                names,
                method=method,
                parameters=parameters,
                folder=out,
                scheduler=scheduler,
                each=show,
            )
    if batch.index:
        if batch.kept:
            others = [*batch.kept[:_CASES_IN_FULL], *["…"] * (len(batch.kept) > _CASES_IN_FULL)]
            say(f"From earlier runs, the report also holds: {', '.join(others)}")
        say(f"Report: {batch.index}")
    raise_failures(batch.failures, len(names))


def _read_model(path: Path, method: str) -> bytes:
    """Refuse a bad file once, and not for every case."""
    from clusterer.methods.learned.model import load_model

    if method != "learned":
        raise BadInputError(f"--model is for `learned`, and {method} has no use for it")
    content = path.read_bytes()
    load_model(content)
    return content
