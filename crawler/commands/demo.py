"""`python -m crawler demo`."""

import os

import click

from namesakes.cli import db_option, examples


@click.command("demo", epilog=examples("python -m crawler demo", "python -m clusterer run"))
@db_option
def command(db: str | None) -> None:
    """Crawl a small fictional web, served from this machine, into the store."""
    from crawler.crawling.run import Options, make_settings
    from crawler.crawling.summary import crawl_with_progress, sum_up
    from crawler.demo import SEEDS
    from crawler.demo.server import serving
    from crawler.seeds import read_cases
    from crawler.store.database import open_store
    from crawler.walk.parameters import PPR8, PPR16

    listings = read_cases(str(SEEDS))
    settings = make_settings({"DOWNLOAD_DELAY": "0"})
    with open_store(db, create=True) as store, serving() as proxy:
        # Whatever proxy the user has set, every request stays on this machine.
        os.environ.update(http_proxy=proxy, https_proxy=proxy, all_proxy="", no_proxy="")
        # Both walks, so that every method can be tried.
        first, last = (
            crawl_with_progress(store, listings, Options(walk=walk, settings=settings))
            for walk in (PPR16, PPR8)
        )
        last.tally.add(first.tally)
        sum_up(store, last, len(listings))
