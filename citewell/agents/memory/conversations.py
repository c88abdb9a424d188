"""Conversations, read back from the audit trail, so that they cost no write and a purge erases them with it.

An answer's id begins with a digest of its asker and its conversation. The trail's index on ids therefore finds a
conversation, and two people who name the same id have a conversation each.
"""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, select

from citewell.agents.memory.summary import Outcome, Summary, summarise
from citewell.agents.trace import Roles
from citewell.domain import Answer, Principal, Question, Turn, Value
from citewell.errors import NotFoundError
from citewell.store import tables
from citewell.store.answers import as_shown, is_withheld
from citewell.store.store import Store
from citewell.store.trail import digest_of

_RECENT_EXCHANGES = 4
_LONGEST_CONVERSATION = 200
_SUMMARISED_EXCHANGES = 20
_LISTED_ANSWERS = 1_000
_HALF_AN_ID = 16
_LONGEST_TITLE = 80
_LONGEST_TURN = 8_000


class Exchange(Value):
    at: datetime
    question: str
    answer: Answer


class Conversation(Value):
    id: str
    summary: Summary
    exchanges: list[Exchange]


class Listed(Value):
    id: str
    title: str
    updated: datetime


@dataclass(frozen=True)
class Context:
    """What was said before a message. `drew_on` and `tool_roles` are those of the answers that it is made from."""

    conversation_id: str
    history: tuple[Turn, ...] = ()
    summary: Summary | None = None
    drew_on: frozenset[int] = frozenset()
    tool_roles: frozenset[Roles] = frozenset()


class _Entry(NamedTuple):
    at: datetime
    question: str
    answer: dict[str, Any]
    payload: dict[str, Any]


def new_answer_id(conversation_id: str, reader: Principal) -> str:
    return _prefix(conversation_id, reader) + secrets.token_hex(_HALF_AN_ID // 2)


class Conversations:
    def __init__(self, store: Store) -> None:
        self._store = store

    def context(self, question: Question, *, reader: Principal, before: int | None = None) -> Context:
        """A caller's own `history` wins over ours. `before` is a place in the trail, for a replay."""
        if question.history or not question.conversation_id:
            return Context(question.conversation_id or secrets.token_hex(12), question.history)
        earlier = [tables.events.c.seq < before] if before else []
        entries = self._entries(reader, _of(question.conversation_id, reader), *earlier, limit=_SUMMARISED_EXCHANGES)
        readable = self._readable(entries, reader)
        # It starts afresh after an answer that is now withheld, whose question may repeat the closed text.
        withheld = (n for n, entry in enumerate(entries, 1) if is_withheld(entry.payload, readable, reader=reader))
        entries = entries[max(withheld, default=0) :]
        history: list[Turn] = []
        # A greeting between a question and its follow-up must not hide the question.
        for entry in [entry for entry in entries if entry.answer["agent"] != "chat"][-_RECENT_EXCHANGES:]:
            history.append(Turn(role="user", content=entry.question))
            history.append(Turn(role="assistant", content=entry.answer["text"][:_LONGEST_TURN]))
        return Context(
            question.conversation_id,
            tuple(history),
            _summary(entries),
            drew_on=frozenset(key for entry in entries for key in entry.payload["passages"]),
            tool_roles=frozenset(tuple(roles) for entry in entries for roles in entry.answer.get("tool_roles", ())),
        )

    def get(self, conversation_id: str, *, reader: Principal) -> Conversation:
        entries = self._entries(reader, _of(conversation_id, reader), limit=_LONGEST_CONVERSATION)
        if not entries:
            raise NotFoundError("There is no such conversation.", "Check its id.")
        readable = self._readable(entries, reader)
        exchanges = [
            Exchange(at=entry.at, question=entry.question, answer=as_shown(entry.payload, readable, reader=reader))
            for entry in entries
        ]
        return Conversation(id=conversation_id, summary=_summary(entries), exchanges=exchanges)

    def latest(self, *, reader: Principal, limit: int) -> list[Listed]:
        """The latest first. A title is the person's own first question, so it needs no withholding."""
        titles: dict[str, str] = {}
        updated: dict[str, datetime] = {}
        for entry in self._entries(reader, limit=_LISTED_ANSWERS):
            key = entry.answer["conversation_id"]
            updated[key] = entry.at
            if entry.answer["agent"] != "chat":
                titles.setdefault(key, entry.question[:_LONGEST_TITLE])
        latest = sorted(titles, key=updated.__getitem__, reverse=True)[:limit]
        return [Listed(id=key, title=titles[key], updated=updated[key]) for key in latest]

    def _readable(self, entries: Sequence[_Entry], reader: Principal) -> set[int]:
        keys = {key for entry in entries for key in entry.payload["passages"]}
        return self._store.catalogue.readable(keys, reader=reader)

    def _entries(self, reader: Principal, *conditions: ColumnElement[bool], limit: int) -> list[_Entry]:
        """The last `limit` that are not erased, oldest first."""
        events = tables.events
        # Written so that the database takes the index on ids where it can: one person may have very many answers.
        own = events.c.actor + "" == reader.name if conditions else events.c.actor == reader.name
        query = select(events.c.at, events.c.payload).where(own, events.c.kind == "answer", *conditions)
        with self._store.database.read() as connection:
            rows = connection.execute(query.order_by(events.c.seq.desc()).limit(limit)).all()
        kept = ((at, json.loads(payload)) for at, payload in reversed(rows) if payload)
        return [_Entry(at, e["details"]["question"]["question"], e["details"]["answer"], e) for at, e in kept]


def _summary(entries: Sequence[_Entry]) -> Summary:
    outcomes = [Outcome(e.question, e.answer["agent"], e.answer["status"], e.answer.get("problem")) for e in entries]
    return summarise(outcomes)


def _prefix(conversation_id: str, reader: Principal) -> str:
    return digest_of(f"{conversation_id}\n{reader.name}")[:_HALF_AN_ID]


def _of(conversation_id: str, reader: Principal) -> ColumnElement[bool]:
    return in_conversation_of(_prefix(conversation_id, reader))


def in_conversation_of(answer_id: str) -> ColumnElement[bool]:
    prefix = answer_id[:_HALF_AN_ID]
    return tables.events.c.ref.between(prefix + "0" * _HALF_AN_ID, prefix + "f" * _HALF_AN_ID)
