"""Decides whether the passages that a sentence cites say what it says."""

from collections.abc import Sequence

from citewell.agents.llm.orders import own_sentences
from citewell.retrieval.models import Models
from citewell.retrieval.retriever import Quote
from citewell.store.catalogue import Clause
from citewell.text.folding import squash


class UnfaithfulError(Exception):
    """Names the kind of fault and never the words, because it goes into traces."""


class Judge:
    def __init__(self, models: Models, embedder: str) -> None:
        self._models = models
        self._embedder = embedder

    def evidence(self, sentence: str, cited: Sequence[Clause]) -> list[Quote]:
        quotes = [Quote(clause, span) for clause in cited for span in own_sentences(clause.text)]
        if same := [quote for quote in quotes if squash(quote.text) == squash(sentence)]:
            return same[:1]
        raise UnfaithfulError("a sentence is not in the passage that it cites")
