"""What each table keeps of people and of documents, and so what a purge does to it. A test holds it to the schema."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Column, ColumnElement, Table

from citewell.agents.desk.tables import actions, deliveries, drafts, tickets
from citewell.agents.memory.facts import facts
from citewell.agents.review.tables import faq_entries, rises
from citewell.ingest.admin.jobs import sync_jobs
from citewell.operations.rate_limit import request_counts
from citewell.store import tables
from citewell.store.sessions import sessions
from citewell.store.trail import digest_of

Condition = ColumnElement[bool]


@dataclass(frozen=True)
class Holding:
    """Rows that are `theirs` or `aged` are deleted. A `signature` loses its name, and `written` text its quotations."""

    table: Table
    theirs: Callable[[Collection[str]], Condition] | None = None
    aged: Callable[[datetime], Condition] | None = None
    signature: Column[Any] | None = None
    written: tuple[str, ...] = ()


HOLDINGS = (
    Holding(facts, facts.c.person.in_, lambda cutoff: facts.c.noted_at < cutoff),
    Holding(drafts, drafts.c.person.in_, lambda cutoff: drafts.c.created_at < cutoff, written=("details",)),
    Holding(
        actions,
        actions.c.person.in_,
        lambda cutoff: actions.c.created_at < cutoff,
        written=("arguments", "summary", "result"),
    ),
    Holding(deliveries, deliveries.c.person.in_, written=("body",)),
    Holding(
        tickets,
        tickets.c.person.in_,
        lambda cutoff: (tickets.c.updated_at < cutoff) & tickets.c.status.in_(("resolved", "closed")),
        written=("details", "notes"),
    ),
    Holding(faq_entries, signature=faq_entries.c.person, written=("question", "text")),
    Holding(rises, aged=lambda cutoff: rises.c.day < cutoff.date()),
    Holding(sessions, sessions.c.name.in_, lambda cutoff: sessions.c.expires_at < cutoff),
    Holding(request_counts, lambda names: request_counts.c.person.in_([digest_of(name) for name in names])),
    Holding(
        sync_jobs,
        aged=lambda cutoff: (sync_jobs.c.created_at < cutoff) & sync_jobs.c.state.in_(("done", "failed")),
        signature=sync_jobs.c.started_by,
    ),
    Holding(tables.documents, signature=tables.documents.c.uploaded_by),
)

ERASED_BY_THEIR_OWN_STEPS = frozenset(
    {"events", "event_passages", "review_answers", "review_passages"}
    | {"editions", "revisions", "passages", "vectors"}
    | {"tokens", "token_makers", "users"}
)

# Counters, sets of roles, and the operator's own folders and rules.
HOLD_NEITHER = frozenset({"alembic_version", "installation", "trail_head", "audiences", "sources", "model_usage"})
