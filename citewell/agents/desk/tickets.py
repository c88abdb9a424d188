"""Tickets in SQL. Each change, its event in the trail and its post to the webhook commit together or not at all."""

import re
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, insert, select, true, update

from citewell.agents.desk.records import Details, Note, Ticket, TicketKind, TicketStatus
from citewell.agents.desk.tables import tickets
from citewell.agents.desk.webhook import Webhook
from citewell.agents.restricted import strike_restricted
from citewell.domain import Principal
from citewell.errors import ConflictError, NotFoundError
from citewell.store.store import Store

UNFINISHED: tuple[TicketStatus, ...] = ("open", "in_progress")

_MOST_NOTES = 200
_ID = re.compile(r"(?:t-?)?([0-9]{1,9})", re.IGNORECASE)


class Tickets:
    def __init__(self, store: Store, webhook: Webhook) -> None:
        self._store = store
        self._webhook = webhook

    def own(self, reader: Principal) -> list[Ticket]:
        """Newest first."""
        return self._list(tickets.c.person == reader.name, order=tickets.c.number.desc())

    def queue(self, reader: Principal, *, statuses: Collection[TicketStatus] = UNFINISHED) -> list[Ticket]:
        """Everyone's, for `support`: the urgent first, then the oldest."""
        reader.require("support")
        waiting = self._list(tickets.c.status.in_(statuses), order=tickets.c.number.asc())
        return sorted(waiting, key=lambda ticket: ("high", "normal", "low").index(ticket.urgency))

    def get(self, ticket_id: str, *, reader: Principal) -> Ticket:
        with self._store.database.read() as connection:
            return _ticket(_find(connection, ticket_id, reader))

    def reply(self, ticket_id: str, text: str, *, by: Principal) -> Ticket:
        note = _note(by, "reply", strike_restricted(text, self._store, reader=by))
        with self._store.database.write() as connection:
            return self._add(connection, _find(connection, ticket_id, by), note, by)

    def update(self, ticket_id: str, status: TicketStatus, *, by: Principal) -> Ticket:
        by.require("support")
        return self._move(ticket_id, status, by)

    def hand_off(self, details: Details, *, by: Principal) -> Ticket:
        """Asking again, while support has not finished with it, finds the same hand-off."""
        waiting = (tickets.c.person == by.name, tickets.c.kind == "handoff", tickets.c.status.in_(UNFINISHED))
        with self._store.database.write() as connection:
            rows = connection.execute(select(tickets).where(*waiting)).all()
            same = next((_ticket(row) for row in rows if row.details == details.model_dump()), None)
            return same or self.create(connection, details, by=by, kind="handoff")

    def create(self, connection: Connection, details: Details, *, by: Principal, kind: TicketKind = "ticket") -> Ticket:
        now = datetime.now(UTC)
        new = insert(tickets).values(person=by.name, kind=kind, status="open", notes=[], created_at=now, updated_at=now)
        row = connection.execute(new.values(details=details.model_dump()).returning(tickets)).one()
        return self._announce(connection, row, "opened", by)

    def chase(self, ticket_id: str, *, by: Principal, connection: Connection | None = None) -> Ticket:
        """Chasing a ticket that is marked resolved opens it again. Pass `connection` to commit with another change."""
        with self._writing(connection) as writer:
            row = _find(writer, ticket_id, by)
            if row.status == "closed":
                raise ConflictError(f"Ticket T-{row.number} is closed.", "Open a new one.")
            return self._add(writer, row, _note(by, "chase", ""), by, "open" if row.status == "resolved" else None)

    def close(self, ticket_id: str, *, by: Principal, connection: Connection | None = None) -> Ticket:
        return self._move(ticket_id, "closed", by, connection)

    def _move(
        self, ticket_id: str, status: TicketStatus, by: Principal, connection: Connection | None = None
    ) -> Ticket:
        with self._writing(connection) as writer:
            row = _find(writer, ticket_id, by)
            return (
                _ticket(row)
                if row.status == status
                else self._add(writer, row, _note(by, "status", status), by, status)
            )

    def _writing(self, connection: Connection | None) -> AbstractContextManager[Connection]:
        return nullcontext(connection) if connection else self._store.database.write()

    def _add(
        self, connection: Connection, row: Row[Any], note: Note, by: Principal, status: str | None = None
    ) -> Ticket:
        if len(row.notes) >= _MOST_NOTES and note.kind != "status":
            raise ConflictError(f"Ticket T-{row.number} has {_MOST_NOTES} notes, the most.", "Open a new one.")
        change = {"notes": [*row.notes, note.model_dump(mode="json")], "status": status or row.status}
        changing = update(tickets).where(tickets.c.number == row.number).values(updated_at=note.at, **change)
        return self._announce(connection, connection.execute(changing.returning(tickets)).one(), note.kind, by)

    def _announce(self, connection: Connection, row: Row[Any], event: str, by: Principal) -> Ticket:
        ticket = _ticket(row)
        details = {"event": event, "status": ticket.status}
        self._store.trail.record("ticket", by, details, ref=ticket.id, connection=connection)
        self._webhook.enqueue(connection, event, ticket, number=row.number)
        return ticket

    def _list(self, condition: ColumnElement[bool], *, order: ColumnElement[int]) -> list[Ticket]:
        with self._store.database.read() as connection:
            return [_ticket(row) for row in connection.execute(select(tickets).where(condition).order_by(order))]


def _find(connection: Connection, ticket_id: str, reader: Principal) -> Row[Any]:
    """Someone else's ticket and an absent one raise the same error."""
    number = int(found[1]) if (found := _ID.fullmatch(ticket_id)) else 0
    allowed = true() if "support" in reader.roles else tickets.c.person == reader.name
    row = connection.execute(select(tickets).where(tickets.c.number == number, allowed)).first()
    if row is None:
        raise NotFoundError("There is no such ticket.", "Check its number.")
    return row


def _ticket(row: Row[Any]) -> Ticket:
    return Ticket.model_validate({**row._asdict(), **row.details, "id": f"T-{row.number}"})


def _note(by: Principal, kind: str, text: str) -> Note:
    return Note.model_validate({"at": datetime.now(UTC), "author": by.name, "kind": kind, "text": text})
