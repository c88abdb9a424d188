"""The review's tables. Only an FAQ entry holds text or a name; the rest point into the trail, by `seq`."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Date, Table, Text

from citewell.store.tables import Moment, metadata

# One row for each answer, so that SQL can count them. `passage_id` is the first cited. No `state`: never queued.
# `decision_seq` is the event that kept it as a case.
answers = Table(
    "review_answers",
    metadata,
    Column("seq", BigInteger, primary_key=True, autoincrement=False),
    Column("agent", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("passage_id", BigInteger),
    Column("doubtful", Boolean, nullable=False),
    Column("helpful", Boolean),
    Column("feedback_seq", BigInteger),
    Column("state", Text, index=True),
    Column("decision_seq", BigInteger),
)

# What a queued question or its comment may give away, beyond the passages that its own answer drew on.
echoed = Table(
    "review_passages",
    metadata,
    Column("seq", BigInteger, primary_key=True),
    Column("passage_id", BigInteger, primary_key=True),
)

# `members` are the day's answers, or its tickets' numbers, and `earlier` those of the week before.
rises = Table(
    "review_rises",
    metadata,
    Column("id", Text, primary_key=True),
    Column("day", Date, nullable=False),
    Column("kind", Text, nullable=False),
    Column("category", Text),
    Column("members", JSON, nullable=False),
    Column("earlier", JSON, nullable=False),
    Column("announced", Boolean, nullable=False),
    Column("dismissed", Boolean, nullable=False),
)

# `person` approved it. `quotes` lists [passage id, start, end]; `passage_ids` are all that its reader must be let read.
faq_entries = Table(
    "faq_entries",
    metadata,
    Column("id", Text, primary_key=True),
    Column("person", Text),
    Column("answer_id", Text, nullable=False),
    Column("wording", BigInteger, nullable=False, index=True),
    Column("question", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("quotes", JSON, nullable=False),
    Column("passage_ids", JSON, nullable=False),
    Column("approved_at", Moment, nullable=False),
)
