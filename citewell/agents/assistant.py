"""Answers a question and records the answer."""

import secrets

from citewell.agents import replies
from citewell.domain import Answer, Principal, Query, Question
from citewell.retrieval.models import Models
from citewell.retrieval.retriever import Retriever
from citewell.settings import Settings
from citewell.store.store import Store


class Assistant:
    def __init__(self, settings: Settings, store: Store, retriever: Retriever, models: Models) -> None:
        self._settings = settings
        self._store = store
        self._retriever = retriever

    def ask(self, question: Question, *, reader: Principal) -> Answer:
        query = Query(query=question.question, history=question.history, as_of=question.as_of)
        scope = self._retriever.scope(query, reader=reader)
        finding = self._retriever.find(query, scope)
        citations = replies.cite(finding.quotes)
        answer = Answer(
            id=secrets.token_hex(12),
            conversation_id=question.conversation_id or secrets.token_hex(12),
            agent="policy",
            status="answered" if citations else "not_found",
            text=replies.quoted(citations) or replies.not_found(question.question, scope.snapshot.contact),
            citations=citations,
            related=() if citations else tuple(hit.passage() for hit in finding.near),
        )
        made_with = {
            "embedder": scope.snapshot.embedder,
            **self._settings.model_dump(include={"reranker", "min_score"}),
        }
        self._store.answers.record(question, answer, reader=reader, made_with=made_with)
        return answer

    def warm(self) -> None:
        """Called when a server starts."""

    def close(self) -> None:
        """Called when the knowledge base closes."""
