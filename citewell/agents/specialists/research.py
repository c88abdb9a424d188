"""The searches that specialists make, each noted in the trace."""

from collections.abc import Sequence

from citewell.agents.request import Request
from citewell.domain import Query
from citewell.retrieval.retriever import Finding, Hit, Quote, Retriever
from citewell.store.catalogue import Catalogue, public_id
from citewell.store.snapshot import Scope


class Research:
    def __init__(self, retriever: Retriever, catalogue: Catalogue) -> None:
        self._retriever = retriever
        self._catalogue = catalogue

    def scope(self, request: Request) -> Scope:
        return self._retriever.scope(request.query, reader=request.reader)

    def find(self, request: Request, scope: Scope, query: Query | None = None) -> Finding:
        query = query or request.query
        with request.trace.step("search", query.query) as step:
            finding = self._retriever.find(query, scope)
            step.passages = _scores([*finding.hits, *finding.near])
            step.outcome = "found" if finding.quotes else "not found"
        return finding

    def confirms(self, request: Request, quotes: Sequence[Quote]) -> bool:
        """Whether each quote is word for word in a stored passage that the reader may see at this moment."""
        if not quotes:
            return True
        with request.trace.step("check") as step:
            scope = self._catalogue.snapshot().scope_of_all_editions(request.reader)
            stored = {c.key: c.text for c in self._catalogue.clauses({quote.clause.key for quote in quotes}, scope)}
            sound = sum(quote.text == quote.span.of(stored.get(quote.clause.key, "")) != "" for quote in quotes)
            step.outcome = f"{sound} of {len(quotes)} quotes are in their passages"
        return sound == len(quotes)


def _scores(hits: Sequence[Hit]) -> dict[str, float]:
    return {public_id(hit.clause.key): round(hit.score, 3) for hit in hits}
