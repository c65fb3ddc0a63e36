import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from sqlalchemy import text

from crawler.store.cases import load_case, save_case
from crawler.store.database import open_store
from crawler.store.forgetting import forget
from crawler.store.records import Seed
from namesakes.errors import NamesakesError
from tests.crawler.store.test_formats import write_old_store

NOBODY = 65534


@contextmanager
def unprivileged():
    """Modes do not bind root."""
    if os.getuid():
        yield
        return
    os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


@pytest.fixture
def path():
    """An old store, in a folder that another user can reach. A copy has been opened, so that
    nothing is left to import."""
    with tempfile.TemporaryDirectory() as folder:
        path, copy = Path(folder, "store.db"), Path(folder, "copy.db")
        write_old_store(path, "0003")
        copy.write_bytes(path.read_bytes())
        open_store(copy).close()
        yield path


@pytest.mark.parametrize("name", ["store.db", "copy.db"], ids=["format 0003", "current"])
@pytest.mark.parametrize(
    ("file", "folder", "cause"),
    [(0o444, 0o777, "the file is read-only"), (0o666, 0o555, "its folder is read-only")],
)
def test_a_read_only_store_is_read_and_a_write_names_the_cause(path, name, file, folder, cause):
    path = path.with_name(name)
    path.chmod(file)
    path.parent.chmod(folder)
    before = {one: one.read_bytes() for one in path.parent.iterdir()}
    with unprivileged():
        with open_store(path) as store:
            assert load_case(store, "Ada Quill").results[0].page.language == "en"
            with pytest.raises(NamesakesError, match=f"{name} cannot be written, as {cause}"):
                forget(store, "Ada Quill")
        with pytest.raises(NamesakesError, match=cause):
            open_store(path, create=True)
    assert {one: one.read_bytes() for one in path.parent.iterdir()} == before


def test_a_store_that_cannot_be_read_or_made_names_the_cause(path):
    path.chmod(0)
    path.parent.chmod(0o555)
    with unprivileged():
        with pytest.raises(NamesakesError, match="no permission to read"):
            open_store(path)
        with pytest.raises(NamesakesError, match=r"cannot make the store .* Permission denied"):
            open_store(path.with_name("new.db"), create=True)


def test_a_read_only_postgres_database_is_read_and_a_write_names_the_cause(postgres_db):
    with open_store(postgres_db, create=True) as store:
        save_case(store, "Ada Quill", [Seed("http://a.test/")])
        with store.write() as connection:
            name = store.location.database
            connection.execute(
                text(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
            )
    with open_store(postgres_db) as store:
        assert len(load_case(store, "Ada Quill").results) == 1
        with pytest.raises(NamesakesError, match="read-only"):
            forget(store, "Ada Quill")
