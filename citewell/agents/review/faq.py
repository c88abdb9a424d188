"""Answers that a reviewer wrote and approved. Each stands on the passages that it cites, and falls with them."""

import re
import secrets
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from pydantic import Field
from sqlalchemy import ColumnElement, Row, delete, insert, select

from citewell.agents.replies import Line, Reply
from citewell.agents.request import Request
from citewell.agents.restricted import restricted_in
from citewell.agents.review.queue import Queue, question_in
from citewell.agents.review.tables import faq_entries
from citewell.domain import Principal, QuestionText, Value
from citewell.errors import InvalidRequestError, NotFoundError
from citewell.retrieval.retriever import Quote
from citewell.store.catalogue import public_id
from citewell.store.records import key_of
from citewell.store.snapshot import Scope
from citewell.store.store import Store
from citewell.text.folding import fold, units
from citewell.text.sentences import Span

_FILLER = re.compile(r"请问|麻烦问一?下|你好|您好|谢谢|[吗呢啊呀吧的]|\b(?:please|hi|hello|thanks|the|an?(?= [a-z]))\b")


class Source(Value):
    passage_id: str
    quote: str | None = Field(None, min_length=1, description="A stretch of the passage. Absent: all of it.")


class Draft(Value):
    text: QuestionText = Field(description="The answer, without citation marks.")
    citations: list[Source] = Field(min_length=1, max_length=10)
    question: QuestionText | None = Field(None, description="What it answers. Absent: the item's own question.")


class Entry(Value):
    """It is not `answering` once a cited passage has changed, gone or left force."""

    id: str
    question: str
    text: str
    passage_ids: list[str]
    approved_by: str | None
    approved_at: datetime
    answering: bool


class Faq:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._queue = Queue(store)

    def answer(self, request: Request, scope: Scope) -> Reply | None:
        """Only for the entry's own words: a look-alike question may turn on the one word in which it differs."""
        for row in self._readable(request.reader, faq_entries.c.wording == _wording(request.text)):
            if quotes := self._quotes(row, scope):
                with request.trace.step("faq", request.text) as step:
                    step.outcome = row.id
                return Reply("faq", "answered", (Line(row.text, quotes),), drew_on=frozenset(row.passage_ids))
        return None

    def approve(self, item_id: str, draft: Draft, *, by: Principal) -> Entry:
        item, catalogue = self._queue.get(item_id, reader=by), self._store.catalogue
        question, scope = draft.question or question_in(item.payload), catalogue.snapshot().scope(by)
        quotes = [self._quote(source, scope, by) for source in draft.citations]
        # Restricted words that it repeats without citing them close it just as a citation would.
        seen = catalogue.clauses(item.passage_keys, catalogue.snapshot().scope_of_all_editions(by))
        repeated = restricted_in(f"{question}\n{draft.text}", self._store, reader=by, also=seen)
        keys = sorted(repeated | {quote.clause.key for quote in quotes})
        entry = insert(faq_entries).values(
            id=secrets.token_hex(8),
            person=by.name,
            answer_id=item.id,
            wording=_wording(question),
            question=question,
            text=draft.text,
            quotes=[[quote.clause.key, *quote.span] for quote in quotes],
            passage_ids=keys,
            approved_at=datetime.now(UTC),
        )
        with self._store.database.write() as connection:
            row = connection.execute(entry.returning(faq_entries)).one()
            self._queue.close(connection, item, "faq", {"entry": row.id}, keys, by=by)
        return self._entry(row, scope)

    def entries(self, reader: Principal) -> list[Entry]:
        """Newest first."""
        reader.require("support")
        scope = self._store.catalogue.snapshot().scope(reader)
        return [self._entry(row, scope) for row in self._readable(reader)]

    def withdraw(self, entry_id: str, *, by: Principal) -> None:
        by.require("support")
        if not any(self._readable(by, faq_entries.c.id == entry_id)):
            raise NotFoundError("There is no such FAQ entry.", "Check its id.")
        with self._store.database.write() as connection:
            connection.execute(delete(faq_entries).where(faq_entries.c.id == entry_id))
            self._store.trail.record("review", by, {"decision": "withdrawn"}, ref=entry_id, connection=connection)

    def _readable(self, reader: Principal, *conditions: ColumnElement[bool]) -> Iterator[Row[Any]]:
        with self._store.database.read() as connection:
            query = select(faq_entries).where(*conditions).order_by(faq_entries.c.approved_at.desc())
            rows = connection.execute(query).all()
        keys = {key for row in rows for key in row.passage_ids}
        readable = self._store.catalogue.readable(keys, reader=reader) if keys else set()
        return (row for row in rows if readable.issuperset(row.passage_ids))

    def _quotes(self, row: Row[Any], scope: Scope) -> tuple[Quote, ...]:
        """All or none. A passage's id is a digest of its words, so an edited one is not found."""
        keys = {key for key, _, _ in row.quotes}
        served = {clause.key: clause for clause in self._store.catalogue.clauses(keys, scope)}
        return tuple(Quote(served[key], Span(*span)) for key, *span in row.quotes) if keys == served.keys() else ()

    def _quote(self, source: Source, scope: Scope, reader: Principal) -> Quote:
        clause = self._store.catalogue.clause(source.passage_id, reader=reader)
        if not scope.admits(clause.edition.id):
            raise InvalidRequestError(f"{clause.edition.document} is not in force.", "Cite the edition that is.")
        words = source.quote or clause.text
        if (start := clause.text.find(words)) < 0:
            raise InvalidRequestError(f"The quote is not in passage {source.passage_id}.", "Copy it word for word.")
        return Quote(clause, Span(start, start + len(words)))

    def _entry(self, row: Row[Any], scope: Scope) -> Entry:
        return Entry(
            id=row.id,
            question=row.question,
            text=row.text,
            passage_ids=[public_id(key) for key, _, _ in row.quotes],
            approved_by=row.person,
            approved_at=row.approved_at,
            answering=bool(self._quotes(row, scope)),
        )


def _wording(question: str) -> int:
    return key_of(units(_FILLER.sub(" ", fold(question))))
