"""Corrections that move pages, and what undoing one needs to restore ids and names."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    _widen_corrections()
    op.add_column(
        "given_names", sa.Column("after_correction", sa.Integer, nullable=False, server_default="0")
    )
    op.add_column("runs", _list("corrections"))
    case = sa.ForeignKey("cases.id", ondelete="CASCADE")
    op.create_table(
        "earlier_runs",
        sa.Column("case_id", sa.Integer, case, primary_key=True),
        sa.Column("method", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, primary_key=True),
        sa.Column("corrections", sa.JSON, nullable=False),
        sa.Column("people", sa.JSON, nullable=False),
    )


def _widen_corrections() -> None:
    """In place, so that each keeps its number, and no number that was undone is used again."""
    op.add_column("corrections", sa.Column("kind", sa.Text, nullable=False, server_default=""))
    lists = ("urls", "with_urls", "from_urls")
    for name in lists:
        op.add_column("corrections", _list(name))
    columns = (sa.column(name, sa.JSON) for name in lists)
    table = sa.table("corrections", sa.column("id"), sa.column("kind"), *columns)
    connection = op.get_bind()
    for row in connection.execute(sa.text("SELECT * FROM corrections")).all():
        kind, other = ("same", "with_urls") if row.same else ("different", "from_urls")
        values = {"kind": kind, "urls": [row.url], other: [row.other_url]}
        connection.execute(table.update().where(table.c.id == row.id).values(values))
    for name in ("same", "url", "other_url"):
        op.drop_column("corrections", name)


def _list(name: str) -> sa.Column[object]:
    return sa.Column(name, sa.JSON, nullable=False, server_default="[]")
