"""Follows the trail, sorts each answer for the review, and takes its asker's verdict on it."""

import json
from typing import Annotated, Any

from pydantic import Field, StringConstraints
from sqlalchemy import Connection, Row, case, func, select, update

from citewell.agents.memory.conversations import in_conversation_of
from citewell.agents.restricted import restricted_in
from citewell.agents.review.tables import answers, echoed
from citewell.domain import Principal, Value
from citewell.settings import Settings
from citewell.store import tables
from citewell.store.catalogue import passage_key
from citewell.store.store import Store

_BATCH = 500
_events = tables.events.c


class Feedback(Value):
    helpful: bool
    comment: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2_000)] = Field(
        "", description="Reviewers read it if the answer did not help."
    )


class Intake:
    """It works behind the answers, so that the review costs a question no time."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._doubtful_score = settings.doubtful_score
        self._store = store

    def catch_up(self) -> None:
        while news := self._news():
            events = {seq: json.loads(payload) for seq, payload in news}
            rows = [self._sorted(seq, event["details"]["answer"]) for seq, event in events.items()]
            echoes = {row["seq"]: self._echoes(row["seq"], events[row["seq"]]) for row in rows if row["state"]}
            with self._store.database.write() as connection:
                connection.execute(self._store.database.insert(answers).on_conflict_do_nothing(), rows)
                self._note_echoes(connection, echoes)

    def take_feedback(self, answer_id: str, feedback: Feedback, *, reader: Principal) -> None:
        """Only from the asker. The latest verdict counts, and a bad one opens a closed item again."""
        # Without roles, so that an auditor is not let in.
        answer = self._store.answers.event(answer_id, reader=Principal(name=reader.name))
        self.catch_up()
        echoes = self._echoes(answer.seq, answer.payload, feedback.comment)
        was_only_disliked = (answers.c.state == "open") & ~answers.c.doubtful & (answers.c.status != "not_found")
        state = case((was_only_disliked, None), else_=answers.c.state) if feedback.helpful else "open"
        with self._store.database.write() as connection:
            keys = [*answer.payload["passages"], *echoes]
            seq = self._store.trail.record(
                "feedback", reader, feedback.model_dump(), ref=answer_id, passage_keys=keys, connection=connection
            )
            verdict = {"helpful": feedback.helpful, "feedback_seq": seq, "state": state}
            connection.execute(update(answers).where(answers.c.seq == answer.seq).values(verdict))
            self._note_echoes(connection, {answer.seq: echoes})

    def _news(self) -> list[Row[*tuple[Any, ...]]]:
        latest = select(func.coalesce(func.max(answers.c.seq), 0)).scalar_subquery()
        news = select(_events.seq, _events.payload).where(
            _events.seq > latest, _events.kind == "answer", _events.payload.is_not(None)
        )
        with self._store.database.read() as connection:
            return list(connection.execute(news.order_by(_events.seq).limit(_BATCH)))

    def _sorted(self, seq: int, answer: dict[str, Any]) -> dict[str, Any]:
        cited = [citation["passage_id"] for citation in answer["citations"]]
        scores = [step["passages"][key] for step in answer.get("steps", ()) for key in cited if key in step["passages"]]
        doubtful = max(scores, default=1) < self._doubtful_score
        return {
            "seq": seq,
            "agent": answer["agent"],
            "status": answer["status"],
            "passage_id": passage_key(cited[0]) if cited else None,
            "doubtful": doubtful,
            "state": "open" if doubtful or answer["status"] == "not_found" else None,
        }

    def _echoes(self, seq: int, event: dict[str, Any], comment: str = "") -> set[int]:
        """A follow-up speaks of the answers before it, and anyone may paste what they were shown elsewhere."""
        before = select(_events.seq).where(in_conversation_of(event["ref"]), _events.seq < seq)
        drawn_on = tables.event_passages.c
        with self._store.database.read() as connection:
            earlier = set(connection.scalars(select(drawn_on.passage_id).where(drawn_on.seq.in_(before))))
        asker = Principal(name=event["actor"], roles=event["roles"])
        written = f"{event['details']['question']['question']}\n{comment}"
        return earlier | restricted_in(written, self._store, reader=asker)

    def _note_echoes(self, connection: Connection, echoes: dict[int, set[int]]) -> None:
        if rows := [{"seq": seq, "passage_id": key} for seq, keys in echoes.items() for key in keys]:
            connection.execute(self._store.database.insert(echoed).on_conflict_do_nothing(), rows)
