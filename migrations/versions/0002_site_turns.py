"""When each site may next be asked for a page."""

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
