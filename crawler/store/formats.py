"""Which format a store is in, and bringing it up to date."""

from functools import cache
from pathlib import Path

from sqlalchemy import Connection, column, inspect, select, table

from namesakes.errors import BadInputError

# The wheel holds the migrations inside this package; a checkout has them at its root.
_PACKAGED = Path(__file__).with_name("migrations")
MIGRATIONS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "migrations"


@cache
def revisions() -> tuple[str, ...]:
    """Oldest first. Read from the file names, as importing Alembic would slow every command."""
    return tuple(sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py")))


def revision_of(connection: Connection, name: str) -> str | None:
    """The store's revision, or None for an empty database. Anything else is refused."""
    tables = set(inspect(connection).get_table_names())
    # A Postgres database may be shared with other programs; a SQLite file is ours alone.
    claimed = {"alembic_version", "cases", "pages", "results"}
    if not (tables if connection.dialect.name == "sqlite" else tables & claimed):
        return None
    found = None
    if "alembic_version" in tables:
        found = connection.scalar(
            select(column("version_num")).select_from(table("alembic_version"))
        )
    if found is None or (found in revisions() and not claimed <= tables):
        raise BadInputError(f"{name} is not a Namesakes store: it holds another program's tables")
    if found not in revisions():
        raise BadInputError(
            f"{name} was written by a newer version of Namesakes (format {found}), or by another"
            " program: upgrade Namesakes to open it"
        )
    return str(found)


def migrate(connection: Connection, revision: str = "head") -> None:
    """Apply the migrations that the store lacks, inside the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
