"""Giving `scrapy crawl walker` the summary and the exit statuses of `python -m crawler walk`.

Scrapy's command knows only the statuses 0 and 1, and has no hook at its end. A program that runs
the spider itself is left alone: it is neither printed to nor exited.
"""

import asyncio
import sys
from functools import partial
from typing import Any

import click
from scrapy.crawler import Crawler

from crawler.crawling.summary import report
from namesakes.cli import main


def is_scrapy_command(crawler: Crawler) -> bool:
    """Whether the `scrapy` program is starting a crawl, and not a shell or a user's script."""
    return crawler.crawling and "scrapy.cmdline" in sys.modules


def report_when_done(crawler: Crawler) -> None:
    """Call this while the spider is being made, when the current task is the whole crawl."""
    if task := asyncio.current_task():
        task.add_done_callback(partial(_exit, crawler))


def _exit(crawler: Crawler, task: "asyncio.Task[Any]") -> None:
    def finish() -> None:
        if task.cancelled():
            raise click.Abort
        task.result()
        spider: Any = crawler.spider
        report(spider.job, spider)

    # A command that takes any arguments, as Scrapy has parsed them already.
    anything = {"ignore_unknown_options": True, "allow_extra_args": True}
    main(click.Command(None, anything, callback=finish))
