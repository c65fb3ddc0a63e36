from pathlib import Path

from sqlalchemy import text


def stored_bytes(store):
    """Every byte of the files that hold the store's tables."""
    if store.is_sqlite:
        return b"".join(path.read_bytes() for path in Path(store.url).parent.iterdir())
    with store.connect(autocommit=True) as connection:
        connection.execute(text("CHECKPOINT"))
        query = """SELECT pg_read_binary_file(pg_relation_filepath(oid)) FROM pg_class
                   WHERE oid >= 16384 AND pg_relation_filepath(oid) IS NOT NULL"""
        return b"".join(connection.scalars(text(query)))
