"""`python -m clusterer corrections`."""

import click

from namesakes.cli import db_option, examples
from namesakes.terminal import say


@click.command(
    "corrections",
    epilog=examples(
        "python -m clusterer corrections", 'python -m clusterer corrections "Jane Hunter" --undo 2'
    ),
)
@click.argument("name", required=False)
@click.option(
    "--undo", "numbers", type=int, multiple=True, metavar="NUMBER", help="Remove this correction."
)
@db_option
def command(name: str | None, numbers: tuple[int, ...], db: str | None) -> None:
    """List the corrections of one case or of all, or undo some."""
    from clusterer import list_corrections, open_store, undo
    from clusterer.report.terminal import regrouped_lines
    from clusterer.runs.stored_case import regrouping_since
    from crawler.store.cases import find_case
    from crawler.store.corrections import corrected_cases, load_feedback

    if numbers and not name:
        raise click.UsageError("give the case's NAME with --undo")
    with open_store(db) as store:
        if name and numbers:
            before = load_feedback(store, name)
            for ruling in undo(store, name, *numbers):
                say(f"Undid correction {ruling.number}: {ruling}.")
            for line in regrouped_lines(*regrouping_since(store, name, before)):
                say(line)
            return
        names = [find_case(store, name)] if name else corrected_cases(store)
        listed = [(name, ruling) for name in names for ruling in list_corrections(store, name)]
    for case, ruling in listed:
        say(f"{case}, correction {ruling.number}: {ruling}")
    if not listed:
        say("There are no corrections.")
