"""Running a command line in the test's own process, which saves a second or more each time."""

import io
import os
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from importlib import import_module
from subprocess import CompletedProcess
from unittest import mock

import pytest

from namesakes.cli import main


def run_here(folder, program, *arguments, env=None):
    """As the `cli` fixture, with one worker. Not for `scrapy`, whose reactor starts only once."""
    command = getattr(import_module(f"{program}.__main__"), program)
    argv = [program, *map(str, arguments)]
    with (
        chdir(folder),
        mock.patch.object(sys, "argv", argv),
        mock.patch.dict(os.environ, {"NAMESAKES_WORKERS": "1"} | (env or {})),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
        pytest.raises(SystemExit) as end,
    ):
        main(command)
    return CompletedProcess(argv, end.value.code or 0, out.getvalue(), err.getvalue())
