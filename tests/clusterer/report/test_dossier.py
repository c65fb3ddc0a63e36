"""`match` as a user runs it, and the files that it writes."""

import csv
import json
import stat
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256

import pytest
from click.testing import CliRunner
from warcio.archiveiterator import ArchiveIterator

from clusterer import Subject, match_texts, note_page, report_subjects, write_dossier
from clusterer.commands.match import command
from crawler.store.cases import save_case
from crawler.store.database import open_store
from crawler.store.pages import save_pages
from crawler.store.records import Capture, Seed
from namesakes.errors import BadInputError, NamesakesError
from tests.clusterer.hunters import (
    LATER_OBOIST,
    NAME,
    OBOIST,
    SURGEON,
    TEXTS,
    UNREAD,
    fill,
    page,
    url,
)

THE_OBOIST = "Principal oboist of the Tromsø Chamber Orchestra"
CUSTOMERS = f"""customer_id,name,employer,job,url
C1,{NAME},Tromsø Chamber Orchestra,oboist,
C3,John Pike,Acme,clerk,
C2,{NAME},,,www.site4.test/hunter/
"""


@pytest.fixture
def case(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NAMESAKES_WORKERS", "1")
    with open_store("namesakes.db", create=True) as store:
        fill(store)
        yield store


@pytest.fixture
def home(tmp_path):
    return tmp_path / "dossiers" / "Jane_Hunter"


def match(*arguments, fails=None):
    done = CliRunner().invoke(command, list(map(str, arguments)))
    assert isinstance(done.exception, fails or type(None)), done.exception
    return done


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def records(path):
    with path.open("rb") as file:
        found = ArchiveIterator(file, check_digests="raise")
        return [(one.rec_headers, one.content_stream().read()) for one in found][1:]


def everything(folder):
    return "".join(path.read_text("utf-8", "replace") for path in folder.rglob("*.*"))


def fetched(rank, text, month):
    capture = Capture(f"<p>{text}".encode("utf-16"), "text/html; charset=utf-16")
    return replace(
        page(rank, text), capture=capture, fetched_at=datetime(2024, month, 1, tzinfo=UTC)
    )


def test_json_is_all_that_is_printed_and_has_every_result(case):
    (subject,) = json.loads(match(NAME, "--about", THE_OBOIST, "--format", "json").stdout)[
        "subjects"
    ]
    assert (subject["id"], subject["name"], subject["found"]) == (NAME, NAME, True)
    verdicts = {row["rank"]: row["verdict"] for row in subject["results"]}
    assert verdicts == dict.fromkeys(range(1, 11), "other") | {
        **dict.fromkeys(OBOIST, "subject"),
        UNREAD: "check",
    }


def test_no_output_has_what_only_the_description_says(case, tmp_path):
    (tmp_path / "about.txt").write_text(f"{THE_OBOIST}\nSuspected by Zugzwang Bank", "utf-8")
    save_pages(case, [fetched(1, f"{TEXTS[1]} Jane Hunter was born on 9 June 1984.", 4)])
    given = [NAME, "--about-file", "about.txt", "--born", "1953-02-17", "--alias", "Jane Quisling"]
    printed = match(*given).output + match(NAME, "--format", "json").output
    shown = (printed + everything(tmp_path / "dossiers")).lower()
    assert "tromsø" in shown
    for secret in ("zugzwang", "suspected", "1953-02", "february", "quisling"):
        assert secret not in shown


def test_a_dossier_has_nothing_of_a_namesake_and_is_private(case, home):
    match(NAME, "--about", THE_OBOIST)
    assert {path.suffix for path in home.iterdir()} == {".html", ".csv", ".json", ".warc"}
    for path in home.iterdir():
        text = path.read_text("utf-8")
        assert url(1) in text
        assert not any(word in text for word in (url(2), "Leeds", "Merino", "cardiac"))
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_the_archive_has_every_version_as_it_was_fetched(case, home):
    versions = [fetched(3, TEXTS[3], 4), fetched(3, f"{TEXTS[3]} She was jailed for fraud.", 5)]
    for version in versions:
        save_pages(case, [version])
    match(NAME, "--about", THE_OBOIST)
    archived = records(home / "pages.warc")
    responses = [(head, body) for head, body in archived if head["WARC-Type"] == "response"]
    assert [body for _, body in responses] == [one.capture.body for one in versions]
    head, body = responses[-1]
    assert (head["WARC-Target-URI"], head["WARC-Date"]) == (url(3), "2024-05-01T00:00:00Z")
    listed = {row["rank"]: row["sha256"] for row in rows(home / "pages.csv")}
    assert (
        head["WARC-Payload-Digest"]
        == f"sha256:{listed['3']}"
        == f"sha256:{sha256(body).hexdigest()}"
    )
    assert {head["WARC-Target-URI"] for head, _ in archived} == set(map(url, OBOIST))


def test_a_list_gets_a_row_each_and_a_subject_with_no_case_stops_no_other(case, tmp_path):
    (tmp_path / "list.csv").write_text(CUSTOMERS, "utf-8")
    done = match("--subjects", "list.csv", "--format", "json", fails=NamesakesError)
    assert 'C3: there is no case "John Pike"' in done.stderr
    found = {
        subject["id"]: tuple(r["rank"] for r in subject["results"] if r["verdict"] == "subject")
        for subject in json.loads(done.stdout)["subjects"]
    }
    assert list(found.items()) == [("C1", OBOIST), ("C3", ()), ("C2", SURGEON)]
    summary = rows(tmp_path / "dossiers" / "summary.csv")
    assert [(row["outcome"], row["pages"]) for row in summary] == [
        ("found", "5"),
        ("not matched", ""),
        ("found", "3"),
    ]
    assert "C2" not in everything((tmp_path / "dossiers" / summary[0]["dossier"]).parent).split()
    assert match(NAME).stdout.count("Dossier: ") == 2


def test_changes_and_flags_are_in_the_terminal_and_in_every_file_twice_over(case, home, tmp_path):
    (tmp_path / "list.csv").write_text(f"name,about\n{NAME},{THE_OBOIST}\n", "utf-8")
    match("--subjects", "list.csv")
    save_case(case, NAME, [Seed(url(11))])
    save_pages(case, [fetched(11, f"{LATER_OBOIST} It was a fraud.", 4)])
    for _ in range(2):
        printed = match("--subjects", "list.csv", "--flag", "Fraud").stdout
        assert "[new]  [Fraud]" in printed
        assert "UTC: 1 new" in printed
        assert "UTC: 1 new" in (home / "dossier.html").read_text("utf-8")
        marked = [row for row in rows(home / "pages.csv") if row["change"] or row["flagged"]]
        assert [(row["rank"], row["change"], row["flagged"]) for row in marked] == [
            ("11", "new", "Fraud")
        ]
        assert '"change": "new"' in (home / "pages.json").read_text()
        assert "new" in [head["Namesakes-Change"] for head, _ in records(home / "pages.warc")]
        (row,) = rows(home.parent / "summary.csv")
        assert (row["new"], row["flagged"]) == ("1", "1")


def test_text_from_pages_and_users_stays_text(case, tmp_path, tab):
    hostile = '=1+1 <img src=x onerror=alert(1)> \x1b[2J"'
    save_pages(case, [replace(fetched(1, f"{TEXTS[1]} fraud {hostile}", 4), title=hostile)])
    subject = Subject(NAME, id="../<b>up", about=THE_OBOIST)
    report_subjects(case, [subject])
    note_page(case, NAME, 1, hostile)
    batch = report_subjects(case, [subject], flags="fraud")
    dossier = (tmp_path / "dossiers" / batch.rows[0].dossier).resolve()
    assert dossier.parents[1] == tmp_path / "dossiers"
    assert rows(dossier.with_name("pages.csv"))[0]["note"].startswith("'=1+1")
    assert "\x1b" not in match(NAME).output
    report_subjects(case, [subject], flags="fraud")
    tab.goto(batch.summary.resolve().as_uri())
    tab.get_by_role("link", name=NAME).click()
    assert tab.locator("h1").inner_text() == f"{NAME} (../<b>up)"
    assert tab.locator("#r1 mark").inner_text() == "fraud"
    assert "<img" in tab.locator("#r1 .note").inner_text()


def test_a_file_of_the_users_own_is_not_replaced(case, home):
    match(NAME, "--about", THE_OBOIST)
    (home / "pages.csv").write_text("my own notes")
    assert "would be lost" in str(match(NAME, fails=BadInputError).exception)
    assert (home / "pages.csv").read_text() == "my own notes"


@pytest.mark.parametrize(
    "given", [[], [NAME, "--subjects", __file__], ["--subjects", __file__, "--born", 1979]]
)
def test_a_name_and_a_table_exclude_each_other(given):
    assert match(*given, fails=SystemExit).exit_code == 2


def test_texts_get_a_dossier_with_no_archive(tmp_path):
    found = match_texts(NAME, {url(rank): text for rank, text in TEXTS.items()}, THE_OBOIST)
    dossier = write_dossier(found, tmp_path)
    assert {path.suffix for path in dossier.parent.iterdir()} == {".html", ".csv", ".json"}


@pytest.mark.parametrize("on", ["cores", "dask"])
def test_workers_give_the_rows_that_one_process_does(on, request, tmp_path, monkeypatch):
    db = request.getfixturevalue("postgres_db") if on == "dask" else tmp_path / "store.db"
    scheduler = request.getfixturevalue("dask_cluster")().address if on == "dask" else None
    subjects = [Subject(name, about=THE_OBOIST) for name in (NAME, "Jane A. Hunter", "John Pike")]
    with open_store(db, create=True) as store:
        fill(store)
        fill(store, "Jane A. Hunter")
        monkeypatch.setenv("NAMESAKES_WORKERS", "2")
        spread = report_subjects(store, subjects, folder=tmp_path / "a", scheduler=scheduler)
        monkeypatch.setenv("NAMESAKES_WORKERS", "1")
        assert spread.rows == report_subjects(store, subjects, folder=tmp_path / "b").rows
    assert [row.pages for row in spread.rows] == [5, 5, None]
