"""The manual's `sh`, `sql` and `python` blocks are run. `shell` blocks need the world outside."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from clusterer.__main__ import clusterer
from crawler.__main__ import crawler

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PROGRAMS = {"crawler": crawler, "clusterer": clusterer}


def text(page):
    return page.read_text(encoding="utf-8")


def blocks(page, languages):
    return re.findall(rf"^```({languages})\n(.*?)^```", text(page), re.DOTALL | re.MULTILINE)


def pages_with(languages):
    chosen = [page for page in PAGES if blocks(page, languages)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


def shell(script, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path}
    done = subprocess.run(["sh", "-ec", script], cwd=folder, env=env, capture_output=True)
    assert done.returncode == 0, f"{script}\n{done.stderr.decode()}"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    shell("python -m crawler demo; python -m clusterer run", folder)
    return folder


@pages_with("sh|python")
def test_the_documented_commands_and_programs_run(page, demo, tmp_path):
    shutil.copytree(demo, tmp_path, dirs_exist_ok=True)
    for language, code in blocks(page, "sh|python"):
        if language == "python":
            (tmp_path / "example.py").write_text(code, encoding="utf-8")
        shell("python example.py" if language == "python" else code, tmp_path)


def test_the_documented_sql_finds_rows_on_both_databases(db, sql, cli_here):
    assert cli_here("crawler", "demo", "--db", db).returncode == 0
    for command in (["run"], ["match", "Robin Calloway", "--result", 2]):
        assert cli_here("clusterer", *command, "--db", db).returncode == 0
    for page in PAGES:
        for _, query in blocks(page, "sql"):
            assert sql(query), query


def test_the_views_have_the_documented_columns(store):
    views = re.findall(r"^\| `(\w+)` \| `([\w, ]+)` \|", text(ROOT / "docs/store.md"), re.MULTILINE)
    assert len(views) == 7
    with store.read() as connection:
        for view, columns in views:
            assert ", ".join(connection.exec_driver_sql(f"SELECT * FROM {view}").keys()) == columns


@pages_with("shell")
def test_commands_that_cannot_be_run_here_at_least_parse(page):
    for _, code in blocks(page, "shell"):
        for line in code.replace("\\\n", " ").splitlines():
            if found := re.search(r"python -m (crawler|clusterer) (.*)", line):
                name, *arguments = shlex.split(found[2], comments=True)
                command = PROGRAMS[found[1]].commands[name]
                command.make_parser(click.Context(command)).parse_args(arguments)


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_command_and_option_is_documented(program):
    manual = "".join(map(text, PAGES))
    for name, command in PROGRAMS[program].commands.items():
        assert f"python -m {program} {name}" in text(ROOT / "docs/commands.md")
        for option in command.params:
            if isinstance(option, click.Option):
                assert any(spelling in manual for spelling in option.opts), (name, option.opts)


def test_the_readme_lists_every_page():
    assert [page for page in PAGES[1:] if f"](docs/{page.name}) |" not in text(PAGES[0])] == []


def test_the_architecture_names_every_package():
    packages = [path.parent for top in PROGRAMS for path in (ROOT / top).rglob("__init__.py")]
    names = [f"`{package.relative_to(ROOT).as_posix()}/`" for package in packages]
    assert [name for name in names if name not in text(ROOT / "docs/architecture.md")] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_within_the_manual_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]
