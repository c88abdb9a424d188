"""Answers as they were given, kept in the trail and shown again only as far as today's rules allow."""

import json
from collections.abc import Container, Iterable, Mapping
from typing import Any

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
        events = tables.events
        with self._database.read() as connection:
            stored = connection.scalar(
                select(events.c.payload).where(events.c.ref == answer_id, events.c.kind == "answer")
            )
        event = json.loads(stored) if stored else None
        if not event or not (event["actor"] == reader.name or "auditor" in reader.roles):
            raise NotFoundError("There is no such answer.", "Check its id.")
        return as_shown(event, self._catalogue.readable(event["passages"], reader=reader), reader=reader)


def as_shown(event: Mapping[str, Any], readable: Container[int], *, reader: Principal) -> RecordedAnswer:
    """The withholding rule. `event` is an answer's payload, and `readable` holds what the reader may see today."""
    answer = RecordedAnswer(**event["details"]["answer"], question=event["details"]["question"]["question"])
    if all(key in readable for key in event["passages"]):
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
