import pkgutil
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, inspect, text

import crawler.store
from clusterer import explain, find_people
from crawler.store import database
from crawler.store.cases import load_case
from crawler.store.database import open_store
from crawler.store.formats import migrate, revision_of, revisions
from crawler.store.location import locate
from crawler.store.records import Kind, Status
from crawler.store.related import load_indegrees
from crawler.store.schema import metadata, page_id
from tests.crawler.store.files import stored_bytes

ROWS = Path(__file__).with_name("rows_0003.sql").read_text().partition("\n")[2].split(";\n")[:-1]
BLOBS = {
    "parameters": bytes.fromhex(
        "84a16bc0a97468726573686f6c64cb3fb999999999999aa764616d70696e67cb3feb333333333333a56d6f64656cc0"
    ),
    "findings": b"a cache that no later version can read",
}


def write_old_store(db, revision, more=()):
    engine = create_engine(locate(db))
    with engine.begin() as connection:
        migrate(connection, revision)
        tables = inspect(connection).get_table_names()
        for statement in [*ROWS, *more]:
            if statement.split()[2] in tables:
                connection.execute(text(statement), BLOBS)
    engine.dispose()


def test_the_migrations_build_the_tables_that_the_code_declares(store):
    for module in pkgutil.iter_modules(crawler.store.__path__, "crawler.store."):
        import_module(module.name)
    with store.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize("revision", ["0001", "0002", "0003"])
def test_an_older_store_opens_with_its_cases_and_pages_whole(db, sql, revision):
    write_old_store(db, revision)
    with open_store(db) as store:
        first, second = load_case(store, "Ada Quill").results
        assert load_indegrees(store, ["c.test"]) == {"c.test": 12}
    assert first.page == second.page
    assert first.page.blocks == ("Ada Quill plays the oboe.", "Menu")
    assert (first.page.frame_blocks, first.page.emails) == ({1}, ("ada@a.test",))
    assert [(one.score, one.page.status) for one in first.related[Kind.PPR8]] == [
        (0.25, Status.FAILED)
    ]
    assert sorted(sql("SELECT rank, url, title, snippet, status FROM search_results")) == [
        (1, "HTTP://A.TEST", "First", "Plays the oboe", "ok"),
        (2, "http://b.test/", "Ada", "", "ok"),
    ]
    assert sql("SELECT count(*) FROM link_graph") == [(2,)]


def test_a_released_store_keeps_its_people_corrections_and_given_names(db, sql):
    write_old_store(db, "0003")
    assert sorted(sql("SELECT cluster, label, rank, confidence FROM people")) == [
        (7, "The oboist", 1, 0.75),
        (7, "The oboist", 2, 0.5),
    ]
    with open_store(db) as store:
        assert explain(store, "Ada Quill", 1, 2).corrected
        findings = find_people(store, "Ada Quill", "learned")
    assert [(one.id, one.label, one.ranks) for one in findings.people] == [
        (7, "The oboist", (1, 2))
    ]
    assert [(one.same, one.rank, one.other) for one in findings.corrections] == [(True, 1, 2)]


def test_an_interrupted_migration_leaves_the_store_as_it_was(db, monkeypatch):
    def interrupted(connection):
        migrate(connection)
        assert revision_of(connection, db) == revisions()[-1]
        raise KeyboardInterrupt

    write_old_store(db, "0001")
    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(database, "migrate", interrupted)
        open_store(db)
    engine = create_engine(locate(db))
    with engine.connect() as connection:
        assert revision_of(connection, db) == "0001"
        assert "runs" not in inspect(connection).get_table_names()
    engine.dispose()
    with open_store(db) as store:
        assert len(load_case(store, "Ada Quill").results) == 2


def test_a_released_stores_pages_gain_content_a_language_and_a_first_version(db, sql):
    write_old_store(db, "0003")
    assert sql("SELECT content, language FROM page_text WHERE status = 'ok'") == [
        ("Ada Quill plays the oboe.", "en")
    ]
    assert sql("SELECT url, sha256, text FROM page_versions WHERE fetched_at IS NOT NULL") == [
        ("http://a.test/", None, "Ada Quill plays the oboe.\nMenu")
    ]


def test_passwords_go_from_a_released_store_and_its_corrections_still_hold(db, sql):
    ftp = "ftp://alice:s3cret@d.test/"
    rows = [
        "INSERT INTO results VALUES (1, 3, 7907603816919185027, 'http://a:s3cret@c.test/', '', '')",
        f"INSERT INTO results VALUES (1, 4, {page_id(ftp)}, '{ftp}', '', '')",
        f"""INSERT INTO pages VALUES ({page_id(ftp)}, '{ftp}', 'unsupported', '', NULL, FALSE,
            NULL, NULL, '', '[]', '[]', '', '', '[]', '[]', '')""",
        f"""INSERT INTO corrections (case_id, same, url, other_url)
            VALUES (1, TRUE, 'http://c.test/', '{ftp}')""",
        f"""INSERT INTO given_names (case_id, name, urls) VALUES (1, 'Other', '["{ftp}"]')""",
    ]
    write_old_store(db, "0003", rows)
    with open_store(db) as store:
        assert b"s3cret" not in stored_bytes(store)
        assert explain(store, "Ada Quill", 3, 4, "hac").corrected
    assert sql("SELECT url, status FROM search_results WHERE rank > 2 ORDER BY rank") == [
        ("http://c.test/", "failed"),
        ("ftp://d.test/", "unsupported"),
    ]
