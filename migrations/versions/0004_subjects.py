"""The subjects of a case, what the user has said of their pages, and the verdicts."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

SUBJECT_RESULTS = """
CREATE VIEW subject_results AS
SELECT v.subject_id AS subject, c.name AS person, v.rank, r.url, v.verdict, v.probability
FROM cases c
JOIN subject_verdicts v ON v.case_id = c.id
JOIN results r ON r.case_id = v.case_id AND r.rank = v.rank
"""


def upgrade() -> None:
    op.create_table(
        "subjects",
        sa.Column(
            "case_id", sa.Integer, sa.ForeignKey("cases.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("description", sa.JSON, nullable=False),
        sa.Column("history", sa.Text, nullable=False),
    )
    _create_table_by_result(
        "subject_marks", sa.Column("theirs", sa.Boolean), sa.Column("note", sa.Text, nullable=False)
    )
    _create_table_by_result(
        "subject_verdicts",
        sa.Column("verdict", sa.Text, nullable=False),
        sa.Column("probability", sa.Double, nullable=False),
    )
    op.execute(SUBJECT_RESULTS)


def _create_table_by_result(
    name: str, *columns: "sa.Column[bool] | sa.Column[str] | sa.Column[float]"
) -> None:
    op.create_table(
        name,
        sa.Column("case_id", sa.Integer, primary_key=True),
        sa.Column("subject_id", sa.Text, primary_key=True),
        sa.Column("rank", sa.Integer, primary_key=True),
        *columns,
        sa.ForeignKeyConstraint(
            ["case_id", "subject_id"], ["subjects.case_id", "subjects.id"], ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["case_id", "rank"], ["results.case_id", "results.rank"], ondelete="CASCADE"
        ),
    )
    op.create_index(f"{name}_by_result", name, ["case_id", "rank"])
