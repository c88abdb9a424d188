"""Finds the passages that answer a query, and the words in them that do."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from citewell.domain import Passage, Principal, Query
from citewell.retrieval.index.follower import Follower
from citewell.retrieval.meaning import Meaning
from citewell.retrieval.models import Floats, Models
from citewell.retrieval.quotes import Excerpt, Quote, pick_quotes
from citewell.retrieval.ranking.ranker import CHANGE_OF_TOPIC, Ranker, Verdict
from citewell.retrieval.ranking.weights import best, fitted
from citewell.retrieval.reading import Reading
from citewell.retrieval.recall import Pool, Recall
from citewell.retrieval.references import labelled, number_of, references_in
from citewell.settings import Settings
from citewell.stages import stage
from citewell.store.catalogue import Catalogue, Clause
from citewell.store.snapshot import Scope
from citewell.text.dates import moment_in
from citewell.text.sentences import Span

__all__ = ["Finding", "Hit", "Quote", "Retriever"]

_MOST_QUOTED = 4
_WORTH_QUOTING = 0.12  # of the leader's chance
_MOST_REFERRED_TO = 2
_MOST_NEAR = 3
_NEAR = 0.02


@dataclass(frozen=True, slots=True)
class Hit:
    """`chance` is that this passage is the one, should any be."""

    clause: Clause
    score: float
    chance: float
    explanation: dict[str, float] | None = None

    def passage(self) -> Passage:
        return self.clause.passage(self.score, self.explanation)


@dataclass(frozen=True, slots=True)
class Finding:
    """`hits` reached the threshold and `near` just missed it. `quotes` answer the query; none means not found."""

    hits: list[Hit]
    near: list[Hit]
    quotes: list[Quote]


class Retriever:
    def __init__(self, settings: Settings, catalogue: Catalogue, follower: Follower, models: Models) -> None:
        self._min_score = settings.min_score
        self._catalogue = catalogue
        self._meaning = Meaning(models, settings.embedder)
        self.recall = Recall(catalogue, follower, self._meaning)
        self.ranker = Ranker(fitted(), models.rerank)

    def scope(self, query: Query, *, reader: Principal) -> Scope:
        snapshot = self._catalogue.snapshot()
        scope = snapshot.scope(reader, as_of=query.as_of, named_day=moment_in(query.query, today=snapshot.today()))
        if not query.documents:
            return scope
        wanted = set(query.documents)
        return replace(scope, only_editions=frozenset(e.id for e in scope.editions() if e.document in wanted))

    def search(self, query: Query, scope: Scope) -> list[Hit]:
        verdict = self._judge(query, scope)
        return self._passing(query, verdict) if verdict else []

    def find(self, query: Query, scope: Scope) -> Finding:
        if not (verdict := self._judge(query, scope)):
            return Finding([], [], [])
        if not (hits := self._passing(query, verdict)):
            return Finding([], [hit for hit in islice(self._hits(verdict), _MOST_NEAR) if hit.score >= _NEAR], [])
        with stage("quote"):
            quotes = self._quotes(verdict, hits)
            return Finding(hits, [], quotes + self._referred_to(quotes, scope))

    def embed(self, text: str) -> Floats:
        """A query's vector. It is remembered, so a router that asks first costs the search nothing."""
        return self._meaning.vector(text, self._catalogue.snapshot())

    def _candidates(self, query: Query, scope: Scope) -> tuple[Pool, float]:
        """With how surely the query follows up on its history. After a change of topic the history is dropped."""
        pool = self.recall.pool(Reading.of(query, scope), scope, quick=not query.rerank)
        if not (pool.reading.turns and pool.clauses):
            return pool, 0
        follows = self.ranker.follows(pool)
        return (pool, follows) if follows >= CHANGE_OF_TOPIC else (self.recall.pool(pool.reading.alone(), scope), 0)

    def _judge(self, query: Query, scope: Scope) -> Verdict | None:
        pool, follows = self._candidates(query, scope)
        return self.ranker.judge(pool, follows, rerank=query.rerank) if pool.clauses else None

    def _passing(self, query: Query, verdict: Verdict) -> list[Hit]:
        floor = self._min_score if query.min_score is None else query.min_score
        return [hit for hit in islice(self._hits(verdict, explain=query.explain), query.limit) if hit.score >= floor]

    def _hits(self, verdict: Verdict, *, explain: bool = False) -> Iterator[Hit]:
        """Best first. Text that several files repeat is shown once."""
        shown: set[str] = set()
        for place in best(verdict.logits, len(verdict.logits)):
            clause = verdict.ranking.pool.clauses[place]
            if clause.text not in shown:
                shown.add(clause.text)
                explanation = self.ranker.explanation(verdict, place) if explain else None
                yield Hit(clause, round(float(verdict.scores[place]), 4), float(verdict.chances[place]), explanation)

    def _quotes(self, verdict: Verdict, hits: list[Hit]) -> list[Quote]:
        likely = [hits[0], *(hit for hit in hits[1:_MOST_QUOTED] if hit.chance >= _WORTH_QUOTING * hits[0].chance)]
        return pick_quotes([Excerpt(h.clause, h.chance * self.ranker.sentences(verdict, h.clause)) for h in likely])

    def _referred_to(self, quotes: list[Quote], scope: Scope) -> list[Quote]:
        """The clauses of its own document that the leading clause's quotes point to."""
        leader = quotes[0].clause
        references = (r for quote in quotes if quote.clause is leader for r in references_in(quote.text))
        numbers = {r.number for r in references if not r.elsewhere} - {number_of(q.clause.section) for q in quotes}
        clauses = labelled(numbers, leader.edition, self._catalogue, scope) if numbers else []
        return [Quote(clause, Span(0, len(clause.text))) for clause in clauses[:_MOST_REFERRED_TO]]
