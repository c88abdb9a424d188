"""The review queue, sudden rises and approved FAQ entries."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "review_answers",
        sa.Column("seq", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("agent", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("passage_id", sa.BigInteger()),
        sa.Column("doubtful", sa.Boolean(), nullable=False),
        sa.Column("helpful", sa.Boolean()),
        sa.Column("feedback_seq", sa.BigInteger()),
        sa.Column("state", sa.Text(), index=True),
        sa.Column("decision_seq", sa.BigInteger()),
    )
    op.create_table(
        "review_passages",
        sa.Column("seq", sa.BigInteger(), primary_key=True),
        sa.Column("passage_id", sa.BigInteger(), primary_key=True),
    )
    op.create_table(
        "review_rises",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("category", sa.Text()),
        sa.Column("members", sa.JSON(), nullable=False),
        sa.Column("earlier", sa.JSON(), nullable=False),
        sa.Column("announced", sa.Boolean(), nullable=False),
        sa.Column("dismissed", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "faq_entries",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("person", sa.Text()),
        sa.Column("answer_id", sa.Text(), nullable=False),
        sa.Column("wording", sa.BigInteger(), nullable=False, index=True),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("quotes", sa.JSON(), nullable=False),
        sa.Column("passage_ids", sa.JSON(), nullable=False),
        sa.Column("approved_at", sa.DateTime(), nullable=False),
    )
