"""The help desk's tables. Each row names the `person` whom it is about."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from citewell.store.tables import Moment, metadata

# A ticket that is not proposed yet: `offered` after an answer that did not help, or `asking` for a detail.
drafts = Table(
    "ticket_drafts",
    metadata,
    Column("person", Text, primary_key=True),
    Column("conversation_id", Text, primary_key=True),
    Column("stage", Text, nullable=False),
    Column("details", JSON, nullable=False),
    Column("created_at", Moment, nullable=False),
)

actions = Table(
    "actions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("person", Text, nullable=False),
    Column("conversation_id", Text, nullable=False),
    Column("tool", Text, nullable=False),
    Column("arguments", JSON, nullable=False),
    Column("summary", Text, nullable=False),
    Column("chinese", Boolean, nullable=False),
    Column("state", Text, nullable=False),
    Column("result", Text),
    Column("ticket_id", Text),
    Column("created_at", Moment, nullable=False),
    Column("decided_at", Moment),
    Index("ix_actions_conversation", "person", "conversation_id"),
)

# Numbers are never used again, because an outside system may know a ticket that was purged here.
tickets = Table(
    "tickets",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("person", Text, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("status", Text, nullable=False, index=True),
    Column("details", JSON, nullable=False),
    Column("notes", JSON, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("updated_at", Moment, nullable=False),
    sqlite_autoincrement=True,
)

# Posts that the webhook has not taken yet, written in the transaction of the change that they tell of.
deliveries = Table(
    "ticket_deliveries",
    metadata,
    Column("seq", Integer, primary_key=True),
    Column("id", Text, nullable=False),
    Column("person", Text, nullable=False),
    Column("ticket_number", ForeignKey("tickets.number", ondelete="CASCADE"), nullable=False),
    Column("body", Text, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("due_at", Moment, nullable=False),
)
