"""Each person's requests in a minute, for the rate limit."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "request_counts",
        sa.Column("minute", sa.BigInteger(), primary_key=True),
        sa.Column("person", sa.Text(), primary_key=True),
        sa.Column("requests", sa.Integer(), nullable=False),
    )
