"""What the two command lines have in common: options, help, and failure in one line."""

import atexit
import gc
import importlib
import io
import os
import pkgutil
import sys
from types import ModuleType
from typing import NoReturn

import click

from namesakes import __version__
from namesakes.errors import NamesakesError, cause_of
from namesakes.problems import masked
from namesakes.terminal import warn

db_option = click.option(
    "--db",
    metavar="DB",
    help="A SQLite path or a SQLAlchemy URL.  [default: $NAMESAKES_DB, else namesakes.db]",
)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    help="The encoding of a file that is not Unicode, such as windows-1250.",
)
scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Spread the cases over the workers of this Dask scheduler.",
)


def examples(*commands: str) -> str:
    """An epilog for `--help`. Click leaves a paragraph that starts with \\b unwrapped."""
    return "\n".join(["\b", "Examples:", *(f"  {command}" for command in commands)])


def program(summary: str, commands: ModuleType, epilog: str) -> click.Group:
    """A command line made of the `command` in each module of a package."""
    modules = pkgutil.iter_modules(commands.__path__, f"{commands.__name__}.")
    group = click.Group(
        help=summary,
        commands=[importlib.import_module(module.name).command for module in modules],
        epilog=epilog,
        context_settings={
            "help_option_names": ["-h", "--help"],
            "max_content_width": 100,
            "show_default": True,
        },
    )
    return click.version_option(__version__, message="namesakes %(version)s")(group)


def main(command: click.Command) -> NoReturn:
    """Run a command line. `NAMESAKES_TRACEBACK=1` shows where an unforeseen failure arose."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Spares the collector a last look over every object, which is a third of a short command.
    atexit.register(gc.freeze)
    try:
        sys.exit(command.main(standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        _fail(_discreet(error.format_message()), error.exit_code)
    except click.Abort:
        _fail("interrupted", 130)
    except NamesakesError as error:
        _fail(str(error), error.exit_status)
    except Exception as error:
        if os.environ.get("NAMESAKES_TRACEBACK"):
            raise
        _fail(_discreet(cause_of(error)), 1)


def _discreet(message: str) -> str:
    """A library's message, which may quote what was typed, on one line and with no password."""
    return " ".join(map(masked, message.split()))


def _fail(cause: str, status: int) -> NoReturn:
    warn(f"error: {cause}")
    sys.exit(status)
