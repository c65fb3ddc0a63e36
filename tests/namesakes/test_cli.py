import subprocess
import sys

import pytest

from clusterer.__main__ import clusterer
from crawler.__main__ import crawler
from crawler.store.cases import save_case
from crawler.store.records import Seed
from namesakes import __version__
from tests.commands import run_here

PROGRAMS = {"crawler": crawler, "clusterer": clusterer}


@pytest.mark.parametrize("program", PROGRAMS)
def test_each_program_says_its_version(cli, program):
    assert cli(program, "--version").stdout == f"namesakes {__version__}\n"


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_help_has_an_example(program):
    for name, command in PROGRAMS[program].commands.items():
        assert f"python -m {program} {name}" in command.epilog


@pytest.mark.parametrize("program", PROGRAMS)
def test_help_loads_no_large_library(program):
    script = f"import sys, {program}.__main__; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "scipy", "scrapy", "sqlalchemy", "aiohttp", "nltk"} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["crawler", "stats"], "status"),
        (["crawler", "status", "--bd", "x"], "--bd"),
        (["crawler", "status"], "there is no store at namesakes.db"),
        (["crawler", "forget"], "NAME"),
        (["crawler", "status", "http://me:s3cret@a.test/"], "(http://a.test/)"),
    ],
)
def test_bad_input_exits_2_with_one_line_that_names_the_cause(arguments, cause, tmp_path):
    done = run_here(tmp_path, *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    assert cause in line


def test_status_lists_cases_and_forget_removes_one(store, db, tmp_path):
    save_case(store, "Ada Quill", [Seed("http://a.test/"), Seed("ftp://b.test/")])
    save_case(store, "Bo Reed", [Seed("http://a.test/")])
    assert run_here(tmp_path, "crawler", "status", "--db", db).stdout.splitlines() == [
        "Ada Quill: 2 results (1 pending, 1 unsupported)",
        "Bo Reed: 1 result (1 pending)",
        "2 cases: 3 results (2 pending, 1 unsupported)",
    ]
    assert (
        "Forgot Ada Quill, and 1 page"
        in run_here(tmp_path, "crawler", "forget", "ada quill", "--db", db).stdout
    )
    left = run_here(tmp_path, "crawler", "status", env={"NAMESAKES_DB": db})
    assert left.stdout == "Bo Reed: 1 result (1 pending)\n"
