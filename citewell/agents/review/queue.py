"""The unanswered, doubtful and disliked answers that a reviewer may see, and what they decide about each."""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, Literal, NamedTuple

import yaml
from pydantic import Field
from sqlalchemy import ColumnElement, Connection, Row, select, update

from citewell.agents.review.cases import Case
from citewell.agents.review.tables import answers, echoed
from citewell.agents.review.visibility import visible_answers
from citewell.agents.trace import TracedAnswer
from citewell.domain import Citation, Passage, Principal, Status, Value
from citewell.errors import InvalidRequestError, NotFoundError
from citewell.store import tables
from citewell.store.answers import WITHHELD
from citewell.store.store import Store
from citewell.text.masking import mask

MOST_ITEMS = 500

Reason = Literal["unanswered", "doubtful", "disliked"]
Decision = Literal["dismissed", "case", "faq"]


class Item(Value):
    """`id` is the answer's. Nothing says who asked, and phone numbers and the like are masked."""

    id: str
    at: datetime
    reasons: list[Reason]
    question: str
    comment: str | None
    status: Status
    text: str
    citations: tuple[Citation, ...]
    related: tuple[Passage, ...]


class Expectation(Value):
    """With neither, the case expects an answer from anywhere."""

    passage_id: str | None = Field(None, description="The clause that should be cited.")
    refused: bool = Field(False, description="The question should stay unanswered.")


class Queued(NamedTuple):
    """`passage_keys` are all that its question and its answer may give away."""

    seq: int
    id: str
    payload: str
    passage_keys: frozenset[int]


class Queue:
    def __init__(self, store: Store) -> None:
        self._store = store

    def open(self, reader: Principal) -> list[Item]:
        """The latest first."""
        return [_item(row) for row in self._rows(reader, answers.c.state == "open", limit=MOST_ITEMS)]

    def get(self, item_id: str, *, reader: Principal) -> Queued:
        for row in self._rows(reader, tables.events.c.ref == item_id, answers.c.state.is_not(None)):
            with self._store.database.read() as connection:
                echoes = connection.scalars(select(echoed.c.passage_id).where(echoed.c.seq == row.seq)).all()
            return Queued(row.seq, item_id, row.payload, frozenset([*json.loads(row.payload)["passages"], *echoes]))
        raise NotFoundError("There is no such item in the review queue.", "Load the queue again.")

    def dismiss(self, item_id: str, *, by: Principal) -> None:
        item = self.get(item_id, reader=by)
        with self._store.database.write() as connection:
            self.close(connection, item, "dismissed", by=by)

    def make_case(self, item_id: str, expectation: Expectation, *, by: Principal) -> Case:
        item, keys = self.get(item_id, reader=by), []
        expected: dict[str, object] = {"refused": expectation.refused}
        if expectation.passage_id and expectation.refused:
            raise InvalidRequestError("A refusal cites nothing.", "Send `passage_id` or `refused`, not both.")
        if expectation.passage_id:
            clause = self._store.catalogue.clause(expectation.passage_id, reader=by)
            expected, keys = {"document": clause.edition.document, "section": clause.section}, [clause.key]
        with self._store.database.write() as connection:
            self.close(connection, item, "case", expected, keys, by=by)
        return _case(item.payload, expected)

    def cases(self, reader: Principal) -> list[Case]:
        """Oldest first, without those that name a clause which the reader may not see."""
        rows = [row for row in reversed(self._rows(reader, answers.c.decision_seq.is_not(None))) if row.decision]
        decisions = [json.loads(row.decision) for row in rows]
        readable = self._store.catalogue.readable({key for d in decisions for key in d["passages"]}, reader=reader)
        return [
            _case(row.payload, decision["details"]["expected"])
            for row, decision in zip(rows, decisions, strict=True)
            if decision["details"]["decision"] == "case" and readable.issuperset(decision["passages"])
        ]

    def close(
        self,
        connection: Connection,
        item: Queued,
        decision: Decision,
        expected: Mapping[str, object] | None = None,
        passage_keys: Iterable[int] = (),
        *,
        by: Principal,
    ) -> None:
        details = {"decision": decision, "expected": expected}
        seq = self._store.trail.record(
            "review", by, details, ref=item.id, passage_keys=passage_keys, connection=connection
        )
        # A kept case outlives whatever is decided about its item later.
        closed = {"state": decision, "decision_seq": seq} if decision == "case" else {"state": decision}
        connection.execute(update(answers).where(answers.c.seq == item.seq).values(closed))

    def _rows(self, reader: Principal, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Row[Any]]:
        reader.require("support")
        other = tables.events.alias()
        feedback, decision = (
            select(other.c.payload).where(other.c.seq == answers.c[f"{name}_seq"]).scalar_subquery().label(name)
            for name in ("feedback", "decision")
        )
        audience_ids = self._store.catalogue.snapshot().audience_ids(reader.roles)
        query = visible_answers(audience_ids, answers, *tables.events.c["at", "payload"], feedback, decision)
        with self._store.database.read() as connection:
            return list(connection.execute(query.where(*conditions).order_by(answers.c.seq.desc()).limit(limit)))


def as_yaml(cases: Iterable[Case]) -> str:
    """A file for `citewell eval`."""
    listed = [case.model_dump(mode="json", exclude_defaults=True) for case in cases]
    return yaml.safe_dump({"cases": listed}, allow_unicode=True, sort_keys=False)


def question_in(payload: str) -> str:
    return mask(json.loads(payload)["details"]["question"]["question"])


def _item(row: Row[Any]) -> Item:
    answer = TracedAnswer(**json.loads(row.payload)["details"]["answer"])
    holds: dict[Reason, bool] = {
        "unanswered": row.status == "not_found",
        "doubtful": row.doubtful,
        "disliked": row.helpful is False,
    }
    comment = json.loads(row.feedback)["details"]["comment"] if row.feedback and not row.helpful else ""
    return Item(
        id=answer.id,
        at=row.at,
        reasons=[reason for reason in holds if holds[reason]],
        question=question_in(row.payload),
        comment=mask(comment) or None,
        status=answer.status,
        text=WITHHELD if answer.tool_roles else mask(answer.text),
        citations=answer.citations,
        related=answer.related,
    )


def _case(payload: str, expected: Mapping[str, Any]) -> Case:
    event = json.loads(payload)
    as_of = event["details"]["question"].get("as_of")
    return Case(id=event["ref"], question=question_in(payload), roles=event["roles"], as_of=as_of, **expected)
