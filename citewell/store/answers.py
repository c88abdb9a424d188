"""Answers as they were given, kept in the trail and shown again only as far as today's rules allow."""

import json
from collections.abc import Container, Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import select

from citewell.domain import Answer, Principal, Question
from citewell.errors import NotFoundError
from citewell.store import tables
from citewell.store.catalogue import Catalogue, passage_key
from citewell.store.database import Database
from citewell.store.trail import Trail

WITHHELD = "This answer drew on text that you may not read, so it is withheld."


class RecordedAnswer(Answer):
    """`question` is absent when the answer is withheld from someone other than its asker."""

    question: str | None = None


class AnswerEvent(NamedTuple):
    """Nothing is withheld from `payload`, so only `shown` may be passed on."""

    seq: int
    at: datetime
    payload: dict[str, Any]
    shown: RecordedAnswer


class Answers:
    def __init__(self, database: Database, catalogue: Catalogue, trail: Trail) -> None:
        self._database = database
        self._catalogue = catalogue
        self._trail = trail

    def record(
        self,
        question: Question,
        answer: Answer,
        *,
        reader: Principal,
        made_with: Mapping[str, object],
        drew_on: Iterable[int] = (),
    ) -> None:
        """`drew_on` names passages that shaped the answer without being cited, such as a language model's context."""
        shown = [citation.passage_id for citation in answer.citations] + [passage.id for passage in answer.related]
        details = {
            "question": question.model_dump(mode="json", exclude={"history"}),
            "answer": answer.model_dump(mode="json"),
            "made_with": made_with,
        }
        self._trail.record("answer", reader, details, ref=answer.id, passage_keys=[*map(passage_key, shown), *drew_on])

    def get(self, answer_id: str, *, reader: Principal) -> RecordedAnswer:
        return self.event(answer_id, reader=reader).shown

    def event(self, answer_id: str, *, reader: Principal) -> AnswerEvent:
        """For its asker, or for an auditor, whose reading of someone else's answer is recorded."""
        events = tables.events.c
        query = select(*events["seq", "at", "payload"]).where(events.ref == answer_id, events.kind == "answer")
        with self._database.read() as connection:
            row = connection.execute(query.where(events.payload.is_not(None))).first()
        payload = json.loads(row.payload) if row else {}
        is_own = payload.get("actor") == reader.name
        if row is None or not (is_own or "auditor" in reader.roles):
            raise NotFoundError("There is no such answer.", "Check its id.")
        if not is_own:
            self._trail.record("audit", reader, {"read": "answer", "event": row.seq})
        readable = self._catalogue.readable(payload["passages"], reader=reader)
        return AnswerEvent(row.seq, row.at, payload, as_shown(payload, readable, reader=reader))


def is_withheld(event: Mapping[str, Any], readable: Container[int], *, reader: Principal) -> bool:
    """`event` is an answer's payload, and `readable` holds the passages that the reader may see today."""
    lacks_a_tool = any(map(reader.roles.isdisjoint, event["details"]["answer"].get("tool_roles", ())))
    return lacks_a_tool or not all(key in readable for key in event["passages"])


def as_shown(event: Mapping[str, Any], readable: Container[int], *, reader: Principal) -> RecordedAnswer:
    """The answer, less what is withheld."""
    answer = RecordedAnswer(**event["details"]["answer"], question=event["details"]["question"]["question"])
    if not is_withheld(event, readable, reader=reader):
        return answer
    return answer.model_copy(
        update={
            "withheld": True,
            "text": WITHHELD,
            "question": answer.question if event["actor"] == reader.name else None,
            "citations": tuple(each for each in answer.citations if passage_key(each.passage_id) in readable),
            "related": (),
            "action": None,
        }
    )
