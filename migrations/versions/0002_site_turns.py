"""When each site may next be asked for a page, and which crawls have finished."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "site_turns",
        sa.Column("site", sa.Text, primary_key=True),
        sa.Column("next_at", sa.Double, nullable=False),
    )
    op.create_table(
        "crawls",
        sa.Column(
            "case_id", sa.Integer, sa.ForeignKey("cases.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("recipe", sa.Text, nullable=False),
        sa.Column("results", sa.Integer, nullable=False),
        sa.Column("oldest", sa.DateTime(timezone=True), nullable=False),
    )
