"""`python -m crawler walk`. `scrapy crawl walker` takes its options from here too."""

import math
from dataclasses import replace
from typing import Any

import click

from namesakes.cli import db_option, examples, scheduler_option
from namesakes.errors import BadInputError

# A century, in seconds or in days: far from where dates overflow.
_MAX_SECONDS = 3e9
_MAX_DAYS = 36_500


def _a_number(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and math.isnan(value):
        raise click.BadParameter("nan is not a number")
    return value


def _pairs(context: click.Context, option: click.Parameter, given: list[str]) -> dict[str, str]:
    if not all("=" in pair for pair in given):
        raise click.BadParameter("write NAME=VALUE")
    return dict(pair.split("=", 1) for pair in given)


@click.command(
    "walk",
    epilog=examples(
        'python -m crawler walk --person "Jane Hunter" --seeds urls.txt',
        'python -m crawler walk --person "Jane Hunter" --search searxng --max-time 120',
        "python -m crawler walk --seeds many-names.csv -s DOWNLOAD_DELAY=2",
    ),
)
@click.option("--seeds", metavar="SEEDS", help="URLs with commas between, a file, or a folder.")
@click.option("--person", metavar="NAME", help="The name.  [default: what most results share]")
@click.option(
    "--search", type=click.Choice(["searxng", "brave"]), help="Search for --person to get seeds."
)
@db_option
@click.option(
    "--k",
    type=click.Choice([0, 8, 16]),
    default=8,
    help="Related pages a result. 0 fetches the results alone.",
)
@click.option(
    "--walk",
    type=click.Choice(["frugal", "paper"]),
    default="frugal",
    help="Fetch only the likely related pages, or follow every walker.",
)
@click.option(
    "--scope",
    type=click.Choice(["domain", "host"]),
    default="domain",
    help="What a link must leave to be followed.",
)
@click.option("--max-pages", metavar="N", type=click.IntRange(1), help="Fetch at most this many.")
@click.option(
    "--max-time",
    metavar="SECONDS",
    type=click.FloatRange(0, _MAX_SECONDS, min_open=True),
    callback=_a_number,
    help="Stop after this long.",
)
@click.option(
    "--max-age",
    metavar="DAYS",
    type=click.FloatRange(0, _MAX_DAYS),
    default=7,
    callback=_a_number,
    help="Fetch a stored page again if it is older.",
)
@click.option(
    "--random-seed", metavar="N", type=click.IntRange(0), default=0, help="For --walk paper."
)
@click.option("--allow-private", is_flag=True, help="Allow loopback and intranet addresses.")
@scheduler_option
@click.option(
    "-s",
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_pairs,
    help="A Scrapy setting. LOG_LEVEL=INFO shows Scrapy's log.",
)
def command(
    seeds: str | None,
    person: str | None,
    search: str | None,
    db: str | None,
    k: int,
    walk: Any,
    scope: Any,
    random_seed: int,
    settings: dict[str, str],
    **rest: Any,
) -> None:
    """Fetch a name's search results, and walk their links to find related pages."""
    if seeds is not None and search:
        raise BadInputError("give --seeds or --search, not both")
    if seeds is None and not (search and person):
        raise BadInputError(
            "there are no seeds: give --seeds FILE (with make, SEEDS=FILE), or set SEARXNG_URL or"
            " BRAVE_API_KEY and give --person with --search"
        )

    from crawler.crawling.run import Options, make_settings
    from crawler.crawling.summary import crawl_with_progress, sum_up
    from crawler.seeds import read_cases
    from crawler.seeds.search import search as search_for
    from crawler.store.database import open_store
    from crawler.walk.parameters import PPR8, PPR16

    chosen = replace(PPR16 if k == 16 else PPR8, mode=walk, scope=scope, random_seed=random_seed)
    options = Options(walk=chosen if k else None, settings=make_settings(settings), **rest)
    listings = (
        [search_for(search, person)] if search and person else read_cases(seeds or "", person)
    )
    with open_store(db, create=True) as store:
        sum_up(store, crawl_with_progress(store, listings, options), len(listings))
