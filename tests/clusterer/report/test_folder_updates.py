"""Runs into a folder that holds a report already."""

import csv
import json
import resource
import stat
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pytest
from lxml import html

from clusterer import cluster_texts, write_report
from clusterer.report.folder import write_rendered
from clusterer.report.folder.spool import render
from clusterer.report.folder.update import Origin
from clusterer.runs import many_cases
from crawler.store.database import open_store
from crawler.store.forgetting import forget
from namesakes.errors import NamesakesError
from tests.clusterer import hunters


@pytest.fixture(scope="module")
def found():
    pages = [(hunters.url(rank), text) for rank, text in hunters.TEXTS.items()]
    return cluster_texts(hunters.NAME, pages, "hac")


@pytest.fixture
def run(found, tmp_path):
    """Write these cases, from a store that has the cases `stored`."""

    def write(names, stored=None, store="one.db"):
        cases = (render(replace(found, name=name), several=len(names) > 1) for name in names)
        return write_rendered(cases, tmp_path, origin=Origin([store], lambda: stored))

    return write


def cases_in(folder):
    """The folder's cases, once every file has been seen to agree on them."""
    names = sorted(c["name"] for c in json.loads((folder / "people.json").read_bytes())["cases"])
    with (folder / "people.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert not any(None in row or None in row.values() for row in rows)
    assert sorted(row["person"].lstrip("'") for row in rows if row["rank"] == "1") == names
    links = html.parse(folder / "index.html").xpath("//h2/a[starts-with(@href, 'cases/')]/@href")
    pages = [folder / unquote(link) for link in links] or [folder / "index.html"]
    assert sorted(html.parse(page).findtext(".//h1") for page in pages) == names
    assert len(list(folder.glob("*.clust.xml"))) == len(names)
    assert len(list(folder.glob("cases/*.html"))) == len(links)
    assert not list(folder.rglob(".*"))
    return names


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("earlier", [["A"], ["A", '=C, "Jr"']])
def test_a_run_of_one_case_keeps_the_others(run, tmp_path, earlier):
    run(earlier, earlier)
    for _ in range(2):
        assert run(["B"], [*earlier, "B"]).kept == tuple(earlier)
        assert cases_in(tmp_path) == sorted([*earlier, "B"])
    assert json.loads((tmp_path / "people.json").read_bytes())["cases"][0]["name"] == "B"


@pytest.mark.parametrize("earlier", [["Forgotten"], ["A", "Forgotten"], ["A", "B", "Forgotten"]])
def test_a_forgotten_case_goes_from_every_file(run, tmp_path, earlier):
    run(earlier, earlier)
    run(["A"], ["A", "B"])
    assert cases_in(tmp_path) == sorted({"A", *earlier} - {"Forgotten"})
    assert not any(b"Forgotten" in content for content in contents(tmp_path).values())


def test_the_users_own_files_stay(run, tmp_path):
    run(["A", "Forgotten"])
    theirs = {tmp_path / "cases/notes.html": b"mine", tmp_path / "Gold.clust.xml": b"mine"}
    theirs[tmp_path / "cases/Forgotten copy.html"] = (
        tmp_path / "cases/Forgotten.html"
    ).read_bytes()
    for path, content in theirs.items():
        path.write_bytes(content)
    run(["A"], ["A"])
    assert contents(tmp_path).items() >= theirs.items()


def test_a_case_from_another_store_or_from_python_is_not_taken_for_forgotten(run, found, tmp_path):
    run(["A"], ["A"], store="other.db")
    write_report(replace(found, name="B"), tmp_path)
    run(["C"], ["C"])
    assert cases_in(tmp_path) == ["A", "B", "C"]
    run(["D"], ["D"], store="other.db")
    assert cases_in(tmp_path) == ["B", "C", "D"]


def test_a_csv_with_fewer_columns_from_an_earlier_release_is_carried_over(run, tmp_path):
    run(["A"])
    path = tmp_path / "people.csv"
    with path.open(encoding="utf-8", newline="") as file:
        rows = [row[:14] for row in csv.reader(file)]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    run(["B"])
    assert cases_in(tmp_path) == ["A", "B"]


def test_runs_at_once_all_end_up_in_the_folder(run, tmp_path):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda name: run([name], list("ABCD")), "ABCD"))
    assert cases_in(tmp_path) == list("ABCD")


@pytest.mark.parametrize("locked", ["B.clust.xml", "B.html", "people.csv", "index.html"])
def test_a_locked_file_leaves_the_report_as_it_was(run, tmp_path, monkeypatch, locked):
    def replace_unless_locked(source, target, replace=Path.replace):
        if target.name == locked:
            raise PermissionError(13, "in use", str(source), None, str(target))
        return replace(source, target)

    run(["A", "B", "Forgotten"])
    before = contents(tmp_path)
    monkeypatch.setattr(Path, "replace", replace_unless_locked)
    with pytest.raises(NamesakesError, match=f"{locked}: in use.*is as it was"):
        run(["C", "B"], ["A", "B", "C"])
    assert contents(tmp_path) == before


def test_a_write_that_runs_out_of_room_leaves_the_report_as_it_was(run, tmp_path):
    run(["A"])
    before = contents(tmp_path)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(NamesakesError, match="is as it was"):  # noqa: PT012
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, limits[1]))
        try:
            run(["B"])
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(tmp_path) == before


def test_new_files_are_private_and_replaced_ones_keep_their_mode(run, tmp_path):
    run(["A", "B"])
    paths = list(tmp_path.rglob("*"))
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in paths} == {0}
    (tmp_path / "people.csv").chmod(0o644)
    run(["A", "B"])
    assert [path.name for path in paths if path.stat().st_mode & 0o077] == ["people.csv"]


def test_a_store_that_stops_in_mid_run_costs_no_case_its_files(tmp_path, monkeypatch):
    def stop(_):
        path.rename(tmp_path / "away.db")
        store.engine.dispose()

    monkeypatch.setenv("NAMESAKES_WORKERS", "1")
    path, folder = tmp_path / "store.db", tmp_path / "report"
    with open_store(path, create=True) as store:
        for name in ("A Hunter", "B Hunter", "C Hunter"):
            hunters.fill(store, name)
        many_cases.report_cases(store, method="hac", folder=folder)
        forget(store, "C Hunter")
        report = many_cases.report_cases(store, method="hac", folder=folder, each=stop)
    assert list(report.failures) == ["B Hunter"]
    assert cases_in(folder) == ["A Hunter", "B Hunter", "C Hunter"]

    (tmp_path / "away.db").rename(path)
    with open_store(path) as store:
        many_cases.report_cases(store, "A Hunter", method="hac", folder=folder)
    assert cases_in(folder) == ["A Hunter", "B Hunter"]
