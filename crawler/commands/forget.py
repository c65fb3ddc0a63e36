"""`python -m crawler forget`."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from namesakes.cli import db_option, examples
from namesakes.errors import BadInputError, NamesakesError
from namesakes.terminal import count, say

if TYPE_CHECKING:
    from crawler.store.database import Store

_RANKS = re.compile(r"(\d{1,10})(?:[-–](\d{1,10}))?")
_LONGEST_RANGE = 1_000_000


@click.command(
    "forget",
    epilog=examples(
        'python -m crawler forget "Jane Hunter"',
        'python -m crawler forget "Jane Hunter" --result 7 12 41-80',
    ),
)
@click.argument("name")
@click.argument("more", metavar="", nargs=-1)
@click.option(
    "--result",
    "results",
    metavar="RANK...",
    multiple=True,
    help="Remove only these results. Give ranks, or ranges such as 41-80.",
)
@db_option
def command(name: str, more: tuple[str, ...], results: tuple[str, ...], db: str | None) -> None:
    """Remove a case or some of its results, and every page that was kept for them alone."""
    from crawler.store.database import open_store
    from crawler.store.erasure import NotErasedError

    if more and not results:
        raise BadInputError("put a name of several words in quotes, and ranks after --result")
    ranks = _parse_ranks([*results, *more]) if results else None
    with open_store(db) as store:
        try:
            _forget(store, name, ranks)
        except NotErasedError as obstacle:
            raise NamesakesError(
                f"the deleted text is still in the files of {store}: {obstacle}."
                " Put that right, then run this command again to erase it"
            ) from None
    say("Reports, dossiers and backups already written are not changed: delete or rewrite them.")


def _forget(store: "Store", name: str, ranks: set[int] | None) -> None:
    from crawler.store.cases import NoSuchCaseError, find_case, load_seeds
    from crawler.store.erasure import erase
    from crawler.store.forgetting import NoSuchResultError, forget

    try:
        name = find_case(store, name)
        pages = forget(store, name, ranks)
    except (NoSuchCaseError, NoSuchResultError) as error:
        # This may be the second try of a command that deleted them, but could not erase them.
        left = isinstance(error, NoSuchResultError) and any(
            seed.rank in (ranks or ()) for seed in load_seeds(store, name)
        )
        if left or not erase(store):
            raise
        missing = "such result" if isinstance(error, NoSuchResultError) else f'case "{name}"'
        say(f"The store has no {missing} now. What was forgotten earlier is erased from its files.")
        return
    what = f"{count(len(ranks), 'result')} of {name}" if ranks else name
    say(f"Forgot {what}, and {count(pages.removed, 'page')} that no other case needs.")
    if pages.shared:
        say(f"Kept {count(pages.shared, 'page')} of those results, which another case needs.")


def _parse_ranks(given: Sequence[str]) -> set[int]:
    ranks: set[int] = set()
    for part in " ".join(given).replace(",", " ").split() or [""]:
        found = _RANKS.fullmatch(part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not 0 < len(span) <= _LONGEST_RANGE:
            raise BadInputError(f"--result takes ranks such as 7 or 41-80, not {part!r}")
        ranks.update(span)
    return ranks
