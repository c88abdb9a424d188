"""Finds the passages that answer a query, and the words in them that do."""

from dataclasses import dataclass, replace

import numpy as np

from citewell.domain import Passage, Principal, Query
from citewell.retrieval.index.follower import Follower
from citewell.retrieval.models import Floats, Models
from citewell.retrieval.terms import sparse, terms
from citewell.settings import Settings
from citewell.store.catalogue import Catalogue, Clause
from citewell.store.records import in_context
from citewell.store.snapshot import Scope
from citewell.text.dates import moment_in
from citewell.text.sentences import Span


@dataclass(frozen=True, slots=True)
class Hit:
    clause: Clause
    score: float

    def passage(self) -> Passage:
        return self.clause.passage(self.score)


@dataclass(frozen=True, slots=True)
class Quote:
    clause: Clause
    span: Span

    @property
    def text(self) -> str:
        return self.span.of(self.clause.text)


@dataclass(frozen=True, slots=True)
class Finding:
    """`hits` reached the threshold and `near` just missed it. `quotes` answer the query; none means not found."""

    hits: list[Hit]
    near: list[Hit]
    quotes: list[Quote]


class Retriever:
    def __init__(self, settings: Settings, catalogue: Catalogue, follower: Follower, models: Models) -> None:
        self._settings = settings
        self._catalogue = catalogue
        self._follower = follower
        self._models = models

    def scope(self, query: Query, *, reader: Principal) -> Scope:
        snapshot = self._catalogue.snapshot()
        scope = snapshot.scope(reader, as_of=query.as_of, named_day=moment_in(query.query, today=snapshot.today()))
        if not query.documents:
            return scope
        wanted = set(query.documents)
        return replace(scope, only_editions=frozenset(e.id for e in scope.editions() if e.document in wanted))

    def search(self, query: Query, scope: Scope) -> list[Hit]:
        floor = self._settings.min_score if query.min_score is None else query.min_score
        return [hit for hit in self._rank(query, scope) if hit.score >= floor][: query.limit]

    def find(self, query: Query, scope: Scope) -> Finding:
        hits = self.search(query, scope)
        return Finding(hits, [], [Quote(hit.clause, Span(0, len(hit.clause.text))) for hit in hits[:1]])

    def embed(self, text: str) -> Floats:
        """A query's vector. It is remembered, so a router that asks first costs the search nothing."""
        return self._models.embed_query(text, self._catalogue.snapshot().embedder or self._settings.embedder)

    def _rank(self, query: Query, scope: Scope) -> list[Hit]:
        vector = self.embed(query.query)
        with self._follower.index(scope.snapshot) as index:
            dense = index.nearest(vector, scope, limit=4)
            keyword = index.matching(sparse(dict.fromkeys(terms(query.query), 1.0)), scope, limit=4)
        clauses = self._catalogue.clauses({*dense, *keyword}, scope)
        logits = self._models.rerank([(query.query, in_context(c.edition.title, c.headings, c.text)) for c in clauses])
        hits = [Hit(clause, float(1 / (1 + np.exp(-logit - 1)))) for clause, logit in zip(clauses, logits, strict=True)]
        return sorted(hits, key=lambda hit: (-hit.score, hit.clause.key))
