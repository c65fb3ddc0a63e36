"""A `cli` fixture that starts no process. A folder's conftest imports it in place of the usual."""

import importlib
import sys
from subprocess import CompletedProcess

import pytest

from namesakes.cli import main


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    def run(program, *arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", [program, *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main(getattr(importlib.import_module(f"{program}.__main__"), program))
        return CompletedProcess(sys.argv, end.value.code or 0, *capsys.readouterr())

    return run
