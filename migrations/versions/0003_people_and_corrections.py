"""The people that each method found, and what the user has said of them."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

PEOPLE = """
CREATE VIEW people AS
SELECT c.name AS person, p.method, p.cluster, p.label, p.rank, r.url, p.confidence
FROM cases c
JOIN placements p ON p.case_id = c.id
JOIN results r ON r.case_id = p.case_id AND r.rank = p.rank
"""


def upgrade() -> None:
    op.create_table(
        "parameter_sets",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "runs",
        sa.Column("case_id", sa.Integer, _case(), primary_key=True),
        sa.Column("method", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("last_cluster", sa.Integer, nullable=False),
        sa.Column("parameters_id", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("findings", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "placements",
        sa.Column("case_id", sa.Integer, _case(), primary_key=True),
        sa.Column("method", sa.Text, primary_key=True),
        sa.Column("cluster", sa.Integer, primary_key=True),
        sa.Column("rank", sa.Integer, primary_key=True),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("confidence", sa.Double),
    )
    op.create_table(
        "corrections",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("case_id", sa.Integer, _case(), nullable=False, index=True),
        sa.Column("same", sa.Boolean, nullable=False),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("other_url", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "given_names",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("case_id", sa.Integer, _case(), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("urls", sa.JSON, nullable=False),
    )
    op.execute(PEOPLE)


def _case() -> sa.ForeignKey:
    return sa.ForeignKey("cases.id", ondelete="CASCADE")
