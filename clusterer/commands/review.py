"""`python -m clusterer review`."""

import sys

import click

from namesakes.cli import db_option, examples
from namesakes.terminal import say


@click.command(
    "review",
    epilog=examples(
        "python -m clusterer review", 'python -m clusterer review --person "Jane Hunter"'
    ),
)
@db_option
@click.option("--person", "people", metavar="NAME", multiple=True, help="Only this case.")
@click.option("--method", metavar="METHOD", help="[default: the one last run on each case]")
@click.option("--port", type=click.IntRange(0, 65535), metavar="PORT", help="[default: any free]")
def command(db: str | None, people: tuple[str, ...], method: str | None, port: int | None) -> None:
    """Open the report in a browser, and correct it by clicking."""
    import webbrowser
    from threading import Thread

    from clusterer import open_store
    from clusterer.review.editor import Editor
    from clusterer.review.server import serve

    def announce(url: str) -> None:
        say(f"Review at {url}")
        say("Corrections are saved as you make them. Ctrl-C stops.")
        if sys.stdout.isatty():
            Thread(target=webbrowser.open, args=[url], daemon=True).start()

    with open_store(db) as store:
        serve(Editor(store, people, method), port or 0, announce)
