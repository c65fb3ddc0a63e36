import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from crawler.store.cases import case_names, save_case
from crawler.store.database import open_store
from crawler.store.records import Seed
from namesakes.errors import BadInputError, NamesakesError
from tests.servers import POSTGRES_PASSWORD, free_port

SEEDS = [Seed("http://a.test/")]


def execute(store, statement):
    with store.write() as connection:
        connection.execute(text(statement))


def test_a_store_from_a_newer_version_is_refused_untouched(store, db):
    save_case(store, "Ada Quill", SEEDS)
    execute(store, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(BadInputError, match="newer version"):
        open_store(db, create=True)
    assert case_names(store) == ["Ada Quill"]
    with store.read() as connection:
        assert connection.scalar(text("SELECT version_num FROM alembic_version")) == "9999"


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE invoices (id)",
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('0001')",
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('c0ffee')",
    ],
)
def test_another_programs_database_is_refused_byte_for_byte(tmp_path, script):
    path = tmp_path / "theirs.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(BadInputError, match="another program"):
        open_store(path, create=True)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_or_folder_that_is_no_database_is_refused(tmp_path):
    path = tmp_path / "urls.txt"
    path.write_text("http://a.test/\n" * 100)
    for mistake in (path, tmp_path):
        with pytest.raises(BadInputError, match="not a Namesakes store"):
            open_store(mistake, create=True)
    assert path.read_text() == "http://a.test/\n" * 100


def test_reading_makes_no_store(db):
    for _ in range(2):
        with pytest.raises(BadInputError, match="python -m crawler walk"):
            open_store(db)
    assert not Path(db).exists()


@pytest.mark.parametrize("name", ["50%.db", "what?.db", "a#b c.db", "bücher.db", "me@home.db"])
def test_any_file_name_can_be_a_store(tmp_path, name):
    with open_store(tmp_path / name, create=True) as store:
        save_case(store, "Ada Quill", SEEDS)
    with open_store(store.url) as again:
        assert case_names(again) == ["Ada Quill"]
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_processes_opening_a_new_store_at_once_do_not_clash(db):
    script = (
        "import sys, alembic.command\n"
        "from crawler.store.cases import Seed, save_case\n"
        "from crawler.store.database import open_store\n"
        "print(flush=True); input()\n"
        "save_case(open_store(sys.argv[1], create=True), sys.argv[2], [Seed('http://a.test/')])"
    )
    names = ["Ada", "Bo", "Cy"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", script, db, n], **pipes) for n in names]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in processes:
        process.communicate(timeout=120)
        assert process.returncode == 0
    with open_store(db) as store:
        assert case_names(store) == names


def test_a_reader_holds_up_no_writer_and_sees_one_moment(store):
    cases = text("SELECT count(*) FROM cases")
    with store.read() as connection:
        assert connection.scalar(cases) == 0
        save_case(store, "Ada Quill", SEEDS)
        assert connection.scalar(cases) == 0
    assert case_names(store) == ["Ada Quill"]


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:s3cret@127.0.0.1:{port}/db",
        "postgresql://me@127.0.0.1:{port}/db?password=s3cret",
        "postgresql://me:x@s3cret@127.0.0.1:{port}/db",
        "postgresql://me:s3cret/x@127.0.0.1:{port}/db",
        "postgresql://me:s3cret@127.0.0.1:port/db",
        "postgresql:/me:s3cret@127.0.0.1:{port}/db",
        "postgresql//me:s3cret@127.0.0.1:{port}/db",
        "host=127.0.0.1 port={port} user=me password=s3cret",
        "me:s3cret@127.0.0.1:{port}/db",
        "//me:s3cret@127.0.0.1:{port}/db",
        "me:s3cret/x@127.0.0.1",
        "Server=127.0.0.1;User=me;Password=s3cret",
        "mysql://me:s3cret@127.0.0.1:{port}/db",
    ],
)
@pytest.mark.parametrize("create", [False, True])
def test_no_refusal_shows_the_password(url, create, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(NamesakesError) as refusal:
        open_store(url.format(port=free_port()), create=create)
    assert "s3cret" not in str(refusal.value)
    assert not list(tmp_path.iterdir())


def test_a_new_store_and_its_log_are_the_owners_alone(tmp_path):
    with open_store(tmp_path / "store.db", create=True) as store:
        save_case(store, "Ada Quill", SEEDS)
        assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600] * 3


def test_an_open_store_is_named_without_its_password(postgres_db):
    with open_store(postgres_db, create=True) as store:
        assert POSTGRES_PASSWORD not in f"{store} {store!r}"
        open_store(store.url).close()


def test_a_connection_that_postgres_dropped_while_idle_is_replaced(postgres_db):
    with open_store(postgres_db, create=True) as store, open_store(postgres_db) as other:
        execute(
            other,
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()",
        )
        assert case_names(store) == []
