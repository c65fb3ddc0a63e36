import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner
from sqlalchemy import event, text

from clusterer import find_people, name_person, same
from clusterer.runs.subjects import match_subject, note_page
from crawler.commands.forget import command
from crawler.store import erasure
from crawler.store.cases import case_names, load_case, load_seeds, save_case
from crawler.store.crawls import save_crawl
from crawler.store.database import open_store
from crawler.store.forgetting import forget, sweep
from crawler.store.pages import save_pages
from crawler.store.records import Capture, Kind, Page, Related, Seed, Status
from crawler.store.related import save_related
from crawler.store.schema import metadata
from crawler.store.sites import take_turns
from namesakes.errors import BadInputError, NamesakesError
from tests.commands import run_here
from tests.crawler.store.files import stored_bytes

SECRET = "Ann Lee keeps a private matter to herself."


def url(name):
    return f"http://{name}.test/"


def read(name, words=SECRET, *, links=(), year=2020):
    return Page(
        url(name),
        Status.OK,
        fetched_at=datetime(year, 1, 1, tzinfo=UTC),
        blocks=(words,),
        links=tuple(map(url, links)),
        capture=Capture(words.encode(), "text/plain"),
    )


def run(db, *arguments):
    return CliRunner().invoke(command, [*arguments, "--db", db], catch_exceptions=False).stdout


def filled_tables(sql):
    return {table for table in metadata.tables if sql(f"SELECT 1 FROM {table} LIMIT 1")}


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(erasure, "PATIENCE_SECONDS", 0.1)


def test_forget_removes_the_pages_that_no_other_case_needs(store, db, sql, tmp_path):
    save_case(store, "Ann Lee", [Seed(url(name)) for name in ("own", "both", "end", "related")])
    save_case(store, "Bo Chen", [Seed(url("both")), Seed(url("moved"))])
    names = ("own", "both", "end", "related", "passed", "walked")
    save_pages(
        store,
        [*map(read, names), Page(url("moved"), Status.OK, redirect=url("end"))],
        [("Ann Lee", url("passed")), ("Ann Lee", url("walked")), ("Bo Chen", url("walked"))],
    )
    save_related(store, "Bo Chen", Kind.PPR8, {1: [Related(url("related"), 1)]})
    before = load_case(store, "Bo Chen")

    assert "Forgot Ann Lee, and 2 pages that no other case needs.\nKept 3" in run(db, "ann lee")

    kept = {url(name) for name in ("both", "end", "related", "walked")}
    assert {row[0] for row in sql("SELECT url FROM page_text")} == kept
    assert load_case(store, "Bo Chen") == before
    assert {row[0] for row in sql("SELECT url FROM page_versions")} == {url("both"), url("end")}
    assert url("related") not in str(sql("SELECT url FROM pages JOIN captures ON page_id = id"))
    assert (
        run_here(tmp_path, "crawler", "status", "--db", db).stdout == "Bo Chen: 2 results (2 ok)\n"
    )


def investigate(store):
    """A case with something in every table. All that comes of results 3 and 4 says "wrong"."""
    seeds = [Seed(url("a")), Seed(url("b")), Seed(url("wrong"), "wrong"), Seed(url("wrong2"))]
    save_case(store, "Ann Lee", seeds)
    pages = [read("a", links=["near", "wrong"]), read("b"), read("near")]
    pages += [read("wrong", "Ann Lee, a wrong surgeon", links=["far"]), read("far", "wrong too")]
    pages += [read("wrong", "Ann Lee, a wrong farmer", year=2021), read("wrong2", "wrong")]
    save_pages(store, pages, [("Ann Lee", page.url) for page in pages])
    lists = {1: [Related(url("near"), 1), Related(url("wrong"), 1)], 3: [Related(url("far"), 1)]}
    save_related(store, "Ann Lee", Kind.PPR8, lists)
    take_turns(store, {"wrong.test": 1})
    same(store, "Ann Lee", 1, 2)
    same(store, "Ann Lee", 3, 4)
    found = find_people(store, "Ann Lee", "one-in-one")
    name_person(store, found, found.person_of(3).id, "the wrong one")
    name_person(store, found, found.person_of(1).id, "the right one")
    for method in ("one-in-one", "hac"):
        find_people(store, "Ann Lee", method)
    match_subject(store, "Ann Lee", "an oboist", results=[1, 3])
    note_page(store, "Ann Lee", 3, "a wrong page")
    note_page(store, "Ann Lee", 1, "a right page")
    find_people(store, "Ann Lee", "hac")


def test_nothing_of_a_forgotten_case_is_left_in_the_files(store, sql):
    investigate(store)
    words = [
        b"private matter",
        b"Ann Lee",
        b"ann lee",
        b".test",
        b"right one",
        b"right page",
        b"oboist",
    ]
    assert all(word in stored_bytes(store) for word in words)
    forget(store, "Ann Lee")
    assert [word for word in words if word in stored_bytes(store)] == []
    assert filled_tables(sql) <= {"parameter_sets"}


def test_nothing_of_a_forgotten_result_is_left_and_the_others_keep_everything(store, db, sql):
    investigate(store)
    save_pages(store, [read("a", links=["near"], year=2021)])

    assert "Forgot 2 results of Ann Lee, and 3 pages" in run(db, "Ann Lee", "--result", "3", "4")

    left = stored_bytes(store)
    assert b"wrong" not in left
    assert all(word in left for word in (b"right one", b"right page", b"near.test"))
    assert sql("SELECT DISTINCT length(findings) FROM runs") == [(0,)]
    assert sql("SELECT rank FROM subject_results ORDER BY rank") == [(1,), (2,)]
    assert [one.ranks for one in find_people(store, "Ann Lee", "hac").people] == [(1, 2)]


def test_a_forgotten_result_goes_though_another_links_to_it(store, sql):
    investigate(store)
    forget(store, "Ann Lee", [3, 4])
    assert sorted(sql("SELECT url FROM page_text")) == [(url(n),) for n in ("a", "b", "near")]


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("--result 2 --result 4", [1, 3, 5]),
        ("--result 2,4", [1, 3, 5]),
        ("--result 1 3-4", [2, 5]),
        ("--result 2 9", "no result 9, so nothing was forgotten"),
        ("--result 1-5", "leave out --result"),
        ("--result 4-2", "takes ranks"),
        ("--result ,", "takes ranks"),
        ("--result 1-9999999999", "takes ranks"),
        ("2", "after --result"),
    ],
)
def test_ranks_are_read_as_typed_and_a_mistake_removes_nothing(tmp_path, typed, left):
    with open_store(tmp_path / "store.db", create=True) as store:
        save_case(store, "Ann Lee", [Seed(url(name)) for name in "abcde"])
        if isinstance(left, str):
            with pytest.raises(BadInputError, match=left):
                run(store.url, "Ann Lee", *typed.split())
            left = [1, 2, 3, 4, 5]
        else:
            run(store.url, "Ann Lee", *typed.split())
        assert [seed.rank for seed in load_seeds(store, "Ann Lee")] == left


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize("only", [[], ["--result", "1"]])
def test_an_open_query_is_reported_and_the_same_command_finishes_the_job(store, db, only):
    save_case(store, "Ann Lee", [Seed(url("a")), Seed(url("b"))])
    save_pages(store, [read("a")])
    with store.read() as browser:
        browser.execute(text("SELECT * FROM alembic_version")).all()
        for _ in range(2):
            with pytest.raises(NamesakesError, match=r"still in the files.*database browser"):
                run(db, "Ann Lee", *only)
        assert b"private matter" in stored_bytes(store)

    assert "is erased" in run(db, "Ann Lee", *only)
    assert b"private matter" not in stored_bytes(store)
    with pytest.raises(BadInputError, match=r"no (case|result)"):
        run(db, "Ann Lee", *only)


def test_with_no_room_to_rewrite_the_file_it_says_so_and_finishes_later(tmp_path):
    def full(cursor, statement, *_):
        if statement == "VACUUM":
            raise sqlite3.OperationalError("database or disk is full")

    with open_store(tmp_path / "store.db", create=True) as store:
        save_case(store, "Ann Lee", [Seed(url("a"))])
        save_pages(store, [read("a")])
        event.listen(store.engine, "do_execute", full)
        with pytest.raises(erasure.NotErasedError, match=r"disk is full.*free space"):
            forget(store, "Ann Lee")
        assert "is erased" in run(store.url, "Ann Lee")
        assert b"private matter" not in stored_bytes(store)


@pytest.mark.usefixtures("impatient")
def test_an_unfinished_edit_in_a_browser_is_named_and_nothing_is_removed(tmp_path):
    with open_store(tmp_path / "store.db", create=True) as store:
        save_case(store, "Ann Lee", [Seed(url("a"))])
        with closing(sqlite3.connect(store.url)) as browser:
            browser.execute("BEGIN IMMEDIATE")
            with pytest.raises(NamesakesError, match="another program has it locked"):
                forget(store, "Ann Lee")
        assert case_names(store) == ["Ann Lee"]


def test_a_run_saves_nothing_more_for_a_case_that_was_forgotten_meanwhile(store, sql):
    save_case(store, "Ann Lee", [Seed(url("a"))])
    save_case(store, "Bo Chen", [Seed(url("b"))])
    forget(store, "Ann Lee")
    needs = [("Ann Lee", url("a")), ("Ann Lee", url("b")), ("Bo Chen", url("b"))]

    assert save_pages(store, [read("a"), read("b", "Bo Chen")], needs) == {"Ann Lee"}
    assert sql("SELECT url FROM page_text") == [(url("b"),)]

    take_turns(store, {"a.test": 1})
    sweep(store)
    assert b"a.test" not in stored_bytes(store)


def test_a_crawl_keeps_nothing_of_a_result_that_was_forgotten_meanwhile(store):
    save_case(store, "Ann Lee", [Seed(url("a")), Seed(url("wrong"))])
    forget(store, "Ann Lee", [2])
    pages = [read("a"), read("wrong", links=["far"]), read("far", "wrong too")]
    save_pages(store, pages, [("Ann Lee", page.url) for page in pages])
    save_related(store, "Ann Lee", Kind.PPR8, {2: [Related(url("far"), 1)]})
    save_crawl(store, "Ann Lee", [page.url for page in pages], size=2, recipe="")
    assert b"wrong" not in stored_bytes(store)
