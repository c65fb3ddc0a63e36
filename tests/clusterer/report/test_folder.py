import csv
import json
import re
from dataclasses import replace
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from clusterer import cluster_texts, write_report
from clusterer.evaluation.weps import read_clusters
from clusterer.report import exports
from clusterer.report.folder import write_rendered
from clusterer.report.folder.spool import render
from namesakes.errors import BadInputError
from tests.clusterer.hunters import NAME, OBOIST, TEXTS, url


@pytest.fixture(scope="module")
def found():
    return cluster_texts(NAME, [(url(rank), text) for rank, text in TEXTS.items()], "hac")


def named(found, *names):
    return [replace(found, name=name) for name in names]


def listing(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")}


def rows(folder):
    with (folder / "people.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_every_file_gives_the_same_people_even_where_they_overlap(found, tmp_path):
    oboist, surgeon, farmer = found.people
    surgeon = replace(surgeon, members=(*surgeon.members, oboist.members[0]))
    write_report(replace(found, people=(oboist, surgeon, farmer)), tmp_path)

    expected = [set(OBOIST), set(surgeon.ranks), {8}]
    (case,) = json.loads((tmp_path / "people.json").read_bytes())["cases"]
    page = html.parse(tmp_path / "index.html")
    assert list(read_clusters(tmp_path / "Jane_Hunter.clust.xml")) == expected
    assert [{one["rank"] for one in person["results"]} for person in case["people"]] == expected
    assert [
        {int(row["rank"]) for row in rows(tmp_path) if row["cluster"] == id_} for id_ in "123"
    ] == expected
    assert [
        set(map(int, card.xpath(".//*[@class='rank']/text()"))) for card in page.xpath("//article")
    ] == expected
    assert len(page.xpath("//@id")) == len(set(page.xpath("//@id")))


def test_the_csv_opens_in_excel_with_its_accents(found, tmp_path):
    write_report(found, tmp_path)
    data = (tmp_path / "people.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfperson,")
    assert data.count(b"\r\n") == 1 + len(TEXTS)
    assert rows(tmp_path)[0]["label"] == "principal oboist, Tromsø Chamber Orchestra"


@given(st.text(" \t\r\n=+-@\";,'a\x00＝", max_size=8))
def test_no_cell_begins_like_a_formula_or_breaks_its_row(found, text):
    results = {rank: replace(one, title=text, url=text) for rank, one in found.results.items()}
    lines = exports.as_csv(replace(found, name=text, results=results)).decode().splitlines()
    table = list(csv.reader(lines))
    assert [len(row) for row in table] == [14] * len(TEXTS)
    assert not any(re.match(r"\s*[=+\-@＝]", cell) for row in table for cell in row)


def test_each_name_gets_its_own_files_inside_the_folder(found, tmp_path):
    names = ["index", "../up", "A/B", "A\\B", "A?B", "CON", "José", "Jose", "李明", "#1 100%"]
    folder = tmp_path / "out"
    write_report(named(found, *names), folder)

    links = html.parse(folder / "index.html").xpath("//h2/a/@href")
    assert [html.parse(folder / unquote(link)).findtext(".//h1") for link in links] == names
    assert len(list(folder.glob("*.clust.xml"))) == len(names)
    assert list(tmp_path.iterdir()) == [folder]


@pytest.mark.parametrize(
    "name", ["index.html", "people.json", "people.csv", "A.clust.xml", "cases/A.html"]
)
def test_a_file_that_is_not_ours_is_never_overwritten(found, tmp_path, name):
    (tmp_path / "cases").mkdir()
    (tmp_path / name).write_text("<clustering/>")
    with pytest.raises(BadInputError, match="would be lost"):
        write_report(named(found, "A", "B"), tmp_path)
    assert (tmp_path / name).read_text() == "<clustering/>"


def test_a_copy_that_the_user_made_of_our_file_is_kept(found, tmp_path):
    write_report(named(found, "A", "B"), tmp_path)
    copies = {"cases/A copy.html": "cases/A.html", "A before.clust.xml": "A.clust.xml"}
    for copy, original in copies.items():
        (tmp_path / copy).write_bytes((tmp_path / original).read_bytes())
    write_report(named(found, "A", "B"), tmp_path)
    assert listing(tmp_path) > set(copies)


def test_a_run_that_breaks_off_leaves_the_last_report_whole(found, tmp_path):
    write_report(named(found, "A", "B"), tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}

    def cases():
        yield from named(found, "A", "B")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_report(cases(), tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_the_index_names_a_case_that_failed(found, tmp_path):
    report = write_rendered(
        iter([render(found, several=True)]),
        tmp_path,
        failed={"Bo Chen": BadInputError("no related pages")},
    )
    text = html.parse(report.index).getroot().text_content()
    assert "Bo Chen could not be sorted into people: no related pages" in text


def test_two_answers_for_one_name_are_refused_as_they_would_share_a_file(found, tmp_path):
    with pytest.raises(BadInputError, match="given twice"):
        write_report(named(found, "Bo Chen", "BO CHEN"), tmp_path)


def test_a_page_is_shown_with_its_true_site_and_no_password(tmp_path):
    pages = [("https://bbc.test:s3cret@other.test/a@b", TEXTS[1]), ("file:///home/me/a.html", "")]
    found = cluster_texts(NAME, pages)
    page = write_report(found, tmp_path).read_text(encoding="utf-8")
    assert "s3cret" not in page
    assert '<span class="url">https://other.test/a@b<' in page
    assert [found.person_of(rank).description.sites for rank in (1, 2)] == [("other.test",), ()]
