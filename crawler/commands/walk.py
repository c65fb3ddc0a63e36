"""`python -m crawler walk`. `scrapy crawl walker` takes its options from here too."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from crawler.crawling.collector import collecting_seldom
from namesakes.cli import db_option, encoding_option, examples, scheduler_option
from namesakes.errors import BadInputError

if TYPE_CHECKING:
    from crawler.crawling.options import CrawlOptions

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
        "python -m crawler walk --search brave --subjects customers.csv --query fraud",
        "python -m crawler walk --seeds many-names.csv -s DOWNLOAD_DELAY=2",
    ),
)
@click.option(
    "--seeds",
    metavar="SEEDS",
    help="URLs with commas between, or a file or folder of results: a list, a table, JSON, HTML.",
)
@click.option("--person", metavar="NAME", help="The name.  [default: what most results share]")
@click.option(
    "--search",
    type=click.Choice(["searxng", "brave"]),
    help="Get the seeds by searching for --person or --subjects.",
)
@click.option(
    "--subjects",
    metavar="FILE",
    type=click.Path(path_type=Path, readable=False),
    help="A table of people. Only their names and aliases are searched for.",
)
@click.option(
    "--query", metavar="WORDS", multiple=True, help="Also search for each name with these words."
)
@encoding_option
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
@collecting_seldom()
def command(settings: dict[str, str], **given: Any) -> None:
    """Fetch a name's search results, and walk their links to find related pages."""
    from crawler.crawling.options import CrawlOptions

    options = CrawlOptions(**given)
    options.check()

    from crawler.crawling.configuration import load_settings
    from crawler.crawling.crawl import Crawl
    from crawler.crawling.runner import run_spider
    from crawler.crawling.summary import report

    chosen = {"ALLOW_PRIVATE": True} if options.allow_private else {}
    crawl = Crawl(options, use_all_cores=True)
    report(crawl, run_spider(crawl, load_settings({**settings, **chosen})))


def options_from_arguments(arguments: Mapping[str, object]) -> "CrawlOptions":
    """The spider's arguments, read as this command's options. `seeds` may be a list of URLs."""
    from crawler.crawling.options import CrawlOptions

    given = {key.replace("-", "_"): value for key, value in arguments.items() if value is not None}
    known = [str(option.name) for option in command.params if option.name != "settings"]
    if unknown := sorted(given.keys() - set(known)):
        raise BadInputError(f"there is no option {unknown[0]}: use {', '.join(known)}")
    if isinstance(seeds := given.get("seeds"), list | tuple):
        given["seeds"] = ",".join(seeds)
    if isinstance(query := given.get("query"), str):
        given["query"] = [query]
    try:
        parsed = command.make_context("walker", [], default_map=given).params
    except click.ClickException as error:
        raise BadInputError(" ".join(error.format_message().split())) from None
    return CrawlOptions(**{name: parsed[name] for name in known})
