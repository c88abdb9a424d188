"""Tells an outside system of each change to a ticket: signed, in order, and again until it is taken."""

import hmac
import json
import logging
import secrets
import time
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from citewell.agents.desk.records import Ticket
from citewell.agents.desk.tables import deliveries
from citewell.agents.tools.guards import back_off, within
from citewell.settings import Settings
from citewell.store.database import Database
from citewell.text.masking import mask

_SECONDS = 10
_FIRST_PAUSE = 15
_MOST_DOUBLINGS = 9  # About an hour.

logger = logging.getLogger(__name__)


class Webhook:
    def __init__(self, settings: Settings, database: Database) -> None:
        self._url = settings.webhook_url or ""
        self._secret = settings.webhook_secret.get_secret_value().encode() if settings.webhook_secret else b""
        self._database = database

    def enqueue(self, connection: Connection, event: str, ticket: Ticket, *, number: int) -> None:
        if not self._url:
            return
        told = ticket.model_dump(mode="json")
        told |= {field: mask(told[field]) for field in ("summary", "device", "place") if told[field]}
        told["notes"] = [note | {"text": mask(note["text"])} for note in told["notes"]]
        body = json.dumps({"event": event, "ticket": told}, ensure_ascii=False)
        post = {"id": secrets.token_hex(12), "body": body, "tries": 0, "due_at": datetime.now(UTC)}
        connection.execute(insert(deliveries).values(person=ticket.person, ticket_number=number, **post))

    def deliver(self, *, now: datetime | None = None) -> int:
        """Sends what is due, until a post fails, and returns how many were taken."""
        taken = 0
        while self._url and (post := self._claim(now or datetime.now(UTC))) and self.post(post.id, post.body):
            with self._database.write() as connection:
                connection.execute(delete(deliveries).where(deliveries.c.id == post.id))
            taken += 1
        return taken

    def _claim(self, now: datetime) -> Row[Any] | None:
        """The next try is booked before this one is made, which keeps other servers off it and survives a crash."""
        first_of_each_ticket = select(func.min(deliveries.c.seq)).group_by(deliveries.c.ticket_number)
        due = select(deliveries).where(deliveries.c.seq.in_(first_of_each_ticket), deliveries.c.due_at <= now)
        with self._database.read() as connection:
            post = connection.execute(due.order_by(deliveries.c.due_at).limit(1)).first()
        if post is None:
            return None
        pause = timedelta(seconds=back_off(min(post.tries + 1, _MOST_DOUBLINGS), first=_FIRST_PAUSE))
        booking = update(deliveries).where(deliveries.c.id == post.id, deliveries.c.tries == post.tries)
        with self._database.write() as connection:
            won = connection.execute(booking.values(tries=post.tries + 1, due_at=now + pause)).rowcount
        return post if won else None

    def post(self, post_id: str, text: str) -> bool:
        """One signed try, and whether it was taken. The receiver knows a repeat by its id."""
        import httpx2

        body, timestamp = text.encode(), str(int(time.time()))
        signature = hmac.new(self._secret, f"{post_id}.{timestamp}.".encode() + body, "sha256").hexdigest()
        headers = {
            "Content-Type": "application/json",
            "Citewell-Id": post_id,
            "Citewell-Timestamp": timestamp,
            "Citewell-Signature": signature,
        }
        try:
            reply = within(_SECONDS, lambda: httpx2.post(self._url, content=body, headers=headers, timeout=_SECONDS))
            failure = None if reply.is_success else f"status {reply.status_code}"
        except (httpx2.HTTPError, TimeoutError) as error:
            failure = type(error).__name__  # Its text may hold the address, and that may hold a key.
        if failure:
            logger.warning("The webhook did not take post %s (%s).", post_id, failure)
        return failure is None
