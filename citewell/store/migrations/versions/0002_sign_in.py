"""Users, their sessions, and who made each token."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("login", sa.Text()),
        sa.Column("display_name", sa.Text()),
        sa.Column("roles", sa.JSON(), nullable=False),
        sa.Column("disabled_at", sa.DateTime()),
    )
    op.create_table(
        "sessions",
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False, index=True),
        sa.Column("token_digest", sa.Text()),
        sa.Column("roles", sa.JSON(), nullable=False),
        sa.Column("recheck_at", sa.DateTime()),
        sa.Column("sealed_refresh_token", sa.Text()),
        sa.Column("claimed_until", sa.DateTime()),
    )
    op.create_table(
        "token_makers",
        sa.Column("digest", sa.Text(), sa.ForeignKey("tokens.digest"), primary_key=True),
        sa.Column("maker", sa.Text(), primary_key=True),
    )
