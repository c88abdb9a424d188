"""What the desk is waiting to hear in a conversation, before it has anything to propose."""

from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, delete, select

from citewell.agents.desk.records import Details
from citewell.agents.desk.tables import drafts
from citewell.domain import Principal
from citewell.store import tables
from citewell.store.database import Database

Stage = Literal["offered", "asking", "chase_ticket", "close_ticket"]
"""A ticket was offered; a detail was asked for; or the person was asked which ticket to chase or to close."""


class Draft(NamedTuple):
    stage: Stage
    details: Details
    created_at: datetime


class Drafts:
    def __init__(self, database: Database, *, lifetime: timedelta) -> None:
        self._database = database
        self._lifetime = lifetime

    def get(self, conversation_id: str, reader: Principal) -> Draft | None:
        query = select(drafts).where(_of(conversation_id, reader), ~self._expired())
        with self._database.read() as connection:
            row = connection.execute(query).first()
        return Draft(row.stage, Details(**row.details), row.created_at) if row else None

    def keep(self, stage: Stage, details: Details, conversation_id: str, reader: Principal) -> None:
        draft = {"stage": stage, "details": details.model_dump(), "created_at": datetime.now(UTC)}
        new = self._database.insert(drafts).values(person=reader.name, conversation_id=conversation_id, **draft)
        with self._database.write() as connection:
            connection.execute(delete(drafts).where(drafts.c.person == reader.name, self._expired()))
            connection.execute(new.on_conflict_do_update(index_elements=["person", "conversation_id"], set_=draft))

    def drop(self, conversation_id: str, reader: Principal) -> None:
        with self._database.write() as connection:
            connection.execute(delete(drafts).where(_of(conversation_id, reader)))

    def talked_since(self, moment: datetime, reader: Principal) -> bool:
        """Whether this person has had another answer since the one in which the desk spoke."""
        events = tables.events
        later = select(events.c.seq).where(
            events.c.actor == reader.name, events.c.kind == "answer", events.c.at > moment
        )
        with self._database.read() as connection:
            return len(connection.execute(later.limit(2)).all()) > 1

    def _expired(self) -> ColumnElement[bool]:
        return drafts.c.created_at < datetime.now(UTC) - self._lifetime


def _of(conversation_id: str, reader: Principal) -> ColumnElement[bool]:
    return (drafts.c.person == reader.name) & (drafts.c.conversation_id == conversation_id)
