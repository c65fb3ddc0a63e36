"""`scrapy crawl`, replaced so that it has the options, messages and exit statuses of `walk`."""

import argparse
import json

import click
from scrapy.commands import crawl

from crawler.commands.walk import command as walk
from crawler.fetching.policy import is_chosen
from namesakes.cli import main
from namesakes.errors import BadInputError


class Command(crawl.Command):
    requires_crawler_process = False

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        # A command that takes any arguments, as Scrapy has parsed them already.
        anything = {"ignore_unknown_options": True, "allow_extra_args": True}
        main(click.Command(None, anything, callback=lambda: self._walk(args, opts)))

    def _walk(self, args: list[str], opts: argparse.Namespace) -> None:
        if args != ["walker"]:
            raise BadInputError("write `scrapy crawl walker`, and each option as -a NAME=VALUE")
        if opts.output or opts.overwrite_output:
            raise BadInputError("the spider exports no items: it fills the store (-a db=DB)")
        given = {name.replace("-", "_"): value for name, value in opts.spargs.items()}
        known = [str(option.name) for option in walk.params if option.name != "settings"]
        if unknown := sorted(given.keys() - set(known)):
            raise BadInputError(f"there is no option {unknown[0]}: use {', '.join(known)}")
        settings = self.settings
        assert settings is not None
        chosen = {k: v for k, v in settings.copy_to_dict().items() if is_chosen(settings, k)}
        given["settings"] = [
            f"{name}={json.dumps(value) if isinstance(value, dict) else value}"
            for name, value in chosen.items()
        ]
        with walk.make_context("walker", [], default_map=given) as context:
            walk.invoke(context)
