"""Completing a crawl's settings with the project's, and refusing those that cannot work."""

import logging
import math
import os
from collections.abc import Callable, Mapping
from functools import partial

from scrapy.settings import SETTINGS_PRIORITIES, BaseSettings, Settings
from scrapy.utils.misc import load_object

from crawler import settings as project
from namesakes.errors import BadInputError

# Each with its least value.
_WHOLE_NUMBERS = {
    "CONCURRENT_REQUESTS": 0,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 1,
    "DOWNLOAD_MAXSIZE": 0,
    "MAX_LINKS": 1,
    "MAX_RESULTS": 1,
    "REDIRECT_MAX_TIMES": 0,
    "RETRY_TIMES": 0,
}
_SECONDS = "ANSWER_TIMEOUT CRAWL_DELAY_MAX DOWNLOAD_DELAY DOWNLOAD_TIMEOUT RETRY_AFTER_MAX"
_FLAGS = """
    ALLOW_PRIVATE DOWNLOAD_VERIFY_CERTIFICATES HTTPPROXY_ENABLED REDIRECT_ENABLED RETRY_ENABLED
    ROBOTSTXT_OBEY
"""
# A subclass may take the place of one of these, but nothing may remove it.
_REQUIRED = {
    "ITEM_PIPELINES": ["crawler.pipelines.TrackingPipeline", "crawler.pipelines.StorePipeline"],
    "DOWNLOADER_MIDDLEWARES": [
        "crawler.middlewares.private_addresses.PrivateAddressMiddleware",
        "crawler.middlewares.private_addresses.PrivateNameMiddleware",
        "crawler.middlewares.robots.RobotsTxtMiddleware",
        "crawler.middlewares.rate_limit.RateLimitMiddleware",
    ],
}


def load_settings(chosen: Mapping[str, object]) -> Settings:
    """The project's settings, under those of `SCRAPY_SETTINGS_MODULE`, under the chosen ones."""
    settings = Settings()
    settings.setmodule(project, "project")
    if module := os.environ.get("SCRAPY_SETTINGS_MODULE"):
        try:
            settings.setmodule(module, "project")
        except ImportError as error:
            raise BadInputError(f"SCRAPY_SETTINGS_MODULE cannot be imported: {error}") from None
    for name, value in chosen.items():
        try:
            settings.set(name, value, "cmdline")
        except (TypeError, ValueError):
            raise BadInputError(f'{name} is a JSON object, such as {{"name": 500}}') from None
    return settings


def complete_settings(settings: BaseSettings) -> None:
    """Give the spider its store and its guards, whatever settings it was started with."""
    for name in filter(str.isupper, dir(project)):
        # The process has acted on this one already.
        if not settings.getpriority(name) and name != "TWISTED_REACTOR_ENABLED":
            settings.set(name, getattr(project, name), "project")
    for scheme, handler in project.DOWNLOAD_HANDLERS.items():
        if scheme not in settings["DOWNLOAD_HANDLERS"]:
            settings["DOWNLOAD_HANDLERS"][scheme] = handler
    if _is_chosen(settings, "LOG_LEVEL") or settings["LOG_FILE"]:
        settings.set("LOG_ENABLED", True, "spider")
    # Whoever sets DOWNLOAD_TIMEOUT alone means that a site has that long to answer.
    if _is_chosen(settings, "DOWNLOAD_TIMEOUT") and not _is_chosen(settings, "ANSWER_TIMEOUT"):
        settings.set("ANSWER_TIMEOUT", 0, "spider")


def check_settings(settings: BaseSettings) -> None:
    """Refuse a bad value in one line, where Scrapy would give a traceback or take it as meant."""

    def check(name: str, is_good: Callable[[str], object], what: str) -> None:
        try:
            if is_good(name):
                return
        except (TypeError, ValueError):
            pass
        raise BadInputError(f"{name} is {what}, not {settings[name]!r}")

    def is_from(least: int, read: Callable[[str], float], name: str) -> bool:
        return least <= read(name) < math.inf

    for name, least in _WHOLE_NUMBERS.items():
        check(name, partial(is_from, least, settings.getint), f"a whole number of {least} or more")
    for name in _SECONDS.split():
        check(name, partial(is_from, 0, settings.getfloat), "a number of 0 or more")
    for name in _FLAGS.split():
        check(name, lambda name: settings.getbool(name) in (True, False), "True or False")
    check(
        "RETRY_HTTP_CODES", lambda name: [0, *map(int, settings.getlist(name))], "a list of codes"
    )
    levels = logging.getLevelNamesMapping()
    check(
        "LOG_LEVEL",
        lambda name: settings[name] in (*levels, *levels.values()),
        "DEBUG, INFO, WARNING, ERROR or CRITICAL",
    )
    _check_components(settings)


def runs_in_one_process(settings: BaseSettings) -> bool:
    """Whether a feed or a pipeline must see every item, or a reactor forbids a second crawl."""
    return bool(
        settings.getdict("FEEDS")
        or settings.getdict("ITEM_PIPELINES")
        or settings.getbool("TWISTED_REACTOR_ENABLED")
    )


def _check_components(settings: BaseSettings) -> None:
    for name, required in _REQUIRED.items():
        try:
            paths = settings.get_component_priority_dict_with_base(name)
        except ValueError as error:
            raise BadInputError(str(error)) from None
        classes = [one for one in map(load_object, paths) if isinstance(one, type)]
        for path in required:
            if not any(issubclass(one, load_object(path)) for one in classes):
                raise BadInputError(f"{name} may replace {path} with a subclass, but not remove it")
    for name in ("DOWNLOAD_HANDLERS", "DOWNLOAD_HANDLERS_BY_NAME"):
        for path in filter(None, settings.getdict(name).values()):
            try:
                load_object(path)
            except (ImportError, NameError, ValueError) as error:
                raise BadInputError(f"{path}, in {name}, cannot be loaded: {error}") from None


def _is_chosen(settings: BaseSettings, name: str) -> bool:
    """Whether the user set this, on the command line or in a module of settings."""
    on_top = (settings.getpriority(name) or 0) > SETTINGS_PRIORITIES["project"]
    return on_top or settings[name] != getattr(project, name)
