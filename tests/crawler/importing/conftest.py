import sys
from subprocess import CompletedProcess

import pytest

from crawler.__main__ import crawler
from namesakes.cli import main


@pytest.fixture(autouse=True)
def _no_worker_processes(monkeypatch):
    monkeypatch.setenv("NAMESAKES_WORKERS", "1")


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Run the crawler's command line in this process, in a folder of its own."""

    def run(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", list(map(str, arguments)))
        with pytest.raises(SystemExit) as end:
            main(crawler)
        return CompletedProcess(arguments, end.value.code or 0, *capsys.readouterr())

    return run
